"""Seats with nobody at the keyboard: how a bot plays, and how a bot or a script votes."""

from functools import partial
from typing import NoReturn

import trio

from netcards.bots import Bot
from netcards.cards import Card, Cards
from netcards.hearts import View
from netcards.io.session import Session
from netcards.io.tasks import Offload
from netcards.table.moves import Vote

PATIENCE = 60.0
"""How long a connected player may hold up the table before bots will vote it out."""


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
        stalls_at = session.moved_at + PATIENCE
        stalled = trio.current_time() >= stalls_at
        wanted = _wanted_vote(session, stalled)
        # A lobby may refuse a vote; it is not worth sending again until something has changed.
        if wanted and cast != (wanted, session.moved_at, session.room):
            cast = wanted, session.moved_at, session.room
            session.submit(wanted)
        has_votes = session.seat is not None and session.seat.game.log.votes
        with trio.move_on_at(stalls_at if has_votes and not stalled else float("inf")):
            await session.changed.wait()


def _wanted_vote(session: Session, stalled: bool) -> Vote | None:
    seat = session.seat
    if seat is None or not (seat.game.log.votes or seat.game.verdict):
        return None
    scene = seat.scene()
    if scene.seat is None or scene.result or not scene.in_control:
        return None
    # Any later entry would withdraw the vote, so it waits until this seat owes nothing.
    if not session.online or not session.is_settled or scene.seat in scene.due:
        return None
    fair = session.away() | scene.culprits | (scene.due if stalled else frozenset())
    votes = [Vote(tuple(sorted(scene.culprits)))] if 0 < len(scene.culprits) < 4 else []
    votes += [
        vote
        for voter, vote in scene.votes.items()
        if not scene.holders[voter].hosted and fair.issuperset(vote.out)
    ]
    latest = next((vote for vote in reversed(votes) if scene.seat not in vote.out), None)
    return None if latest == scene.votes.get(scene.seat) else latest
