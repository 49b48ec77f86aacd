"""The ways to a lobby: playing bots, hosting, and joining."""

from client.connect import embedded
from client.connect.lobby import LobbyAccess, Resume, first_request, first_resume, has_seat
from client.evening import Sitting
from client.screens.common.rules_form import new_table
from client.screens.visiting import join
from client.screens.visiting.front import ScreenFront, spend_evening
from client.text.language import N_, _
from client.ui.display import Display
from client.ui.menu import Item, Menu
from netcards.io.address import EVERYWHERE, Address
from netcards.protocol.messages import SeatRequest


async def play_bots(display: Display) -> None:
    request = await new_table(display, N_("Play against bots"), solo=True)
    if request:
        async with embedded.solo(display.user, keep=True) as lobby:
            await spend_evening(display, lobby, Sitting(request))


async def resume_solo(display: Display) -> None:
    request = first_request(display.user, solo=True)
    async with embedded.solo(display.user, keep=True, resume=True) as lobby:
        await spend_evening(display, lobby, Sitting(request, Resume.MOVE))


async def host(display: Display, bind: Address) -> None:
    async with embedded.hosting(display.user, bind) as lobby:
        await _arrive(display, lobby)


async def ask_and_host(display: Display) -> None:
    user = display.user
    # An unfinished game at this lobby goes on, and its rules are settled already.
    if user.has_game_with_friends and first_resume(user) is not Resume.NO:
        async with embedded.hosting(user, EVERYWHERE) as lobby:
            if has_seat(user, lobby):
                await _arrive(display, lobby)
                return
    # The lobby opens only after the form, or an early friend would open a table of their own.
    request = await new_table(display, N_("Host for friends"))
    if request:
        async with embedded.hosting(user, EVERYWHERE) as lobby:
            await spend_evening(display, lobby, Sitting(request))


async def join_at(display: Display, address: Address) -> None:
    lobby = await join.connect(display, address)
    if lobby:
        await _arrive(display, lobby)


async def ask_and_join(display: Display) -> None:
    intro = _("Paste their invitation, or type the address or the code that they see.")
    found = await join.choose_lobby(display, N_("Join friends"), intro)
    if found:
        await _arrive(display, found.lobby, found.table)


async def resume_with_friends(display: Display) -> None:
    """The latest unfinished game, wherever it is to go on."""
    items = [
        Item(_("Follow it to a lobby…"), "follow", _("The same lobby as before, or a new one.")),
        Item(_("Host this game here"), "host", _("The others then follow it to your machine.")),
    ]
    chosen = await Menu(N_("Resume my game with friends"), lambda: items, width=56).pick(display)
    moved = Sitting(SeatRequest(), Resume.MOVE)
    if chosen == "host":
        async with embedded.hosting(display.user, EVERYWHERE) as own:
            await spend_evening(display, own, moved)
    elif chosen:
        lobby = await ScreenFront(display).find_lobby("")
        if lobby:
            await spend_evening(display, lobby, moved)


async def _arrive(display: Display, lobby: LobbyAccess, table: str | None = None) -> None:
    request = first_request(display.user, invited_to=table)
    await spend_evening(display, lobby, Sitting(request, first_resume(display.user)))
