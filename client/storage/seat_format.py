"""The layout of a seat's file.

    a header, as one line of versioned JSON
    saved LENGTH CHECKSUM
    lines that are only ever appended: `log LINE`, `seed SERIAL HEX`, `send LINE`, `moved LENGTH`

`log` is a line of the game's log, `seed` is this seat's seed for one deal, `send` is an entry that
this seat has signed, and `moved` is the log's length when the game changed lobby. SERIAL counts the
game's deals, so unlike a hand's number it goes up when a hand is dealt again.

The `saved` line gives the length in bytes and the CRC-32 of the appended lines. It is rewritten in
place only once they are on disk. So after a crash the file may hold more than that line says, but a
file that holds less has been damaged.
"""

import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from netcards.codec import Bytes32, Malformed
from netcards.crypto.primitives import labelled, sha256
from netcards.io import disk, versioned
from netcards.player.journal import Journal, Save
from netcards.protocol import log

_MAX_FILE = 2 * log.MAX_BYTES + 2**20
_FIRST_WITH_CHECKSUMS = 3
_PROGRESS = re.compile(rb"saved ([0-9]{10}) ([0-9a-f]{8})")
_FILE_NAME = re.compile(r"[0-9a-f]{16}\.seat")


class Header(msgspec.Struct, frozen=True):
    secret: Bytes32
    """The secret from which the player's signing key for this game is derived."""
    table: str | None
    """The table's name or the room's code, as last known."""
    name: str = ""
    name_flag: str | None = None
    """The value of `--name` when the seat was taken, if that flag was given."""
    lobbies: tuple[Bytes32, ...] = ()
    """The keys of the lobbies at which this game has been played, the latest first."""
    password: str | None = None
    """The latest lobby's password, so that the game keeps it if it moves."""
    was_hosting: bool = False
    """The latest lobby is the one that this client runs for friends."""
    is_set_aside: bool = False
    """The client no longer goes back to this game unless the player asks it to."""


def _read_old_header(line: str) -> Header:
    return versioned.parse(line, Header)


_HEADERS = versioned.Format(Header, 3, {1: _read_old_header, 2: _read_old_header})


class Progress(NamedTuple):
    """The `saved` line: the length in bytes and the checksum of the appended lines."""

    length: int = 0
    checksum: int = 0

    def after(self, added: bytes) -> "Progress":
        return Progress(self.length + len(added), zlib.crc32(added, self.checksum))

    def as_line(self) -> bytes:
        return f"saved {self.length:010} {self.checksum:08x}\n".encode()


class Contents(NamedTuple):
    version: int
    header: Header
    journal: Journal
    appended: bytes
    """The appended lines that `journal` was read from, as they are in the file."""


def file_name(secret: bytes) -> str:
    return f"{sha256(labelled('file', secret))[:8].hex()}.seat"


def header_line(header: Header) -> bytes:
    return _HEADERS.encode(header) + b"\n"


def lines_for(saves: Sequence[Save]) -> bytes:
    return "".join(f"{line}\n" for save in saves for line in _lines(save)).encode()


def read(path: Path) -> Contents:
    first_line, line_end, appended = disk.read(path, _MAX_FILE).partition(b"\n")
    with versioned.checking(path):
        if not line_end:
            raise Malformed("cut short")
        header = _HEADERS.decode(first_line, path)
        version = versioned.version_of(first_line, _HEADERS.version, path)
        if version >= _FIRST_WITH_CHECKSUMS:
            appended = _checked(appended)
        elif _FILE_NAME.fullmatch(path.name) and path.name != file_name(header.secret):
            raise Malformed("the secret does not fit the file's name")
        # A last line with no newline was cut short by a crash. It is safe to drop, because a
        # message is sent only after its save is complete.
        appended = appended[: appended.rfind(b"\n") + 1]
        journal = Journal(header.secret)
        for line in appended.splitlines():
            journal.add(_read_line(line))
    return Contents(version, header, journal, appended)


def _checked(after_header: bytes) -> bytes:
    """The appended lines, once they have been checked against the `saved` line before them."""
    progress_line, line_end, appended = after_header.partition(b"\n")
    stated = _PROGRESS.fullmatch(progress_line)
    if stated is None or not line_end:
        raise Malformed("cut short")
    progress = Progress(int(stated[1]), int(stated[2], 16))
    if Progress().after(appended[: progress.length]) != progress:
        raise Malformed("wrong checksum")
    return appended


def _lines(save: Save) -> Iterator[str]:
    for line in save.lines:
        yield f"log {line}"
    if save.seed:
        serial, seed = save.seed
        yield f"seed {serial} {seed.hex()}"
    if save.length_when_moved:
        yield f"moved {save.length_when_moved}"
    if save.unsent:
        yield f"send {save.unsent}"


def _read_line(line: bytes) -> Save:
    try:
        kind, rest = line.decode().split(" ", 1)
        if kind == "log":
            return Save([rest])
        if kind == "send":
            return Save(unsent=rest)
        if kind == "moved":
            return Save(length_when_moved=int(rest))
        if kind == "seed":
            serial, seed = rest.split(" ")
            return Save(seed=(int(serial), bytes.fromhex(seed)))
    except ValueError:
        pass
    raise Malformed("not a line of a seat file")
