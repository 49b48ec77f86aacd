"""Makes the codes of private tables, and matches a table's name or code however it is typed."""

import re
from collections.abc import Callable

from netcards import text

CODE_DIGITS = 9
# Rooms that were opened with a shorter code are still in lobbies' databases and in seat files.
_OLD_CODE_DIGITS = 6


def new_code(entropy: Callable[[int], bytes]) -> str:
    """A random code such as 123-456-789. `entropy(n)` gives n random bytes."""
    number = int.from_bytes(entropy(16)) % 10**CODE_DIGITS
    return _in_threes(f"{number:0{CODE_DIGITS}}")


def as_code(name: str) -> str | None:
    """If `name` is a private table's code, however its digits are spaced, its usual form."""
    digits = re.sub(r"[\s.\-‐–—−]", "", text.fold(name))
    if re.fullmatch(r"[0-9]+", digits) and len(digits) in (CODE_DIGITS, _OLD_CODE_DIGITS):
        return _in_threes(digits)
    return None


def table_key(name: str) -> str:
    """The form in which two ways of typing one table's name or code are equal."""
    # PowerShell treats curly quotes as straight ones. So a table's name may reach us with either
    # kind, if someone pastes a command that they were sent as an invitation.
    return as_code(name) or re.sub("[“”„]", '"', text.fold(name))


def _in_threes(digits: str) -> str:
    return "-".join(digits[start : start + 3] for start in range(0, len(digits), 3))
