"""An evening at one lobby: from the list of tables to a game, a rematch, and back."""

from collections import Counter

from client.connect.lobby import LobbyAccess, sit
from client.screens.chat import Chat
from client.screens.game.screen import GameScreen, Next
from client.screens.table_list import choose_table
from client.screens.waiting_room import WaitingRoom
from client.text import problems
from client.text.language import _
from client.ui import widgets
from client.ui.display import Display
from netcards.io.connect import RefusedByLobby
from netcards.io.session import Session
from netcards.protocol.messages import SeatRequest, Setup


async def run_tables(
    display: Display, lobby: LobbyAccess, wish: SeatRequest | None, resume: bool
) -> None:
    tally, is_first = Counter[str](), True
    while wish:
        try:
            wish = await _sit_down(display, lobby, wish, resume, tally)
        except RefusedByLobby as refusal:
            if is_first:
                raise
            await widgets.read(display, _("Hearts"), [problems.describe(refusal)])
            wish = None
        if wish is None and not lobby.solo:
            wish = await choose_table(display, lobby)
        # Naming a table is also the way back to a seat there.
        is_first, resume = False, bool(wish and wish.table and not wish.setup)


async def _sit_down(
    display: Display, lobby: LobbyAccess, wish: SeatRequest, resume: bool, tally: Counter[str]
) -> SeatRequest | None:
    """One table. Returns the wish for a rematch, if the player asks for one."""
    async with sit(display.user, lobby, wish, resume) as session:
        chat = Chat(display, session)
        if await WaitingRoom(display, lobby, session, chat).run():
            outcome = await GameScreen(display, lobby, session, chat, tally).run()
            return _rematch(session) if outcome is Next.REMATCH else None
    return None


def _rematch(session: Session) -> SeatRequest:
    """A finished table frees its name, so whoever asks first lays it again and the rest join."""
    assert session.seat is not None
    charter = session.seat.game.log.charter
    bots = tuple(player.bot for player in charter.players if player.bot and player.hosted)
    setup = Setup(charter.rules, bots, private=bool(session.room and session.room.private))
    return SeatRequest(charter.name, setup, watch=session.seat.number is None)
