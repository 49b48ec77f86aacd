"""The hash chain of a game's log, and the charter that starts it."""

import re

import msgspec

from netcards import codec
from netcards.codec import Malformed
from netcards.crypto.primitives import labelled, sha256
from netcards.protocol import v1
from netcards.protocol.charter import VERSION, Charter, UnknownRules, check_rules, written_rules
from netcards.protocol.entries import MAX_LINE

MAX_ENTRIES = 20_000
MAX_BYTES = 16 * 1024 * 1024
_CHARTER_LINE = re.compile(r"\{[ -~]*\}")


class Forged(Exception):
    """Nobody with the right to sign this line signed it."""


class Forked(Exception):
    """The line's author saw another log than this one."""


class LogFull(Exception):
    """The log has reached its limit."""


class _Version(msgspec.Struct):
    version: int | None = None
    """A version 1 charter states none."""


_VERSION, _CHARTER = msgspec.json.Decoder(_Version), msgspec.json.Decoder(Charter)


def read_charter(line: str) -> Charter:
    if len(line) > MAX_LINE or not _CHARTER_LINE.fullmatch(line):
        raise Malformed("not a charter")
    version = codec.decode(_VERSION, line).version
    if version is None:
        return v1.read_charter(line)
    if version != VERSION:
        raise UnknownRules("an unknown version")
    check_rules(line)
    return codec.decode(_CHARTER, line)


def write_charter(charter: Charter) -> str:
    if charter.version == 1:
        return v1.write_charter(charter)
    return codec.encode_ascii(
        msgspec.to_builtins(charter) | {"rules": written_rules(charter.rules)}
    )


class Log:
    def __init__(self, charter_line: str) -> None:
        self.charter = read_charter(charter_line)
        self.game = sha256(labelled("game", charter_line.encode()))
        # The hash after each line, end to end: a lobby holds thousands of these logs.
        self._heads = bytearray(self.game)
        self._size = 0

    def __len__(self) -> int:
        return len(self._heads) // 32

    def head(self, length: int) -> bytes:
        """The hash of the first `length` lines. Empty unless there are that many."""
        return bytes(self._heads[32 * (length - 1) : 32 * length]) if length > 0 else b""

    def check(self, line: str, cites: int, head: bytes) -> None:
        """Raise unless a line with this citation may come next."""
        if self.head(cites) != head:
            raise Forked
        if not self.has_room_for(line):
            raise LogFull

    def has_room_for(self, line: str) -> bool:
        return len(self) < MAX_ENTRIES and self._size + len(line) <= MAX_BYTES

    def append(self, line: str) -> None:
        self._heads += sha256(bytes(self._heads[-32:]) + line.encode())
        self._size += len(line)
