"""Past games: each one's record, and beside it a summary for the list and the statistics."""

import datetime
from collections.abc import Sequence
from itertools import count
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
from netcards.engine.table_view import TableView
from netcards.hearts.rules import SIZES, shooter
from netcards.io import disk
from netcards.io.disk import StorageError, StorageFailure
from netcards.protocol.log import Log

VERSION = 2
_ENOUGH_FOR_HEADER = 4096


class HandSummary(msgspec.Struct, frozen=True):
    points: tuple[int, ...]
    queen: SeatNumber
    moon: SeatNumber | None
    is_mine: bool = True
    """False if someone else played this seat's last card. Version 1 did not say."""


class Summary(msgspec.Struct, frozen=True):
    version: int
    saved: Annotated[datetime.datetime, Meta(tz=True)]
    names: Annotated[tuple[str, ...], Meta(min_length=SIZES[0], max_length=SIZES[-1])]
    seat: SeatNumber | None
    hands: tuple[HandSummary, ...]
    winners: tuple[SeatNumber, ...]
    """Empty for an unfinished game."""
    bots: tuple[SeatNumber, ...] | None = None
    """The seats named for a bot. Version 1 did not say."""

    def __post_init__(self) -> None:
        msgspec.structs.force_setattr(self, "names", tuple(map(text.clean, self.names)))
        sizes = {len(hand.points) for hand in self.hands} | {len(self.names)}
        if len(sizes) > 1 or max([self.seat or 0, *self.winners]) >= len(self.names):
            raise ValueError("the seats do not fit the size of the table")


def save(folder: Path, table: TableView, lines: Sequence[str]) -> Path:
    """Several clients can share a folder, so a file is named for the game and the seat."""
    disk.make_folder(folder)
    chair = "watched" if table.seat is None else f"seat{table.seat}"
    stem, data = f"{Log(lines[0]).game[:8].hex()}-{chair}", record.dump(lines)
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.hearts" for n in count(1))
    for path in paths:
        there = disk.read(path, record.MAX_FILE) if path.exists() else b""
        # A client that failed early may know less of the game than the file does.
        if there.startswith(data):
            return path
        # Anything else there may be a newer version's, or another branch of the game.
        if data.startswith(there) and not _is_newer(path.with_suffix(".json")):
            break
    summary = Summary(
        VERSION,
        datetime.datetime.now().astimezone().replace(microsecond=0),
        tuple(player.name for player in table.players),
        table.seat,
        tuple(_summarise(sheet, table) for sheet in table.sheets),
        table.result.winners if table.result else (),
        tuple(seat for seat, player in enumerate(table.players) if player.bot),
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
    # One opening, since the file may be a pipe. What is no record is refused by its first lines.
    with disk.using(path), path.open("rb") as file:
        record.check_header(start := file.read(_ENOUGH_FOR_HEADER))
        data = start + file.read(record.MAX_FILE + 1 - len(start))
    return record.load(data)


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


def _is_newer(summary: Path) -> bool:
    try:
        versioned.decode(disk.read(summary, versioned.MAX_FILE), Summary, VERSION, summary)
    except StorageError as error:
        return error.failure is StorageFailure.NEWER
    return False


def _summarise(sheet: Scored, table: TableView) -> HandSummary:
    taken = sheet.board.taken()
    queen = next(seat for seat, cards in enumerate(taken) if QUEEN_OF_SPADES in cards)
    is_mine = table.seat is not None and sheet.players[table.seat] == table.owners[table.seat]
    return HandSummary(sheet.points, queen, shooter(taken), is_mine)
