"""A saved game: a version line, then the log, one entry a line."""

import codecs
import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from netcards.codec import Malformed
from netcards.engine.game import Game
from netcards.engine.seat import Seat
from netcards.protocol.log import MAX_BYTES, Forged, Forked, LogFull

VERSION = 1
MAGIC = "netcards-record"
# Room for the largest log saved as UTF-16 with Windows line ends.
MAX_FILE = 3 * MAX_BYTES


class RecordFailure(StrEnum):
    NOT_A_RECORD = "not_a_record"
    NEWER = "newer"
    TOO_LONG = "too_long"
    CUT_OFF = "cut_off"
    MALFORMED = "malformed"
    FORGED = "forged"
    FORKED = "forked"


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


def dump(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in (f"{MAGIC} {VERSION}", *lines)).encode()


def load(data: bytes) -> Record:
    """Check every line as a player would have. A record that was cut off gives the game so far."""
    lines = _log_lines(data)
    seat = None
    for number, line in lines:
        try:
            if seat is None:
                seat = Seat(line)
            else:
                seat.read(line)
        except Malformed:
            if number != lines[-1][0] or (seat and seat.game.result):
                raise BadRecord(RecordFailure.MALFORMED, number) from None
        except (Forged, Forked, LogFull) as error:
            failure = {
                Forged: RecordFailure.FORGED,
                Forked: RecordFailure.FORKED,
                LogFull: RecordFailure.TOO_LONG,
            }
            raise BadRecord(failure[type(error)], number) from None
    if seat is None:
        raise BadRecord(RecordFailure.CUT_OFF)
    return Record(seat.game, tuple(number for number, _ in lines))


def _log_lines(data: bytes) -> list[tuple[int, str]]:
    if len(data) > MAX_FILE:
        raise BadRecord(RecordFailure.TOO_LONG)
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if is_wide else "utf-8-sig", errors="replace")
    # Ctrl-Z is the end-of-file mark that some Windows tools still add.
    numbered = enumerate(text.removesuffix("\x1a").splitlines(), start=1)
    lines = [(number, line.strip()) for number, line in numbered if line.strip()]
    header = re.fullmatch(rf"{MAGIC}\s+([1-9][0-9]{{0,8}})", lines[0][1]) if lines else None
    if header is None:
        raise BadRecord(RecordFailure.NOT_A_RECORD)
    if int(header[1]) > VERSION:
        raise BadRecord(RecordFailure.NEWER)
    return lines[1:]
