"""Why a lobby will not do something for a group."""

from client.text.language import N_, _
from netcards.groups.draw import MAX_PRESENT
from netcards.groups.group import MAX_CHANGES, MAX_MEMBERS, MAX_SUMMARIES
from netcards.groups.messages import GroupRefusal

_REFUSALS = {
    GroupRefusal.UNKNOWN_GROUP: N_(
        "This lobby cannot prove that it knows your private group, so it was told nothing."
        " Host the group yourself, or join a member who is hosting it."
    ),
    GroupRefusal.SEVERAL_GROUPS: N_(
        "Two groups with that name are meeting at this lobby. Try again when one has gone,"
        " or ask your friends to host."
    ),
    GroupRefusal.TOO_MANY_GROUPS: N_("This lobby has no room for another group."),
    GroupRefusal.TOO_MANY_MEMBERS: N_(
        "This group has {members} members, which is the most. One must leave it first."
    ),
    GroupRefusal.TOO_MANY_PRESENT: N_(
        "{present} people are here already, which is the most for one evening."
    ),
    GroupRefusal.GROUP_FULL: N_(
        "This group is full: it can hold {games} games and {changes} other changes."
        " Nothing is lost, and its seasons stay readable. Start a new group to play on."
    ),
    GroupRefusal.ENTERED_ELSEWHERE: N_("You have joined this group from another window."),
    GroupRefusal.UNREADABLE: N_("This lobby cannot read its copy of the group: tell its host."),
    GroupRefusal.SUPERSEDED: N_("Another group with this name is meeting here."),
    GroupRefusal.ROUND_UNDER_WAY: N_("A round is being played. The next can start once it ends."),
    GroupRefusal.NOBODY_TO_SEAT: N_("Everyone is sitting out, so there is nobody to seat."),
    GroupRefusal.NO_ROOM_FOR_TABLES: N_("This lobby has no room for the tables of a round."),
}


def refusal(why: GroupRefusal) -> str:
    return _(_REFUSALS[why]).format(
        members=MAX_MEMBERS, present=MAX_PRESENT, games=MAX_SUMMARIES, changes=MAX_CHANGES
    )


def wrong_code() -> str:
    return _("No group at this lobby has that code. Check it with a member.")
