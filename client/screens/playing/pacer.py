"""Plays a game's events back at a pace that people can follow.

Bots answer at once, so all pauses are here, and each player can have their own.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NoReturn

import trio

from client import assist
from client.controller import Asked, Controller, Update
from client.screens.card_table.parts import Flight
from client.text import narration
from client.user import User
from netcards.game import events
from netcards.hearts import Trick
from netcards.io.tasks import Notifier, background
from netcards.player.snapshot import Remark
from netcards.player.table_view import TableView
from netcards.protocol.messages import Nudged

# In seconds, at the normal pace.
BETWEEN_CARDS = 0.6
FINISHED_TRICK = 1.5
_FLIGHT = 0.2
_CLAIM = 3.0
_SCORE_SHEET = 20.0
_QUICK_FINISH = 0.15
_FRAMES = (0.3, 0.6, 0.85, 1.0)


class Pacer:
    """`call` is told when the player is wanted: by the table, or by the friend that it names."""

    def __init__(
        self, controller: Controller, user: User, call: Callable[[str | None], None]
    ) -> None:
        self.changed = Notifier()
        self.news = ""
        self.finished_trick: Trick | None = None
        self.flight: Flight | None = None
        self.sheet: events.Scored | None = None
        self.paused_until = -math.inf
        self._controller, self._user, self._call = controller, user, call
        self._pause, self._landing = trio.CancelScope(), trio.CancelScope()
        self._is_old = False
        self._card_at = -math.inf

    @property
    def is_pausing(self) -> bool:
        return trio.current_time() < self.paused_until

    def hurry(self) -> None:
        self._pause.cancel()

    async def run(self) -> NoReturn:
        async with background() as nursery:
            while True:
                update = await self._controller.next_update()
                self._is_old = update.is_old
                await self._present(update, nursery)

    async def _present(self, update: Update, nursery: trio.Nursery) -> None:
        event, table, is_old = update
        match event:
            case Asked():
                self._call(None)
            case Remark(message=Nudged(name=name)) if not is_old:
                self._call(name)
            case None | Remark():
                pass
            case events.Played() if table:
                await self._play(event, table, nursery)
            case events.Scored() if table:
                await self._score(event, table)
            case _ if table:
                self._show(event, table)
                if isinstance(event, events.Claimed):
                    await self._hold(_CLAIM * self._slowness())

    def _show(self, event: events.Event, table: TableView) -> None:
        if news := " ".join(narration.news(event, table)):
            self.news = news
        self._controller.show(table)

    async def _play(self, played: events.Played, table: TableView, nursery: trio.Nursery) -> None:
        if played.seat != table.seat or not table.in_control:
            await self._hold(BETWEEN_CARDS * self._slowness(), since=self._card_at)
        self._show(played, table)
        self._card_at = trio.current_time()
        self.finished_trick = played.trick if played.trick.is_complete else None
        slowness = self._slowness()
        # The card lands while the game goes on, so that nobody waits for it.
        self._fly(nursery, slowness, to_taker=False)
        if self.finished_trick:
            if await self._hold((FINISHED_TRICK - _FLIGHT) * slowness):
                self._fly(nursery, slowness, to_taker=True)
                await self._hold(_FLIGHT * slowness)
            self._land()
            self.finished_trick, self.news, self._card_at = None, "", trio.current_time()
            self.changed.notify()

    async def _score(self, sheet: events.Scored, table: TableView) -> None:
        # The sheet is headed by the finished hand, though the next is being dealt.
        finished = self._controller.snapshot.table or table
        self.sheet, self.news = sheet, ""
        self._controller.show(
            replace(finished, sheets=table.sheets, totals=table.totals, due=frozenset())
        )
        await self._hold(
            0 if table.rules.winners(sheet.totals) else _SCORE_SHEET * self._slowness()
        )
        self.sheet = None
        self._controller.show(table)

    def _fly(self, nursery: trio.Nursery, slowness: float, to_taker: bool) -> None:
        async def frames(landing: trio.CancelScope) -> None:
            with landing:
                for progress in _FRAMES[1:]:
                    await trio.sleep(_FLIGHT * slowness / (len(_FRAMES) - 1))
                    self.flight = Flight(to_taker, progress)
                    self.changed.notify()

        self._land()
        # Any faster, and the frames would only be a flicker.
        if slowness > 2 * _QUICK_FINISH:
            self.flight, self._landing = Flight(to_taker, _FRAMES[0]), trio.CancelScope()
            nursery.start_soon(frames, self._landing)

    def _land(self) -> None:
        self._landing.cancel()
        self.flight = None

    async def _hold(self, seconds: float, since: float | None = None) -> bool:
        """False if the player skipped it."""
        end = (trio.current_time() if since is None else since) + seconds
        if end <= trio.current_time():
            return True
        self.changed.notify()
        self.paused_until = end
        with trio.CancelScope() as self._pause:
            await trio.sleep_until(end)
        self.paused_until = trio.current_time()
        return not self._pause.cancelled_caught

    def _slowness(self) -> float:
        profile = self._user.profile
        is_quick = profile.finish_quickly and not self.sheet and self._is_all_decided()
        return 0 if self._is_old else assist.slowness(profile) * (_QUICK_FINISH if is_quick else 1)

    def _is_all_decided(self) -> bool:
        if (table := self._controller.snapshot.table) is None:
            return False
        shown = self.finished_trick.cards if self.finished_trick else ()
        has_points = any(table.rules.points([card]) for card in shown)
        return not has_points and assist.nothing_at_stake(table.board, table.rules)
