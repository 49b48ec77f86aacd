"""The lobby's output. A thread writes it, so that a stalled pipe or terminal stalls no table."""

import io
import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from netcards.io.stdout import OutputThread, write_unbuffered

_MOST_UNWRITTEN_LINES = 10_000
_SECONDS_TO_FINISH = 1.0


class Output(logging.Handler):
    """Writes to standard output. New lines are dropped while too many are waiting to be written."""

    def __init__(self) -> None:
        super().__init__()
        self.around_writing: Callable[[Callable[[], None]], None] = lambda write: write()
        """Is given a function that does one write, and calls it. The console replaces this with a
        version that erases its prompt first."""
        self._has_failed = False
        self._thread = OutputThread(_MOST_UNWRITTEN_LINES, self._write_around_prompt)

    def show(self, text: str) -> None:
        if not self._thread.is_full:
            self._thread.write(f"{text}\n")

    def emit(self, record: logging.LogRecord) -> None:
        self.show(self.format(record))

    def finish(self) -> None:
        """Wait briefly for the remaining lines to be written."""
        self._thread.finish(_SECONDS_TO_FINISH)

    def _write_around_prompt(self, text: str) -> None:
        self.around_writing(partial(self._write, text))

    def _write(self, text: str) -> None:
        """Write the text. Only the first failure is reported.

        Later writes are still tried, because space may be freed on a full disk.
        """
        try:
            write_unbuffered(text)
        except OSError as error:
            if not self._has_failed:
                self._has_failed = True
                complaint = f"Cannot write the log ({error.strerror}). The lobby goes on.\n"
                with suppress(OSError):
                    os.write(2, complaint.encode())


@contextmanager
def to_standard_output() -> Iterator[Output]:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    output = Output()
    logging.basicConfig(
        handlers=[output], level="INFO", format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %X"
    )
    try:
        yield output
    finally:
        output.finish()
