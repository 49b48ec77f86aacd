"""A saved game: a version line, then the log, one entry a line."""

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
# Room for the largest log saved as UTF-16 with Windows line ends.
MAX_FILE = 3 * MAX_BYTES
_HEADER = re.compile(rf"{MAGIC}\s+([1-9][0-9]{{0,8}})")
ENOUGH_FOR_HEADER = 4096


class RecordFailure(StrEnum):
    NOT_A_RECORD = "not_a_record"
    NEWER = "newer"
    TOO_LONG = "too_long"
    CUT_OFF = "cut_off"
    MALFORMED = "malformed"
    FORGED = "forged"
    FORKED = "forked"
    UNFAIR = "unfair"
    """Too few people signed a motion, or a deal was dropped with no motion."""


_FAILURE_OF = {
    Forged: RecordFailure.FORGED,
    Forked: RecordFailure.FORKED,
    LogFull: RecordFailure.TOO_LONG,
    UnknownRules: RecordFailure.NEWER,
}


class BadRecord(Exception):
    def __init__(self, failure: RecordFailure, line: int = 0) -> None:
        super().__init__(failure, line)
        self.failure = failure
        self.line = line


@dataclass(frozen=True, slots=True)
class Record:
    game: Game
    line_numbers: tuple[int, ...]
    """The line of the file on which each line of the log stands."""


def dump(lines: Sequence[str]) -> bytes:
    # A game begun on version 2 may have gained lines that only this version reads.
    version = 1 if read_charter(lines[0]).version == 1 else VERSION
    return "".join(f"{line}\n" for line in (f"{MAGIC} {version}", *lines)).encode()


def check_header(data: bytes) -> None:
    """Needs only the start of a file."""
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
    next(lines)
    for number, line in lines:
        try:
            game = _extend(game, line)
        except (Forged, Forked, LogFull, UnknownRules) as error:
            raise BadRecord(_FAILURE_OF[type(error)], number) from None
        except Malformed:
            # Only the last line can have been cut short, and only while more was to come.
            if (game and game.is_closed) or next(lines, None):
                raise BadRecord(RecordFailure.MALFORMED, number) from None
            break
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
    """The lines that are not blank, found one at a time so that a huge file costs little."""
    # Ctrl-Z is the end-of-file mark that some Windows tools still add.
    whole = text.decode(data).removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    number = 1
    start = 0
    for found in re.finditer(r"\S[^\n]*", whole):
        number += whole.count("\n", start, found.start())
        start = found.start()
        yield number, found[0].rstrip()
