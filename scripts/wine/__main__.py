"""Mixed games between the Windows build under Wine and Linux: `python -m scripts.wine FOLDER`."""

import argparse
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from scripts.executable.check import check
from scripts.wine.windows import Windows
from tests.support.commands import eventually
from tests.support.programs import ROOT, Program, Script, command

_PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
_SECONDS_IN_ALL = 1800


class Linux:
    name = "Linux"
    environment = os.environ | {"NETCARDS_DISCOVERY": "off"}
    command = staticmethod(command)
    path = staticmethod(str)


class Lobby(Program):
    def __init__(self, system, data: Path, port: int = 0) -> None:
        flags = ("--bind", "127.0.0.1", "--port", port, "--data", system.path(data))
        super().__init__(system.command("lobby", *flags), env=system.environment, **_PIPES)
        first = self.process.stdout.readline().decode(errors="replace")
        found = re.search(r"127\.0\.0\.1:(\d+)", first)
        require(found, f"the lobby said: {first}")
        self.address = found[0]
        self.port = int(found[1])


class Player(Script):
    def __init__(self, system, name: str, folder: Path, *flags: object) -> None:
        flags = ("--json", "--name", name, "--data", system.path(folder / name), *flags)
        Program.__init__(self, system.command("client", *flags), env=system.environment, **_PIPES)
        self.events = []


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise RuntimeError(otherwise)


def mixed_game(host, guest, folder: Path) -> str:
    """One player on each system and two bots. The guest is killed, and then the lobby."""
    with ThreadPoolExecutor() as pool, ExitStack() as stack:
        lobby = stack.enter_context(Lobby(host, folder / "lobby"))
        flags = (lobby.address, "--table", "Vendredi !", "--bots", 2, "--hands", 2)
        steady = stack.enter_context(Player(host, "Zoé", folder, *flags))
        steady_ending = pool.submit(steady.play_until, "game_over")
        with Player(guest, "Hélène", folder, *flags) as player:
            question = player.play_until("ask_play", 3)
        player = stack.enter_context(Player(guest, "Hélène", folder, *flags))
        require(player.play_until("ask_play") == question, "the killed player lost its place")
        lobby.kill()
        player.answer(question)
        stack.enter_context(Lobby(host, folder / "lobby", lobby.port))
        ending = player.play_until("game_over")
        require(ending == steady_ending.result(), "the two players saw different endings")
        require([it.process.wait() for it in (player, steady)] == [0, 0], "a client failed")
    for system, author in ((host, "Hélène"), (guest, "Zoé")):
        [record] = (folder / author).glob("games/*.hearts")
        flags = ("--verify", system.path(record), "--strict", "--data", system.path(folder))
        line = system.command("client", *flags)
        done = subprocess.run(line, env=system.environment, cwd=ROOT, **_PIPES)
        require(done.returncode == 0, f"{system.name} refused the record: {done.stdout}")
    return f"{len(player.all('scored'))} hands, and each system verified the other's record"


def quiet_endings(windows: Windows, folder: Path) -> str:
    """Through `scripts/play`."""
    endings = {
        "Ctrl-C": lambda process: os.killpg(process.pid, signal.SIGINT),
        "a closed pipe": lambda process: process.stdout.close(),
    }
    line = windows.play("--autoplay", "--target", 500, "--data", windows.path(folder))
    options = _PIPES | {"stderr": subprocess.PIPE, "start_new_session": True}
    for name, end in endings.items():
        with Program(line, env=windows.environment, **options) as client:
            require(client.process.stdout.readline(), "the client did not start")
            end(client.process)
            complaints = client.process.stderr.read()
            require(client.process.wait(), f"{name} did not stop the game")
            require(not complaints, f"after {name}: {complaints.decode(errors='replace')}")
    return "nothing on standard error after " + " or ".join(endings)


def streams(windows: Windows, folder: Path) -> str:
    """Windows calls NUL a terminal, and decodes a pipe with its old code page."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    flags = ("--bind", "127.0.0.1", "--port", port, "--data", windows.path(folder / "quiet"))
    line = windows.on_nul(windows.command("lobby", *flags))
    with Program(line, env=windows.environment, **_PIPES) as lobby:
        eventually(lambda: _is_listening(port))
        with Player(windows, "Ann", folder, f"127.0.0.1:{port}") as player:
            player.play_until("waiting")
            player.send('{"do": "say", "text": "é♠"}'.encode())
            require(player.play_until("chat")["text"] == "é♠", "--json did not read UTF-8")
        require(lobby.process.poll() is None, "the lobby stopped, with its streams on NUL")
    return "a lobby runs with its streams on NUL, and --json reads UTF-8"


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def packaged(windows: Windows, folder: Path) -> str:
    elsewhere = folder / "executable"
    elsewhere.mkdir()
    file = Path(shutil.copy(windows.package(), elsewhere))
    outcome = check(windows.executable(file))
    return f"the executable, of {file.stat().st_size / 2**20:.1f} MiB, {outcome}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="keeps Wine and its Python for the next run")
    folder = parser.parse_args().folder.resolve()
    linux = Linux()
    with Windows(folder) as windows, tempfile.TemporaryDirectory(dir=folder) as scratch:
        signal.signal(signal.SIGALRM, lambda *_: sys.exit("A program stopped answering."))
        signal.alarm(_SECONDS_IN_ALL)
        for host, guest in ((windows, linux), (linux, windows)):
            games = Path(scratch, host.name)
            games.mkdir()
            outcome = mixed_game(host, guest, games)
            print(f"Lobby on {host.name}, guest on {guest.name}: {outcome}", flush=True)
        print(f"{windows.name}: {quiet_endings(windows, Path(scratch))}", flush=True)
        print(f"{windows.name}: {streams(windows, Path(scratch))}", flush=True)
        print(f"{windows.name}: {packaged(windows, Path(scratch))}")


main()
