"""Other people's text, made safe for a screen or a log, and compared as people read it.

What a character is comes from Unicode's own tables. They differ between installations, so nothing
here may decide whether a line of a game's log is valid.
"""

import codecs
import unicodedata
from functools import cache

# The most characters that each kind of text may have.
NAME_LENGTH = 20
TABLE_NAME_LENGTH = 32
CHAT_LENGTH = 200
PASSWORD_LENGTH = 200

_IGNORABLE = r"\p{Default_Ignorable_Code_Point}"
# These cannot be seen, but shape emoji, Persian, and the scripts of India.
_SHAPING = r"[\p{Join_Control}\p{Variation_Selector}]"
# Control codes, direction overrides, fillers, and lone surrogates.
_INVISIBLE = rf"[[\p{{Cc}}\p{{Cf}}\p{{Cs}}{_IGNORABLE}]--{_SHAPING}--\s]"
_NEVER_SHAPED = r"[\s\p{ASCII}\p{Latin}\p{Greek}\p{Cyrillic}]"
# Shaping characters that can have no effect where they stand. Those before an enclosing mark are
# kept, because a digit, a variation selector and that mark make a keycap emoji.
_USELESS_SHAPING = rf"(?<=^|{_NEVER_SHAPED}|{_SHAPING}{{2}}){_SHAPING}+(?!\p{{Me}})"
_MARKS_ON_NOTHING = rf"(?<=^|\s)[\p{{M}}{_SHAPING}]+"
# Unicode calls Braille's space a symbol, so `\s` does not match it.
_SPACES = r"[\s\N{BRAILLE PATTERN BLANK}]+"
# People leave out the accents of these alphabets. In others, a mark makes a different letter.
_ACCENTS = r"(?<=[\p{Latin}\p{Greek}])\p{Mn}+"
# Most fonts draw every private-use character as the same box.
_WITHOUT_GLYPH = r"\p{Private_Use}"


def decode(data: bytes) -> str:
    """A text file as people's editors save it: UTF-8, or UTF-16 with a byte-order mark."""
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if is_wide else "utf-8-sig", errors="replace")


def is_typable(character: str) -> bool:
    """Whether a character may go into typed text. Control codes and most invisible ones may not."""
    return _is_plain(character) or _replace(_INVISIBLE, "", character) == character


def clean(text: str) -> str:
    """One line of visible text with single spaces, and accents in their composed form."""
    if _is_plain(text):
        return " ".join(text.split())
    line = _replace(_INVISIBLE, "", text)
    line = _replace(_SPACES, " ", line)
    line = _replace(_MARKS_ON_NOTHING, "", line)
    line = _replace(_USELESS_SHAPING, "", line)
    line = unicodedata.normalize("NFC", line).strip()
    # Dropping a character can bring two spaces, or a letter and its accent, together.
    return line if line == text else clean(line)


def fold(text: str) -> str:
    """The form in which two spellings that differ by case, accents or spacing are equal."""
    if _is_plain(text):
        return clean(text).lower()
    # Case folding can give text that is no longer normalised, so it is normalised again after.
    caseless = _decomposed(_decomposed(clean(text)).casefold())
    letters = _replace(_ACCENTS, "", caseless).replace("œ", "oe")
    return clean(letters)


def look_alike(one: str, other: str) -> bool:
    """Whether a reader could take one name for the other, as with Alice and Cyrillic Аlice."""
    if _skeleton(one) == _skeleton(other):
        return True
    return _skeleton(fold(one)) == _skeleton(fold(other))


def _skeleton(text: str) -> str:
    """The text with each character replaced by its prototype, so that look-alikes become equal."""
    letters = unicodedata.normalize("NFD", _replace(_IGNORABLE, "", clean(text)))
    letters = _replace(_WITHOUT_GLYPH, "\N{REPLACEMENT CHARACTER}", letters)
    shapes = _decomposed(letters.translate(_prototypes()))
    return _replace(_ACCENTS, "", shapes.translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """Maps each character to its prototype: the one form that stands for all its look-alikes.

    The look-alikes come from Unicode's list of confusable characters.
    """
    from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]

    # The library links each character to its prototype, and each prototype back to all of its
    # characters. It puts direction marks around those that are written from right to left.
    linked = {
        key.strip("\N{LEFT-TO-RIGHT MARK}"): [
            link["c"].strip("\N{LEFT-TO-RIGHT MARK}") for link in links
        ]
        for key, links in confusables_data.items()
    }

    def rank(form: str) -> tuple[int, int, str]:
        """The prototype sorts first, because it has the most links."""
        return -len(linked.get(form, ())), -len(form), form

    return {
        ord(character): min(character, *others, key=rank)
        for character, others in linked.items()
        if len(character) == 1
    }


def _decomposed(text: str) -> str:
    return unicodedata.normalize("NFKD", _replace(_IGNORABLE, "", text))


def _is_plain(text: str) -> bool:
    """Whether the text is printable ASCII, which needs none of Unicode's tables.

    Most runs of the program meet only such text, and so never spend the time to load the tables.
    """
    return text.isascii() and text.isprintable()


def _replace(pattern: str, replacement: str, text: str) -> str:
    import regex  # type: ignore[import-untyped]

    replaced: str = regex.sub(pattern, replacement, text, flags=regex.VERSION1)
    return replaced
