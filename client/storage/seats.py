"""A seat's file: its secret, the log so far, and each entry before it is sent.

It is only ever appended to. After the header, a line is `log LINE` or `send LINE`.
"""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from filelock import BaseFileLock

from client.storage import versioned
from netcards import codec, text
from netcards.codec import Bytes32, Malformed
from netcards.crypto.primitives import labelled, sha256
from netcards.io import disk
from netcards.io.disk import StorageError, StorageFailure
from netcards.io.session import Journal
from netcards.protocol import log, messages
from netcards.protocol.charter import Charter

VERSION = 1
_MAX_FILE = 2 * log.MAX_BYTES + 2**20


class _Header(msgspec.Struct):
    version: int
    secret: Bytes32
    table: str | None
    """The table asked for."""


class Owner(NamedTuple):
    """The remembered name can change, and the same command must still find its seat."""

    lobby: bytes
    name: str
    name_flag: str | None = None

    def tags(self) -> list[str]:
        names = (text.fold(name).encode() for name in (self.name, self.name_flag or ""))
        return [sha256(labelled("seat file", self.lobby, name))[:8].hex() for name in names]


class SeatFile(Journal):
    """Locked while open, so each client on a machine gets a seat of its own."""

    def __init__(self, path: Path, held: BaseFileLock) -> None:
        self.path, self._held, self.is_new = path, held, False
        data = disk.read(path, _MAX_FILE)
        # A line with no end was cut short by a crash, so nothing was sent on the strength of it.
        self._size = data.rfind(b"\n") + 1
        first, _, rest = data[: self._size].partition(b"\n")
        header = versioned.decode(first, _Header, VERSION, path)
        super().__init__(header.secret)
        try:
            for line in rest.decode().splitlines():
                self._recall(*line.split(" ", 1))
            self.table = Charter.parse(self.lines[0]).name if self.lines else header.table
        except (ValueError, TypeError):
            raise self.damaged() from None
        self._saved = len(self.lines)

    @classmethod
    def find(cls, folder: Path, owner: Owner, table: str | None) -> "SeatFile | None":
        """The latest seat that this player has at this lobby and no other client is using."""
        by_name, by_flag = owner.tags()
        patterns = f"{by_name}-{by_flag}-*.seat", f"*-{by_flag}-*.seat", f"{by_name}-*.seat"
        for path in (p for it in patterns for p in sorted(folder.glob(it), key=_precedence)):
            try:
                held = disk.lock(path.with_suffix(".lock"))
            except StorageError as error:
                if error.failure is StorageFailure.IN_USE:
                    continue
                raise
            found = None
            try:
                seat = cls(path, held) if path.exists() else None
                if seat and (table is None or _same_table(seat.table, table)):
                    found = seat
                    return found
            finally:
                if found is None:
                    held.release()
        return None

    @classmethod
    def create(cls, folder: Path, owner: Owner, table: str | None, secret: bytes) -> "SeatFile":
        disk.make_folder(folder)
        tags = *owner.tags(), sha256(labelled("file", secret))[:6].hex()
        path = folder / f"{'-'.join(tags)}.seat"
        held = disk.lock(path.with_suffix(".lock"))
        disk.write(path, codec.encode(_Header(VERSION, secret, table)) + b"\n")
        file = cls(path, held)
        file.is_new = True
        return file

    def save(self, lines: Sequence[str], unsent: str) -> None:
        added = "".join(f"log {line}\n" for line in lines[self._saved :]) + f"send {unsent}\n"
        with disk.using(self.path), self.path.open("r+b") as file:
            file.seek(self._size)
            file.write(added.encode())
            file.truncate()
            disk.sync(file)
        self._size += len(added)
        self._saved = len(lines)

    def damaged(self) -> Exception:
        return StorageError(StorageFailure.DAMAGED, self.path)

    def close(self) -> None:
        self._held.release()

    def discard(self) -> None:
        with disk.using(self.path):
            self.path.unlink()
        self.close()
        with suppress(OSError):
            self.path.with_suffix(".lock").unlink()

    def _recall(self, kind: str, line: str) -> None:
        if kind == "log":
            self.lines.append(line)
        elif kind == "send":
            self.unsent = line
        else:
            raise Malformed(kind)


def discard_all(folder: Path) -> None:
    for path in folder.glob("*.seat"):
        with disk.using(path):
            path.unlink()
            path.with_suffix(".lock").unlink(missing_ok=True)


def _same_table(ours: str | None, wanted: str) -> bool:
    return ours is not None and messages.table_key(ours) == messages.table_key(wanted)


def _precedence(path: Path) -> tuple[bool, float]:
    """A game that has begun comes before a seat in a waiting room; then the latest first."""
    try:
        with path.open("rb") as file:
            file.readline(_MAX_FILE)
            return not file.read(1), -path.stat().st_mtime
    except OSError:
        return True, 0
