"""The main menu, and the way from it or from the command line to a lobby."""

import argparse
from contextlib import suppress

from client import embedded, options
from client.screens import history, widgets
from client.screens.canvas import Box, Canvas
from client.screens.cards import SMALL, draw_card
from client.screens.display import Display, Quit, open_display
from client.screens.evening import spend_evening
from client.screens.menu import Item, Menu
from client.screens.preferences import edit_preferences
from client.screens.tables import new_table
from client.user import User
from client.venue import Venue, approach
from client.words import problems
from client.words.language import _
from netcards import messages
from netcards.cards import Card
from netcards.io.address import Address
from netcards.io.dial import TurnedAway
from netcards.messages import Refusal

_RECENT = 3


async def run(user: User) -> None:
    flags = user.options
    async with open_display(user) as display:
        display.terminal.set_title(_("Hearts"))
        with (
            suppress(Quit),
            display.layer(lambda it: widgets.title_bar(it, _("Hearts"), user.name)),
        ):
            if flags.address:
                await _join(display, flags.address)
            elif flags.host:
                await _host(display, flags.host)
            else:
                await _main_menu(display)


async def _main_menu(display: Display) -> None:
    menu = Menu("", lambda: _offers(display.user), width=60)
    while True:
        menu.title = _("Hearts")
        with display.layer(_draw_emblem):
            chosen = await menu.pick(display)
        if chosen == "quit":
            return
        try:
            await _follow(display, chosen)
        except problems.EXPECTED as error:
            await widgets.read(display, _("Hearts"), [problems.describe(error)])


def _offers(user: User) -> list[Item[str | Address]]:
    offers: list[Item[str | Address]] = []
    if embedded.has_solo_game(user):
        offers.append(Item(_("Resume my game against bots"), "resume", _("Where you left it.")))
    offers += [
        Item(_("Play against bots"), "solo", _("You and three bots, on this machine.")),
        Item(_("Host for friends"), "host", _("Open a lobby on your network, and play in it.")),
        Item(_("Join friends…"), "join", _("Type the address that their lobby shows.")),
    ]
    for lobby in user.profile.lobbies[:_RECENT]:
        with suppress(ValueError):
            address = Address.parse(lobby.address)
            label = _("Join {address}").format(address=address)
            offers.append(Item(label, address, _("A lobby that you visited lately.")))
    return [
        *offers,
        Item(_("Past games"), "past", _("Replay any game, and ask the coach.")),
        Item(_("Statistics"), "statistics", _("Your wins, moons and queens.")),
        Item(_("Preferences"), "preferences", _("Name, language, pace and colours.")),
        Item(_("Quit"), "quit"),
    ]


async def _follow(display: Display, chosen: str | Address | None) -> None:
    match chosen:
        case Address():
            await _join(display, chosen)
        case "solo" | "resume":
            await _play_bots(display, resume=chosen == "resume")
        case "host":
            await _host(display, options.EVERYWHERE)
        case "join":
            if address := await _ask_address(display):
                await _join(display, address)
        case "past":
            await history.show_past_games(display)
        case "statistics":
            await history.show_statistics(display)
        case "preferences":
            await edit_preferences(display)


async def _play_bots(display: Display, resume: bool) -> None:
    user = display.user
    usual = user.options.wish(user.profile.bot_level, solo=True)
    if wish := usual if resume else await new_table(display, solo=True):
        async with embedded.solo(user, keep=True, resume=resume) as venue:
            await spend_evening(display, venue, wish, resume)


async def _host(display: Display, bind: Address) -> None:
    async with embedded.hosting(display.user, bind) as venue:
        await _arrive(display, venue)


async def _join(display: Display, address: Address) -> None:
    password, venue = display.user.options.password, None
    while venue is None:
        try:
            with display.layer(widgets.busy(_("Connecting to {address}…").format(address=address))):
                venue = await approach(display.user, address, password)
        except TurnedAway as refusal:
            if refusal.why not in (Refusal.PASSWORD_NEEDED, Refusal.WRONG_PASSWORD):
                raise
            hint = problems.describe(refusal) if password else _("This lobby needs a password.")
            limit = messages.PASSWORD_LENGTH
            password = await widgets.ask(display, _("Password"), hint, limit, secret=True)
            if not password:
                return
    await _arrive(display, venue)


async def _arrive(display: Display, venue: Venue) -> None:
    flags = display.user.options
    wish = flags.wish(display.user.profile.bot_level)
    await spend_evening(display, venue, wish, resume=not flags.new_game)


async def _ask_address(display: Display) -> Address | None:
    hint, typed = _("Type the address that their lobby shows."), ""
    while typed := await widgets.ask(display, _("Join friends…"), hint, 300, typed) or "":
        try:
            return options.read_address(typed)
        except argparse.ArgumentTypeError as error:
            hint = str(error)
    return None


def _draw_emblem(canvas: Canvas) -> None:
    y = max(canvas.height // 2 - 12, 1)
    for place, name in enumerate(("2C", "JD", "QS", "AH")):
        box = Box(canvas.width // 2 - 16 + 8 * place, y, *SMALL)
        draw_card(canvas, box, Card.parse(name))
