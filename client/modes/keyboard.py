"""Lines from standard input."""

import sys
from typing import BinaryIO

import trio

from netcards.io import machine

MAX_LINE = 4096


class _Reading:
    """One line on its way. A thread cannot be cancelled, so this outlives whoever asked for it."""

    def __init__(self) -> None:
        self.line = b""
        self.is_done = trio.Event()
        trio.lowlevel.spawn_system_task(self._read)

    async def _read(self) -> None:
        self.line = await trio.to_thread.run_sync(_read_bytes, abandon_on_cancel=True)
        self.is_done.set()


_reading: _Reading | None = None


def is_terminal() -> bool:
    """Whether a person is typing, and not a pipe."""
    return machine.is_terminal(sys.stdin)


async def read_line(encoding: str | None = None) -> str | None:
    """The next line, cut to the limit; None at the end of the input.

    One task at a time may call this. If it is cancelled, the next call gets the line.
    """
    global _reading
    if sys.stdin is None:
        return None
    _reading = _reading or _Reading()
    await _reading.is_done.wait()
    line = _reading.line
    _reading = None
    if not line:
        return None
    return line.decode(encoding or sys.stdin.encoding, "replace").strip("\ufeff \t\r\n")


def _read_bytes() -> bytes:
    # Unbuffered, because a thread left waiting on the buffer's lock aborts Python as it exits.
    raw: BinaryIO = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    try:
        line = raw.readline(MAX_LINE)
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = raw.readline(MAX_LINE)
    except OSError:
        # A terminal that has been closed.
        return b""
    return line
