"""The four base classes of a group's actions, and the conditions that those actions share.

A front has code for each base class, so a new command needs no change in any front.
"""

from client.actions.action import Action, Choice, Need
from client.groups.place import GroupPlace
from client.groups.visit import Visit
from client.text.language import N_

GroupAction = Action[GroupPlace]
GroupNeed = Need[GroupPlace]

AT_A_LOBBY = GroupNeed(lambda place: place.visit, N_("Join the group or host it first."))
ONLINE = GroupNeed(
    lambda place: place.visit and place.visit.is_online,
    N_("The lobby cannot be reached just now."),
    code="offline",
)
A_MEMBER = GroupNeed(
    lambda place: place.kept.me and not place.kept.entry.has_left,
    N_("You are not a member of this group."),
)


class GroupCommand(GroupAction):
    """An action that changes something. Every front carries it out by calling `do`."""

    def question(self, place: GroupPlace) -> str:
        """The question that a person must say yes to before this is done, or ""."""
        return ""

    async def do(self, place: GroupPlace) -> str:
        """Checks the action's needs, and then performs it.

        Returns a sentence for the player, or "". May raise `CannotDo`.
        """
        self.check(place)
        return await self.perform(place) or ""

    async def perform(self, place: GroupPlace) -> str | None:
        """The effect, which a subclass supplies. It may return a sentence for the player."""
        raise NotImplementedError


class GroupExit(GroupCommand):
    """A command that ends the wait between rounds. Its class says where the player goes next."""

    async def perform(self, place: GroupPlace) -> str | None:
        return None


class GroupSubmenu(GroupAction):
    """A choice among other actions."""

    async def choices(self, place: GroupPlace) -> list[Choice]:
        """May raise `CannotDo`, if there is nothing to choose from."""
        raise NotImplementedError


class GroupPage(GroupAction):
    """Something to read. `--plain` prints its sentences, and the screen may draw it instead."""

    def sentences(self, place: GroupPlace) -> list[str]:
        raise NotImplementedError


def visit_of(place: GroupPlace) -> Visit:
    """The connection to the group's lobby. Only for use once `AT_A_LOBBY` is met."""
    assert place.visit is not None
    return place.visit
