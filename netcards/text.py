"""Other people's text, made safe for a screen or a log before anything else sees it."""

import unicodedata

NAME_LENGTH = 20
TABLE_NAME_LENGTH = 32
CHAT_LENGTH = 200
PASSWORD_LENGTH = 200

# Control codes, direction overrides and other invisible marks, and lone surrogates.
_UNSAFE = {"Cc", "Cf", "Cs"}


def clean(text: str) -> str:
    """One line of visible text with single spaces, and accents in their composed form."""
    visible = (c for c in text if c.isspace() or unicodedata.category(c) not in _UNSAFE)
    return unicodedata.normalize("NFC", " ".join("".join(visible).split()))


def fold(text: str) -> str:
    """The form in which two spellings that differ by case, accents or spacing are equal."""
    letters = unicodedata.normalize("NFKD", clean(text).casefold().replace("œ", "oe"))
    return "".join(c for c in letters if not unicodedata.combining(c))
