"""ASCII substitutes for characters that a terminal cannot show.

Python's own substitute is a question mark, which would make the suits unreadable.
"""

import codecs
import unicodedata

from client.text.cards import suit_letter
from netcards.cards import Suit

ERRORS = "netcards-letters"
"""The name of the codec error handler that this module registers. Pass it as `errors=`."""
# Each character in the first string is replaced by the one at the same index in the second.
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
        # An invitation uses full-width forms in place of characters such as $, on which a shell
        # would act. They must not be turned back into those characters.
        return "_"
    base = unicodedata.normalize("NFKD", character.replace("œ", "e").replace("Œ", "E"))[0]
    return _DRAWINGS.get(character) or (base if base.isascii() else "_")


def shown(character: str, encoding: str, *, letters: bool) -> str:
    """The character, or its substitute if `encoding` lacks it.

    With `letters`, suits and other symbols are always replaced.
    """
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
