"""`--plain` for tests: in this process on a staged table, or as the real program."""

import math
import os
import subprocess
from contextlib import asynccontextmanager
from pathlib import Path
from types import SimpleNamespace

import trio
from msgspec.structs import replace

from client import output
from client.controller import Controller, Venue
from client.modes import keyboard
from client.modes.plain.front import PlainFront
from client.mutes import Mutes
from client.options import Options
from client.storage.profile import Profile
from netcards.io.tasks import background
from tests.support.programs import Program, command


class Console:
    """Stands in for standard input and output. Needs a clock that jumps."""

    def __init__(self, monkeypatch, **preferences):
        self.lines = []
        self.way_out = None
        self._typed, self._unread = trio.open_memory_channel(math.inf)
        profile = Profile(**{"pace": "instant", "finish_quickly": False} | preferences)
        self.user = SimpleNamespace(
            name="Ann", profile=profile, options=Options(Path()), mutes=Mutes(), games=Path()
        )
        self.user.remember = self._remember
        self.user.take_notices = list
        self.front = PlainFront(self.user)
        monkeypatch.setattr(keyboard, "read_line", self._unread.receive)
        monkeypatch.setattr(keyboard, "is_terminal", lambda: True)
        monkeypatch.setattr(output, "write", lambda text: self.lines.extend(text.splitlines()))

    async def type(self, line):
        """Returns what is said in answer."""
        await self.heard()
        self._typed.send_nowait(line)
        return await self.heard()

    async def heard(self, seconds=0.1):
        """What has been said since the last call."""
        await trio.sleep(seconds)
        said = "\n".join(self.lines).replace("\u00a0", " ")
        self.lines.clear()
        return said

    @asynccontextmanager
    async def at(self, session, venue=Venue.VISITED):
        controller = Controller(session, self.user, trio.lowlevel.checkpoint, venue=venue)
        lobby = SimpleNamespace(
            host=None, hosting=False, command=lambda room: "hearts-client 10.0.0.5"
        )

        async def play():
            self.way_out = await self.front.play(SimpleNamespace(lobby=lobby, wins={}), controller)

        async with background() as nursery:
            nursery.start_soon(controller.run)
            nursery.start_soon(play)
            yield controller

    def _remember(self, **changes):
        self.user.profile = replace(self.user.profile, **changes)


class Plain(Program):
    """The real program, on pipes."""

    def __init__(self, *arguments, language="en"):
        self.said = []
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        line = command("client", "--plain", "--lang", language, "--level", "easy", *arguments)
        super().__init__(line, env=os.environ | {"PYTHONUTF8": "1"}, **pipes)

    def type(self, line, then=None):
        print(line, file=self.process.stdin, flush=True)
        return then and self.read(then)

    def read(self, *wanted):
        """The next line that has one of these texts in it."""
        for line in self.process.stdout:
            self.said.append(line.strip().replace("\u00a0", " "))
            if any(text in self.said[-1] for text in wanted):
                return self.said[-1]
        raise EOFError(f"{wanted!r} never came after {self.said}")
