"""Chat and muting between a group's rounds. All the tables of an evening share this chat."""

from dataclasses import dataclass

from client.actions.action import CannotDo, Choice
from client.actions.groups.kinds import (
    AT_A_LOBBY,
    ONLINE,
    GroupAction,
    GroupCommand,
    GroupNeed,
    GroupPage,
    GroupSubmenu,
    visit_of,
)
from client.actions.talking import chat_message
from client.groups.place import GroupPlace
from client.text import group_evening
from client.text.language import N_, NP_, _
from netcards import text


@dataclass(frozen=True)
class Say(GroupCommand):
    text: str = ""

    words = NP_("command", "say")
    argument = N_("TEXT")
    help = N_("Says it to everyone who is here, at every table.")
    json_name = "say"
    needs = (AT_A_LOBBY, ONLINE)

    @classmethod
    def read(cls, typed: str, place: GroupPlace) -> "Say":
        return cls(typed)

    async def perform(self, place: GroupPlace) -> None:
        message = chat_message(self.text)
        visit_of(place).send(message)


class Chat(GroupPage):
    label = N_("Chat")
    words = NP_("command", "chat")
    help = N_("What has been said this evening, at every table.")
    needs = (AT_A_LOBBY,)

    def sentences(self, place: GroupPlace) -> list[str]:
        return [*map(group_evening.heard, place.heard())] or [_("Nobody has said anything yet.")]


@dataclass(frozen=True)
class Mute(GroupCommand):
    """Mutes someone, or unmutes them if they are muted."""

    name: str

    async def perform(self, place: GroupPlace) -> str:
        is_muted = place.user.mutes.toggle(self.name)
        sentence = _("{name} is muted.") if is_muted else _("{name} is no longer muted.")
        return sentence.format(name=self.name)


class MuteSomeone(GroupSubmenu):
    label = N_("Mute someone…")
    words = NP_("command", "mute")
    argument = N_("NAME")
    help = N_("Hides what they say, for you only. Once more undoes it.")
    needs = (AT_A_LOBBY, GroupNeed(lambda place: _names_to_mute(place), N_("Nobody else is here.")))

    @classmethod
    def read(cls, typed: str, place: GroupPlace) -> GroupAction:
        if not typed:
            return cls()
        for name in _names_to_mute(place):
            if text.fold(name) == text.fold(typed):
                return Mute(name)
        sentence = _("Nobody else here is called “{name}”.")
        raise CannotDo(sentence.format(name=typed[: text.NAME_LENGTH]))

    async def choices(self, place: GroupPlace) -> list[Choice]:
        choices = []
        for name in _names_to_mute(place):
            label = _("Hear {name} again") if name in place.user.mutes else _("Mute {name}")
            choices.append(Choice(label.format(name=name), Mute(name)))
        return choices


def _names_to_mute(place: GroupPlace) -> list[str]:
    present = place.evening.present if place.evening else ()
    return [person.name for person in present if person.member != place.kept.me]
