"""The names and codes of tables, however people type them."""

import re
from collections.abc import Callable

from netcards import text

CODE_DIGITS = 9
# Rooms that were opened with a shorter code are still in lobbies' databases and in seat files.
_STORED_CODE_DIGITS = 6


def new_code(entropy: Callable[[int], bytes]) -> str:
    number = int.from_bytes(entropy(16)) % 10**CODE_DIGITS
    return _in_threes(f"{number:0{CODE_DIGITS}}")


def as_code(name: str) -> str | None:
    """A private room's code in its usual form, if `name` is one, however its digits are spaced."""
    digits = re.sub(r"[\s.\-‐–—−]", "", text.fold(name))
    if re.fullmatch(r"[0-9]+", digits) and len(digits) in (CODE_DIGITS, _STORED_CODE_DIGITS):
        return _in_threes(digits)
    return None


def table_key(name: str) -> str:
    """The form in which two ways of typing one table's name or code are equal."""
    # PowerShell takes curly quotes for straight ones, so an invitation cannot tell them apart.
    return as_code(name) or re.sub("[“”„]", '"', text.fold(name))


def _in_threes(digits: str) -> str:
    return "-".join(digits[start : start + 3] for start in range(0, len(digits), 3))
