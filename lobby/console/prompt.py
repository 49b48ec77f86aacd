"""The console's prompt, which stays below the lobby's output.

prompt_toolkit needs asyncio, and the lobby uses trio, so the prompt has a thread of its own.
"""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NoReturn

import trio
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.shortcuts import CompleteStyle

from lobby.console.commands import Commands
from lobby.logs import Output

_SECONDS_TO_RESTORE_TERMINAL = 2.0
_SECONDS_BETWEEN_FOREGROUND_CHECKS = 0.25


async def run(commands: Commands, output: Output) -> NoReturn:
    """Show the prompt and run what is typed at it, until cancelled."""
    # On Windows, asyncio's default loop would replace the wake-up descriptor that trio needs for
    # signals.
    loop = asyncio.SelectorEventLoop()
    ended = threading.Event()
    prompt = _Prompt(commands, output)
    editing = loop.create_task(prompt.edit())
    editing.add_done_callback(lambda _: ended.set())
    # The loop is never stopped, because the last lines of the lobby's output are still written
    # through it.
    threading.Thread(target=loop.run_forever, daemon=True).start()
    output.around_writing = lambda write: asyncio.run_coroutine_threadsafe(
        prompt.write_above(write), loop
    ).result()
    try:
        await trio.sleep_forever()
    finally:
        loop.call_soon_threadsafe(editing.cancel)
        with trio.CancelScope(shield=True):
            await trio.to_thread.run_sync(ended.wait, _SECONDS_TO_RESTORE_TERMINAL)


class _Prompt(Completer):
    def __init__(self, commands: Commands, output: Output) -> None:
        self._commands = commands
        self._output = output
        self._token = trio.lowlevel.current_trio_token()
        keys = KeyBindings()
        keys.add("c-c")(lambda event: event.app.exit("stop"))
        keys.add("c-d")(self._delete)
        if sys.platform != "win32":
            keys.add("c-z")(lambda event: event.app.exit(exception=_Suspend))
        # Do not ask the terminal where its cursor is. A slow answer would hold up the output.
        os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"
        self._session = PromptSession[str](
            "lobby> ", completer=self, complete_style=CompleteStyle.READLINE_LIKE, key_bindings=keys
        )

    async def edit(self) -> None:
        """Take commands until `stop`. If the terminal goes away, the lobby runs on without them."""
        with suppress(EOFError, OSError):
            while not self._commands.stopped.is_set():
                # If a background job uses the terminal, the system suspends it, which would freeze
                # every table.
                if _is_in_foreground():
                    await self._take_command()
                else:
                    await asyncio.sleep(_SECONDS_BETWEEN_FOREGROUND_CHECKS)

    async def write_above(self, write: Callable[[], None]) -> None:
        """Erase the prompt and call `write`. The prompt is then drawn again below the new text."""
        if self._session.app.is_running and not self._session.app.is_done:
            with suppress(OSError):
                self._session.app.renderer.erase()
            self._session.app.invalidate()
        write()

    def get_completions(self, document: Document, _event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        prefix, words = trio.from_thread.run_sync(
            self._commands.complete, typed, trio_token=self._token
        )
        return (Completion(word, -len(prefix)) for word in words)

    async def _take_command(self) -> None:
        try:
            line = await self._session.prompt_async(handle_sigint=False)
        except _Suspend:
            if sys.platform != "win32":
                os.killpg(0, signal.SIGTSTP)
            await asyncio.sleep(_SECONDS_BETWEEN_FOREGROUND_CHECKS)
        else:
            answer = trio.from_thread.run(self._commands.run, line, trio_token=self._token)
            if answer:
                self._output.show(answer)

    def _delete(self, event: KeyPressEvent) -> None:
        """Ctrl-D only deletes. By default, on an empty line, it would close the prompt for good."""
        if not event.current_buffer.text:
            self._output.show("To stop the lobby, type stop.")
        event.current_buffer.delete()


class _Suspend(Exception):
    """The user pressed Ctrl-Z."""


def _is_in_foreground() -> bool:
    return sys.platform == "win32" or os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
