"""The three ways to a lobby: playing bots, hosting, and joining."""

import argparse

from client import embedded, invitation
from client.screens import widgets
from client.screens.display import Display
from client.screens.evening import spend_evening
from client.screens.tables import new_table
from client.venue import Venue, approach, first_wish
from client.words import problems
from client.words.language import _
from netcards import text
from netcards.io.address import Address
from netcards.io.dial import TurnedAway
from netcards.messages import Refusal


async def play_bots(display: Display, resume: bool) -> None:
    user = display.user
    if wish := first_wish(user, solo=True) if resume else await new_table(display, solo=True):
        async with embedded.solo(user, keep=True, resume=resume) as venue:
            await spend_evening(display, venue, wish, resume)


async def host(display: Display, bind: Address) -> None:
    async with embedded.hosting(display.user, bind) as venue:
        await _arrive(display, venue)


async def join(display: Display, address: Address, table: str | None = None) -> None:
    password, venue = display.user.options.password, None
    while venue is None:
        try:
            async with widgets.busy(display, _("Connecting to {address}…").format(address=address)):
                venue = await approach(display.user, address, password)
        except TurnedAway as refusal:
            if refusal.why not in (Refusal.PASSWORD_NEEDED, Refusal.WRONG_PASSWORD):
                raise
            hint = problems.describe(refusal) if password else _("This lobby needs a password.")
            limit = text.PASSWORD_LENGTH
            password = await widgets.ask(display, _("Password"), hint, limit, secret=True)
            if not password:
                return
    await _arrive(display, venue, table)


async def ask_and_join(display: Display) -> None:
    hint, typed = _("Type the address that their lobby shows."), ""
    while typed := await widgets.ask(display, _("Join friends…"), hint, 300, typed) or "":
        try:
            await join(display, *invitation.read(typed))
            return
        except (argparse.ArgumentTypeError, problems.Problem) as error:
            hint = str(error)


async def _arrive(display: Display, venue: Venue, table: str | None = None) -> None:
    wish = first_wish(display.user, invited_to=table)
    await spend_evening(display, venue, wish, resume=not display.user.options.new_game)
