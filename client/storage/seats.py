"""A seat's file: its secret, its seeds, the log so far, and each entry before it is sent.

After the header, lines are only ever appended: `log LINE`, `seed SERIAL HEX` or `send LINE`.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from filelock import BaseFileLock
from msgspec.structs import replace

from netcards import codec, text
from netcards.codec import Bytes32, Malformed
from netcards.crypto.primitives import labelled, sha256
from netcards.io import disk, versioned
from netcards.io.disk import StorageError, StorageFailure
from netcards.player.journal import Journal, Save
from netcards.protocol import log
from netcards.protocol.table_names import table_key

VERSION = 2
_MAX_FILE = 2 * log.MAX_BYTES + 2**20
_MAX_HEADER = 64 * 1024
_LOBBIES_KEPT = 100


class Owner(NamedTuple):
    """The remembered name can change, and the same command must still find its seat."""

    lobby: bytes
    name: str
    name_flag: str | None = None


class _Header(msgspec.Struct):
    version: int
    secret: Bytes32
    table: str | None
    """The table asked for."""
    name: str = ""
    name_flag: str | None = None
    lobbies: tuple[Bytes32, ...] = ()
    """The keys of those at which this game has been played, the latest first."""


class SeatFile:
    """Locked while open, so each client on a machine gets a seat of its own."""

    def __init__(self, path: Path, header: _Header, held: BaseFileLock | None = None) -> None:
        self.path, self._header, self._held = path, header, held
        self.journal = Journal(header.secret)
        self.is_new = held is None
        self._size = 0

    @classmethod
    def create(cls, folder: Path, owner: Owner, table: str | None, secret: bytes) -> "SeatFile":
        """Nothing is written until the first `save`, so a spectator leaves no file."""
        header = _Header(VERSION, secret, table, owner.name, owner.name_flag, (owner.lobby,))
        return cls(folder / f"{sha256(labelled('file', secret))[:8].hex()}.seat", header)

    @classmethod
    def find(
        cls, folder: Path, owner: Owner, table: str | None, anywhere: bool = False
    ) -> "SeatFile | None":
        """This player's latest seat at this lobby that no other client is using.

        With `anywhere`, its latest game at any lobby, which this lobby then finds too.
        """

        def is_wanted(file: SeatFile) -> bool:
            is_movable = bool(file.journal.lines) and (file.version > 1 or file._is_at(owner))
            return (table is None or _same_table(file.table, table)) and (
                is_movable or not anywhere
            )

        for path in _candidates(folder, owner, anywhere):
            if found := cls._open_if(path, is_wanted):
                found._remember(owner)
                return found
        return None

    @classmethod
    def is_in_use(cls, folder: Path, owner: Owner) -> bool:
        """Whether another client is playing a game here under this very name."""
        for path in _candidates(folder, owner, anywhere=False):
            header, has_begun = _peek(path)
            if has_begun and text.fold(header.name) == text.fold(owner.name):
                if (held := disk.try_lock(path.with_suffix(".lock"))) is None:
                    return True
                held.release()
        return False

    @property
    def table(self) -> str | None:
        lines = self.journal.lines
        return log.read_charter(lines[0]).name if lines else self._header.table

    @property
    def version(self) -> int:
        """That of the game's protocol."""
        return log.read_charter(self.journal.lines[0]).version

    def save(self, saves: Sequence[Save]) -> None:
        if self._held is None:
            disk.make_folder(self.path.parent)
            self._held = disk.lock(self.path.with_suffix(".lock"))
            self._rewrite(b"")
        if added := "".join(line for save in saves for line in _lines(save)).encode():
            with disk.using(self.path), self.path.open("r+b") as file:
                file.seek(self._size)
                file.write(added)
                file.truncate()
                disk.sync(file)
            self._size += len(added)

    def close(self) -> None:
        if self._held:
            self._held.release()

    def discard(self) -> None:
        with disk.using(self.path):
            self.path.unlink(missing_ok=True)
        self.close()
        with suppress(OSError):
            self.path.with_suffix(".lock").unlink()

    @classmethod
    def _open_if(cls, path: Path, is_wanted: Callable[["SeatFile"], bool]) -> "SeatFile | None":
        if (held := disk.try_lock(path.with_suffix(".lock"))) is None:
            return None
        found = None
        try:
            if path.exists():
                file = cls(path, _peek(path)[0], held)
                file._read()
                found = file if is_wanted(file) else None
        except (ValueError, TypeError):
            raise StorageError(StorageFailure.DAMAGED, path) from None
        finally:
            if found is None:
                held.release()
        return found

    def _is_at(self, owner: Owner) -> bool:
        return self._header.version == 1 or owner.lobby in self._header.lobbies

    def _read(self) -> None:
        data = disk.read(self.path, _MAX_FILE)
        # A line with no end was cut short by a crash, so nothing was sent on the strength of it.
        self._size = data.rfind(b"\n") + 1
        for line in data[: self._size].decode().split("\n")[1:-1]:
            match line.rstrip("\r").split(" ", 1):
                case ["log", entry]:
                    self.journal.add(Save([entry]))
                case ["send", entry]:
                    self.journal.add(Save(unsent=entry))
                case ["seed", drawn]:
                    serial, seed = drawn.split(" ")
                    self.journal.add(Save(seed=(int(serial), bytes.fromhex(seed))))
                case _:
                    raise Malformed("not a line of a seat file")

    def _remember(self, owner: Owner) -> None:
        """Note a new lobby. This is also what upgrades a version 1 file."""
        header = self._header
        if owner.lobby not in header.lobbies:
            if header.version == 1:
                header = replace(header, name=owner.name, name_flag=owner.name_flag)
            lobbies = (owner.lobby, *header.lobbies)[:_LOBBIES_KEPT]
            self._header = replace(header, version=VERSION, lobbies=lobbies)
            self._rewrite(disk.read(self.path, _MAX_FILE)[: self._size].partition(b"\n")[2])

    def _rewrite(self, rest: bytes) -> None:
        data = codec.encode(self._header) + b"\n" + rest
        disk.write(self.path, data)
        self._size = len(data)


def has_begun_game(folder: Path) -> bool:
    with suppress(StorageError):
        return any(_peek(path)[1] for path in folder.glob("*.seat"))
    return False


def discard_all(folder: Path) -> None:
    for path in folder.glob("*.seat"):
        with disk.using(path):
            path.unlink()
            path.with_suffix(".lock").unlink(missing_ok=True)


def _lines(save: Save) -> Iterator[str]:
    yield from (f"log {line}\n" for line in save.lines)
    if save.seed:
        yield f"seed {save.seed[0]} {save.seed[1].hex()}\n"
    if save.unsent:
        yield f"send {save.unsent}\n"


def _peek(path: Path) -> tuple[_Header, bool]:
    """A file's header, and whether its game has begun."""
    first, end, rest = disk.read(path, _MAX_HEADER).partition(b"\n")
    return versioned.decode(first if end else b"", _Header, VERSION, path), bool(rest)


def _candidates(folder: Path, owner: Owner, anywhere: bool) -> list[Path]:
    """The best match of names first; then a game before a waiting room; then the latest."""
    ranked = []
    names = [text.fold(name) for name in (owner.name, owner.name_flag or "")]
    # Version 1 kept the lobby and the names only as hashes, in the file's name.
    tags = [sha256(labelled("seat file", owner.lobby, name.encode()))[:8].hex() for name in names]
    for path in folder.glob("*.seat"):
        is_tagged = path.stem.count("-") == 2
        same_name, same_flag = (
            tag in path.stem.split("-")[at : at + 1] for at, tag in enumerate(tags)
        )
        try:
            (header, has_begun), age = _peek(path), -path.stat().st_mtime
        except (StorageError, FileNotFoundError):
            # Another client may have just finished with it, or it may be for another lobby.
            if path.exists() and (same_name or same_flag or not is_tagged):
                raise
            continue
        if header.version > 1 and (anywhere or owner.lobby in header.lobbies):
            same_name = text.fold(header.name) == names[0]
            same_flag = text.fold(header.name_flag or "") == names[1]
        if same_name or same_flag:
            ranked.append((not same_flag, not same_name, not has_begun, age, path))
    return [path for *_, path in sorted(ranked)]


def _same_table(ours: str | None, wanted: str) -> bool:
    return ours is not None and table_key(ours) == table_key(wanted)
