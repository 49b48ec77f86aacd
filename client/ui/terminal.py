"""The terminal: rows of styled text out, keys and clicks in.

prompt_toolkit needs asyncio, so it gets a thread and a loop of its own. Nothing is shared with
that thread but immutable frames, so all the rest of the client is ordinary trio code.
"""

import asyncio
import os
import signal
import sys
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

import trio
from prompt_toolkit.application import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout

from client.ui.frame_window import FrameWindow, Report, Row, Size
from netcards.io.tasks import background

_KEY_NAMES = {
    "c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace", "c-c": "interrupt",
    "c-u": "clear", "f1": "?",
} | {name: name for name in ("escape", "up", "down", "left", "right", "home", "end", "pageup",
                             "pagedown", "delete")}  # fmt: skip
_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;0t", "\x1b[23;0t"


class Terminal:
    def __init__(self, receive: Callable[[Report], None]) -> None:
        token = trio.lowlevel.current_trio_token()
        self._report: Callable[[Report], None] = lambda it: token.run_sync_soon(receive, it)
        self._window = FrameWindow(self._report)
        # Not the default loop of Windows, which would take over the signal wake-up that trio uses.
        self._loop = asyncio.SelectorEventLoop()
        self._task: asyncio.Task[None] | None = None
        self._failure: BaseException | None = None
        self._title = ""
        self._app = Application[None](
            Layout(self._window),
            key_bindings=self._bindings(),
            full_screen=True,
            mouse_support=True,
            # Frames arrive whole, so there is nothing to gain by putting one off.
            max_render_postpone_time=None,
            # Windows has no signal for a resize.
            terminal_size_polling_interval=0.5 if sys.platform == "win32" else None,
        )
        self._app.ttimeoutlen = 0.05
        rows, columns = self._app.output.get_size()
        receive(Size(columns, rows))
        self.encoding = self._app.output.encoding()
        self.has_colour = not os.environ.get("NO_COLOR")

    def show(self, rows: Sequence[Row]) -> None:
        if rows != self._window.rows:
            self._window.rows = rows
            self._app.invalidate()

    def bell(self) -> None:
        self._loop.call_soon_threadsafe(self._app.output.bell)

    def set_title(self, title: str) -> None:
        if title != self._title:
            self._title = title
            self._loop.call_soon_threadsafe(self._app.output.set_title, title)

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()
        for key, name in _KEY_NAMES.items():
            # Eager, or Escape waits to see whether it starts a longer sequence.
            bindings.add(key, eager=True)(lambda event, name=name: self._report(name))

        @bindings.add(Keys.Any)
        @bindings.add(Keys.BracketedPaste)
        def typed(event: KeyPressEvent) -> None:
            key = event.key_sequence[0].key
            if key == Keys.BracketedPaste or not isinstance(key, Keys):
                for character in event.data[:1000]:
                    self._report(" " if character.isspace() else character)

        return bindings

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

    async def _follow_resizes(self) -> None:
        if sys.platform != "win32":
            with trio.open_signal_receiver(signal.SIGWINCH) as resizes:
                async for _ in resizes:
                    self._app.invalidate()


@asynccontextmanager
async def open_terminal(receive: Callable[[Report], None]) -> AsyncIterator[Terminal]:
    """However the block ends, the terminal is restored before this returns."""
    terminal = Terminal(receive)

    async def run_thread() -> None:
        with trio.CancelScope(shield=True):
            await trio.to_thread.run_sync(terminal._run)
        # The terminal was closed under us, so there is nobody left to play.
        nursery.cancel_scope.cancel()

    try:
        async with background() as nursery:
            nursery.start_soon(run_thread)
            nursery.start_soon(terminal._follow_resizes)
            try:
                yield terminal
            finally:
                terminal._loop.call_soon_threadsafe(terminal._stop)
    finally:
        terminal._loop.close()
