"""The names and codes of tables, however people type them."""

import re

from netcards import text


def as_code(name: str) -> str | None:
    """A private room's code in its usual form, if `name` is one: six digits, however spaced."""
    digits = re.sub(r"[\s.-]", "", text.fold(name))
    return f"{digits[:3]}-{digits[3:]}" if re.fullmatch(r"[0-9]{6}", digits) else None


def table_key(name: str) -> str:
    """The form in which two ways of typing one table's name or code are equal."""
    # PowerShell takes curly quotes for straight ones, so an invitation cannot tell them apart.
    return as_code(name) or re.sub("[“”„]", '"', text.fold(name))
