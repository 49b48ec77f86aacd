"""Chat, nudges and muting."""

from dataclasses import dataclass

from client.actions import needs
from client.actions.action import CannotDo, Choice
from client.actions.kinds import Command, Page, Submenu
from client.actions.needs import TableNeed, table_of
from client.controller import Controller
from client.text import narration
from client.text.language import N_, NP_, _
from netcards import text
from netcards.player.snapshot import Snapshot
from netcards.protocol import messages


@dataclass(frozen=True)
class Say(Command):
    text: str = ""

    words = NP_("command", "say")
    argument = N_("TEXT")
    help = N_("Says it to everyone at the table.")
    json_name = "say"

    @classmethod
    def is_available(cls, place: Controller) -> bool:
        return not place.is_solo

    @classmethod
    def read(cls, typed: str, place: Controller) -> "Say":
        return cls(typed)

    async def perform(self, controller: Controller) -> None:
        controller.send(chat_message(self.text))


def chat_message(typed: str) -> messages.Say:
    """Raises `CannotDo` if the text is empty or too long."""
    cleaned = text.clean(typed)
    if not 0 < len(cleaned) <= text.CHAT_LENGTH:
        sentence = _("A message has 1 to {limit} characters.")
        raise CannotDo(sentence.format(limit=text.CHAT_LENGTH), "unreadable")
    return messages.Say(cleaned)


class Chat(Page):
    label = N_("Chat")
    words = NP_("command", "chat")
    help = N_("What has been said at this table.")
    needs = (needs.WITH_PEOPLE,)


class Nudge(Command):
    words = NP_("command", "nudge")
    help = N_("Rings the bell of whoever the table is waiting for.")
    needs = (
        needs.BEGUN,
        needs.SEATED,
        TableNeed(
            lambda controller: _awaited_seats(controller.snapshot),
            N_("The table is not waiting for anyone else."),
        ),
    )

    async def perform(self, controller: Controller) -> str:
        seats = _awaited_seats(controller.snapshot)
        for seat in seats:
            controller.send(messages.Nudge(seat))
        names = narration.names(table_of(controller).holders, seats)
        return _("You nudged {names}.").format(names=names)


@dataclass(frozen=True)
class Mute(Command):
    """Mutes someone, or unmutes them if they are muted."""

    name: str

    async def perform(self, controller: Controller) -> str:
        is_muted = controller.toggle_mute(self.name)
        sentence = _("{name} is muted.") if is_muted else _("{name} is no longer muted.")
        return sentence.format(name=self.name)


class MuteSomeone(Submenu):
    label = N_("Mute someone…")
    words = NP_("command", "mute")
    argument = N_("NAME")
    help = N_("Hides what they say, for you only. Once more undoes it.")
    needs = (
        needs.WITH_PEOPLE,
        TableNeed(lambda controller: _names_to_mute(controller), N_("Nobody else is here.")),
    )

    @classmethod
    def read(cls, typed: str, place: Controller) -> "Mute | MuteSomeone":
        if not typed:
            return cls()
        for name in _names_to_mute(place):
            if text.fold(name) == text.fold(typed):
                return Mute(name)
        sentence = _("Nobody else here is called “{name}”.")
        raise CannotDo(sentence.format(name=typed[: text.NAME_LENGTH]))

    def choices(self, controller: Controller) -> list[Choice]:
        choices = []
        for name in _names_to_mute(controller):
            label = _("Hear {name} again") if controller.is_muted(name) else _("Mute {name}")
            choices.append(Choice(label.format(name=name), Mute(name)))
        return choices


def _awaited_seats(snapshot: Snapshot) -> list[int]:
    """The seats of the other people who are connected and owe a move."""
    table = snapshot.table
    if table is None or table.result:
        return []
    others = table.due - {table.seat, *snapshot.away}
    return sorted(seat for seat in others if not table.holders[seat].hosted)


def _names_to_mute(controller: Controller) -> list[str]:
    """The names of the other people who are here, and of those who chatted and then left."""
    snapshot = controller.snapshot
    names = [player.name for player in snapshot.everyone if not player.hosted]
    names += [
        remark.message.name
        for remark in snapshot.remarks
        if isinstance(remark.message, messages.Chat)
    ]
    return [name for name in dict.fromkeys(names) if name != snapshot.me.name]
