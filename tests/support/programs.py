"""Runs the real programs on loopback, for the tests, the benchmark and the screenshots."""

import json
import math
import os
import re
import select
import signal
import struct
import subprocess
import sys
import time
from pathlib import Path

import pyte

ROOT = Path(__file__).parents[2]
PATIENCE = 40
KEYS = {
    "enter": "\r",
    "escape": "\x1b",
    "backspace": "\x7f",
    "ctrl-c": "\x03",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "pageup": "\x1b[5~",
    "pagedown": "\x1b[6~",
    "delete": "\x1b[3~",
    "tab": "\t",
}


def command(program: str, *arguments: object) -> list[str]:
    return [sys.executable, "-m", program, *map(str, arguments)]


class Program:
    def __init__(self, line: list[str], root: Path = ROOT, **options) -> None:
        """`root` is the folder whose packages run."""
        self.process = subprocess.Popen(line, cwd=root, **options)

    def __enter__(self):
        return self

    def __exit__(self, *_) -> None:
        self.kill()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        for stream in (self.process.stdin, self.process.stdout):
            if stream:
                stream.close()


class Lobby(Program):
    def __init__(self, data: Path, *arguments: object, port: int = 0, prefix=(), root=ROOT) -> None:
        where = () if prefix else ("--bind", "127.0.0.1", "--port", port)
        line = [*prefix, *command("lobby", *where, "--data", data, *arguments)]
        # A file, because a pipe that nobody reads would fill up.
        self._log = data.with_suffix(".log")
        with self._log.open("w") as log:
            super().__init__(line, root, stdout=log, stderr=log)
        deadline = time.monotonic() + PATIENCE
        while not (found := re.search(r"hearts-client (\S+:(\d+))\n(?s:.*)Ctrl-C", self.output())):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"the lobby did not start: {self.output()}")
            time.sleep(0.02)
        self.address, self.port = found[1], int(found[2])

    def output(self) -> str:
        return self._log.read_text(encoding="utf-8", errors="replace")


class Script(Program):
    """A `--json` client."""

    def __init__(self, *arguments: object, prefix=(), root=ROOT) -> None:
        line = [*prefix, *command("client", "--json", *arguments)]
        super().__init__(line, root, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.events: list[dict] = []

    def next(self) -> dict:
        line = self.process.stdout.readline()
        if not line:
            raise EOFError(f"the client ended after {self.events[-3:]}")
        self.events.append(json.loads(line))
        return self.events[-1]

    def send(self, answer: object) -> None:
        line = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
        self.process.stdin.write(line + b"\n")
        self.process.stdin.flush()

    def answer(self, event: dict) -> None:
        if event["event"] == "ask_pass":
            self.send({"pass": event["cards"][:3]})
        elif event["event"] == "ask_play":
            self.send({"play": event["legal"][0]})

    def play_until(self, name: str, count: int = 1) -> dict:
        """Answer every question before the `count`th event called `name`, and return that."""
        while True:
            event = self.next()
            count -= event["event"] == name
            if not count:
                return event
            self.answer(event)

    def all(self, name: str) -> list[dict]:
        return [event for event in self.events if event["event"] == name]


class Window(Program):
    """A client in a pseudo-terminal, and the screen that a person would see. POSIX only."""

    def __init__(self, *arguments: object, size=(80, 24), line=None, **environment: str) -> None:
        import fcntl
        import pty
        import termios

        def take_the_terminal() -> None:
            fcntl.ioctl(0, termios.TIOCSCTTY)
            # Under nohup, the client would inherit an ignored SIGHUP.
            signal.signal(signal.SIGHUP, signal.SIG_DFL)

        self.screen = pyte.Screen(*size)
        self.raw = b""
        self._last_key, self._last_click = ("", 0.0), (-9, -9)
        self._stream = pyte.ByteStream(self.screen)
        self.terminal, self.far_end = pty.openpty()
        self.resize(*size)
        super().__init__(
            line or command("client", *arguments),
            stdin=self.far_end,
            stdout=self.far_end,
            stderr=self.far_end,
            env=os.environ | {"TERM": "xterm-256color"} | environment,
            start_new_session=True,
            preexec_fn=take_the_terminal,
        )

    def __exit__(self, *_) -> None:
        self.kill()
        os.close(self.terminal)
        os.close(self.far_end)

    @property
    def lines(self) -> list[str]:
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        cells = ("".join(row[x].data for x in range(self.screen.columns)) for row in rows)
        return [line.replace("\u00a0", " ") for line in cells]

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def resize(self, width: int, height: int) -> None:
        import fcntl
        import termios

        self.screen.resize(height, width)
        fcntl.ioctl(self.terminal, termios.TIOCSWINSZ, struct.pack("4H", height, width, 0, 0))

    def pump(self, wait: float) -> bool:
        """Take in what the client has drawn. False if nothing came."""
        if not select.select([self.terminal], [], [], wait)[0]:
            return False
        self.feed(os.read(self.terminal, 1 << 16))
        return True

    def feed(self, data: bytes) -> None:
        self.raw += data
        self._stream.feed(data)

    def _is_drawing(self) -> bool:
        """Each frame ends with the hidden cursor back at the top left."""
        cursor = self.screen.cursor
        return cursor.hidden and (cursor.x, cursor.y) != (0, 0) and self.process.poll() is None

    def wait(self, condition, what: str = "the condition"):
        """Until `condition` holds on a screen that is not half drawn."""
        deadline = time.monotonic() + PATIENCE
        while self.pump(0.02) or self._is_drawing() or not (result := condition()):
            if time.monotonic() > deadline:
                raise TimeoutError(f"{what} never appeared on:\n{self.text}")
        return result

    def see(self, *texts: str) -> str:
        """Wait for one of the texts, and say which came."""
        return self.wait(lambda: next((t for t in texts if t in self.text), None), repr(texts))

    def send(self, raw: str) -> None:
        os.write(self.terminal, raw.encode())

    def press(self, *keys: str) -> None:
        """At a person's pace, or the client would take them for a held key or a paste."""
        for key in keys:
            self._send_paced(key, KEYS.get(key, key), 0.25)

    def paste(self, text: str) -> None:
        self.press(f"\x1b[200~{text}\x1b[201~")

    def click(self, x: int, y: int) -> None:
        if_same = 0.45 if math.dist((x, y), self._last_click) < 2 else 0
        self._last_click, place = (x, y), f"{x + 1};{y + 1}"
        self._send_paced("click", f"\x1b[<0;{place}M\x1b[<0;{place}m", if_same)

    def hold(self, key: str, seconds: float) -> None:
        """As a keyboard does: once, and after half a second 30 times a second."""
        self.press(key)
        for repeat in range(int((seconds - 0.5) * 30)):
            time.sleep(1 / 30 if repeat else 0.5)
            self.send(KEYS.get(key, key))
            self.pump(0)

    def _send_paced(self, key: str, raw: str, if_same: float) -> None:
        last, at = self._last_key
        # After Escape, the client waits 0.05 s for the rest of a sequence.
        gap = if_same if key == last else 0.15 if last == "escape" else 0.04
        time.sleep(max(at + gap - time.monotonic(), 0))
        self.send(raw)
        # The client times a key as it reads it, which on a busy machine can be much later.
        deadline = time.monotonic() + PATIENCE
        time.sleep(0.005)
        while select.select([self.far_end], [], [], 0)[0] and self.process.poll() is None:
            if not self.pump(0.005) and time.monotonic() > deadline:
                raise TimeoutError(f"{key!r} was never read on:\n{self.text}")
        self._last_key = key, time.monotonic()

    def place_of(self, text: str) -> tuple[int, int]:
        self.see(text)
        return next((line.index(text), y) for y, line in enumerate(self.lines) if text in line)

    def click_on(self, text: str) -> None:
        self.click(*self.place_of(text))

    def end(self, stop: signal.Signals | None = None) -> int:
        if stop:
            self.process.send_signal(stop)
        self.wait(lambda: self.process.poll() is not None, "the end of the client")
        return self.process.returncode
