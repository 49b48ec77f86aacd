"""The lines that a `--json` script writes: answers to questions, and commands."""

from contextlib import suppress
from typing import Annotated

import msgspec

from client.text.language import _
from netcards import codec, text
from netcards.cards import Card, Cards, UnreadableCard
from netcards.codec import Malformed
from netcards.game.events import Proposal
from netcards.hearts import View
from netcards.hearts.view import checked_pass
from netcards.player import commands
from netcards.player.snapshot import Snapshot
from netcards.protocol.messages import Say


class BadLine(Exception):
    def __init__(self, sentence: str, code: str = "unreadable") -> None:
        super().__init__(sentence)
        self.code = code


class _Answer(msgspec.Struct):
    play: str | None = None
    passed: list[str] | None = msgspec.field(default=None, name="pass")


class _Command(msgspec.Struct):
    do: str
    seats: Annotated[list[int], msgspec.Meta(max_length=64)] = []
    name: str = ""
    text: str = ""


_KEYS = msgspec.json.Decoder(dict[str, msgspec.Raw])
_ANSWER, _COMMAND = msgspec.json.Decoder(_Answer), msgspec.json.Decoder(_Command)


def is_command(line: str) -> bool:
    with suppress(Malformed):
        return "do" in codec.decode(_KEYS, line)
    return False


def read_answer(line: str, view: View) -> Cards:
    answer = _Answer()
    with suppress(Malformed):
        answer = codec.decode(_ANSWER, line)
    if view.board is None and answer.passed is not None:
        return checked_pass(map(_card, answer.passed), view.cards)
    if view.board is not None and answer.play is not None:
        view.board.check(card := _card(answer.play), view.cards)
        return (card,)
    example = '{"pass": ["QS", "AH", "KH"]}' if view.board is None else '{"play": "2C"}'
    raise BadLine(_("Answer with one line of JSON like {example}").format(example=example))


def read_command(line: str, now: Snapshot) -> commands.Command:
    try:
        command = codec.decode(_COMMAND, line)
    except Malformed as error:
        raise BadLine(_("That command cannot be read: {reason}").format(reason=error)) from None
    match text.fold(command.do):
        case "replace":
            return commands.Agree(Proposal(_seats(command.seats, now)))
        case "admit":
            return commands.Agree(_admission(command.name, now))
        case "say" if 0 < len(said := text.clean(command.text)) <= text.CHAT_LENGTH:
            return Say(said)
        case "say":
            raise BadLine(
                _("A message can have {limit} characters.").format(limit=text.CHAT_LENGTH)
            )
        case "leave":
            return commands.Leave()
        case "claim":
            return commands.Claim()
        case "sit":
            return commands.Sit()
        case _:
            known = "replace, admit, leave, sit, claim, say"
            raise BadLine(_("The commands are: {known}.").format(known=known))


def _seats(given: list[int], now: Snapshot) -> tuple[int, ...]:
    size = now.room.rules.players if now.room else 0
    if not given or not set(given) <= set(range(size)) - {now.seat}:
        sentence = _("Give a list of other seats than your own, from 0 to {last}.")
        raise BadLine(sentence.format(last=max(size - 1, 0)), "cannot_vote")
    return tuple(sorted(set(given)))


def _admission(name: str, now: Snapshot) -> Proposal:
    for ballot in (*now.offers, *now.ballots):
        admit = ballot.proposal.admit
        if admit and text.fold(admit.player.name) == text.fold(name):
            return ballot.proposal
    has_knocked = text.fold(name) in (text.fold(person.name) for person in now.knocks)
    nobody = _("Nobody called “{name}” has asked for a seat.")
    sentence = _("There is no bot's seat for you to give to {name}.") if has_knocked else nobody
    raise BadLine(sentence.format(name=text.clean(name)[: text.NAME_LENGTH]), "cannot_vote")


def _card(name: str) -> Card:
    try:
        return Card.parse(name)
    except UnreadableCard:
        sentence = _("“{word}” is not a card. Write a rank and a suit, as in QS.")
        raise BadLine(sentence.format(word=text.clean(name)[:20])) from None
