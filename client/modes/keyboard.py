"""Lines from standard input."""

import sys
from typing import BinaryIO

import trio

MAX_LINE = 4096


async def read_line() -> str | None:
    """The next line, cut to the limit; None at the end of the input."""
    if sys.stdin is None:
        return None
    # Unbuffered, because a thread left waiting on the buffer's lock aborts Python as it exits.
    raw: BinaryIO = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)

    def read() -> bytes:
        line = rest = raw.readline(MAX_LINE)
        while rest and not rest.endswith(b"\n"):
            rest = raw.readline(MAX_LINE)
        return line

    line = await trio.to_thread.run_sync(read, abandon_on_cancel=True)
    return line.decode(sys.stdin.encoding, "replace").strip("\ufeff \t\r\n") if line else None
