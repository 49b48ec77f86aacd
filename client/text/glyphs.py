"""Stand-ins for characters that a terminal cannot show. Never a question mark."""

import codecs
import unicodedata

from client.text.cards import suit_letter
from netcards.cards import Suit

ERRORS = "netcards-letters"
_DRAWINGS = dict(
    zip(
        "╭╮╰╯─│┄┆▌▲▶◀←→↑↓·…’“”«»−✓★▁▂▃▄▅▆▇█\u00a0↖↗●",
        '++++-|.:|^><<>^v-~\'""""-x*_.,-=+*# \\/o',
        strict=True,
    )
)
_SUITS = {suit.symbol: suit for suit in Suit}


def can_show(characters: str, encoding: str) -> bool:
    try:
        characters.encode(encoding)
    except UnicodeError:
        return False
    return True


def _ascii_for(character: str) -> str:
    """One ASCII character."""
    if character in _SUITS:
        return suit_letter(_SUITS[character])
    if unicodedata.east_asian_width(character) == "F":
        # In an invitation, these stand for characters that a shell would act on.
        return "_"
    base = unicodedata.normalize("NFKD", character.replace("œ", "e").replace("Œ", "E"))[0]
    return _DRAWINGS.get(character) or (base if base.isascii() else "_")


def shown(character: str, encoding: str, *, letters: bool) -> str:
    is_symbol = character in _SUITS or character in _DRAWINGS
    if (letters and is_symbol) or not can_show(character, encoding):
        return _ascii_for(character)
    return character


def _replace(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    missing = error.object[error.start : error.end].replace("œ", "oe")
    return "".join(map(_ascii_for, missing)), error.end


codecs.register_error(ERRORS, _replace)
