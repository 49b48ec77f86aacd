"""The terminal: rows of styled text out, keys and clicks in.

prompt_toolkit needs asyncio, so it gets a thread and a loop of its own. Only immutable values,
such as frames and presses, pass between the threads, so the rest of the client is ordinary trio.
"""

import asyncio
import base64
import os
import re
import signal
import sys
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import groupby
from typing import Any

import trio
from prompt_toolkit.application import Application, run_in_terminal
from prompt_toolkit.key_binding.key_processor import KeyPress, KeyProcessor
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout
from prompt_toolkit.output import Output

from client.ui.decoder import Decoder
from client.ui.frame_window import Click, FrameWindow, Report, Row, Size
from client.ui.presses import Press
from client.ui.theme import Colours
from netcards.io.tasks import background

_SAVE_TITLE = "\x1b[22;0t"
_RESTORE_TITLE = "\x1b[23;0t"
# Values of TERM for basic consoles, which have few colours and do not mark pastes.
_CONSOLES = re.compile(r"linux.*|vt\d+.*|ansi.*|cons\d+|eterm.*|sun.*")
_FEW_COLOURS = re.compile(rf"{_CONSOLES.pattern}|xterm|screen|rxvt|.*-(8|16)?color")
_MOUSE_KEYS = (Keys.Vt100MouseEvent, Keys.WindowsMouseEvent, Keys.CPRResponse)
_TIME_TO_STOP = 0.1
"""Seconds to allow for the stop signal to take effect."""

Receive = Callable[[Press | Size], None]


def marks_pastes() -> bool:
    """Whether the terminal supports bracketed paste. Windows and the `_CONSOLES` do not."""
    return sys.platform != "win32" and not _CONSOLES.fullmatch(os.environ.get("TERM", ""))


def _colours() -> Colours:
    if os.environ.get("NO_COLOR"):
        return Colours.NONE
    has_few = _FEW_COLOURS.fullmatch(os.environ.get("TERM", "")) and not os.environ.get("COLORTERM")
    return Colours.FEW if has_few else Colours.MANY


class _WholeReads(KeyProcessor):
    """Passes all the keys of one read to `handle_keys` together.

    Only mouse and cursor reports go on to prompt_toolkit's own key bindings.
    """

    def __init__(
        self, app: Application[None], handle_keys: Callable[[list[KeyPress]], None]
    ) -> None:
        super().__init__(app.key_processor._bindings)
        self._handle_keys = handle_keys

    def feed_multiple(self, key_presses: list[KeyPress], *_unused: Any, **_by_name: Any) -> None:
        for is_mouse, keys in groupby(key_presses, lambda key: key.key in _MOUSE_KEYS):
            if not is_mouse:
                self._handle_keys(list(keys))
                continue
            for key in keys:
                # Some unknown sequences look like a mouse report until it is taken apart.
                with suppress(ValueError, KeyError):
                    self.feed(key)
                    self.process_keys()


def _use_last_column(output: Output) -> None:
    """prompt_toolkit leaves out a Windows console's last column, where writing used to wrap.

    A console that understands escape sequences has wrapping turned off, as any terminal does.
    """
    if sys.platform == "win32":
        from prompt_toolkit.output.windows10 import Windows10_Output

        if isinstance(output, Windows10_Output):
            narrow = output.get_size
            output.get_size = lambda: narrow()._replace(columns=narrow().columns + 1)


class Terminal:
    def __init__(self, receive: Receive) -> None:
        token = trio.lowlevel.current_trio_token()
        self._send: Receive = lambda received: token.run_sync_soon(receive, received)
        # Presses are timed as they are read, because the other thread may be busy.
        self._now = trio.lowlevel.current_clock().current_time
        self._decoder = Decoder()
        self._window = FrameWindow(self._report)
        # Not the default loop of Windows, which would take over the signal wake-up that trio uses.
        self._loop = asyncio.SelectorEventLoop()
        self._task: asyncio.Task[None] | None = None
        self._failure: BaseException | None = None
        self._title = ""
        self._app = Application[None](
            Layout(self._window),
            full_screen=True,
            mouse_support=True,
            # Frames arrive whole, so there is nothing to gain by putting one off.
            max_render_postpone_time=None,
            # Windows has no signal for a resize.
            terminal_size_polling_interval=0.5 if sys.platform == "win32" else None,
        )
        self._app.key_processor = _WholeReads(self._app, self._handle_keys)
        # Seconds to wait after an Escape for the rest of a sequence, before it counts as the key.
        self._app.ttimeoutlen = 0.05
        _use_last_column(self._app.output)
        rows, columns = self._app.output.get_size()
        receive(Size(columns, rows))
        self.encoding = self._app.output.encoding()
        self.colours = _colours()

    def show(self, rows: Sequence[Row]) -> None:
        if rows != self._window.rows:
            self._window.rows = rows
            self._app.invalidate()

    def bell(self) -> None:
        self._loop.call_soon_threadsafe(self._app.output.bell)

    def copy(self, text: str) -> None:
        """Ask the terminal to put text on the clipboard. A terminal may silently refuse."""
        request = f"\x1b]52;c;{base64.b64encode(text.encode()).decode()}\x07"

        def send() -> None:
            self._app.output.write_raw(request)
            self._app.output.flush()

        self._loop.call_soon_threadsafe(send)

    def set_title(self, title: str) -> None:
        if title != self._title:
            self._title = title
            self._loop.call_soon_threadsafe(self._app.output.set_title, title)

    def _report(self, report: Report) -> None:
        if isinstance(report, Click):
            self._send(Press("click", self._now(), place=report))
        else:
            self._send(report if isinstance(report, Size) else Press(report, self._now()))

    def _handle_keys(self, keys: list[KeyPress]) -> None:
        for press in self._decoder.decode(keys, self._now()):
            if press.key == "c-l":
                self._app.renderer.clear()
                self._app.invalidate()
            elif press.key == "c-z" and sys.platform != "win32":
                os.kill(os.getpid(), signal.SIGTSTP)
            else:
                self._send(press)

    def _run(self) -> None:
        async def application() -> None:
            self._app.output.write_raw(_SAVE_TITLE)
            try:
                await self._app.run_async(set_exception_handler=False, handle_sigint=False)
            finally:
                self._app.output.write_raw(_RESTORE_TITLE)
                self._app.output.flush()

        def fail(_loop: object, context: dict[str, Any]) -> None:
            self._failure = self._failure or context.get("exception")
            self._stop()

        self._loop.set_exception_handler(fail)
        self._task = self._loop.create_task(application())
        # If the terminal has gone, there is nothing to read and nothing left to restore.
        with suppress(asyncio.CancelledError, EOFError, OSError):
            self._loop.run_until_complete(self._task)
        if self._failure and not isinstance(self._failure, OSError):
            raise self._failure

    def _stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def _follow_signals(self) -> None:
        if sys.platform == "win32":
            return
        with trio.open_signal_receiver(signal.SIGWINCH, signal.SIGCONT) as signals:
            async for number in signals:
                if number == signal.SIGCONT:
                    self._loop.call_soon_threadsafe(self._take_the_terminal_again)
                self._app.invalidate()

    def _take_the_terminal_again(self) -> None:
        """While this program was stopped, the shell may have changed every mode of the terminal."""
        if not self._app.is_running or sys.platform == "win32":
            return
        import termios

        # The modes to restore at the end are still those that prompt_toolkit saved at the start.
        with suppress(termios.error):
            self._app.input.raw_mode().__enter__()
        self._app.renderer.reset()
        self._app.output.set_title(self._title)
        self._app.invalidate()

    async def _suspend_when_asked(self) -> None:
        """Restore the terminal before stopping, on Ctrl-Z or another program's SIGTSTP."""
        if sys.platform == "win32":
            return
        while True:
            with trio.open_signal_receiver(signal.SIGTSTP) as requests:
                await anext(requests)
            # Outside that block the signal has its usual effect, which is to stop us.
            await self._suspend()

    async def _suspend(self) -> None:
        token = trio.lowlevel.current_trio_token()
        resumed = trio.Event()

        def stop_until_resumed() -> None:
            if sys.platform != "win32":
                os.killpg(0, signal.SIGTSTP)
            # Another thread takes the signal. This one must not retake the terminal before then.
            time.sleep(_TIME_TO_STOP)
            token.run_sync_soon(resumed.set)

        self._loop.call_soon_threadsafe(run_in_terminal, stop_until_resumed)
        await resumed.wait()


@asynccontextmanager
async def open_terminal(receive: Receive) -> AsyncIterator[Terminal]:
    """However the block ends, the terminal is restored before this returns."""
    terminal = Terminal(receive)

    async def run_thread() -> None:
        with trio.CancelScope(shield=True):
            await trio.to_thread.run_sync(terminal._run)
        # The thread ends by itself only if the terminal has closed, so the client stops too.
        nursery.cancel_scope.cancel()

    try:
        async with background() as nursery:
            nursery.start_soon(run_thread)
            nursery.start_soon(terminal._follow_signals)
            nursery.start_soon(terminal._suspend_when_asked)
            try:
                yield terminal
            finally:
                terminal._loop.call_soon_threadsafe(terminal._stop)
    finally:
        terminal._loop.close()
