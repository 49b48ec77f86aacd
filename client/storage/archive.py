"""Past games: each one's record, and beside it a summary that can be rebuilt from it.

Every function here waits for the disk, so call it in a thread.
"""

import datetime
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from client.storage import old_summaries, summary
from client.storage.summary import Summary
from netcards import text
from netcards.codec import Malformed
from netcards.game import record, stored
from netcards.game.events import Scored
from netcards.game.game import Game
from netcards.game.record import BadRecord, RecordFailure
from netcards.io import disk, versioned
from netcards.io.disk import StorageError, StorageFailure
from netcards.player.table_view import TableView
from netcards.protocol import log
from netcards.protocol.charter import Charter, UnknownRules
from netcards.protocol.charter_line import read_charter

SUMMARIES = versioned.Format(Summary, 3, {1: old_summaries.read, 2: old_summaries.read})
_RECORD = ".hearts"
_SUMMARY = ".json"
_WATCHED = "watched"


class Saved(NamedTuple):
    """One stored copy of a game."""

    path: Path
    """Where the record is."""
    summary: Summary


class PlayedGame(NamedTuple):
    """The finished hands of a game that is saved, or still on the table."""

    path: Path
    """Where its record is, or will be."""
    summary: Summary
    charter: Charter
    sheets: Sequence[Scored]

    @classmethod
    def of_table(cls, folder: Path, table: TableView) -> "PlayedGame":
        so_far = summary.of_table(table)
        path = folder / f"{_stem(so_far)}{_RECORD}"
        return cls(path, so_far, table.charter, table.sheets)

    @classmethod
    def of_record(cls, path: Path, listed: Summary) -> "PlayedGame":
        """Read a stored game. `listed` is the summary that the list of past games showed for it.

        Raises `StorageError` if the record is damaged, or holds less than that summary says.
        """
        game = load_saved(path)
        return cls(path, _summarise_again(path, game, listed), game.log.charter, game.sheets)


def save(folder: Path, new: Summary, lines: Sequence[str]) -> Path:
    """Store the log `lines` as a record with the summary `new`, and return the record's path.

    An existing record is replaced only if `lines` continues it, line for line. If it already has
    all of `lines`, nothing is written. If the two disagree, the new one gets another file name.
    """
    disk.make_folder(folder)
    with disk.briefly_locked(folder):
        return _save(folder, new, lines)


def _save(folder: Path, new: Summary, lines: Sequence[str]) -> Path:
    for path in _possible_paths(folder, new):
        try:
            stored_lines = saved_lines(path) if path.exists() else []
            stored_summary = _read_summary(path)
        except StorageError as error:
            if error.failure not in (StorageFailure.DAMAGED, StorageFailure.NEWER):
                raise
            continue
        if stored_summary and stored_summary.key and stored_summary.key != new.key:
            continue
        # A client that failed early may know less of the game than the file does.
        if stored_lines[: len(lines)] == list(lines):
            return path
        if stored_lines == list(lines[: len(stored_lines)]):
            break
    data = record.dump(lines)
    if stored_summary and stored_summary.is_over:
        # A late signature does not change the day on which the game was played.
        new = replace(new, last_advanced_at=stored_summary.last_advanced_at)
    disk.write(path, data)
    with disk.using(path):
        # A summary that has to be rebuilt takes its date from here.
        os.utime(path, (new.last_advanced_at.timestamp(), new.last_advanced_at.timestamp()))
    SUMMARIES.write(path.with_suffix(_SUMMARY), replace(new, record_size=len(data)))
    return path


def past_games(folder: Path) -> tuple[list[Saved], list[StorageError]]:
    """Every copy of every game, latest first, and what is wrong with any file.

    A summary that is missing, damaged or out of date is rebuilt, which can take seconds.
    """
    games = []
    errors = []
    files = [*folder.glob(f"*{_RECORD}"), *folder.glob(f"*{_SUMMARY}")]
    for path in sorted({file.with_suffix(_RECORD) for file in files}):
        found = None
        try:
            found = _read_summary(path)
            if found is None or not _is_current(found, path):
                found = _rebuild(path, found)
        except StorageError as error:
            errors.append(error)
        if found:
            games.append(Saved(path, replace(found, game=found.game or _id_from_file_name(path))))
    return sorted(games, key=lambda game: game.summary.last_advanced_at, reverse=True), errors


def load(path: Path) -> record.Record:
    """Read and fully verify a record from any source. Raises `BadRecord` if it fails a check."""
    # The file may be a pipe, so it is opened only once. The header is checked first, so that a file
    # which is not a record is refused without reading the rest.
    with disk.using(path), path.open("rb") as file:
        start = file.read(record.ENOUGH_FOR_HEADER)
        record.check_header(start)
        data = start + file.read(record.MAX_FILE + 1 - len(start))
    return record.load(data)


def load_saved(path: Path) -> Game:
    """The game in a record that this program saved.

    The record is checked for damage. Only one of version 1 is fully verified again.
    """
    return replay(saved_lines(path), path)


def replay(lines: Sequence[str], path: Path) -> Game:
    """Rebuild the game from a log that this program checked before storing it.

    `path` is the file that the lines came from, and is named in any error.
    """
    try:
        if read_charter(lines[0]).version == 1:
            return record.load(record.dump(lines)).game
        return stored.replay(lines)
    except UnknownRules:
        raise StorageError(StorageFailure.NEWER, path) from None
    except (BadRecord, Malformed, log.Forged, log.Forked, log.LogFull):
        raise StorageError(StorageFailure.DAMAGED, path) from None


def saved_lines(path: Path) -> list[str]:
    """The log in a record that this program saved, unchecked."""
    data = disk.read(path, record.MAX_FILE)
    try:
        record.check_header(data)
    except BadRecord as bad:
        if bad.failure is RecordFailure.NEWER:
            raise StorageError(StorageFailure.NEWER, path) from None
        raise StorageError(StorageFailure.DAMAGED, path) from None
    _header, *lines = [line.strip() for line in text.decode(data).splitlines() if line.strip()]
    if not lines:
        raise StorageError(StorageFailure.DAMAGED, path)
    return lines


def saved_log(path: Path) -> log.Log:
    """The hash chain of a record that this program saved. This is much quicker than a replay."""
    charter_line, *entries = saved_lines(path)
    with versioned.checking(path):
        chain = log.Log(charter_line)
    for line in entries:
        chain.append(line)
    return chain


def check_destination(path: Path) -> None:
    """Raise `StorageError` if `export` could not write to `path`, or would replace a non-record.

    Call it before the game, so that the player does not find out only at the end.
    """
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


def _stem(game: Summary) -> str:
    """A record's file name without its suffix.

    Several clients can share a folder, so the name gives the seat as well as the game.
    """
    seat_part = _WATCHED if game.seat is None else f"seat{game.seat}"
    return f"{game.game[:8].hex()}-{seat_part}"


def _possible_paths(folder: Path, game: Summary) -> Iterator[Path]:
    """The paths at which this record may be kept. Copies that disagree are numbered.

    A file's name must tell whose copy it is. So it includes the player's key, unless the player
    still owns the seat.
    """
    stem = _stem(game)
    if game.key and not game.owns_seat:
        stem += f"-key{game.key[:4].hex()}"
    yield folder / f"{stem}{_RECORD}"
    for number in count(2):
        yield folder / f"{stem}-{number}{_RECORD}"


def _key_named_by(path: Path, game: Game) -> bytes | None:
    """The key of the player who saved a record under this name. None for a watcher's record."""
    parts = path.stem.split("-")
    for key in game.roster.everyone:
        if f"key{key[:4].hex()}" in parts:
            return key
    for seat, owner in enumerate(game.roster.owners):
        if owner and f"seat{seat}" in parts:
            return owner.key
    return None


def _id_from_file_name(path: Path) -> bytes:
    """A substitute id for a game whose record is lost, and whose old summary has no id."""
    return path.stem.partition("-")[0].encode()


def _read_summary(path: Path) -> Summary | None:
    """The summary of the record at `path`, or None if it has to be rebuilt.

    A summary from a newer version raises `StorageError`, so that it is never overwritten.
    """
    try:
        return SUMMARIES.read(path.with_suffix(_SUMMARY))
    except StorageError as error:
        can_rebuild = error.failure in (StorageFailure.MISSING, StorageFailure.DAMAGED)
        if can_rebuild and (path.exists() or error.failure is StorageFailure.MISSING):
            return None
        raise


def _is_current(stored: Summary, path: Path) -> bool:
    """Whether the summary still fits its record.

    If the record has been deleted, the summary is all that is left, so it stands.
    """
    with disk.using(path):
        return not path.exists() or path.stat().st_size == stored.record_size


def _rebuild(path: Path, earlier: Summary | None) -> Summary:
    with disk.using(path):
        size = path.stat().st_size
    rebuilt = replace(_summarise_again(path, load_saved(path), earlier), record_size=size)
    # In a folder that cannot be written, it is rebuilt again next time.
    with suppress(StorageError):
        SUMMARIES.write(path.with_suffix(_SUMMARY), rebuilt)
    return rebuilt


def _summarise_again(path: Path, game: Game, earlier: Summary | None) -> Summary:
    """A fresh summary of a stored record, which keeps the date of the `earlier` summary.

    If the record holds less than the `earlier` summary says, it has been cut short, and this raises
    `StorageError`.
    """
    fresh = summary.of_game(game, _key_named_by(path, game))
    if earlier is None:
        with disk.using(path):
            written = datetime.datetime.fromtimestamp(path.stat().st_mtime).astimezone()
        return replace(fresh, last_advanced_at=written)
    is_cut_short = (
        fresh.lines < earlier.lines
        or len(fresh.hands) < len(earlier.hands)
        or fresh.is_over < earlier.is_over
    )
    if is_cut_short:
        raise StorageError(StorageFailure.DAMAGED, path)
    return replace(fresh, last_advanced_at=earlier.last_advanced_at)
