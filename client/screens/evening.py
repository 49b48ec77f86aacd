"""An evening at one lobby: from the list of tables to a game, a rematch, and back."""

from collections import Counter

from client.screens import widgets
from client.screens.chat import Chat
from client.screens.display import Display
from client.screens.game import GameScreen, Next
from client.screens.tables import choose_table
from client.screens.waiting import WaitingRoom
from client.venue import Venue, sit
from client.words import problems
from client.words.language import _
from netcards.io.dial import TurnedAway
from netcards.io.session import Session
from netcards.messages import Setup, Wish


async def spend_evening(display: Display, venue: Venue, wish: Wish | None, resume: bool) -> None:
    tally, is_first = Counter[str](), True
    while wish:
        try:
            wish = await _sit_down(display, venue, wish, resume, tally)
        except TurnedAway as refusal:
            if is_first:
                raise
            await widgets.read(display, _("Hearts"), [problems.describe(refusal)])
            wish = None
        if wish is None and not venue.solo:
            wish = await choose_table(display, venue)
        # Naming a table is also the way back to a seat there.
        is_first, resume = False, bool(wish and wish.table and not wish.setup)


async def _sit_down(
    display: Display, venue: Venue, wish: Wish, resume: bool, tally: Counter[str]
) -> Wish | None:
    """One table. Returns the wish for a rematch, if the player asks for one."""
    async with sit(display.user, venue, wish, resume) as session:
        chat = Chat(display, session)
        if await WaitingRoom(display, venue, session, chat).run():
            outcome = await GameScreen(display, venue, session, chat, tally).run()
            return _rematch(session) if outcome is Next.REMATCH else None
    return None


def _rematch(session: Session) -> Wish:
    """A finished table frees its name, so whoever asks first lays it again and the rest join."""
    assert session.seat is not None
    charter = session.seat.game.log.charter
    bots = tuple(player.bot for player in charter.players if player.bot and player.hosted)
    setup = Setup(charter.rules, bots, private=bool(session.room and session.room.private))
    return Wish(charter.name, setup, watch=session.seat.number is None)
