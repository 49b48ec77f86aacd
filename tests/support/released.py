"""Earlier releases meet today's programs: `python -m tests.support.released`. It needs git."""

import compileall
import io
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from tests.support.commands import eventually
from tests.support.programs import PATIENCE, ROOT, Lobby, Script

RELEASES = {"1.0": "72546e7", "2.0": "efe2626"}
_TABLE = ("--table", "den", "--target", 50, "--level", "easy", "--bots", 3)
_PASSWORD = ("--password", "sesame")


def check_out(version: str, folder: Path) -> Path:
    line = ["git", "archive", RELEASES[version], "netcards", "lobby", "client"]
    archive = subprocess.run(line, cwd=ROOT, capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder / "release", filter="data")
    compileall.compile_dir(folder / "release", quiet=1)
    return folder / "release"


def upgrade_in_mid_hand(version: str, folder: Path) -> None:
    """Each program is upgraded before the other, and is refused. Then both are, and go on."""
    release = check_out(version, folder)
    data = folder / "Ann"
    flags = ("--name", "Ann", "--data", data, "--lang", "en", *_TABLE, *_PASSWORD)
    with Lobby(folder / "lobby", *_PASSWORD, root=release) as lobby:
        with Script(lobby.address, *flags, root=release) as old:
            question = old.play_until("ask_play", 4)
        seats = _seat_files(data)
        assert "older version of netcards: ask its host" in _refusal(lobby, flags, ROOT)
        assert "password" not in lobby.output().partition("Ctrl-C")[2]
    with Lobby(folder / "lobby", *_PASSWORD, port=lobby.port) as lobby:
        assert "newer version of netcards: update yours" in _refusal(lobby, flags, release)
        eventually(lambda: "older version of netcards, and its player must" in lobby.output())
        assert seats and _seat_files(data) == seats
        if version == "1.0":
            _start_afresh(lobby, flags, data)
        else:
            _play_the_same_hand(lobby, flags, question)


def _refusal(lobby: Lobby, flags: tuple, root: Path) -> str:
    with Script(lobby.address, *flags, root=root) as client:
        error = client.play_until("error")
        assert client.process.wait(PATIENCE) == 1
    return error["message"]


def _seat_files(data: Path) -> list[bytes]:
    """Wherever they are: a seat of version 1 is moved aside."""
    return sorted(path.read_bytes() for path in data.rglob("*.seat*") if path.suffix != ".lock")


def _play_the_same_hand(lobby: Lobby, flags: tuple, question: dict) -> None:
    with Script(lobby.address, *flags) as client:
        assert client.play_until("ask_play") == question
        client.answer(question)
        assert client.play_until("scored")


def _start_afresh(lobby: Lobby, flags: tuple, data: Path) -> None:
    """A game of version 1 cannot go on with the same hand, and is kept as a past game."""
    with Script(lobby.address, *flags) as client:
        client.play_until("ask_play")
    records = [path for path in data.glob("games/*.hearts") if b"record 1" in path.read_bytes()]
    assert len(records) == 1


if __name__ == "__main__":
    for name in RELEASES:
        with tempfile.TemporaryDirectory() as scratch:
            upgrade_in_mid_hand(name, Path(scratch))
        print(f"{name}: passed", file=sys.stderr)
