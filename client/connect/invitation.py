"""The command that brings a friend to a table: written by one client, pasted into another."""

import argparse
import re
import shlex
from contextlib import suppress
from typing import NamedTuple

from client.text import fields
from netcards import text
from netcards.groups.keys import as_group_code
from netcards.io.address import Address
from netcards.protocol.table_names import as_code

# The most characters that a field for pasting an invitation accepts.
LONGEST = 400
# Everything up to and including the name of the program.
_PROGRAM = re.compile(
    r"\A.*?(?:\bhearts-client(?:\.exe)?|\bscripts[/\\]play|-m client)(?: |\Z)", re.I
)
# Chat programs and word processors turn two hyphens into a dash, and curl the quotes.
_FLAG = re.compile(r" (?:--|[–—]-?)(?=[a-z])", re.I)
_TABLE_FLAG = re.compile(_FLAG.pattern + "table[ =]", re.I)
_CURLY_QUOTES = str.maketrans("“”„«»", '"""""')
# A private room's code is two or three sets of three digits. A group's code is four such sets.
_CODE_AT_END = re.compile(r"(?:\A|[ /])([0-9]{3}(?:[ .-]?[0-9]{3}){1,2})\W*\Z")
_GROUP_CODE = re.compile(r"[ /=\"“«]([0-9]{3}(?:[ -]?[0-9]{3}){3})(?![0-9])")
_ADDRESS_IN_SENTENCE = re.compile(r"\b(?:\d+\.){3}\d+(?::\d+)?|\b[\w.-]+:\d{4,5}\b")
# An unquoted word, without any punctuation that follows it.
_BARE_WORD = re.compile(r"\w[\w.-]*?(?=[.,;!?)\"'”»*]*(?: |\Z))")
# What sh, cmd or PowerShell would act on, even between double quotes. Also a leading hyphen, which
# the client would read as a flag.
_SPECIAL = re.compile(r'["“”„$`\\%]|!(?=[^ ])|\A-')
# Adding this to an ASCII character's code point gives its full-width form.
_TO_FULL_WIDTH = ord("！") - ord("!")


class Invitation(NamedTuple):
    address: Address | None
    """None if only the code of a room or of a group was given."""
    table: str | None = None
    """A table's name, or the code of a room or of a group."""


def write(address: str, table: str) -> str:
    """A command that means the same in sh, cmd and PowerShell."""
    return f"hearts-client {_quoted(address)} --table {_quoted(table)}"


def write_for_group(address: str, name_or_code: str) -> str:
    return f"hearts-client {_quoted(address)} --group {_quoted(name_or_code)}"


def read(typed: str) -> Invitation:
    """Find an address, a code, or both, in typed text or a pasted command.

    Raises `argparse.ArgumentTypeError` if there is neither.
    """
    # Backticks mark a command off from the rest of a message.
    line = text.clean(typed)
    in_backticks = re.search(r"`([^`]+)`", line)
    line = in_backticks[1] if in_backticks else line.strip("`")
    line = " " + _PROGRAM.sub("", line.strip())
    group_code = _GROUP_CODE.search(line)
    if group_code:
        address_part = _FLAG.split(line[: group_code.start()])[0]
        return Invitation(
            _address(address_part) if address_part.strip() else None, as_group_code(group_code[1])
        )
    address_part = _FLAG.split(line)[0]
    flag = _TABLE_FLAG.search(line)
    table = _first_word(line[flag.end() :]) if flag else ""
    code = _CODE_AT_END.search(address_part)
    if code:
        address_part = address_part[: code.start()]
        table = table or code[1]
    table = as_code(table) or text.clean(table)[: text.TABLE_NAME_LENGTH]
    if as_code(table) and not address_part.strip():
        return Invitation(None, table)
    return Invitation(_address(address_part), table or None)


def code_in(typed: str) -> str | None:
    """A room's code, alone or in an invitation. None if the text has none."""
    with suppress(argparse.ArgumentTypeError):
        return as_code(read(typed).table or "")
    return None


def _address(words: str) -> Address:
    found = _ADDRESS_IN_SENTENCE.search(words)
    for candidate in (words, found[0] if found else ""):
        with suppress(ValueError):
            return Address.parse(candidate)
    return fields.read_address(words)


def _first_word(value: str) -> str:
    """The first word as a shell would read it, without the punctuation of a sentence around it."""
    value = value.strip()
    bare = _BARE_WORD.match(value)
    if bare:
        return bare[0]
    if value[:1] in "“„«":
        value = value.translate(_CURLY_QUOTES)
    quoted = re.match(r'"([^"]*)"', value)
    if quoted:
        return quoted[1]
    with suppress(ValueError, IndexError):
        return shlex.split(value)[0]
    return ""


def _quoted(word: str) -> str:
    """The word, written so that sh, cmd and PowerShell all leave it alone.

    No escape works in all three. So a special character such as $ becomes its full-width form,
    which a lobby treats as the same character. A final ! gets a space after it, which a lobby
    ignores.
    """
    if re.fullmatch(r"\w([\w.:-]*\w)?", word):
        return word
    harmless = _SPECIAL.sub(
        lambda found: chr(ord(found[0].translate(_CURLY_QUOTES)) + _TO_FULL_WIDTH), word
    )
    return f'"{harmless} "' if harmless.endswith("!") else f'"{harmless}"'
