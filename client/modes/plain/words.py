"""Reading typed lines in `--plain`: finding the command in a line, and wording the help for it."""

import argparse
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from client.actions.action import Action, CannotDo, Choice
from client.actions.questions import Question
from client.modes import keyboard
from client.output import say
from client.text import card_parser, problems, rules
from client.text.cards import spoken
from client.text.fields import is_yes
from client.text.language import _, pgettext
from netcards import text
from netcards.hearts import IllegalMove

Place = TypeVar("Place")
Kind = type[Action[Any]]
"""The class of an action, as opposed to an instance that has its arguments."""
_MISTAKES = (CannotDo, card_parser.NotUnderstood, argparse.ArgumentTypeError, *problems.EXPECTED)
_SHORT_FOR_HELP = "?"


class EndOfInput(Exception):
    pass


class Typed(NamedTuple):
    """A typed line, split into the action that its command names and the text after the command."""

    kind: Kind
    rest: str


def phrases(words: str) -> list[str]:
    """Every way to type a command: in the player's language first, and then in English.

    `words` is an action's `words`, which has commas between the English alternatives.
    """
    alternatives = pgettext("command", words) + f", {words}" if words else ""
    return [phrase.strip() for phrase in alternatives.split(",") if phrase.strip()]


def name_of(kind: Kind) -> str:
    """The command that help shows for this action, in the player's language."""
    return phrases(kind.words)[0]


def after_phrase(candidates: Iterable[str], line: str) -> str | None:
    """The rest of the line, if it starts with one of these phrases, and otherwise None.

    Case and accents are ignored.
    """
    typed = text.clean(line).split()
    if typed:
        # Accept "last_hand" for "last hand", since that is how `--json` spells it.
        typed[:1] = _split(typed[0])
    folded = [text.fold(word) for word in typed]
    for phrase in sorted(candidates, key=len, reverse=True):
        start = _split(text.fold(phrase))
        if folded[: len(start)] == start:
            return " ".join(typed[len(start) :])
    return None


def _split(phrase: str) -> list[str]:
    return phrase.replace("_", " ").replace("-", " ").split()


def find(kinds: Iterable[Kind], line: str) -> Typed | None:
    """The action whose command starts the line.

    If several do, the longest command wins, so that "last hand" is not taken for "last".
    """
    line = "help" if line.strip() == _SHORT_FOR_HELP else line
    found = []
    for kind in kinds:
        rest = after_phrase(phrases(kind.words), line)
        if rest is not None:
            found.append(Typed(kind, rest))
    return min(found, key=lambda typed: len(typed.rest), default=None)


def usage(kind: Kind) -> str:
    """A line of help, as in "say TEXT: Says it to everyone at the table."."""
    command = name_of(kind) + " " + _(kind.argument) if kind.argument else name_of(kind)
    return _("{name}: {text}").format(name=command, text=_(kind.help))


def help_lines(kinds: Iterable[type[Action[Place]]], place: Place) -> list[str]:
    """A line of help for each command that is available, except `help` itself."""
    offered = [kind for kind in kinds if kind.words and kind.is_available(place)]
    return [usage(kind) for kind in offered if kind.words != "help"]


def instruction(command: str, choice: Choice) -> str:
    """As in "Type host to host this game here."."""
    purpose = choice.label[:1].lower() + choice.label[1:]
    if purpose == command:
        return _("Type {command}.").format(command=command)
    return _("Type {command} to {purpose}.").format(command=command, purpose=purpose)


@contextmanager
def explaining_bad_input() -> Iterator[None]:
    """If what was typed cannot be done, say why, so that the player can type again.

    The error is not raised further: the code after the block runs.
    """
    try:
        yield
    except IllegalMove as illegal:
        say(rules.objection(illegal, spoken))
    except _MISTAKES as error:
        say(problems.describe(error))


def unknown(line: str) -> CannotDo:
    sentence = _("“{word}” is not a command. Type help for the list.")
    return CannotDo(sentence.format(word=text.clean(line)[: text.NAME_LENGTH]))


def number_in(typed: str, most: int) -> int | None:
    """The number that was typed, if it is from 1 to `most`."""
    return next((number for number in range(1, most + 1) if typed == str(number)), None)


def read_number(typed: str, most: int, *, least: int = 1) -> int:
    for number in range(least, most + 1):
        if typed == str(number):
            return number
    raise CannotDo(_("Give a number from {least} to {most}.").format(least=least, most=most))


async def ask(*question: str) -> str:
    """The next line, after saying the question if there is one. May raise `EndOfInput`."""
    if question:
        say(*question)
    answer = await keyboard.read_line()
    if answer is None:
        raise EndOfInput
    return text.clean(answer)


async def confirm(question: str) -> bool:
    return is_yes(await ask(question + " " + _("Type yes or no.")))


async def agrees(question: Question) -> bool:
    return await confirm(f"{question.warning} {question.title}")
