"""A line editor under the log. prompt_toolkit needs asyncio, so it has a thread of its own."""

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

_TIME_TO_RESTORE_TERMINAL = 2.0
_LOOK_EVERY = 0.25


async def run(commands: Commands, output: Output) -> NoReturn:
    # Windows' default loop would take the wake-up for signals away from trio.
    loop = asyncio.SelectorEventLoop()
    ended = threading.Event()
    prompt = _Prompt(commands, output)
    editing = loop.create_task(prompt.edit())
    editing.add_done_callback(lambda _: ended.set())
    # The loop is never stopped, because the log's last lines still go through it.
    threading.Thread(target=loop.run_forever, daemon=True).start()
    output.around_writing = lambda write: asyncio.run_coroutine_threadsafe(
        prompt.make_way(write), loop
    ).result()
    try:
        await trio.sleep_forever()
    finally:
        loop.call_soon_threadsafe(editing.cancel)
        with trio.CancelScope(shield=True):
            await trio.to_thread.run_sync(ended.wait, _TIME_TO_RESTORE_TERMINAL)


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
        # A terminal that is slow to say where its cursor is would hold up the log.
        os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"
        self._session = PromptSession[str](
            "lobby> ", completer=self, complete_style=CompleteStyle.READLINE_LIKE, key_bindings=keys
        )

    async def edit(self) -> None:
        """If the terminal goes away, the lobby runs on without a prompt."""
        with suppress(EOFError, OSError):
            while not self._commands.stopped.is_set():
                # In the background, touching the terminal would stop the lobby and all its tables.
                if _is_in_foreground():
                    await self._take_command()
                else:
                    await asyncio.sleep(_LOOK_EVERY)

    async def make_way(self, write: Callable[[], None]) -> None:
        if self._session.app.is_running and not self._session.app.is_done:
            with suppress(OSError):
                self._session.app.renderer.erase()
            self._session.app.invalidate()
        write()

    def get_completions(self, document: Document, _event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        begun, words = trio.from_thread.run_sync(
            self._commands.complete, typed, trio_token=self._token
        )
        return (Completion(word, -len(begun)) for word in words)

    async def _take_command(self) -> None:
        try:
            line = await self._session.prompt_async(handle_sigint=False)
        except _Suspend:
            if sys.platform != "win32":
                os.killpg(0, signal.SIGTSTP)
            await asyncio.sleep(_LOOK_EVERY)
        else:
            answer = trio.from_thread.run(self._commands.run, line, trio_token=self._token)
            if answer:
                self._output.show(answer)

    def _delete(self, event: KeyPressEvent) -> None:
        """Ctrl-D on an empty line would end the prompt, and leave the lobby with none."""
        if not event.current_buffer.text:
            self._output.show("To stop the lobby, type stop.")
        event.current_buffer.delete()


class _Suspend(Exception):
    pass


def _is_in_foreground() -> bool:
    return sys.platform == "win32" or os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
