"""The ways to a new game: playing bots, hosting, and joining."""

from client.actions import main_menu
from client.connect import embedded
from client.connect.lobby import LobbyAccess, request_from_flags, resume_from_flags
from client.evening import NextSeat
from client.screens.common.rules_form import new_table
from client.screens.groups.front import spend_evening
from client.screens.starting import unfinished
from client.screens.visiting import join
from client.text.endings import label
from client.text.language import N_, _
from client.ui.display import Display
from client.ui.menu import Item, Menu
from netcards.io.address import EVERYWHERE, Address


async def play_bots(display: Display) -> None:
    request = await new_table(display, N_("Play against bots"), solo=True)
    if request:
        async with embedded.solo(display.user, keep=True) as lobby:
            await spend_evening(display, lobby, NextSeat(request))


async def host(display: Display, bind: Address) -> None:
    async with embedded.hosting(display.user, bind) as lobby:
        await _arrive(display, lobby)


async def ask_and_host(display: Display) -> None:
    """Ask for the rules, and host. An unfinished game that was hosted here is offered first."""
    game = main_menu.Host.unfinished_hosted_game(display.user)
    if game:
        items = [Item(_("Go back to it"), "go back"), Item(_("Start another game"), "new")]
        answer = await Menu(N_("Unfinished game"), lambda: items, label(game.summary)).pick(display)
        if answer == "go back":
            await unfinished.go_back_to_the_latest(display)
        if answer != "new":
            return
    # The lobby opens only after the form, or an early friend would open a table of their own.
    request = await new_table(display, N_("Host for friends"))
    if request:
        async with embedded.hosting(display.user, EVERYWHERE) as lobby:
            await spend_evening(display, lobby, NextSeat(request))


async def join_at(display: Display, address: Address) -> None:
    lobby = await join.connect(display, address)
    if lobby:
        await _arrive(display, lobby)


async def ask_and_join(display: Display) -> None:
    found = await join.find_friends(display)
    if found:
        await _arrive(display, found.lobby, found.table)


async def _arrive(display: Display, lobby: LobbyAccess, table: str | None = None) -> None:
    request = request_from_flags(display.user, invited_to=table)
    await spend_evening(display, lobby, NextSeat(request, resume_from_flags(display.user)))
