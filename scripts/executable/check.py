"""Tries the executable outside the checkout, with no Python on the path, and times its start."""

import argparse
import re
import shutil
import signal
import socket
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from tests.support.programs import ROOT, Window

_PASSWORD = "sésame"
_SHORT_GAME = ("--hands", "1", "--pace", "instant")
_PATIENCE = 300
_STARTS = 5


class Executable:
    """`line` starts it. It runs in `folder`, and keeps its data there."""

    def __init__(self, line: list[str], environment: dict[str, str], folder: Path) -> None:
        self._line = line
        self._environment = environment | {"NETCARDS_DISCOVERY": "off"}
        self._folder = folder

    def start(self, *arguments: str) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [*self._line, *arguments],
            cwd=self._folder,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    def run(self, *arguments: str) -> str:
        return _output_of(self.start(*arguments))


def check(executable: Executable) -> str:
    for level in ("normal", "expert"):
        flags = ("--autoplay", "--level", level, "--lang", "fr", "--record", f"{level}.hearts")
        said = executable.run(*flags, *_SHORT_GAME, "--data", "solo")
        _require("Manche 1" in said, said)
    executable.run("--verify", "expert.hearts", "--strict", "--data", "solo")
    _host_and_join(executable)
    _serve_as_lobby(executable)
    return "plays bots in French, verifies, hosts, joins, and serves as a lobby with a password"


def _host_and_join(executable: Executable) -> None:
    flags = ("--autoplay", "--bots", "2", "--lang", "en", *_SHORT_GAME)
    host = executable.start("--host", f"127.0.0.1:{_free_port()}", "--data", "host", *flags)
    try:
        executable.run(_printed_address(host), "--name", "Zoé", "--data", "guest", *flags)
        _output_of(host)
    finally:
        host.terminate()


def _serve_as_lobby(executable: Executable) -> None:
    where = ("--bind", "127.0.0.1", "--port", "0")
    lobby = executable.start("--lobby", *where, "--data", "lobby", "--password", _PASSWORD)
    try:
        flags = ("--autoplay", "--bots", "3", "--password", _PASSWORD, *_SHORT_GAME)
        executable.run(_printed_address(lobby), "--data", "player", "--record", "game", *flags)
        executable.run("--verify", "game", "--strict", "--data", "player")
    finally:
        lobby.terminate()
        lobby.wait(_PATIENCE)


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _printed_address(process: subprocess.Popen[bytes]) -> str:
    said = b""
    for line in process.stdout:
        said += line
        found = re.search(rb"127\.0\.0\.1:\d+", line)
        if found:
            return found[0].decode()
    raise RuntimeError(f"no address in {said!r}")


def _output_of(process: subprocess.Popen[bytes]) -> str:
    try:
        said = process.communicate(timeout=_PATIENCE)[0].decode(errors="replace")
    finally:
        process.terminate()
    _require(process.returncode == 0, said)
    return said


def _require(condition: object, said: str) -> None:
    if not condition:
        raise RuntimeError(f"the executable said:\n{said}")


def _seconds_to_menu(file: Path) -> float:
    data = file.parent / "menu"
    line = [file, "--name", "Ann", "--lang", "en", "--data", data]
    began = time.monotonic()
    with Window(line=line, PATH="", NETCARDS_DISCOVERY="off") as window:
        window.see("Play against bots")
        seconds = time.monotonic() - began
        window.end(signal.SIGTERM)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, nargs="?", default=ROOT / "dist/hearts-client")
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(shutil.copy(parser.parse_args().file, scratch))
        environment = {"PATH": "", "HOME": scratch, "LANG": "C.UTF-8"}
        print("It " + check(Executable([str(file)], environment, Path(scratch))), flush=True)
        seconds = statistics.median(_seconds_to_menu(file) for _ in range(_STARTS))
        print(f"{file.stat().st_size / 2**20:.1f} MiB; main menu in {seconds:.2f} s (median of 5)")


if __name__ == "__main__":
    main()
