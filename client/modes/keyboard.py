"""Lines from standard input."""

import sys
from typing import BinaryIO

import trio

from netcards.io import machine

MAX_LINE = 4096
"""In bytes. The rest of a longer line is thrown away."""


class _PendingRead:
    """The reading of one line, in a thread.

    A thread cannot be cancelled. So if the caller is cancelled, this object keeps the line for the
    next caller.
    """

    def __init__(self) -> None:
        self.line = b""
        self.is_done = trio.Event()
        trio.lowlevel.spawn_system_task(self._read)

    async def _read(self) -> None:
        self.line = await trio.to_thread.run_sync(_read_bytes, abandon_on_cancel=True)
        self.is_done.set()


_pending_read: _PendingRead | None = None


def is_terminal() -> bool:
    """Whether a person is typing, and not a pipe."""
    return machine.is_terminal(sys.stdin)


async def read_line(encoding: str | None = None) -> str | None:
    """The next line, cut to `MAX_LINE` and without spaces around it. None at the end of the input.

    Only one task at a time may call this. If that task is cancelled, the next call gets the line.
    """
    global _pending_read
    if sys.stdin is None:
        return None
    _pending_read = _pending_read or _PendingRead()
    await _pending_read.is_done.wait()
    line = _pending_read.line
    _pending_read = None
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
        # The terminal has been closed, which counts as the end of the input.
        return b""
    return line
