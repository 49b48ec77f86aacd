"""Plays a session's events back at a pace that people can follow.

Bots answer at once, so all pauses are here, and each player can have their own.
"""

from dataclasses import replace
from typing import NoReturn

import trio

from client import assist
from client.text import narration
from client.user import User
from netcards.engine import events
from netcards.engine.deal import Step
from netcards.engine.table_view import TableView
from netcards.hearts import Trick, View
from netcards.io.session import Session
from netcards.io.tasks import Notifier

# In seconds, at the normal pace.
_BETWEEN_CARDS = 0.6
_FINISHED_TRICK = 1.5
_CLAIM = 3.0
_SCORE_SHEET = 20.0
_QUICK_FINISH = 0.15
_FLICKER = 0.2
# More events than a hand has: whoever is this far behind wants to catch up.
_FAR_BEHIND = 70


class Pacer:
    def __init__(self, session: Session, user: User) -> None:
        assert session.seat is not None
        self.changed = Notifier()
        self.table: TableView = session.seat.table_view()
        self.news = ""
        self.finished_trick: Trick | None = None
        self.sheet: events.Scored | None = None
        self.is_live = False
        """Whether everything that has happened has been shown."""
        self._session, self._user = session, user
        self._pause = trio.CancelScope()
        self._old_news = len(session.events)
        self._card_at = -_BETWEEN_CARDS

    def question(self) -> View | None:
        return self._session.question() if self.is_live and not self._session.events else None

    def hurry(self) -> None:
        self._pause.cancel()

    async def run(self) -> NoReturn:
        session = self._session
        assert session.seat is not None
        while True:
            while session.events:
                self.is_live = False
                self._old_news -= 1
                await self._present(*session.events.popleft())
            if session.seat.game.deal.step not in (Step.PASS, Step.PLAY) and await self._moves_on():
                continue
            self.table, self.is_live = session.seat.table_view(), True
            self.changed.notify()
            await session.changed.wait()

    async def _moves_on(self) -> bool:
        """The steps of a deal would only flicker, so one is shown only if it holds things up."""
        with trio.move_on_after(0 if self.table.result else _FLICKER):
            await self._session.changed.wait()
            return True
        return bool(self._session.events)

    async def _present(self, event: events.Event, table: TableView) -> None:
        if isinstance(event, events.Scored):
            # The sheet is headed by the finished hand, though the next is being dealt.
            self.table = replace(
                self.table, sheets=table.sheets, totals=table.totals, due=frozenset()
            )
            self.sheet, self.news = event, ""
            await self._hold(0 if table.result else _SCORE_SHEET)
            self.sheet = None
        elif isinstance(event, events.Played):
            await self._play(event, table)
            return
        self.table = table
        if news := " ".join(narration.news(event, table)):
            self.news = news
        if isinstance(event, events.Claimed):
            await self._hold(_CLAIM)

    async def _play(self, played: events.Played, table: TableView) -> None:
        if played.seat != table.seat or not table.in_control:
            await self._hold(_BETWEEN_CARDS, since=self._card_at)
        self.table, self._card_at = table, trio.current_time()
        if news := " ".join(narration.news(played, table)):
            self.news = news
        if len(played.trick.cards) == 4:
            self.finished_trick = played.trick
            await self._hold(_FINISHED_TRICK)
            self.finished_trick, self.news, self._card_at = None, "", trio.current_time()

    async def _hold(self, seconds: float, since: float | None = None) -> None:
        profile, table = self._user.profile, self.table
        if profile.finish_quickly and not self.sheet and self._is_all_decided(table):
            seconds *= _QUICK_FINISH
        seconds *= assist.slowness(profile)
        if seconds and self._old_news < 0 and len(self._session.events) < _FAR_BEHIND:
            self.changed.notify()
            with trio.CancelScope() as self._pause:
                await trio.sleep_until((trio.current_time() if since is None else since) + seconds)

    def _is_all_decided(self, table: TableView) -> bool:
        shown = self.finished_trick.cards if self.finished_trick else ()
        has_points = any(table.rules.points([card]) for card in shown)
        return not has_points and assist.nothing_at_stake(table.board, table.rules)
