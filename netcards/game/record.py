"""Writes and checks a record: a header with the format's version, then each line of the log."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from netcards import text
from netcards.codec import Malformed
from netcards.game.game import Game
from netcards.game.version1 import Version1Game
from netcards.protocol.charter import VERSION, UnknownRules
from netcards.protocol.charter_line import read_charter
from netcards.protocol.log import MAX_BYTES, Forged, Forked, LogFull

MAGIC = "netcards-record"
"""The first word of a record."""
MAX_FILE = 3 * MAX_BYTES
"""In bytes. It has room for the largest log, saved as UTF-16 with Windows line ends."""
_HEADER = re.compile(rf"{MAGIC}\s+([1-9][0-9]{{0,8}})")
ENOUGH_FOR_HEADER = 4096
"""How many bytes from the start of a file `check_header` looks at."""


class RecordFailure(StrEnum):
    NOT_A_RECORD = "not_a_record"
    NEWER = "newer"
    """The record has a version or a rule that this program lacks."""
    TOO_LONG = "too_long"
    CUT_OFF = "cut_off"
    """The file ends before its charter does."""
    MALFORMED = "malformed"
    FORGED = "forged"
    """A line is not signed by someone who has the right to sign it."""
    FORKED = "forked"
    """A line's author had seen a different log."""
    UNFAIR = "unfair"
    """Too few people signed a motion, or a deal was dropped with no motion."""


_FAILURE_OF = {
    Forged: RecordFailure.FORGED,
    Forked: RecordFailure.FORKED,
    LogFull: RecordFailure.TOO_LONG,
    UnknownRules: RecordFailure.NEWER,
}


class BadRecord(Exception):
    """`line` is the number of the file's line that is at fault, or 0 if no one line is."""

    def __init__(self, failure: RecordFailure, line: int = 0) -> None:
        super().__init__(failure, line)
        self.failure = failure
        self.line = line


@dataclass(frozen=True, slots=True)
class Record:
    game: Game
    line_numbers: tuple[int, ...]
    """For each line of the log, its line number in the file, from 1."""


def dump(lines: Sequence[str]) -> bytes:
    # A game with a version 2 charter gets today's version in its header, because it may have
    # gained lines since that a version 2 program cannot read.
    version = 1 if read_charter(lines[0]).version == 1 else VERSION
    return "".join(f"{line}\n" for line in (f"{MAGIC} {version}", *lines)).encode()


def check_header(data: bytes) -> None:
    """Raise `BadRecord` unless `data`, the start of a file, has a header that we can read."""
    _, first = next(_lines(data[:ENOUGH_FOR_HEADER]), (0, ""))
    header = _HEADER.fullmatch(first)
    if header is None:
        raise BadRecord(RecordFailure.NOT_A_RECORD)
    if int(header[1]) > VERSION:
        raise BadRecord(RecordFailure.NEWER)


def load(data: bytes) -> Record:
    """Check every line as a player would have. A record that was cut off gives the game so far."""
    if len(data) > MAX_FILE:
        raise BadRecord(RecordFailure.TOO_LONG)
    check_header(data)
    game = None
    numbers = []
    lines = _lines(data)
    # Skip the header.
    next(lines)
    for number, line in lines:
        try:
            game = _extend(game, line)
        except (Forged, Forked, LogFull, UnknownRules) as error:
            raise BadRecord(_FAILURE_OF[type(error)], number) from None
        except Malformed:
            # A misshapen last line is taken for a file that was cut off, unless the game was
            # already over and signed.
            if (game and game.is_closed) or next(lines, None):
                raise BadRecord(RecordFailure.MALFORMED, number) from None
            break
        # Version 2 allowed breaches, so its records still load.
        if game.breached and game.log.charter.version > 2:
            raise BadRecord(RecordFailure.UNFAIR, number)
        numbers.append(number)
    if game is None:
        raise BadRecord(RecordFailure.CUT_OFF)
    return Record(game, tuple(numbers))


def _extend(game: Game | None, line: str) -> Game:
    if game is None:
        return Version1Game(line) if read_charter(line).version == 1 else Game(line)
    game.read(line)
    return game


def _lines(data: bytes) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, after its line number.

    They are found one at a time, so that a huge file costs little.
    """
    # Ctrl-Z is the end-of-file mark that some Windows tools still add.
    content = text.decode(data).removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    number = 1
    start = 0
    for found in re.finditer(r"\S[^\n]*", content):
        number += content.count("\n", start, found.start())
        start = found.start()
        yield number, found[0].rstrip()
