"""Connecting to a lobby from a line-by-line mode.

Only a person at a keyboard is asked for a password, or whether to trust a changed key.
"""

import getpass
import sys
from contextlib import AbstractAsyncContextManager, nullcontext, suppress

import trio

from client.connect import passwords
from client.connect.lobby import LobbyAccess
from client.connect.reaching import reach, reach_asking
from client.modes.json_events import emit
from client.modes.keyboard import is_terminal, read_line
from client.output import say
from client.text import fields
from client.text.language import _
from client.text.problems import Problem
from client.user import User
from netcards import text
from netcards.io.address import Address

_LFLAG_INDEX = 3
"""The position of the local modes, which include echo, in the list from `termios.tcgetattr`."""


async def reach_lobby(user: User, address: Address, *, moving: bool = False) -> LobbyAccess:
    """Connects to the lobby at `address`.

    `moving` means that a game is being moved there. If no password was given, the one that the game
    was last played with is then tried.
    """
    flags = user.options
    password = await passwords.to_use(user, moving=moving)
    if flags.json:
        return await reach(user, address, password, _emit_key_changed)
    if flags.autoplay or not is_terminal():
        return await reach(user, address, password, say)
    lobby = await reach_asking(user, address, password, say, _Questions())
    if lobby is None:
        raise Problem(_("You have not joined the lobby."))
    return lobby


def _emit_key_changed(sentence: str) -> None:
    emit("key_changed", message=sentence)


class _Questions:
    """How `reach_asking` puts its questions to the person at the keyboard."""

    async def password(self, why: str) -> str | None:
        request = _("Type the password, which is not shown, or just press Enter to give up.")
        return text.clean(await _ask_without_echo(why, request) or "") or None

    async def agrees(self, question: str) -> bool:
        say(question, _("Type yes or no."))
        return fields.is_yes(await read_line() or "")

    def connecting(self, address: Address) -> AbstractAsyncContextManager[None]:
        return nullcontext()


async def _ask_without_echo(*question: str) -> str | None:
    if sys.platform == "win32":
        say(*question)
        return await trio.to_thread.run_sync(getpass.getpass, "", abandon_on_cancel=True)
    # getpass is not used here. Ctrl-C would abandon it in its thread, and it would then never turn
    # the terminal's echo back on.
    import termios

    original = termios.tcgetattr(sys.stdin)
    without_echo = list(original)
    without_echo[_LFLAG_INDEX] &= ~termios.ECHO
    termios.tcsetattr(sys.stdin, termios.TCSANOW, without_echo)
    try:
        say(*question)
        return await read_line()
    finally:
        with suppress(termios.error):
            termios.tcsetattr(sys.stdin, termios.TCSANOW, original)
