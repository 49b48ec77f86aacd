"""A saved game: a version line, then the log, one entry a line."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from netcards import text
from netcards.codec import Malformed
from netcards.game.game import Game
from netcards.protocol.charter import VERSION, UnknownRules
from netcards.protocol.log import MAX_BYTES, Forged, Forked, LogFull, read_charter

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
    """A record has its game's version, so a released client can still read a version 1 game."""
    header = f"{MAGIC} {read_charter(lines[0]).version}"
    return "".join(f"{line}\n" for line in (header, *lines)).encode()


def check_header(data: bytes) -> None:
    """Needs only the start of a file."""
    _, first = next(_lines(data[:ENOUGH_FOR_HEADER]), (0, ""))
    if (header := _HEADER.fullmatch(first)) is None:
        raise BadRecord(RecordFailure.NOT_A_RECORD)
    if int(header[1]) > VERSION:
        raise BadRecord(RecordFailure.NEWER)


def load(data: bytes) -> Record:
    """Check every line as a player would have. A record that was cut off gives the game so far."""
    if len(data) > MAX_FILE:
        raise BadRecord(RecordFailure.TOO_LONG)
    check_header(data)
    game, numbers, lines = None, [], _lines(data)
    next(lines)
    for number, line in lines:
        try:
            if game is None:
                game = Game(line)
            else:
                game.add(line, game.check(line))
        except (Forged, Forked, LogFull, UnknownRules) as error:
            raise BadRecord(_FAILURE_OF[type(error)], number) from None
        except Malformed:
            # Only the last line can have been cut short, and only while more was to come.
            is_whole = game and game.result and (game.log.charter.version == 1 or game.is_closed)
            if is_whole or next(lines, None):
                raise BadRecord(RecordFailure.MALFORMED, number) from None
        numbers.append(number)
    if game is None:
        raise BadRecord(RecordFailure.CUT_OFF)
    return Record(game, tuple(numbers))


def _lines(data: bytes) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, found one at a time so that a huge file costs little."""
    # Ctrl-Z is the end-of-file mark that some Windows tools still add.
    whole = text.decode(data).removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    number, at = 1, 0
    for found in re.finditer(r"\S[^\n]*", whole):
        number, at = number + whole.count("\n", at, found.start()), found.start()
        yield number, found[0].rstrip()
