"""Plays a game's events back at a pace that people can follow.

Bots answer at once, so the pauses are made here, and each player can choose their own pace.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NoReturn

import trio

from client import assist
from client.actions.notices import Absences, people_away, return_notice
from client.controller import Asked, Controller, Update
from client.screens.card_table.parts import Flight
from client.text import narration
from netcards.game import events
from netcards.hearts import Trick
from netcards.io.tasks import Notifier, background
from netcards.player.snapshot import Remark
from netcards.player.table_view import TableView
from netcards.protocol.messages import Nudged

# In seconds, at the normal pace.
BETWEEN_CARDS = 0.6
FINISHED_TRICK = 1.5
_FLIGHT_TIME = 0.2
_CLAIM_PAUSE = 3.0
_SCORE_SHEET_PAUSE = 20.0

_QUICK_FINISH = 0.15
"""What pauses are multiplied by once a hand has no points left, if the player wants that."""
_FRAMES = (0.3, 0.6, 0.85, 1.0)
"""How far a moving card has travelled in each frame of its animation, from 0 to 1."""


class Pacer:
    """Takes events from the controller one at a time, and pauses between them.

    The screen draws from its public fields. `alert` is called to get the player's attention: with
    None when their turn comes, and with the sender's name when they are nudged.
    """

    def __init__(self, controller: Controller, alert: Callable[[str | None], None]) -> None:
        self.changed = Notifier()
        self.news = ""
        """The latest event, in words."""
        self.finished_trick: Trick | None = None
        """A complete trick, while it is still shown on the table."""
        self.flight: Flight | None = None
        self.sheet: events.Scored | None = None
        """The hand whose score sheet is on the screen, if any."""
        self.paused_until = -math.inf
        """When the current pause will end, or when the last one ended, on trio's clock."""
        self._controller = controller
        self._alert = alert
        self._absences = Absences()
        self._pause = trio.CancelScope()
        self._animation = trio.CancelScope()
        self._last_card_at = -math.inf

    @property
    def is_pausing(self) -> bool:
        return trio.current_time() < self.paused_until

    def hurry(self) -> None:
        """End the current pause."""
        self._pause.cancel()

    async def run(self) -> NoReturn:
        async with background() as nursery:
            while True:
                update = await self._controller.next_update()
                # Drawing what is long past would only flash old hands across the screen.
                if not update.is_backlog:
                    await self._present(update, nursery)

    async def _present(self, update: Update, nursery: trio.Nursery) -> None:
        event, table, _is_old = update
        match event:
            case Asked():
                self._alert(None)
            case Remark(message=Nudged(name=name)):
                self._alert(name)
            case None:
                # Only the snapshot has changed, as it does when someone reconnects.
                self._say_who_is_back()
            case Remark():
                pass
            case events.Played() if table:
                await self._play(event, table, nursery)
            case events.Scored() if table:
                await self._score(event, table)
            case _ if table:
                self._show(event, table)
                if isinstance(event, events.Claimed):
                    await self._pause_for(_CLAIM_PAUSE * self._slowness())

    def _say_who_is_back(self) -> None:
        """Put in `news` who has come back. Take such news down if they have gone again."""
        snapshot = self._controller.snapshot
        sentences = self._absences.news(snapshot)
        if sentences:
            self.news = " ".join(sentences)
        elif self.news in map(return_notice, people_away(snapshot)):
            self.news = ""
        else:
            return
        self.changed.notify()

    def _show(self, event: events.Event, table: TableView) -> None:
        news = " ".join(narration.news(event, table))
        if news:
            self.news = news
        self._controller.show(table)

    async def _play(self, played: events.Played, table: TableView, nursery: trio.Nursery) -> None:
        # A card that this player played is shown at once.
        if played.seat != table.seat or not table.holds_seat:
            await self._pause_for(BETWEEN_CARDS * self._slowness(), since=self._last_card_at)
        self._show(played, table)
        self._last_card_at = trio.current_time()
        self.finished_trick = played.trick if played.trick.is_complete else None
        slowness = self._slowness()
        # The animation runs in the background, so that it does not delay the game.
        self._start_flight(nursery, slowness, to_taker=False)
        if self.finished_trick:
            if await self._pause_for((FINISHED_TRICK - _FLIGHT_TIME) * slowness):
                self._start_flight(nursery, slowness, to_taker=True)
                await self._pause_for(_FLIGHT_TIME * slowness)
            self._stop_flight()
            self.finished_trick = None
            self.news = ""
            self._last_card_at = trio.current_time()
            self.changed.notify()

    async def _score(self, sheet: events.Scored, table: TableView) -> None:
        # `table` is already at the next deal. Show the finished hand, with the new scores.
        finished = self._controller.snapshot.table or table
        self.sheet = sheet
        self.news = ""
        self._controller.show(
            replace(finished, sheets=table.sheets, totals=table.totals, due=frozenset())
        )
        # After the last hand there is no pause, since the podium shows the same scores.
        if not table.rules.winners(sheet.totals, is_last=sheet.is_last):
            await self._pause_for(_SCORE_SHEET_PAUSE * self._slowness())
        self.sheet = None
        self._controller.show(table)

    def _start_flight(self, nursery: trio.Nursery, slowness: float, *, to_taker: bool) -> None:
        async def frames(animation: trio.CancelScope) -> None:
            with animation:
                for progress in _FRAMES[1:]:
                    await trio.sleep(_FLIGHT_TIME * slowness / (len(_FRAMES) - 1))
                    self.flight = Flight(to_taker, progress)
                    self.changed.notify()

        self._stop_flight()
        # At the instant pace, or in a quick finish, an animation would only be a flicker.
        if slowness > 2 * _QUICK_FINISH:
            self.flight = Flight(to_taker, _FRAMES[0])
            self._animation = trio.CancelScope()
            nursery.start_soon(frames, self._animation)

    def _stop_flight(self) -> None:
        self._animation.cancel()
        self.flight = None

    async def _pause_for(self, seconds: float, since: float | None = None) -> bool:
        """Pause until `seconds` after `since`, or after now. False if the player skipped it."""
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
        """What each pause is multiplied by just now."""
        profile = self._controller.user.profile
        is_quick = profile.finish_quickly and not self.sheet and self._is_all_decided()
        return assist.slowness(profile) * (_QUICK_FINISH if is_quick else 1)

    def _is_all_decided(self) -> bool:
        """Whether no score can change any more, and the finished trick on show has no points."""
        table = self._controller.snapshot.table
        if table is None:
            return False
        cards_on_the_table = self.finished_trick.cards if self.finished_trick else ()
        has_points = any(table.rules.points([card]) for card in cards_on_the_table)
        return not has_points and assist.nothing_at_stake(table.board, table.rules)
