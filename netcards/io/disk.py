"""Writes files so that only their owner can read them, and a crash cannot leave them half written.

It also has file locks, and the error that every kind of storage raises.
"""

import errno
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

if TYPE_CHECKING:
    from filelock import BaseFileLock


class StorageFailure(StrEnum):
    FULL = "full"
    FORBIDDEN = "forbidden"
    MISSING = "missing"
    IN_THE_WAY = "in_the_way"
    """There is a file where a folder is needed, or the reverse."""
    DAMAGED = "damaged"
    NEWER = "newer"
    """The file was written by a newer release."""
    IN_USE = "in_use"
    """Another process holds the lock."""
    FAILED = "failed"
    """Any other error from the system."""


class StorageError(Exception):
    def __init__(self, failure: StorageFailure, path: Path, detail: str = "") -> None:
        super().__init__(failure, path)
        self.detail = detail
        """Extra text, which is shown in brackets after the message."""
        self.failure = failure
        self.path = path


_SECONDS_TO_WAIT_FOR_LOCK = 10
_FAILURE_OF = {
    **dict.fromkeys([errno.ENOSPC, errno.EDQUOT, errno.EFBIG], StorageFailure.FULL),
    **dict.fromkeys([errno.EACCES, errno.EPERM, errno.EROFS], StorageFailure.FORBIDDEN),
    **dict.fromkeys([errno.EEXIST, errno.EISDIR, errno.ENOTDIR], StorageFailure.IN_THE_WAY),
    errno.ENOENT: StorageFailure.MISSING,
}
# The errors from syncing a folder on a network share, or one that a virtual machine shares, or one
# that may be written to but not listed.
_CANNOT_SYNC_A_FOLDER = {
    errno.EINVAL,
    errno.ENOTSUP,
    errno.EOPNOTSUPP,
    errno.ENOSYS,
    errno.EBADF,
    errno.EACCES,
}


@contextmanager
def using(path: Path) -> Iterator[None]:
    """Turn an `OSError` that is raised in the block into a `StorageError` about `path`."""
    try:
        yield
    except OSError as error:
        failure = _FAILURE_OF.get(error.errno or 0, StorageFailure.FAILED)
        raise StorageError(failure, path) from error


def typed_path(typed: str) -> Path:
    """A path that the user typed, with a leading ~ expanded."""
    # `Path.expanduser` raises for a file called ~name, unless there is such a user.
    return Path(os.path.expanduser(typed))  # noqa: PTH111


def make_folder(path: Path) -> None:
    with using(path):
        if path.is_dir():
            return
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    sync_folder(path.parent)


def read(path: Path, limit: int) -> bytes:
    """Read at most `limit` + 1 bytes. The extra byte tells the caller that the file is too long."""
    with using(path), path.open("rb") as file:
        return file.read(limit + 1)


def sync(file: BinaryIO) -> None:
    """Wait until what was written to the file is on the disk."""
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":
        import fcntl

        # On macOS, fsync stops at the drive's cache. Some file systems cannot do better.
        with suppress(OSError):
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def _replace(draft: Path, path: Path) -> None:
    # Windows refuses to replace a file while another client is reading it, so retry for a second.
    for _ in range(50 if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(0.02)
    draft.replace(path)


def write(path: Path, data: bytes) -> None:
    """Replace a file whole or not at all. Only its owner can read it."""
    with using(path):
        handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".draft-")
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(data)
                sync(file)
            _replace(Path(draft), path)
        finally:
            Path(draft).unlink(missing_ok=True)
    sync_folder(path.parent)


def move(path: Path, destination: Path) -> None:
    """Rename a file within its file system, and make the destination's folder if need be."""
    make_folder(destination.parent)
    with using(path):
        _replace(path, destination)
    sync_folder(destination.parent)
    sync_folder(path.parent)


def sync_folder(path: Path) -> None:
    """Make the names in a folder survive a power cut, where the system has a way to."""
    if sys.platform == "win32":
        return
    with using(path):
        try:
            folder = os.open(path, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
        except OSError as error:
            if error.errno not in _CANNOT_SYNC_A_FOLDER:
                raise


def lock(path: Path, wait: float = 0) -> "BaseFileLock":
    """Take a file lock. It is released if this process dies.

    Raises `StorageError` with `IN_USE` if another process still holds it after `wait` seconds.
    """
    # Imported here because it is slow to load, and the first screen needs no lock.
    from filelock import FileLock, Timeout

    held = FileLock(path, mode=0o600, thread_local=False)
    with using(path.parent):
        try:
            held.acquire(timeout=wait, poll_interval=0.01)
        except Timeout:
            raise StorageError(StorageFailure.IN_USE, path.parent) from None
    return held


@contextmanager
def briefly_locked(path: Path) -> Iterator[None]:
    """Lock a file or folder that several programs share, for a short change made in the block."""
    held = lock(path.with_suffix(".lock"), wait=_SECONDS_TO_WAIT_FOR_LOCK)
    try:
        yield
    finally:
        held.release()


def try_lock(path: Path) -> "BaseFileLock | None":
    """Take a file lock, or return None if another process holds it."""
    try:
        return lock(path)
    except StorageError as error:
        if error.failure is not StorageFailure.IN_USE:
            raise
        return None
