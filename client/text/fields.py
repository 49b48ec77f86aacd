"""Values as people type them, on the command line or in answer to a question.

A reader refuses a value by raising `argparse.ArgumentTypeError`, with a sentence that says what is
wrong. For text that is not a number at all, a reader of numbers raises `ValueError` instead.
"""

from argparse import ArgumentTypeError
from collections.abc import Callable

from client.text.language import _
from netcards import text
from netcards.io.address import Address


def read_name(typed: str) -> str:
    return text_reader(text.NAME_LENGTH)(typed)


def read_address(typed: str) -> Address:
    try:
        return Address.parse(typed)
    except ValueError:
        sentence = _(
            "“{typed}” is not an address: write HOST or HOST:PORT, as in 192.168.1.20:5213."
        )
        raise ArgumentTypeError(sentence.format(typed=text.clean(typed))) from None


def read_keyword(typed: str) -> str:
    """The typed word as a flag's choices are spelt: in lower case, with hyphens between words.

    The caller checks that it is one of the choices.
    """
    return text.fold(typed).replace(" ", "-").replace("_", "-")


def text_reader(limit: int) -> Callable[[str], str]:
    def read(typed: str) -> str:
        cleaned = text.clean(typed)
        if not 0 < len(cleaned) <= limit:
            raise ArgumentTypeError(_("use 1 to {limit} characters").format(limit=limit))
        return cleaned

    return read


def number_reader(allowed: range) -> Callable[[str], int]:
    def read(typed: str) -> int:
        if int(typed) not in allowed:
            sentence = _("use a number from {least} to {most}")
            raise ArgumentTypeError(sentence.format(least=allowed[0], most=allowed[-1]))
        return int(typed)

    return read


def is_yes(typed: str) -> bool:
    return text.fold(typed) in _spellings("yes", _("yes"))


def is_no(typed: str) -> bool:
    return text.fold(typed) in _spellings("no", _("no"))


def _spellings(english: str, translated: str) -> set[str]:
    """The word and its first letter, in English and in the player's language."""
    own = text.fold(translated)
    return {english, english[0], own, own[0]}
