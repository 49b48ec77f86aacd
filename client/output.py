"""Lines to standard output."""

import errno
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import trio

from netcards.io.stdout import OutputThread

_MOST_UNWRITTEN = 100_000
_TIME_TO_FINISH_IF_INTERRUPTED = 1.0
_writer: OutputThread | None = None


class CannotWrite(Exception):
    def __init__(self, error: OSError) -> None:
        self.reason = error.strerror
        # Windows reports a closed pipe as an invalid argument.
        self.reader_has_gone = error.errno in (errno.EPIPE, errno.EINVAL)


def say(*lines: str) -> None:
    write("\n".join(lines) + "\n")


def write(text: str) -> None:
    if _writer:
        _raise_failure_of(_writer)
        _writer.write(text)
        return
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        raise CannotWrite(error) from None


@asynccontextmanager
async def without_waiting() -> AsyncIterator[None]:
    """For a client that hosts: Ctrl-S or a slow reader must not stop everyone's tables."""
    global _writer
    writer = OutputThread(_MOST_UNWRITTEN)
    _writer = writer
    try:
        yield
        await trio.to_thread.run_sync(writer.finish, abandon_on_cancel=True)
    finally:
        writer.finish(_TIME_TO_FINISH_IF_INTERRUPTED)
        _writer = None
    _raise_failure_of(writer)


def _raise_failure_of(writer: OutputThread) -> None:
    if writer.failure:
        raise CannotWrite(writer.failure)
