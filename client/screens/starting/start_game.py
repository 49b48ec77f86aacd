"""The ways to a lobby: playing bots, hosting, joining, and carrying a game on elsewhere."""

from client.connect import embedded
from client.connect.lobby import LobbyAccess, Resume, first_request, first_resume, has_seat
from client.screens.common.rules_form import new_table
from client.screens.starting import join
from client.screens.starting.evening import Evening, ask_new_lobby
from client.text.language import N_, _
from client.ui.display import Display
from client.ui.menu import Item, Menu
from netcards.io.address import EVERYWHERE, Address
from netcards.protocol.messages import SeatRequest


async def play_bots(display: Display, resume: bool) -> None:
    user, title = display.user, N_("Play against bots")
    request = (
        first_request(user, solo=True) if resume else await new_table(display, title, solo=True)
    )
    if request:
        async with embedded.solo(user, keep=True, resume=resume) as lobby:
            await Evening(display, lobby).run(request, Resume.MOVE if resume else Resume.NO)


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
    if request := await new_table(display, N_("Host for friends")):
        async with embedded.hosting(user, EVERYWHERE) as lobby:
            await Evening(display, lobby).run(request, Resume.NO)


async def join_at(display: Display, address: Address) -> None:
    if lobby := await join.connect(display, address):
        await _arrive(display, lobby)


async def ask_and_join(display: Display) -> None:
    intro = _("Paste their invitation, or type the address or the code that they see.")
    if found := await join.choose_lobby(display, N_("Join friends"), intro):
        await _arrive(display, *found)


async def resume_with_friends(display: Display) -> None:
    """The latest unfinished game, wherever it is to go on."""
    items = [
        Item(_("Follow it to a lobby…"), "follow", _("The same lobby as before, or a new one.")),
        Item(_("Host this game here"), "host", _("The others then follow it to your machine.")),
    ]
    menu = Menu(N_("Resume my game with friends"), lambda: items, width=56)
    while chosen := await menu.pick(display):
        if chosen == "host":
            async with embedded.hosting(display.user, EVERYWHERE) as own:
                return await Evening(display, own).run(SeatRequest(), Resume.MOVE)
        if lobby := await ask_new_lobby(display):
            return await Evening(display, lobby).run(SeatRequest(), Resume.MOVE)
    return None


async def _arrive(display: Display, lobby: LobbyAccess, table: str | None = None) -> None:
    request = first_request(display.user, invited_to=table)
    await Evening(display, lobby).run(request, first_resume(display.user))
