"""JSON that carries its format's version."""

import codecs
from pathlib import Path
from typing import TypeVar

import msgspec

from netcards import codec
from netcards.codec import Malformed
from netcards.io.disk import StorageError, StorageFailure

T = TypeVar("T")
MAX_FILE = 1024 * 1024


class _Version(msgspec.Struct):
    version: int


def decode(data: bytes, kind: type[T], version: int, path: Path) -> T:
    """The version is read first, so that a newer file is never mistaken for a damaged one."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16", errors="replace").encode()
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        if codec.decode(msgspec.json.Decoder(_Version), data).version > version:
            raise StorageError(StorageFailure.NEWER, path)
        return codec.decode(msgspec.json.Decoder(kind), data)
    except Malformed as error:
        raise StorageError(StorageFailure.DAMAGED, path, str(error)) from None
