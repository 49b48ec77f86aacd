"""The actions that lead from a table outside any group to a group.

After a game, its people can be "kept": a new group is made with them as its members. Someone who
has no seat, or whose game is over, can also join or start a group by its name.
"""

from dataclasses import dataclass

from client.actions import needs
from client.actions.action import CannotDo
from client.actions.kinds import Exit, Page, TableAction
from client.actions.needs import TableNeed
from client.controller import Controller
from client.text.language import N_, NP_, _
from netcards import text
from netcards.groups.keys import as_group_code
from netcards.protocol import messages


def can_keep(controller: Controller) -> bool:
    """Whether this player has finished a game with another person, outside any group."""
    table = controller.snapshot.table
    if table is None or table.result is None or table.seat is None or controller.group:
        return False
    return sum(not player.hosted for player in table.players) > 1


@dataclass(frozen=True)
class KeepGroup(Exit):
    """Leaves a finished game for a new group of its people, which gets this name.

    `perform` only checks the name and invites the others. `client/group_evening` makes the group.
    """

    name: str

    needs = (
        needs.OVER,
        TableNeed(can_keep, N_("Only a plain game with friends can be kept as a group.")),
    )

    async def perform(self, controller: Controller) -> None:
        _check_name(self.name)
        if controller.snapshot.online:
            invitation = _("I have kept our group, as {group}. Come and join me.")
            controller.send(messages.Say(invitation.format(group=self.name)))


class NameGroup(Page):
    """Asks for the name that `KeepGroup` needs."""

    label = N_("Keep this group?")
    words = NP_("command", "keep")
    argument = N_("NAME")
    help = N_("The same friends next time, in one key, with a season that you all share.")
    needs = KeepGroup.needs

    @classmethod
    def read(cls, typed: str, place: Controller) -> TableAction:
        return KeepGroup(text.clean(typed)) if typed else cls()


def _is_free_for_a_group(controller: Controller) -> bool:
    snapshot = controller.snapshot
    return not controller.group and (snapshot.seat is None or needs.is_over(snapshot))


def _is_room_public(controller: Controller) -> bool:
    room = controller.snapshot.room
    return room is not None and not room.private


@dataclass(frozen=True)
class GoToGroup(Exit):
    """Leaves the table to join the group with this name, or to start it."""

    name: str

    needs = (
        needs.WITH_PEOPLE,
        TableNeed(
            _is_free_for_a_group,
            N_("That is for someone who is in no group, and has no seat or has finished playing."),
        ),
        # Anyone can join such a group by its name, which would undo a private room's privacy.
        TableNeed(
            _is_room_public,
            N_("This room is private. For a private group, run again with --group and --private."),
        ),
    )

    async def perform(self, controller: Controller) -> None:
        _check_name(self.name)
        if controller.snapshot.online:
            invitation = _("Join me in the group {group}.")
            controller.send(messages.Say(invitation.format(group=self.name)))


class ChooseGroup(Page):
    """Asks for the name that `GoToGroup` needs."""

    label = N_("Group…")
    words = NP_("command", "group")
    argument = N_("NAME")
    help = N_("Joins or starts a group here. It seats everyone, at tables drawn for each round.")
    needs = GoToGroup.needs

    @classmethod
    def read(cls, typed: str, place: Controller) -> TableAction:
        return GoToGroup(text.clean(typed)) if typed else cls()


def _check_name(name: str) -> None:
    """Refuses a name that is empty, is too long, or would be read as a private group's code."""
    if not 0 < len(name) <= text.TABLE_NAME_LENGTH or as_group_code(name):
        sentence = _("A group's name has 1 to {limit} characters, and is not twelve digits.")
        raise CannotDo(sentence.format(limit=text.TABLE_NAME_LENGTH))
