"""Seats with nobody at the keyboard: how a bot plays, and how a bot or a script votes."""

from functools import partial
from math import inf
from typing import NoReturn

import trio

from netcards.bots import Bot
from netcards.cards import Card, Cards
from netcards.engine.table_view import TableView
from netcards.hearts import View
from netcards.io.session import Session
from netcards.io.tasks import Offload
from netcards.protocol.moves import Move, Vote

# How long a player may hold up the table before bots will follow a vote against it.
PATIENCE_WHEN_AWAY = 15.0
PATIENCE = 60.0
_RECONSIDER = 2.0


def choose(bot: Bot, view: View) -> Cards:
    return bot.choose_pass(view) if view.board is None else (bot.choose_play(view),)


async def answer(session: Session, view: View, cards: tuple[Card, ...]) -> None:
    """Pass or play `cards`, unless the table has moved on from `view` meanwhile."""
    await session.changed.until(lambda: session.is_settled)
    if (seat := session.seat) and seat.question() == view:
        session.submit(seat.pass_cards(cards) if view.board is None else seat.play(cards[0]))


async def play(session: Session, bot: Bot, offload: Offload) -> NoReturn:
    while True:
        if view := session.question():
            await answer(session, view, await offload(partial(choose, bot, view)))
        else:
            await session.changed.wait()


async def vote(session: Session) -> NoReturn:
    """Vote against a proven cheat. Otherwise follow a person's vote, if it has a fair cause."""
    cast = None
    while True:
        has_votes = session.seat is not None and bool(session.seat.game.log.votes)
        wanted = _wanted_move(session)
        # A lobby may refuse a vote, so the same one is not sent again at once.
        attempt = wanted, trio.current_time() // PATIENCE_WHEN_AWAY
        if wanted and attempt != cast:
            cast = attempt
            session.submit(wanted)
        with trio.move_on_after(_RECONSIDER if has_votes or session.player_is_back else inf):
            await session.changed.wait()


def _wanted_move(session: Session) -> Move | None:
    seat = session.seat
    if seat is None or not (seat.game.log.votes or seat.game.verdict or session.player_is_back):
        return None
    table = seat.table_view()
    if table.seat is None or table.result or not table.in_control:
        return None
    # Any later entry would withdraw the vote, so it waits until this seat owes nothing.
    if not session.online or not session.is_settled or table.seat in table.due:
        return None
    now = trio.current_time()
    waited = now - session.moved_at
    gone = {seat for seat, since in session.away_since.items() if now - since >= PATIENCE_WHEN_AWAY}
    stallers = table.due if waited >= PATIENCE else frozenset[int]()
    if waited >= PATIENCE_WHEN_AWAY:
        stallers |= table.due & gone
    culprits = table.verdict.culprits if table.verdict else frozenset()
    at_fault = stallers | culprits
    # Bots start no vote against a staller, so with only bots left the player must have the seat.
    only_bots = all(
        who.bot for place, who in enumerate(table.holders) if place not in at_fault | gone
    )
    if stallers and only_bots and session.player_is_back:
        return seat.hand_over()
    return _wanted_vote(table, table.seat, culprits, at_fault, gone)


def _wanted_vote(
    table: TableView, seat: int, culprits: frozenset[int], at_fault: frozenset[int], gone: set[int]
) -> Vote | None:
    """Absence is only the lobby's word, so a vote must also name a seat that the log faults."""
    votes = [Vote(tuple(sorted(culprits)))] if 0 < len(culprits) < 4 else []
    votes += [
        vote
        for voter, vote in table.votes.items()
        if not table.holders[voter].hosted
        and at_fault & set(vote.out)
        and at_fault | gone >= set(vote.out)
    ]
    latest = next((vote for vote in reversed(votes) if seat not in vote.out), None)
    return None if latest == table.votes.get(seat) else latest
