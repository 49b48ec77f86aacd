"""Other people's text, made safe for a screen or a log before anything else sees it."""

import codecs
import re
import unicodedata

NAME_LENGTH = 20
TABLE_NAME_LENGTH = 32
CHAT_LENGTH = 200
PASSWORD_LENGTH = 200

# Control codes, direction overrides and other invisible marks, and lone surrogates.
_UNSAFE = {"Cc", "Cf", "Cs"}
# Joiners shape Persian, the scripts of India, and emoji. After a letter of an alphabet that comes
# before those, they would only make two names look the same.
_JOINERS = "\u200c\u200d"
_IDLE_JOINERS = re.compile(f"(?:^|(?<=[\0-\u05ff\u1e00-\u206f]))[{_JOINERS}]+")


def decode(data: bytes) -> str:
    """A text file as people's editors save it: UTF-8, or UTF-16 with a byte-order mark."""
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if is_wide else "utf-8-sig", errors="replace")


def is_typable(character: str) -> bool:
    is_safe = unicodedata.category(character) not in _UNSAFE
    return is_safe or character.isspace() or character in _JOINERS


def clean(text: str) -> str:
    """One line of visible text with single spaces, and accents in their composed form."""
    line = _IDLE_JOINERS.sub("", " ".join("".join(filter(is_typable, text)).split()))
    line = unicodedata.normalize("NFC", line)
    # Dropping a joiner can bring two spaces, or a letter and its accent, together.
    return line if line == text else clean(line)


def fold(text: str) -> str:
    """The form in which two spellings that differ by case, accents or spacing are equal."""
    letters = unicodedata.normalize("NFKD", clean(text).casefold().replace("œ", "oe"))
    return "".join(c for c in letters if not unicodedata.combining(c) and c not in _JOINERS)
