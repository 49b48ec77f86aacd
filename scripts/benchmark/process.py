"""Starting up, and doing nothing."""

import os
import statistics
import sys
import time
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from client.storage import profile
from scripts.benchmark.figures import cpu_seconds
from tests.support.programs import Lobby, Window


def start(folder: Path):
    def until(text: bytes, *arguments, line=None) -> float:
        started = time.perf_counter()
        with Window(*arguments, line=line) as window:
            seen = b""
            while text not in seen:
                seen += os.read(window.terminal, 1 << 16)
            return 1000 * (time.perf_counter() - started)

    for language in ("en", "fr"):
        profile.update(folder / language, partial(replace, name="Ann", language=language))
    imports = [sys.executable, "-c", "import trio, prompt_toolkit, cryptography; print('ready')"]
    runs = [
        (
            until(b"Standings", "--data", folder / "en"),
            until(b"Classement", "--data", folder / "fr"),
            until(b"ready", line=imports),
        )
        for _ in range(15)
    ]
    english, french, bare = map(statistics.median, zip(*runs, strict=True))
    yield (
        f"{english:.0f} ms, {french:.0f} ms in French; imports {bare:.0f} ms;"
        f" {english / bare:.2f}x, {french / bare:.2f}x"
    )


def idle(folder: Path):
    seconds = 20
    with (
        Lobby(folder / "lobby") as lobby,
        Window(
            lobby.address, "--data", folder, "--name", "Ann", "--lang", "en", "--bots", 3
        ) as window,
    ):
        window.see("Choose 3 cards")
        time.sleep(2)
        before = [cpu_seconds(window), cpu_seconds(lobby)]
        time.sleep(seconds)
        after = [cpu_seconds(window), cpu_seconds(lobby)]
    client, host = (100 * (end - begin) / seconds for begin, end in zip(before, after, strict=True))
    yield f"client {client:.2f}% of a core, lobby {host:.2f}%, over {seconds} s"
