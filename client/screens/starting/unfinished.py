"""Games that were cut short: going back to one, carrying on from its scores, or dropping it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Literal

import trio

from client.actions import leaving, main_menu
from client.connect import carrying_on, embedded, going_back
from client.connect.lobby import LobbyAccess, request_from_flags
from client.evening import NextSeat
from client.screens.common.questions import agrees
from client.screens.groups.front import spend_evening
from client.screens.looking_back import history
from client.screens.visiting import join
from client.storage.endings import StoredGame
from client.text import problems
from client.text.endings import label
from client.text.language import N_, _
from client.ui.display import Display
from client.ui.menu import Item, Menu
from netcards.io.address import EVERYWHERE, Address
from netcards.protocol.messages import SeatRequest

_Location = Address | Literal["solo", "host", "elsewhere"]
"""Where to play. For "elsewhere", the player is asked which lobby."""


async def go_back_to_the_latest(display: Display) -> None:
    game = main_menu.recent_unfinished_game(display.user)
    if game:
        await _go_back(display, game)


async def show_unfinished(display: Display) -> None:
    def items() -> list[Item[StoredGame]]:
        return [history.row(game) for game in display.user.unfinished]

    menu = Menu(N_("Unfinished games"), items, width=74)
    while display.user.unfinished:
        game = await menu.pick(display)
        if game is None or await _offer_choices(display, game):
            return
        await display.user.look_for_unfinished()


async def show_past_games(display: Display) -> None:
    await history.show_past_games(display, partial(_offer_choices, display))


async def _offer_choices(display: Display, game: StoredGame) -> bool:
    """Offer what can be done with an unfinished game, and do it.

    Returns whether the player chose to play on, even if they then backed out.
    """
    chosen = await Menu(N_("Unfinished game"), lambda: _offers(game), label(game.summary)).pick(
        display
    )
    match chosen:
        case "go back":
            await _go_back(display, game)
        case "move":
            await _move(display, game, _(leaving.MoveGame.help))
        case "carry on":
            await carry_on(display, game.record, is_solo=game.is_solo)
        case "replay":
            await history.replay_game(display, game)
        case "drop":
            await main_menu.Drop(game).perform(display.user, partial(agrees, display))
    return chosen in ("go back", "move", "carry on")


def _offers(game: StoredGame) -> list[Item[str]]:
    offers = []
    if game.can_resume:
        offers.append(Item(_("Go back to it"), "go back", _("The same hand, where you left it.")))
    if game.can_resume and not game.is_solo:
        hint = _("The same hand, at another lobby. Its other players must come too.")
        offers.append(Item(_(leaving.MoveGame.label), "move", hint))
    if game.summary.hands:
        offers.append(Item(_("Replay the finished hands"), "replay"))
    if game.can_carry_on:
        offers.append(Item(_(leaving.CarryOn.label), "carry on", _(leaving.CarryOn.help)))
    if game.can_resume:
        offers.append(Item(_(leaving.Drop.label), "drop", _(leaving.Drop.help)))
    return offers


async def _go_back(display: Display, game: StoredGame) -> None:
    location = going_back.where(display.user, game)
    if location is None:
        await _move(display, game, _(leaving.MoveGame.help))
        return
    try:
        await _resume_at(display, game, location)
    except problems.Problem as problem:
        if game.is_solo:
            raise
        # Most likely its lobby is not there tonight.
        await _move(display, game, str(problem))


async def _move(display: Display, game: StoredGame, why: str) -> None:
    """Ask whether to follow the game to another lobby or to host it. `why` heads the menu."""
    items: list[Item[_Location]] = [
        Item(_(leaving.Follow.label), "elsewhere", _(leaving.Follow.help)),
        Item(_(leaving.HostHere.label), "host", _(leaving.HostHere.help)),
    ]
    location = await Menu(leaving.MoveGame.label, lambda: items, why).pick(display)
    if location:
        await _resume_at(display, game, location)


async def _resume_at(display: Display, game: StoredGame, location: _Location) -> None:
    request = request_from_flags(display.user, solo=True) if game.is_solo else SeatRequest()
    async with _lobby_at(display, location, is_resuming=True) as lobby:
        if lobby:
            await spend_evening(display, lobby, NextSeat(request, game))


async def carry_on(display: Display, record: Path, *, is_solo: bool = False) -> None:
    """Start a game from a record's scores.

    With `is_solo` it is played against bots. Otherwise the player is asked where to play, unless
    the command line says.
    """
    options = display.user.options
    location = "solo" if is_solo else await _where_to_carry_on(display)
    if location is None:
        return
    # Read the record first. Opening a solo lobby drops any unfinished game against bots, which
    # should not happen if the record turns out to be bad.
    request = await trio.to_thread.run_sync(
        partial(
            carrying_on.request, display.user, record, solo=location == "solo", table=options.table
        )
    )
    async with _lobby_at(display, location, is_resuming=False) as lobby:
        if lobby:
            await spend_evening(display, lobby, NextSeat(request))


async def _where_to_carry_on(display: Display) -> _Location | None:
    options = display.user.options
    if options.address:
        return options.address
    if options.host:
        return "host"
    items: list[Item[_Location]] = [
        Item(_("Host for friends"), "host", _("They join you, and get their seats and scores.")),
        Item(_("At a friend's lobby…"), "elsewhere", _("You open the table there.")),
        Item(_("Against bots"), "solo", _("Bots take the other seats, with their scores.")),
    ]
    return await Menu(leaving.CarryOn.label, lambda: items).pick(display)


@asynccontextmanager
async def _lobby_at(
    display: Display, location: _Location, *, is_resuming: bool
) -> AsyncIterator[LobbyAccess | None]:
    """Open or reach the lobby at `location`. Yields None if the player backs out."""
    user = display.user
    if isinstance(location, Address):
        yield await join.connect(display, location, moving=is_resuming)
    elif location == "elsewhere" and is_resuming:
        yield await join.ask_where_game_moved(display)
    elif location == "elsewhere":
        found = await join.find_friends(display)
        yield found.lobby if found else None
    elif location == "host":
        bind = user.options.host or EVERYWHERE
        async with embedded.hosting(user, bind, moving=is_resuming) as lobby:
            yield lobby
    else:
        async with embedded.solo(user, keep=True, resume=is_resuming) as lobby:
            yield lobby
