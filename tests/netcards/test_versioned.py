import errno
import os
import stat

import msgspec
import pytest

from netcards.io import versioned
from netcards.io.disk import StorageError, StorageFailure


class Note(msgspec.Struct):
    words: str
    count: int = 0


NOTES = versioned.Format(Note, 2, {1: lambda whole: versioned.parse(whole, Note)}, limit=200)


def test_no_flipped_bit_and_no_truncation_goes_unnoticed(tmp_path):
    clean = NOTES.encode(Note("Chloé", 26))
    cases = [clean[:length] for length in range(len(clean))]
    for bit in range(8 * len(clean)):
        flipped = bytearray(clean)
        flipped[bit // 8] ^= 1 << bit % 8
        cases.append(bytes(flipped))
    for data in cases:
        with pytest.raises(StorageError) as error:
            NOTES.decode(data, tmp_path / "note")
        assert error.value.path.name == "note"


def test_an_earlier_version_is_upgraded_and_a_later_one_is_called_newer(tmp_path):
    assert NOTES.decode(b'{"version": 1, "words": "old"}', tmp_path) == Note("old")
    with pytest.raises(StorageError) as error:
        NOTES.decode(b'{"version": 3}', tmp_path)
    assert error.value.failure is StorageFailure.NEWER


def test_what_is_too_large_to_be_read_back_is_not_written(tmp_path):
    NOTES.write(tmp_path / "note", Note("short"))
    with pytest.raises(StorageError):
        NOTES.write(tmp_path / "note", Note("long" * 50))
    assert NOTES.read(tmp_path / "note") == Note("short")


@pytest.mark.parametrize("number", [errno.EINVAL, errno.ENOTSUP])
def test_a_file_system_that_cannot_sync_a_folder(tmp_path, monkeypatch, number):
    def sync_files_only(handle):
        if stat.S_ISDIR(os.fstat(handle).st_mode):
            raise OSError(number, os.strerror(number))

    monkeypatch.setattr(os, "fsync", sync_files_only)
    NOTES.write(tmp_path / "new" / "note", Note("kept"))
    assert NOTES.read(tmp_path / "new" / "note") == Note("kept")
