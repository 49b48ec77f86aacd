"""From a plain table to a group: keeping a game's people as one, or going to one for a seat."""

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
    table = controller.snapshot.table
    if table is None or table.result is None or table.seat is None or controller.group:
        return False
    return sum(not player.hosted for player in table.players) > 1


@dataclass(frozen=True)
class KeepGroup(Exit):
    name: str

    needs = (
        needs.OVER,
        TableNeed(can_keep, N_("Only a plain game with friends can be kept as a group.")),
    )

    async def perform(self, controller: Controller) -> None:
        _check_name(self.name)
        if controller.snapshot.online:
            said = _("I have kept our group, as {group}. Come and join me.")
            controller.send(messages.Say(said.format(group=self.name)))


class NameGroup(Page):
    """Leads to `KeepGroup`."""

    label = N_("Keep this group?")
    words = NP_("command", "keep")
    argument = N_("NAME")
    help = N_("The same friends next time, in one key, with a season that you all share.")
    needs = KeepGroup.needs

    @classmethod
    def read(cls, typed: str, place: Controller) -> TableAction:
        return KeepGroup(text.clean(typed)) if typed else cls()


def _is_free_for_a_group(controller: Controller) -> bool:
    now = controller.snapshot
    return not controller.group and (now.seat is None or needs.is_over(now))


def _is_public(controller: Controller) -> bool:
    room = controller.snapshot.room
    return room is not None and not room.private


@dataclass(frozen=True)
class GoToGroup(Exit):
    name: str

    needs = (
        needs.WITH_PEOPLE,
        TableNeed(
            _is_free_for_a_group,
            N_("That is for someone who is in no group, and has no seat or has finished playing."),
        ),
        # Anyone could join the group by its name.
        TableNeed(
            _is_public,
            N_("This room is private. For a private group, run again with --group and --private."),
        ),
    )

    async def perform(self, controller: Controller) -> None:
        _check_name(self.name)
        if controller.snapshot.online:
            said = _("Join me in the group {group}.")
            controller.send(messages.Say(said.format(group=self.name)))


class ChooseGroup(Page):
    """Leads to `GoToGroup`."""

    label = N_("Group…")
    words = NP_("command", "group")
    argument = N_("NAME")
    help = N_("Joins or starts a group here. It seats everyone, at tables drawn for each round.")
    needs = GoToGroup.needs

    @classmethod
    def read(cls, typed: str, place: Controller) -> TableAction:
        return GoToGroup(text.clean(typed)) if typed else cls()


def _check_name(name: str) -> None:
    if not 0 < len(name) <= text.TABLE_NAME_LENGTH or as_group_code(name):
        sentence = _("A group's name has 1 to {limit} characters, and is not twelve digits.")
        raise CannotDo(sentence.format(limit=text.TABLE_NAME_LENGTH))
