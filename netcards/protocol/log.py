"""The hash chain of a game's log."""

from netcards.crypto.primitives import labelled, sha256
from netcards.hearts.rules import LAST_POSSIBLE_HAND
from netcards.protocol.charter_line import read_charter

# A hand at six seats takes up to 90 entries and 100 KiB. The rest is room for hands that are
# dealt again, and for seats that change holder.
MAX_ENTRIES = 150 * LAST_POSSIBLE_HAND
MAX_BYTES = 160 * 1024 * LAST_POSSIBLE_HAND


class Forged(Exception):
    """A line does not bear the signature of someone who has the right to sign it."""


class Forked(Exception):
    """The line's author saw another log than this one."""


class LogFull(Exception):
    """The log has reached its limit."""


class Log:
    """The charter of a log, and the hash of the log after each line. It does not keep the lines."""

    def __init__(self, charter_line: str) -> None:
        self.charter = read_charter(charter_line)
        self.game_id = sha256(labelled("game", charter_line.encode()))
        """The game's id, which is the hash of its charter."""
        self._heads = [self.game_id]
        self._size = 0
        """The characters in all the entries. The charter is not counted."""

    def __len__(self) -> int:
        return len(self._heads)

    def head(self, length: int) -> bytes:
        """The hash of the first `length` lines. Empty if `length` is 0 or the log is shorter."""
        return self._heads[length - 1] if 0 < length <= len(self) else b""

    def check(self, line: str, cites: int, head: bytes) -> None:
        """Raise unless `line` may come next.

        Its author had seen `cites` lines, whose hash was `head`.
        """
        if self.head(cites) != head:
            raise Forked
        if not self.has_room_for(line):
            raise LogFull

    def has_room_for(self, line: str) -> bool:
        return len(self) < MAX_ENTRIES and self._size + len(line) <= MAX_BYTES

    def append(self, line: str) -> None:
        self._heads.append(sha256(self._heads[-1] + line.encode()))
        self._size += len(line)
