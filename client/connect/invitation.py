"""The command that brings a friend to a table: written by one client, pasted into another."""

import re
import shlex
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from client import options
from netcards import text
from netcards.io.address import Address

_COMMAND = re.compile(r"\A.*?\bhearts-client\s", re.IGNORECASE)


class Invitation(NamedTuple):
    address: Address
    table: str | None = None


def write(address: str, table: str) -> str:
    return f"hearts-client {address} --table {_quoted(table)}"


def read(typed: str) -> Invitation:
    """An address alone, or a command with it. Raises as `options.read_address` does."""
    address, dashes, flags = _COMMAND.sub("", typed).partition(" --")
    words = []
    with suppress(ValueError):
        words = shlex.split(dashes + flags)
    table = text.clean(dict(pairwise(words)).get("--table", ""))[: text.TABLE_NAME_LENGTH]
    return Invitation(options.read_address(address), table or None)


def _quoted(name: str) -> str:
    """Double quotes suit every shell, but only POSIX quoting makes any name harmless."""
    if re.fullmatch(r"\w[\w.-]*", name):
        return name
    return f'"{name}"' if re.fullmatch(r"[\w .'’-]+", name) else shlex.quote(name)
