"""Past games: each one's record, and beside it a summary for the list and the statistics."""

import datetime
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from netcards import codec, text
from netcards.cards import QUEEN_OF_SPADES
from netcards.codec import SeatNumber
from netcards.game import record
from netcards.game.events import GameOver, Scored
from netcards.hearts.rules import SIZES, shooter
from netcards.io import disk, versioned
from netcards.io.disk import StorageError, StorageFailure
from netcards.player.table_view import TableView
from netcards.protocol.charter import Charter, Player
from netcards.protocol.log import Log, write_charter

VERSION = 2


class HandSummary(msgspec.Struct, frozen=True):
    points: tuple[int, ...]
    queen: SeatNumber
    moon: SeatNumber | None
    stand_ins: tuple[SeatNumber, ...] = ()
    """The seats whose last card was not played by the one named. Version 1 did not say."""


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

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sum(h.points[seat] for h in self.hands) for seat in range(len(self.names)))

    def played_at(self, seat: int | None) -> dict[int, HandSummary]:
        """By number, the hands that the person named at `seat` played without a bot's help."""
        if seat is None or seat in (self.bots or ()):
            return {}
        numbered = enumerate(self.hands, start=1)
        return {number: hand for number, hand in numbered if seat not in hand.stand_ins}


class PlayedGame(NamedTuple):
    """The finished hands of a game that is saved, or still on the table."""

    path: Path
    """Where its record is, or will be."""
    summary: Summary
    charter: Charter
    sheets: Sequence[Scored]

    @classmethod
    def of_table(cls, folder: Path, table: TableView) -> "PlayedGame":
        path = folder / f"{_stem(write_charter(table.charter), table.seat)}.hearts"
        summary = _summarise(table.players, table.seat, table.sheets, table.result)
        return cls(path, summary, table.charter, table.sheets)

    @classmethod
    def of_record(cls, path: Path, listed: Summary) -> "PlayedGame":
        """Checks the whole record, and believes it rather than the summary that was `listed`."""
        game = load(path).game
        if len(listed.names) != game.rules.players:
            raise StorageError(StorageFailure.DAMAGED, path.with_suffix(".json"))
        summary = _summarise(game.roster.players, listed.seat, game.sheets, game.result)
        return cls(path, replace(summary, saved=listed.saved), game.log.charter, game.sheets)


def save(folder: Path, table: TableView, lines: Sequence[str]) -> Path:
    """Several clients can share a folder, so a file is named for the game and the seat."""
    disk.make_folder(folder)
    stem, data = _stem(lines[0], table.seat), record.dump(lines)
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.hearts" for n in count(1))
    for path in paths:
        there = disk.read(path, record.MAX_FILE) if path.exists() else b""
        # A client that failed early may know less of the game than the file does.
        if there.startswith(data):
            return path
        # Anything else there may be a newer version's, or another branch of the game.
        if data.startswith(there) and not _is_newer(path.with_suffix(".json")):
            break
    summary = _summarise(table.players, table.seat, table.sheets, table.result)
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


def migrate(path: Path, summary: Summary) -> Summary:
    """Find in the record what a version 1 summary did not say: who was a bot, and who played."""
    found = PlayedGame.of_record(path, summary).summary
    if len(found.hands) < len(summary.hands) or (summary.winners and not found.winners):
        raise StorageError(StorageFailure.DAMAGED, path)
    # In a folder that cannot be written, it is found again next time.
    with suppress(StorageError):
        disk.write(path.with_suffix(".json"), codec.encode(found))
    return found


def game_of(path: Path) -> str:
    """What the records of one game have in common, whatever their seat or branch."""
    return path.stem.partition("-")[0]


def load(path: Path) -> record.Record:
    # One opening, since the file may be a pipe. What is no record is refused by its first lines.
    with disk.using(path), path.open("rb") as file:
        record.check_header(start := file.read(record.ENOUGH_FOR_HEADER))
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


def _stem(charter_line: str, seat: int | None) -> str:
    chair = "watched" if seat is None else f"seat{seat}"
    return f"{Log(charter_line).game[:8].hex()}-{chair}"


def _summarise(
    players: Sequence[Player], seat: int | None, sheets: Sequence[Scored], result: GameOver | None
) -> Summary:
    return Summary(
        VERSION,
        datetime.datetime.now().astimezone().replace(microsecond=0),
        tuple(player.name for player in players),
        seat,
        tuple(_summarise_hand(sheet, players) for sheet in sheets),
        result.winners if result else (),
        tuple(seat for seat, player in enumerate(players) if player.bot),
    )


def _summarise_hand(sheet: Scored, named: Sequence[Player]) -> HandSummary:
    taken = sheet.board.taken()
    queen = next(seat for seat, cards in enumerate(taken) if QUEEN_OF_SPADES in cards)
    # By name, because someone who comes back from another machine has a new key.
    stand_ins = tuple(
        seat
        for seat, (player, owner) in enumerate(zip(sheet.players, named, strict=True))
        if (text.fold(player.name), player.bot) != (text.fold(owner.name), owner.bot)
    )
    return HandSummary(sheet.points, queen, shooter(taken), stand_ins)
