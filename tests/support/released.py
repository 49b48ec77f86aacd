"""Plays the released programs against today's: `python -m tests.support.released`. It needs git."""

import compileall
import io
import subprocess
import sys
import tarfile
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from tests.support.programs import ROOT, Lobby, Script, command

RELEASE = "72546e7"
_TABLE = ("--table", "den", "--target", 50, "--level", "easy")


def check_out(folder: Path) -> Path:
    line = ["git", "archive", RELEASE, "netcards", "lobby", "client"]
    archive = subprocess.run(line, cwd=ROOT, capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder / "release", filter="data")
    compileall.compile_dir(folder / "release", quiet=1)
    return folder / "release"


def mixed_game(folder: Path, release: Path, lobby_from: Path) -> None:
    """An old client, a new one and two bots. The new one leaves in the first hand, and returns."""
    with ExitStack() as stack:
        lobby = stack.enter_context(Lobby(folder / "lobby", root=lobby_from))

        def client(name: str, root: Path) -> Script:
            flags = ("--name", name, "--data", folder / name, "--record", folder / f"{name}.hearts")
            return stack.enter_context(
                Script(lobby.address, *flags, *_TABLE, "--bots", 2, root=root)
            )

        old = client("Old", release)
        old.play_until("waiting")
        new, pool = client("New", ROOT), ThreadPoolExecutor()
        old_ending = pool.submit(old.play_until, "game_over")
        new.play_until("ask_play")
        new.send({"do": "leave"})
        assert new.play_until("seat_changed")["bot"] and new.process.wait(30) == 0
        new = client("New", ROOT)
        assert new.play_until("game_over") == old_ending.result()
        assert new.all("seated")[0]["version"] == 1 and not new.all("voted_out")
        assert old.process.wait(30) == new.process.wait(30) == 0
    words = {
        _verify(folder / f"{name}.hearts", root)
        for name in ("Old", "New")
        for root in (release, ROOT)
    }
    assert len(words) == 1, words


def resumed_game(folder: Path, release: Path) -> None:
    """Both programs are killed in mid-hand, and upgraded."""
    flags = ("--name", "Ann", "--data", folder / "Ann", *_TABLE, "--bots", 3)
    with (
        Lobby(folder / "lobby", root=release) as lobby,
        Script(lobby.address, *flags, root=release) as old,
    ):
        question = old.play_until("ask_play", 4)
    with Lobby(folder / "lobby", port=lobby.port), Script(lobby.address, *flags) as new:
        assert new.play_until("ask_play") == question
        new.answer(question)
        assert new.play_until("game_over")["winners"]


def refused_table(folder: Path, release: Path) -> None:
    with Lobby(folder / "lobby") as lobby, ExitStack() as stack:
        flags = (lobby.address, "--data", folder / "data", "--lang", "en", "--table", "den")
        stack.enter_context(Script(*flags, "--players", 5)).play_until("waiting")
        old = stack.enter_context(Script(*flags[:2], folder / "old", *flags[3:], root=release))
        assert "same version" in old.next()["message"]
    with (
        Lobby(folder / "old-lobby", root=release) as lobby,
        Script(lobby.address, *flags[1:], "--players", 5) as new,
    ):
        assert "older version" in new.next()["message"]


def _verify(record: Path, root: Path) -> str:
    """The record's fingerprint."""
    line = command("client", "--verify", record, "--data", record.parent / "none", "--lang", "en")
    said = subprocess.run(line, cwd=root, capture_output=True, encoding="utf-8", check=True).stdout
    return said.split("Fingerprint: ")[1].splitlines()[0]


CHECKS = {
    "a released client on this lobby": lambda folder, old: mixed_game(folder, old, lobby_from=ROOT),
    "this client on a released lobby": lambda folder, old: mixed_game(folder, old, lobby_from=old),
    "a game that the release left in mid-hand": resumed_game,
    "a table that one side cannot play": refused_table,
}

if __name__ == "__main__":
    for name, check in CHECKS.items():
        with tempfile.TemporaryDirectory() as scratch:
            check(Path(scratch), check_out(Path(scratch)))
        print(f"{name}: passed", file=sys.stderr)
