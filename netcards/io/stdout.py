"""Standard output, for a thread that may be stalled in a write when the program ends."""

import errno
import os
import sys


def write_unbuffered(text: str) -> None:
    """Python cannot exit while such a thread holds the lock of `sys.stdout`'s buffer."""
    if sys.stdout is None:
        raise OSError(errno.EBADF, "standard output is closed")
    data = text.replace("\n", os.linesep).encode(sys.stdout.encoding, sys.stdout.errors or "strict")
    with open(sys.stdout.fileno(), "wb", buffering=0, closefd=False) as output:
        while data:
            data = data[output.write(data) or 0 :]
