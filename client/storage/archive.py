"""Past games: each one's record, and beside it a summary for the list and the statistics."""

import datetime
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from client.storage import versioned
from netcards import codec, text
from netcards.cards import QUEEN_OF_SPADES
from netcards.codec import SeatNumber
from netcards.engine import record
from netcards.engine.events import Scored
from netcards.engine.seat import Seat
from netcards.hearts.rules import SEATS, shooter
from netcards.io import disk
from netcards.io.disk import StorageError, StorageFailure

VERSION = 1
_Four = Annotated[tuple[int, ...], Meta(min_length=4, max_length=4)]


class HandSummary(msgspec.Struct, frozen=True):
    points: _Four
    queen: SeatNumber
    moon: SeatNumber | None


class Summary(msgspec.Struct, frozen=True):
    version: int
    saved: Annotated[datetime.datetime, Meta(tz=True)]
    names: tuple[str, str, str, str]
    seat: SeatNumber | None
    hands: tuple[HandSummary, ...]
    winners: tuple[SeatNumber, ...]
    """Empty for an unfinished game."""

    def __post_init__(self) -> None:
        msgspec.structs.force_setattr(self, "names", tuple(map(text.clean, self.names)))


def save(folder: Path, seat: Seat) -> Path:
    """Four clients can share a folder, so a file is named for the game and the seat."""
    game = seat.game
    disk.make_folder(folder)
    chair = "watched" if seat.number is None else f"seat{seat.number}"
    path = folder / f"{game.log.game[:8].hex()}-{chair}.hearts"
    data = record.dump(seat.lines)
    # A session that failed early may know less of the game than the file does.
    if path.exists() and disk.read(path, record.MAX_FILE).startswith(data):
        return path
    a, b, c, d = (player.name for player in game.log.charter.players)
    summary = Summary(
        VERSION,
        datetime.datetime.now().astimezone().replace(microsecond=0),
        (a, b, c, d),
        seat.number,
        tuple(map(_summarise, game.sheets)),
        game.result.winners if game.result else (),
    )
    disk.write(path.with_suffix(".json"), codec.encode(summary))
    disk.write(path, data)
    return path


def past_games(folder: Path) -> tuple[list[tuple[Path, Summary]], list[StorageError]]:
    """The games, latest first, and what was wrong with any that could not be listed."""
    games, errors = [], []
    for path in folder.glob("*.json"):
        try:
            summary = versioned.decode(disk.read(path, versioned.MAX_FILE), Summary, VERSION, path)
            games.append((path.with_suffix(".hearts"), summary))
        except StorageError as error:
            errors.append(error)
    return sorted(games, key=lambda game: game[1].saved, reverse=True), errors


def load(path: Path) -> record.Record:
    return record.load(disk.read(path, record.MAX_FILE))


def check_destination(path: Path) -> None:
    """Fail before the game rather than after it, and never replace what is not a record."""
    with disk.using(path):
        if path.exists():
            start = disk.read(path, 64) if path.is_file() else b"?"
            if start and record.MAGIC.encode() not in start:
                raise StorageError(StorageFailure.IN_THE_WAY, path)
        else:
            path.touch(0o600)
            path.resolve().unlink()


def export(path: Path, lines: Sequence[str]) -> None:
    # Resolved, so that a link is followed and not replaced.
    disk.write(path.resolve(), record.dump(lines))


def _summarise(sheet: Scored) -> HandSummary:
    taken = sheet.board.taken()
    queen = next(seat for seat in SEATS if QUEEN_OF_SPADES in taken[seat])
    return HandSummary(sheet.points, queen, shooter(taken))
