"""What a member can do between a group's rounds, such as start one, sit out, watch or go home."""

from dataclasses import dataclass, replace

import msgspec

from client.actions.action import CannotDo, Choice
from client.actions.groups.kinds import (
    AT_A_LOBBY,
    ONLINE,
    GroupAction,
    GroupCommand,
    GroupExit,
    GroupNeed,
    GroupPage,
    GroupSubmenu,
    visit_of,
)
from client.groups.place import GroupPlace
from client.text import fields, group_evening, rule_flags, rules, season
from client.text.language import N_, NP_, _
from netcards import text
from netcards.groups import messages
from netcards.groups.facts import UsualRules
from netcards.groups.messages import RoundTable
from netcards.hearts import Rules

_CONNECTED = (AT_A_LOBBY, ONLINE)


class StartRound(GroupCommand):
    label = N_("Start a round")
    words = NP_("command", "start")
    help = N_("Seats everyone who is here and not sitting out.")
    json_name = "start"
    needs = (
        *_CONNECTED,
        GroupNeed(
            lambda place: place.evening and not place.evening.is_playing,
            N_("A round is being played. The next can start once it ends."),
        ),
    )

    async def perform(self, place: GroupPlace) -> None:
        visit_of(place).send(messages.StartRound(place.user.profile.bot_level))


class SitOut(GroupCommand):
    label = N_("Sit out")
    words = NP_("command", "sit out")
    help = N_("You stay, and are given no seat until you join in again.")
    json_name = "sit_out"
    needs = (
        AT_A_LOBBY,
        GroupNeed(lambda place: not _sits_out(place), N_("You are sitting out already.")),
    )

    async def perform(self, place: GroupPlace) -> str:
        visit_of(place).change_wishes(sits_out=True)
        return _("You are sitting out.")


class JoinIn(GroupCommand):
    label = N_("Join in")
    words = NP_("command", "join in, sit")
    help = N_("You are given a seat in the next round.")
    json_name = "sit"
    needs = (AT_A_LOBBY, GroupNeed(lambda place: _sits_out(place), N_("You are not sitting out.")))

    async def perform(self, place: GroupPlace) -> str:
        visit_of(place).change_wishes(sits_out=False)
        return _("You play in the next round.")


class BackToTable(GroupCommand):
    label = N_("Back to my table")
    words = NP_("command", "back")
    help = N_("Its game is still going on.")
    json_name = "back"
    needs = (
        *_CONNECTED,
        GroupNeed(
            lambda place: _has_unfinished_table(place), N_("You have no table to go back to.")
        ),
    )

    async def perform(self, place: GroupPlace) -> None:
        """Withdraws the wish to stay away from the table, so the player is seated there again."""
        visit_of(place).change_wishes(left_table=None)


@dataclass(frozen=True)
class Watch(GroupExit):
    table: int
    """The table's number in this round, counted from 1."""

    json_name = "watch"
    needs = _CONNECTED

    def table_at(self, place: GroupPlace) -> RoundTable:
        table = _tables_to_watch(place).get(self.table)
        if table is None:
            raise CannotDo(_("No table with that number is being played."))
        return table

    async def perform(self, place: GroupPlace) -> None:
        """Only checks that the table can be watched. The caller then goes to it."""
        self.table_at(place)


class WatchATable(GroupSubmenu):
    label = N_("Watch a table…")
    words = NP_("command", "watch")
    argument = N_("NUMBER")
    help = N_("You see the cards that are played, and nobody's hand.")
    needs = (
        *_CONNECTED,
        GroupNeed(lambda place: _tables_to_watch(place), N_("No other table is being played.")),
    )

    @classmethod
    def read(cls, typed: str, place: GroupPlace) -> GroupAction:
        return Watch(read_number(typed)) if typed else cls()

    async def choices(self, place: GroupPlace) -> list[Choice]:
        return [
            Choice(", ".join(group_evening.table_scores(table, place.kept.group)), Watch(number))
            for number, table in _tables_to_watch(place).items()
        ]


class Who(GroupPage):
    words = NP_("command", "who, tables")
    help = N_("Who is here, the tables of this round, and how to invite someone.")
    needs = _CONNECTED

    def sentences(self, place: GroupPlace) -> list[str]:
        return [*self.situation(place), _("Friends join with:") + " " + place.command()]

    @staticmethod
    def situation(place: GroupPlace) -> list[str]:
        """Sentences on who is here, this round's tables, and the next round."""
        evening = place.evening
        assert evening is not None
        return [
            group_evening.who(evening),
            *group_evening.tables(evening.round, place.kept.group),
            group_evening.next_round(evening, place.kept.group.usual),
        ]


class Tally(GroupPage):
    words = NP_("command", "tally, score")
    help = N_("This evening's games, across all its tables.")
    needs = (AT_A_LOBBY,)

    def sentences(self, place: GroupPlace) -> list[str]:
        return [*map(season.figures, place.tally())] or [_("No game has ended this evening.")]


@dataclass(frozen=True)
class SetRules(GroupCommand):
    """Changes the group's usual rules, which are those that each round is played by."""

    usual: UsualRules

    needs = (AT_A_LOBBY,)

    async def perform(self, place: GroupPlace) -> None:
        group = place.kept.group
        # Neither `rules.players` nor the revision number counts as a change of rules. A group's
        # tables get their size from the number of people, and from `least_seats`.
        default_size_rules = replace(self.usual.rules, players=Rules().players)
        wanted = msgspec.structs.replace(
            self.usual, rules=default_size_rules, revision=group.usual.revision
        )
        if wanted != group.usual:
            place.kept.add(group.new_rules(wanted))

    @classmethod
    def by_flags(cls, flags: rule_flags.RuleFlags, usual: UsualRules) -> "SetRules":
        """The action that applies these flags to the usual rules.

        The size of a table depends on how many people come. So `--players` sets only the least
        number of seats, and bots fill those that are left empty.
        """
        default_size_flags = rule_flags.RuleFlags(
            {**flags.rules, "players": Rules().players}, flags.options
        )
        changed = msgspec.structs.replace(
            usual,
            rules=default_size_flags.change_rules(usual.rules),
            options=default_size_flags.change_options(usual.options),
            least_seats=flags.rules.get("players", usual.least_seats),
        )
        return cls(changed)


class ChangeRules(GroupPage):
    """Shows the usual rules, and asks for the new ones that `SetRules` needs."""

    label = N_("Rules…")
    words = NP_("command", "rules, change rules")
    argument = N_("FLAGS")
    help = N_("The group's usual rules. A change lasts, from the next round on.")
    needs = SetRules.needs

    @classmethod
    def read(cls, typed: str, place: GroupPlace) -> GroupAction:
        if not typed:
            return cls()
        return SetRules.by_flags(rule_flags.read(typed.split()), place.kept.group.usual)

    def sentences(self, place: GroupPlace) -> list[str]:
        usual = place.kept.group.usual
        return rules.explain_table(usual.rules, usual.options)


@dataclass(frozen=True)
class Rename(GroupCommand):
    name: str

    json_name = "rename"
    needs = (AT_A_LOBBY,)

    async def perform(self, place: GroupPlace) -> str:
        name = text.clean(self.name)
        if not 0 < len(name) <= text.NAME_LENGTH:
            sentence = _("A name has 1 to {limit} characters.")
            raise CannotDo(sentence.format(limit=text.NAME_LENGTH), "unreadable")
        namesake = place.kept.group.member_called(name, besides=place.kept.me)
        if namesake:
            sentence = _("Another member of this group is called {name}. Choose another name.")
            raise CannotDo(sentence.format(name=namesake.name))
        visit_of(place).change_wishes(name=name)
        # A script's name is not saved in the profile.
        if not place.user.options.json:
            place.user.remember(name=name)
        return _("You are now {name}, and keep your games.").format(name=name)


class ChangeName(GroupPage):
    """Shows the member's name, and asks for the new one that `Rename` needs."""

    label = N_("My name…")
    words = NP_("command", "name")
    argument = N_("NAME")
    help = N_("The name that the others see. Your games stay yours.")
    needs = Rename.needs

    @classmethod
    def read(cls, typed: str, place: GroupPlace) -> GroupAction:
        return Rename(fields.read_name(typed)) if typed else cls()

    def sentences(self, place: GroupPlace) -> list[str]:
        return [_("Your name is {name}.").format(name=place.kept.name_of(place.kept.me))]


class MyLobby(GroupPage):
    """It has no `sentences`. Each front presents it with the commands in `actions/hosting.py`."""

    label = N_("My lobby…")
    words = NP_("command", "lobby")
    argument = N_("COMMAND")
    help = N_("Who is here, and what a host can do.")
    needs = (
        GroupNeed(
            lambda place: place.lobby and place.lobby.hosting, N_("You do not host this lobby.")
        ),
    )


class JoinOtherLobby(GroupExit):
    label = N_("Join the others")
    words = NP_("command", "join")
    help = N_("Goes to the other lobby at which this group is meeting.")
    json_name = "join_others"
    needs = (GroupNeed(lambda place: place.other_lobby, N_("This group is meeting nowhere else.")),)


class HostHere(GroupExit):
    label = N_("Host the group here")
    words = NP_("command", "host")
    help = N_("Your machine becomes the lobby, and the others are shown it.")
    needs = (
        AT_A_LOBBY,
        GroupNeed(lambda place: not ONLINE.is_met(place), N_("The group has a lobby already.")),
    )


class GoHome(GroupExit):
    """Leaves this evening. The player stays a member of the group."""

    label = N_("Go home")
    words = NP_("command", "go, leave, menu")
    help = N_("You stay a member, and the group stays in your main menu.")
    json_name = "leave"

    def question(self, place: GroupPlace) -> str:
        has_guests = place.evening is not None and len(place.evening.present) > 1
        if place.lobby and place.lobby.hosting and has_guests:
            return _("Your lobby stops for everyone. Another member can then host.")
        return ""


class Left(GroupExit):
    """Never offered. A front returns it to report that the player has given up their membership."""


class Quit(GoHome):
    """Like `GoHome`, but it closes the client too."""

    label = ""
    words = NP_("command", "quit")
    help = N_("Closes netcards.")
    json_name = ""


def read_number(typed: str) -> int:
    """The whole number that was typed, of at most nine digits. The caller checks its range."""
    if not typed.isdecimal() or len(typed) > 9:
        raise CannotDo(_("Type a number after that command."), "unreadable")
    return int(typed)


def _sits_out(place: GroupPlace) -> bool:
    wishes = visit_of(place).wishes
    return wishes is not None and wishes.sits_out


def _has_unfinished_table(place: GroupPlace) -> bool:
    table = visit_of(place).my_table
    return table is not None and not table.is_over


def _tables_to_watch(place: GroupPlace) -> dict[int, RoundTable]:
    """The games under way in this round, by table number, except this player's own."""
    this_round = place.evening.round if place.evening else None
    tables = enumerate(this_round.tables if this_round else (), start=1)
    my_table = visit_of(place).my_table
    return {
        number: table
        for number, table in tables
        if table.game and not table.is_over and table != my_table
    }
