import errno
import json
import os

import pytest
from msgspec.structs import replace

from client.options import Options
from client.storage import profile
from client.user import User
from netcards.io.disk import StorageError, StorageFailure


@pytest.fixture
def path(tmp_path):
    profile.update(tmp_path, lambda saved: replace(saved, name="Ann").with_visit("den", bytes(32)))
    return tmp_path / "profile.json"


def test_an_edit_is_used_and_reported_once(tmp_path, path):
    path.write_bytes(path.read_bytes().replace(b'"Ann"', b'"Anne"'))
    user = User(Options(tmp_path))
    [notice] = user.take_notices()
    assert (user.name, str(path) in notice) == ("Anne", True)
    assert User(Options(tmp_path)).take_notices() == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_saving_it_in_an_editor_is_no_change(tmp_path, path, encoding):
    laid_out = json.dumps(json.loads(path.read_bytes()), indent=8, sort_keys=True)
    path.write_bytes(laid_out.replace("\n", "\r\n").encode(encoding))
    user = User(Options(tmp_path))
    assert (user.name, user.take_notices()) == ("Ann", [])


def test_a_pinned_key_can_be_removed_but_never_changed(tmp_path, path):
    values = json.loads(path.read_bytes())
    values["lobbies"][0]["key"] = "B" + values["lobbies"][0]["key"][1:]
    path.write_text(json.dumps(values))
    with pytest.raises(StorageError) as error:
        profile.load(tmp_path)
    assert (error.value.path, error.value.detail) == (path, "lobbies: den")
    path.write_text(json.dumps(values | {"lobbies": []}))
    assert profile.load(tmp_path).key_of("den") is None


@pytest.mark.parametrize(
    ("data", "failure"),
    [
        (b'{"version": 4, "name": 7}', StorageFailure.NEWER),
        (b'{"version": 1, "na', StorageFailure.DAMAGED),
        (b'{"version": 1, "pace": "ludicrous"}', StorageFailure.DAMAGED),
    ],
)
def test_a_bad_profile_is_never_overwritten(tmp_path, path, data, failure):
    path.write_bytes(data)
    with pytest.raises(StorageError) as error:
        profile.update(tmp_path, lambda saved: replace(saved, name="Ann"))
    assert (error.value.failure, path.read_bytes()) == (failure, data)


@pytest.mark.parametrize(("number", "words"), [(errno.ENOSPC, "full"), (errno.EROFS, "read-only")])
def test_a_failed_write_keeps_the_old_file_and_is_told(tmp_path, path, monkeypatch, number, words):
    def fail(_handle):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(os, "fsync", fail)
    user = User(Options(tmp_path))
    user.remember(name="Bob")
    user.finish_saving()
    [notice] = user.take_notices()
    assert (words in notice, profile.load(tmp_path).name) == (True, "Ann")
    assert not list(tmp_path.glob(".draft*"))
