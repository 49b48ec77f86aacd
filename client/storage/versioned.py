"""JSON that carries its format's version."""

from pathlib import Path
from typing import TypeVar

import msgspec

from netcards import codec, text
from netcards.codec import Malformed
from netcards.io.disk import StorageError, StorageFailure

T = TypeVar("T")
MAX_FILE = 1024 * 1024


class _Version(msgspec.Struct):
    version: int


def decode(data: bytes, kind: type[T], version: int, path: Path) -> T:
    """The version is read first, so that a newer file is never mistaken for a damaged one."""
    content = text.decode(data)
    try:
        if codec.decode(msgspec.json.Decoder(_Version), content).version > version:
            raise StorageError(StorageFailure.NEWER, path)
        return codec.decode(msgspec.json.Decoder(kind), content)
    except Malformed as error:
        raise StorageError(StorageFailure.DAMAGED, path, str(error)) from None
