"""Lines to standard output."""

import errno
import queue
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import trio

from netcards.io.stdout import write_unbuffered

_MOST_UNWRITTEN = 100_000
_TIME_TO_FINISH_IF_INTERRUPTED = 1.0
_writer: "_Writer | None" = None


class CannotWrite(Exception):
    def __init__(self, error: OSError) -> None:
        self.reason = error.strerror
        # Windows reports a closed pipe as an invalid argument.
        self.reader_has_gone = error.errno in (errno.EPIPE, errno.EINVAL)


def say(*lines: str) -> None:
    write("\n".join(lines) + "\n")


def write(text: str) -> None:
    if _writer:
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
    _writer = writer = _Writer()
    try:
        yield
        await trio.to_thread.run_sync(writer.finish, abandon_on_cancel=True)
    finally:
        writer.finish(_TIME_TO_FINISH_IF_INTERRUPTED)
        _writer = None
    writer.raise_failure()


class _Writer:
    def __init__(self) -> None:
        self._waiting = queue.Queue[str | None](_MOST_UNWRITTEN)
        self._failure: OSError | None = None
        self._thread = threading.Thread(target=self._write_all, daemon=True)
        self._thread.start()

    def write(self, text: str) -> None:
        self.raise_failure()
        self._waiting.put(text)

    def raise_failure(self) -> None:
        if self._failure:
            raise CannotWrite(self._failure)

    def finish(self, seconds: float | None = None) -> None:
        self._waiting.put(None)
        self._thread.join(seconds)

    def _write_all(self) -> None:
        try:
            while (text := self._waiting.get()) is not None:
                write_unbuffered(text)
        except OSError as error:
            self._failure = error
