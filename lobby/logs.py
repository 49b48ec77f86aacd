"""The lobby's log. A thread writes it, so that a stalled pipe or console never stalls a table."""

import logging
import queue
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import QueueHandler

_MOST_UNWRITTEN = 10_000
_TIME_TO_FINISH = 1.0


@contextmanager
def to_standard_output() -> Iterator[None]:
    """Notes are dropped while too many are waiting to be read."""
    notes = queue.Queue[logging.LogRecord | None](_MOST_UNWRITTEN)
    logging.raiseExceptions = False
    logging.basicConfig(
        handlers=[QueueHandler(notes)],
        level="INFO",
        format="%(asctime)s %(message)s",
        datefmt="%Y-%m-%d %X",
    )
    writer = threading.Thread(target=_write, args=[notes], daemon=True)
    writer.start()
    try:
        yield
    finally:
        with suppress(queue.Full):
            notes.put_nowait(None)
        writer.join(_TIME_TO_FINISH)


def _write(notes: queue.Queue[logging.LogRecord | None]) -> None:
    # Unbuffered, because Python cannot exit while a stalled thread holds a buffer's lock.
    with suppress(OSError), open(sys.stdout.fileno(), "wb", buffering=0, closefd=False) as output:
        while note := notes.get():
            output.write(f"{note.getMessage()}\n".encode(sys.stdout.encoding, "backslashreplace"))
