"""Reaching a lobby from a line-by-line mode. Only a person at a keyboard is asked anything."""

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

_LOCAL_MODES = 3


async def reach_lobby(user: User, address: Address, *, moving: bool = False) -> LobbyAccess:
    """`moving` says that an unfinished game comes along, whose password is tried first."""
    flags = user.options
    password = await passwords.to_use(user, moving=moving)
    if flags.json:
        return await reach(user, address, password, _tell_script)
    if flags.autoplay or not is_terminal():
        return await reach(user, address, password, say)
    lobby = await reach_asking(user, address, password, say, _Questions())
    if lobby is None:
        raise Problem(_("You have not joined the lobby."))
    return lobby


def _tell_script(sentence: str) -> None:
    emit("key_changed", message=sentence)


class _Questions:
    async def password(self, why: str) -> str | None:
        request = _("Type the password, which is not shown, or just press Enter to give up.")
        return text.clean(await _ask_unseen(why, request) or "") or None

    async def agrees(self, question: str) -> bool:
        say(question, _("Type yes or no."))
        return fields.is_yes(await read_line() or "")

    def connecting(self, address: Address) -> AbstractAsyncContextManager[None]:
        return nullcontext()


async def _ask_unseen(*question: str) -> str | None:
    if sys.platform == "win32":
        say(*question)
        return await trio.to_thread.run_sync(getpass.getpass, "", abandon_on_cancel=True)
    # Not getpass: abandoned in its thread at Ctrl-C, it would leave the terminal without echo.
    import termios

    usual = termios.tcgetattr(sys.stdin)
    quiet = list(usual)
    quiet[_LOCAL_MODES] &= ~termios.ECHO
    termios.tcsetattr(sys.stdin, termios.TCSANOW, quiet)
    try:
        say(*question)
        return await read_line()
    finally:
        with suppress(termios.error):
            termios.tcsetattr(sys.stdin, termios.TCSANOW, usual)
