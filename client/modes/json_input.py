"""The lines that a `--json` script writes: answers to questions, and commands."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TypeVar

import msgspec

from client.actions.action import Action, CannotDo
from client.modes import keyboard
from client.text.language import _
from netcards import codec, text
from netcards.cards import Card, Cards, UnreadableCard
from netcards.codec import Malformed
from netcards.hearts import View
from netcards.hearts.view import checked_pass

Place = TypeVar("Place")
_UNREADABLE = "unreadable"


class _Answer(msgspec.Struct):
    play: str | None = None
    passed: list[str] | None = msgspec.field(default=None, name="pass")


class _Command(msgspec.Struct):
    do: str


_KEYS = msgspec.json.Decoder(dict[str, msgspec.Raw])
"""Decodes only an object's keys, and leaves the values unparsed."""
_ANSWER = msgspec.json.Decoder(_Answer)
_COMMAND = msgspec.json.Decoder(_Command)


async def read_line() -> str | None:
    """The next line, or None at the end. It is read as UTF-8, even from a pipe on Windows."""
    return await keyboard.read_line("utf-8")


def is_command(line: str) -> bool:
    """Whether the line is a JSON object with the key `do`. Any other is taken for an answer."""
    with suppress(Malformed):
        return "do" in codec.decode(_KEYS, line)
    return False


def read_answer(line: str, view: View) -> Cards:
    """The cards that the line plays or passes. Raises `CannotDo` or `IllegalMove`."""
    answer = _Answer()
    with suppress(Malformed):
        answer = codec.decode(_ANSWER, line)
    if view.board is None and answer.passed is not None:
        return checked_pass(map(_card, answer.passed), view.cards)
    if view.board is not None and answer.play is not None:
        card = _card(answer.play)
        view.board.check(card, view.cards)
        return (card,)
    example = '{"pass": ["QS", "AH", "KH"]}' if view.board is None else '{"play": "2C"}'
    sentence = _("Answer with one line of JSON like {example}").format(example=example)
    raise CannotDo(sentence, _UNREADABLE)


def read_command(line: str, kinds: Iterable[type[Action[Place]]]) -> Action[Place]:
    """The action whose `json_name` is the line's `do`, with the line's other keys as its fields."""
    by_name = {kind.json_name: kind for kind in kinds if kind.json_name}
    try:
        kind = by_name.get(text.fold(codec.decode(_COMMAND, line).do))
        if kind:
            return codec.decode(msgspec.json.Decoder(kind), line)
    except Malformed as error:
        sentence = _("That command cannot be read: {reason}").format(reason=error)
        raise CannotDo(sentence, _UNREADABLE) from None
    sentence = _("The commands are: {known}.").format(known=", ".join(sorted(by_name)))
    raise CannotDo(sentence, _UNREADABLE)


def _card(name: str) -> Card:
    try:
        return Card.parse(name)
    except UnreadableCard:
        sentence = _("“{word}” is not a card. Write a rank and a suit, as in QS.")
        raise CannotDo(sentence.format(word=text.clean(name)[:20]), _UNREADABLE) from None
