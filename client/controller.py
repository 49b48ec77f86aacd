"""What every screen and mode plays through: typed commands in, one immutable snapshot out."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, NoReturn

import trio

from client import assist
from client.user import User
from netcards.bots import make_bot
from netcards.cards import Cards
from netcards.game.events import Event
from netcards.hearts import IllegalMove, Reason, View
from netcards.io import turns
from netcards.io.session import Session
from netcards.io.tasks import Notifier, background
from netcards.player.commands import Command, CommandFailure, Leave, Unavailable
from netcards.player.snapshot import Ballot, Remark, Snapshot, Status
from netcards.player.table_view import TableView
from netcards.protocol.charter import Level
from netcards.protocol.messages import Hinted

if TYPE_CHECKING:
    from netcards.bots.coach import Hint

_BEFORE_A_FORCED_CARD = 0.4
_TIME_TO_LEAVE = 6
_TIME_TO_CONFIRM = 10


@dataclass(frozen=True, slots=True)
class Asked:
    """The table waits for this player to choose, and no preference will choose at once."""

    view: View


class Update(NamedTuple):
    event: Event | Remark | Asked | None
    """None when only the snapshot has changed."""
    table: TableView | None
    """As it stood just after the event."""
    is_old: bool = False
    """It happened before this client arrived, or so far back that it deserves no pause."""


def _only_admits(ballot: Ballot) -> bool:
    return ballot.proposal.admit is not None and not ballot.proposal.out


class Controller:
    """One task reads `next_update` in a loop, at its own pace. Any task may read `snapshot`.

    While updates are waiting, the snapshot has the table last given to `show`, and no question
    or vote. So nobody is asked about a position that they have not seen.
    """

    def __init__(
        self,
        session: Session,
        user: User,
        keep_record: Callable[[], Path | None],
        autoplay: Level | None = None,
    ) -> None:
        self.changed = Notifier()
        self._session, self._user, self._keep_record = session, user, keep_record
        self._bot = make_bot(autoplay) if autoplay else None
        self._shown: TableView | None = None
        self._is_live = False
        self._reported: Snapshot | None = None
        self._asked: View | None = None
        self._deadline: tuple[View, float] | None = None

    @property
    def snapshot(self) -> Snapshot:
        live = self._session.snapshot
        if live.table and self._is_behind:
            # Admitting someone does not depend on the position, so it need not wait.
            ballots, offers = (
                tuple(filter(_only_admits, it)) for it in (live.ballots, live.offers)
            )
            vote = live.vote if live.vote in offers else None
            return replace(
                live,
                table=self._shown or live.table,
                question=None,
                due_since=trio.current_time(),
                away={},
                ballots=ballots,
                offers=offers,
                vote=vote,
            )
        if self._deadline and self._deadline[0] == live.question:
            return replace(live, deadline=self._deadline[1])
        return live

    @property
    def is_ready(self) -> bool:
        """Whether the snapshot is up to date with the lobby, and with this player's own moves."""
        live = self._session.snapshot
        # A lobby that is gathering the players of a moved game holds every move back.
        is_settled = self._session.player.is_settled or bool(live.room and live.room.gathering)
        return not self._is_behind and live.online and is_settled

    def send(self, command: Command) -> None:
        """May raise `IllegalMove` or `Unavailable`, and then nothing has changed."""
        self._session.send(command)

    async def next_update(self) -> Update:
        session = self._session
        await trio.lowlevel.checkpoint()
        while not session.happenings:
            live = session.snapshot
            self._shown, self._is_live = live.table, True
            if live is not self._reported:
                self._reported = live
                self.changed.notify()
                return Update(None, live.table)
            if (view := live.question) and view != self._asked and not self._plays_itself(view):
                self._asked = view
                return Update(Asked(view), live.table)
            await session.changed.wait()
        event, table, is_old = session.happenings.popleft()
        self._is_live, self._reported = self._is_live and isinstance(event, Remark), None
        return Update(event, table, is_old or len(session.happenings) > assist.FAR_BEHIND)

    def show(self, table: TableView | None) -> None:
        """Put an update's table in the snapshot, at the moment that the player should see it."""
        self._shown = table
        self.changed.notify()

    async def hint(self) -> "Hint":
        """The coach's advice on the question, if the table allows hints. It is counted."""
        now = self.snapshot
        if now.question is None or now.table is None:
            raise IllegalMove(Reason.NOT_NOW)
        if not now.table.charter.options.hints:
            raise Unavailable(CommandFailure.NO_HINTS)
        self.send(Hinted())
        return await trio.to_thread.run_sync(assist.advise, now.question, abandon_on_cancel=True)

    async def leave(self) -> bool:
        """Free the seat, or give it to a bot. False if the lobby could not be told in time."""
        session = self._session
        session.send(Leave())
        with trio.move_on_after(_TIME_TO_LEAVE):
            await session.changed.until(lambda: session.snapshot.status is not Status.LEAVING)
            return True
        return False

    async def finish(self) -> Path | None:
        """After the game: wait a little for the others to sign its result, and save the record."""
        with trio.move_on_after(_TIME_TO_CONFIRM):
            await self._session.changed.until(lambda: self._session.player.has_all_signatures)
        return await trio.to_thread.run_sync(self._keep_record)

    async def run(self) -> NoReturn:
        async with background() as nursery:
            nursery.start_soon(turns.take_turns, self, self._choose_for_player)
            while True:
                await self._session.changed.wait()
                self.changed.notify()

    @property
    def _is_behind(self) -> bool:
        waiting = self._session.happenings
        return not self._is_live or not all(isinstance(it.event, Remark) for it in waiting)

    def _plays_itself(self, view: View) -> bool:
        if self._user.options.json:
            return False
        return bool(self._bot or assist.plays_itself(view, self._user.profile))

    async def _choose_for_player(self, view: View) -> Cards:
        profile = self._user.profile
        if self._bot:
            return await trio.to_thread.run_sync(turns.choose, self._bot, view)
        if self._plays_itself(view):
            is_forced = not assist.nothing_at_stake(view.board, view.rules)
            await trio.sleep(is_forced * _BEFORE_A_FORCED_CARD * assist.slowness(profile))
            return assist.plays_itself(view, profile)
        # The same question after a reconnection keeps its deadline.
        if not (self._deadline and self._deadline[0] == view):
            self._deadline = (
                (view, trio.current_time() + limit) if (limit := self._limit()) else None
            )
            self.changed.notify()
        await trio.sleep_until(self._deadline[1] if self._deadline else inf)
        return await trio.to_thread.run_sync(assist.best_cards, view, abandon_on_cancel=True)

    def _limit(self) -> int:
        """The shorter of the table's clock and the player's own timer. 0 if there is neither."""
        table, user = self._session.snapshot.table, self._user
        own = user.options.turn_timer if user.options.json else user.profile.turn_timer
        return min(filter(None, [table.charter.options.clock if table else 0, own]), default=0)
