"""Seats in unfinished games. A file holds the secret, the seeds, the log and each entry sent.

Every function here waits for the disk, so call it in a thread.
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from filelock import BaseFileLock
from msgspec.structs import replace

from client.storage import seat_format
from client.storage.seat_format import Header, Progress
from netcards import text
from netcards.io import disk, versioned
from netcards.io.disk import StorageError, StorageFailure
from netcards.player.journal import Journal, Save
from netcards.protocol.charter import UnknownRules
from netcards.protocol.identity import Identity
from netcards.protocol.log import Log
from netcards.protocol.table_names import table_key

_LOBBIES_KEPT = 100
_RETIRED = "retired"


class SeatFileOwner(NamedTuple):
    """Whose seat it is, and at which lobby.

    `lobby` is the lobby's key. `name_flag` is the value of `--name`, if that was given. It is
    stored because the name in the profile can change, and running the same command again must still
    find the same seat.
    """

    lobby: bytes
    name: str
    name_flag: str | None = None


@dataclass(frozen=True)
class SavedSeat:
    """A seat's file as it was when it was read. Another client may be using it."""

    path: Path
    header: Header
    key: bytes
    """The player's public key in this game."""
    lines: Sequence[str]
    """The log so far. Empty for a seat in a waiting room."""
    game: bytes | None
    """The game's id. None for a seat in a waiting room."""
    tables: tuple[str, ...]
    """The table's latest name or code, and its name in the charter."""
    is_version_1: bool
    """Whether its game, or its file if no game has begun, is of version 1, and so unplayable."""
    saved_at: float
    """When the file was last saved, as a Unix time."""

    @classmethod
    def read(cls, path: Path) -> "SavedSeat":
        version, header, journal, _appended = seat_format.read(path)
        with disk.using(path):
            saved_at = path.stat().st_mtime
        log = _begin_log(journal.lines[0], path) if journal.lines else None
        return cls(
            path,
            header,
            Identity(header.secret).key,
            journal.lines,
            game=log.game_id if log else None,
            tables=tuple(filter(None, [header.table, log.charter.name if log else None])),
            is_version_1=(log.charter.version if log else version) == 1,
            saved_at=saved_at,
        )

    def was_at(self, lobby: bytes) -> bool:
        return lobby in self.header.lobbies

    def is_at_table(self, wanted: str | None) -> bool:
        """Whether `wanted` is a name or code of this seat's table. None matches any table."""
        return wanted is None or table_key(wanted) in map(table_key, self.tables)

    def is_in_use(self) -> bool:
        # This check holds the seat's lock for a moment. Take turns with other clients, so that one
        # which is opening the seat does not find it locked.
        with disk.briefly_locked(self.path.parent):
            lock = disk.try_lock(_lock_path(self.path))
            if lock:
                lock.release()
        return lock is None


class SeatFile:
    """A seat file that is open for writing.

    It is locked while open, so two clients on one machine never play the same seat.
    """

    def __init__(self, path: Path, header: Header, journal: Journal) -> None:
        self.path = path
        self.header = header
        self.journal = journal
        self.is_new = True
        """False if the file was opened from disk, and not created by this client."""
        self._lock: BaseFileLock | None = None
        self._header_size: int | None = None
        """None until the file has been written in this version's layout."""
        self._progress = Progress()

    @classmethod
    def create(
        cls, folder: Path, owner: SeatFileOwner, table: str | None, secret: bytes
    ) -> "SeatFile":
        """Nothing is written until the first `save`, so a spectator leaves no file."""
        header = Header(secret, table, owner.name, owner.name_flag, (owner.lobby,))
        return cls(folder / seat_format.file_name(secret), header, Journal(secret))

    @classmethod
    def open(cls, path: Path) -> "SeatFile | None":
        """None if another client is using it, or has just finished with it."""
        with disk.briefly_locked(path.parent):
            lock = disk.try_lock(_lock_path(path))
        if lock is None:
            return None
        try:
            contents = seat_format.read(path)
        except StorageError as error:
            lock.release()
            if error.failure is StorageFailure.MISSING:
                _remove_lock_file(path)
                return None
            raise
        file = cls(path, contents.header, contents.journal)
        file.is_new = False
        file._lock = lock
        return file

    @classmethod
    @contextmanager
    def unless_in_use(cls, path: Path) -> Iterator["SeatFile | None"]:
        """Open the file for the length of a `with` block. It gives None when `open` does."""
        file = cls.open(path)
        try:
            yield file
        finally:
            if file:
                file.close()

    def note_lobby(self, lobby: bytes) -> None:
        """Note that the seat is now played at this lobby, and is no longer set aside."""
        others = [key for key in self.header.lobbies if key != lobby]
        lobbies = (lobby, *others)[:_LOBBIES_KEPT]
        self._rewrite(replace(self.header, lobbies=lobbies, is_set_aside=False))

    def note_table(self, table: str, password: str | None, *, is_hosting: bool) -> None:
        """Store what is needed to go back to the game, and is not in its log."""
        changed = replace(self.header, table=table, password=password, was_hosting=is_hosting)
        if self._lock is None:
            # There is no file yet. The first `save` will write this header.
            self.header = changed
        elif changed != self.header:
            self._rewrite(changed)

    def start_again_from(self, lines: Sequence[str]) -> None:
        """Replace the log with another copy of it.

        The stored seeds are deleted, because they were drawn for the deals of the old copy.
        """
        saved = Save(lines)
        self._rewrite(self.header, seat_format.lines_for([saved]))
        self.journal = Journal(self.header.secret)
        self.journal.add(saved)

    def set_aside(self) -> None:
        """Keep the seat, but only for when the player asks for it."""
        with disk.using(self.path):
            before = self.path.stat()
            self._rewrite(replace(self.header, is_set_aside=True))
            # The file's date says when the game was last played.
            os.utime(self.path, ns=(before.st_atime_ns, before.st_mtime_ns))

    def save(self, saves: Sequence[Save]) -> None:
        if self._lock is None:
            disk.make_folder(self.path.parent)
            self._lock = disk.lock(_lock_path(self.path))
        header_size = self._header_size or self._rewrite(self.header)
        added = seat_format.lines_for(saves)
        if not added:
            return
        progress = self._progress.after(added)
        with disk.using(self.path), self.path.open("r+b") as file:
            file.seek(header_size + len(progress.as_line()) + self._progress.length)
            file.write(added)
            file.truncate()
            disk.sync(file)
            file.seek(header_size)
            file.write(progress.as_line())
        self._progress = progress

    def close(self) -> None:
        if self._lock:
            self._lock.release()

    def discard(self) -> None:
        with disk.using(self.path):
            self.path.unlink(missing_ok=True)
        self._remove_lock()

    def retire(self) -> None:
        """Move a seat that can never be played again out of the way, without deleting it."""
        disk.move(self.path, self.path.parent / _RETIRED / self.path.name)
        self._remove_lock()

    def _remove_lock(self) -> None:
        self.close()
        _remove_lock_file(self.path)

    def _rewrite(self, header: Header, appended: bytes | None = None) -> int:
        """Write the whole file in the current format, and return the header's size in bytes.

        If `appended` is None, the file keeps the lines that it has.
        """
        if appended is None:
            appended = seat_format.read(self.path).appended if self.path.exists() else b""
        header_line = seat_format.header_line(header)
        progress = Progress().after(appended)
        disk.write(self.path, header_line + progress.as_line() + appended)
        self.header = header
        self._header_size = len(header_line)
        self._progress = progress
        return self._header_size


def saved_seats(folder: Path) -> tuple[list[SavedSeat], list[StorageError]]:
    """The seats, latest first, and what is wrong with any that cannot be read."""
    seats = []
    errors = []
    for path in folder.glob("*.seat"):
        try:
            seats.append(SavedSeat.read(path))
        except StorageError as error:
            # Another client may have just finished with it.
            if error.failure is not StorageFailure.MISSING:
                errors.append(error)
    return sorted(seats, key=lambda seat: seat.saved_at, reverse=True), errors


def owned_by(seats: Iterable[SavedSeat], owner: SeatFileOwner) -> list[SavedSeat]:
    """The seats that match the owner's name or `--name` flag, best match first.

    The flags also match if neither was given. Among equal matches, a game comes before a waiting
    room, and then the latest comes first. `owner.lobby` is not compared.
    """

    def has_same_flag(seat: SavedSeat) -> bool:
        return text.fold(seat.header.name_flag or "") == text.fold(owner.name_flag or "")

    def has_same_name(seat: SavedSeat) -> bool:
        return text.fold(seat.header.name) == text.fold(owner.name)

    def rank(seat: SavedSeat) -> tuple[bool, bool, bool, float]:
        return has_same_flag(seat), has_same_name(seat), bool(seat.lines), seat.saved_at

    owned = [seat for seat in seats if has_same_flag(seat) or has_same_name(seat)]
    return sorted(owned, key=rank, reverse=True)


def password_of_game_to_move(folder: Path, name: str, name_flag: str | None) -> str | None:
    """The password stored with this player's first seat in a game, in the order of `owned_by`.

    None if there is no such seat, or its last lobby had no password.
    """
    found, _errors = saved_seats(folder)
    begun = [seat for seat in owned_by(found, SeatFileOwner(b"", name, name_flag)) if seat.lines]
    return begun[0].header.password if begun else None


def _lock_path(path: Path) -> Path:
    return path.with_suffix(".lock")


def _remove_lock_file(path: Path) -> None:
    with suppress(OSError):
        _lock_path(path).unlink()


def _begin_log(charter_line: str, path: Path) -> Log:
    with versioned.checking(path):
        try:
            return Log(charter_line)
        except UnknownRules:
            raise StorageError(StorageFailure.NEWER, path) from None
