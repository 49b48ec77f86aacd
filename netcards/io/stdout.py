"""Writes standard output from a thread, so that a blocked pipe or terminal holds up no game."""

import errno
import os
import queue
import sys
import threading
from collections.abc import Callable


def write_unbuffered(text: str) -> None:
    """Write to standard output without using the buffer of `sys.stdout`.

    If a blocked thread held that buffer's lock, Python could not exit.
    """
    if sys.stdout is None:
        raise OSError(errno.EBADF, "standard output is closed")
    data = text.replace("\n", os.linesep).encode(sys.stdout.encoding, sys.stdout.errors or "strict")
    with open(sys.stdout.fileno(), "wb", buffering=0, closefd=False) as output:
        while data:
            written = output.write(data) or 0
            data = data[written:]


class OutputThread:
    """Writes texts in the order given. After a write has failed, the rest are dropped."""

    def __init__(self, most_waiting: int, write: Callable[[str], None] = write_unbuffered) -> None:
        self.failure: OSError | None = None
        self._write = write
        self._most_waiting = most_waiting
        # The extra slot is for the None that tells the thread to stop.
        self._waiting = queue.Queue[str | None](most_waiting + 1)
        self._thread = threading.Thread(target=self._write_all, daemon=True)
        self._thread.start()

    @property
    def is_full(self) -> bool:
        return self._waiting.qsize() >= self._most_waiting

    def write(self, text: str) -> None:
        """Queue a text. This blocks only if `is_full`."""
        self._waiting.put(text)

    def finish(self, seconds: float | None = None) -> None:
        """Tell the thread to stop once it has written everything that is queued, and wait for it.

        This waits up to `seconds` for room in the queue, and as long again for the writing. With
        None there is no limit.
        """
        try:
            self._waiting.put(None, timeout=seconds)
        except queue.Full:
            return
        self._thread.join(seconds)

    def _write_all(self) -> None:
        while True:
            # Write all the waiting texts at once, since a console redraws its prompt after a write.
            count = max(self._waiting.qsize(), 1)
            texts = [self._waiting.get() for _ in range(count)]
            batch = "".join(filter(None, texts))
            if batch and not self.failure:
                try:
                    self._write(batch)
                except OSError as error:
                    self.failure = error
            if None in texts:
                return
