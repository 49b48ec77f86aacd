"""Writing to standard output, either directly or through a thread."""

import errno
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import trio

from netcards.io.stdout import OutputThread

_MAX_QUEUED_WRITES = 100_000
_SECONDS_TO_FINISH_IF_INTERRUPTED = 1.0
_writer: OutputThread | None = None
"""The thread that does the writing, while `written_by_a_thread` is in force."""


class CannotWrite(Exception):
    """Standard output has failed, for example because it is a closed pipe or a full disk."""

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
async def written_by_a_thread() -> AsyncIterator[None]:
    """Inside this block, `say` and `write` queue their text for a thread to write.

    They wait only if `_MAX_QUEUED_WRITES` texts are queued already.

    A client that hosts needs this. Its lobby runs in the same event loop, so output that is blocked
    by Ctrl-S or by a slow pipe would otherwise stop every table.
    """
    global _writer
    writer = OutputThread(_MAX_QUEUED_WRITES)
    _writer = writer
    try:
        yield
        await trio.to_thread.run_sync(writer.finish, abandon_on_cancel=True)
    finally:
        writer.finish(_SECONDS_TO_FINISH_IF_INTERRUPTED)
        _writer = None
    _raise_failure_of(writer)


def _raise_failure_of(writer: OutputThread) -> None:
    if writer.failure:
        raise CannotWrite(writer.failure)
