"""The three ways to a lobby: playing bots, hosting, and joining."""

import argparse

from client import options
from client.connect import embedded, invitation
from client.connect.lobby import LobbyAccess, first_request, reach
from client.screens.table_list import new_table
from client.screens.table_loop import run_tables
from client.text import problems
from client.text.language import _
from client.ui import widgets
from client.ui.display import Display
from netcards import text
from netcards.io.address import Address
from netcards.io.connect import RefusedByLobby
from netcards.protocol.messages import Refusal


async def play_bots(display: Display, resume: bool) -> None:
    user = display.user
    if wish := first_request(user, solo=True) if resume else await new_table(display, solo=True):
        async with embedded.solo(user, keep=True, resume=resume) as lobby:
            await run_tables(display, lobby, wish, resume)


async def host(display: Display, bind: Address) -> None:
    async with embedded.hosting(display.user, bind) as lobby:
        await _arrive(display, lobby)


async def join(display: Display, address: Address, table: str | None = None) -> None:
    password, lobby = display.user.options.password, None
    while lobby is None:
        try:
            async with widgets.busy(display, _("Connecting to {address}…").format(address=address)):
                lobby = await reach(display.user, address, password)
        except RefusedByLobby as refusal:
            if refusal.why not in (Refusal.PASSWORD_NEEDED, Refusal.WRONG_PASSWORD):
                raise
            hint = problems.describe(refusal) if password else _("This lobby needs a password.")
            limit = text.PASSWORD_LENGTH
            password = await widgets.ask(display, _("Password"), hint, limit, secret=True)
            if not password:
                return
    await _arrive(display, lobby, table)


async def ask_and_join(display: Display) -> None:
    hint, typed = _("Type the address that their lobby shows."), ""
    while typed := await widgets.ask(display, _("Join friends…"), hint, 300, typed) or "":
        try:
            address, table = invitation.read(typed)
            await join(display, address or options.read_address(typed), table)
            return
        except (argparse.ArgumentTypeError, problems.Problem) as error:
            hint = str(error)


async def _arrive(display: Display, lobby: LobbyAccess, table: str | None = None) -> None:
    wish = first_request(display.user, invited_to=table)
    await run_tables(display, lobby, wish, resume=not display.user.options.new_game)
