"""Stored JSON that carries its format's version, and a checksum that reveals damage.

    {"version":3,"checksum":"9f86d081884c7d65","content":{…}}

The checksum is against accidents only. Whoever can write the file can also compute it.
"""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from netcards import codec, text
from netcards.codec import Malformed
from netcards.io import disk
from netcards.io.disk import StorageError, StorageFailure

T = TypeVar("T")
MAX_FILE = 1024 * 1024


class _Version(msgspec.Struct):
    version: int


class _Envelope(msgspec.Struct):
    version: int
    checksum: str
    content: msgspec.Raw


@dataclass(frozen=True)
class Format(Generic[T]):
    """One kind of file. Any problem with such a file raises a `StorageError` that names it."""

    kind: type[T]
    """The type of the file's content."""
    version: int
    upgrades: Mapping[int, Callable[[str], T]] = field(default_factory=dict)
    """For each earlier version, a function that turns such a file's text into today's content.

    It may raise `Malformed`.
    """
    limit: int = MAX_FILE
    """The size of the largest file, in bytes."""

    def read(self, path: Path) -> T:
        data = disk.read(path, self.limit)
        if len(data) > self.limit:
            raise StorageError(StorageFailure.DAMAGED, path)
        return self.decode(data, path)

    def write(self, path: Path, value: T) -> None:
        """Replace the file whole or not at all, and make its folder if need be."""
        data = self.encode(value)
        if len(data) > self.limit:
            raise StorageError(StorageFailure.FULL, path)
        disk.make_folder(path.parent)
        disk.write(path, data)

    def encode(self, value: T) -> bytes:
        """The file's bytes: one line of JSON, with no newline."""
        content = codec.encode(value)
        return codec.encode(_Envelope(self.version, checksum(content), msgspec.Raw(content)))

    def decode(self, data: bytes, path: Path) -> T:
        """The content of a file's bytes. `path` is used only in errors."""
        file_text = text.decode(data)
        with checking(path):
            version = version_of(file_text, self.version, path)
            if version in self.upgrades:
                return self.upgrades[version](file_text)
            if version != self.version:
                raise Malformed(f"there is no version {version}")
            return unwrap(file_text, self.kind)


def checksum(data: bytes) -> str:
    # This only detects damage. `hashlib` is already loaded, which keeps the first screen quick.
    return hashlib.sha256(data).digest()[:8].hex()


def parse(file_text: str | bytes, kind: type[T]) -> T:
    """Parse plain JSON, which has no checksum. Raises `Malformed`."""
    return codec.decode(msgspec.json.Decoder(kind), file_text)


def unwrap(file_text: str, kind: type[T]) -> T:
    """The content of a file with a checksum, whatever its version. Raises `Malformed`."""
    envelope = parse(file_text, _Envelope)
    content = bytes(envelope.content)
    if checksum(content) != envelope.checksum:
        raise Malformed("wrong checksum")
    return parse(content, kind)


def version_of(file_text: str | bytes, newest: int, path: Path) -> int:
    """The file's version. Raises `StorageError` if it is later than `newest`.

    Call this before parsing the rest, so that a newer file is never mistaken for a damaged one.
    """
    version = parse(file_text, _Version).version
    if version > newest:
        raise StorageError(StorageFailure.NEWER, path)
    return version


@contextmanager
def checking(path: Path) -> Iterator[None]:
    """Turns `Malformed` into a `StorageError` that names `path` as damaged."""
    try:
        yield
    except Malformed as error:
        raise StorageError(StorageFailure.DAMAGED, path, str(error)) from None
