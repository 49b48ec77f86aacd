"""What every screen and mode plays through: commands in, one immutable snapshot out."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from math import inf
from pathlib import Path
from typing import NamedTuple, NoReturn

import trio

from client import assist
from client.user import User
from netcards.bots import coach, make_bot
from netcards.bots.coach import Hint, MoveVerdict
from netcards.cards import Cards
from netcards.game.events import Event
from netcards.hearts import IllegalMove, Reason, View
from netcards.io import turns
from netcards.io.session import Session
from netcards.io.tasks import Notifier, background
from netcards.player.commands import Command, CommandFailure, Leave, Unavailable
from netcards.player.snapshot import Ballot, Remark, Snapshot, Status
from netcards.player.table_view import TableView
from netcards.protocol import messages
from netcards.protocol.charter import Level
from netcards.protocol.identity import Identity

# In seconds.
_PAUSE_BEFORE_A_FORCED_CARD = 0.4
_TIME_TO_LEAVE = 6
_TIME_TO_CONFIRM = 10
_Personal = messages.Chat | messages.Nudged
"""The remarks that a mute hides."""


class Venue(Enum):
    """Whose lobby the table is in."""

    SOLO = auto()
    """This client's own, for a game against bots."""
    HOSTED = auto()
    """This client's own, for friends."""
    VISITED = auto()


class TableGroup(NamedTuple):
    """The group that a table's people belong to."""

    name: str
    season: Callable[[], list[str]]
    """Its standings, as sentences."""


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


@dataclass
class _Turn:
    """What is kept about one question. The same question after a reconnection keeps it all."""

    view: View
    deadline: float | None = None
    picked: Cards = ()
    hint: Hint | None = None
    has_asked_for_help: bool = False


class Controller:
    """One task reads `next_update` in a loop, at its own pace. Any task may read `snapshot`.

    While updates are waiting, the snapshot has the table last given to `show`, and no question
    or vote. So nobody is asked about a position that they have not seen. Neither the updates nor
    the snapshot have anything that a muted person said.
    """

    def __init__(
        self,
        session: Session,
        user: User,
        keep_record: Callable[[], Awaitable[Path | None]],
        autoplay: Level | None = None,
        venue: Venue = Venue.VISITED,
        identity: Identity | None = None,
    ) -> None:
        self.changed = Notifier()
        self.user = user
        self.venue = venue
        self.identity = identity
        """This player's keys, with which to prove afterwards that they played this game."""
        self.group: TableGroup | None = None
        self._session = session
        self.keep_record = keep_record
        """Saves the game so far, and says where. None if no game has begun."""
        self._bot = make_bot(autoplay) if autoplay else None
        self._shown: TableView | None = None
        self._has_caught_up = False
        self._reported: Snapshot | None = None
        self._asked: View | None = None
        self._turn: _Turn | None = None
        user.mutes.forget_speakers()

    @property
    def snapshot(self) -> Snapshot:
        now = self._session.snapshot
        if self.user.mutes:
            now = replace(now, remarks=tuple(filter(self._is_heard, now.remarks)))
        if now.table and self._is_behind:
            return self._as_shown(now)
        if self._turn and _is_same_question(self._turn.view, now.question):
            return replace(now, question=self._turn.view, deadline=self._turn.deadline)
        return now

    @property
    def is_solo(self) -> bool:
        return self.venue is Venue.SOLO

    @property
    def is_ready(self) -> bool:
        """Whether the snapshot is up to date with the lobby, and with this player's own moves."""
        live = self._session.snapshot
        # A lobby that is gathering the players of a moved game holds every move back.
        is_gathering = live.room is not None and live.room.gathering
        is_settled = self._session.player.is_settled or is_gathering
        return not self._is_behind and live.online and is_settled

    async def run(self) -> NoReturn:
        async with background() as nursery:
            nursery.start_soon(turns.take_turns, self, self._choose_for_player)
            while True:
                await self._session.changed.wait()
                self._recognise_muted()
                self.changed.notify()

    def send(self, command: Command) -> None:
        """For actions. May raise `IllegalMove` or `Unavailable`, and then nothing has changed."""
        self._session.send(command)

    async def next_update(self) -> Update:
        await trio.lowlevel.checkpoint()
        while True:
            update = self._next_happening() or self._next_change()
            if update:
                return update
            await self._session.changed.wait()

    def show(self, table: TableView | None) -> None:
        """Put an update's table in the snapshot, at the moment that the player should see it."""
        self._shown = table
        self.changed.notify()

    def show_notices(self) -> None:
        """Give the reader of updates one with no event, at which it takes the user's notices."""
        self._reported = None
        self._session.changed.notify()

    def is_muted(self, name: str) -> bool:
        return name in self.user.mutes

    def toggle_mute(self, name: str) -> bool:
        """Returns whether they are now muted."""
        is_muted = self.user.mutes.toggle(name)
        self._recognise_muted()
        self.changed.notify()
        return is_muted

    @property
    def picked(self) -> Cards:
        view = self.snapshot.question
        return self._turn_at(view).picked if view else ()

    def pick(self, cards: Cards) -> None:
        """Note the cards chosen so far. If the clock runs out, they are part of what is played."""
        view = self.snapshot.question
        if view:
            self._turn_at(view).picked = cards

    async def hint(self) -> Hint:
        """The coach's advice on the question."""
        turn = self._ask_for_help()
        if turn.hint is None:
            turn.hint = await trio.to_thread.run_sync(
                coach.hint, self._latest(turn), abandon_on_cancel=True
            )
        return turn.hint

    async def why(self, cards: Cards) -> MoveVerdict:
        """The coach's view of these cards. Raises `IllegalMove` if they may not be played."""
        view = self.snapshot.question
        if view and view.board and cards:
            # Before it is counted as a hint.
            view.board.check(cards[0], view.cards)
        turn = self._ask_for_help()
        return await trio.to_thread.run_sync(
            coach.why, self._latest(turn), cards, abandon_on_cancel=True
        )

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
        return await self.keep_record()

    @property
    def _is_behind(self) -> bool:
        has_unread_event = any(
            not isinstance(happening.event, Remark) for happening in self._session.happenings
        )
        return has_unread_event or not self._has_caught_up

    def _as_shown(self, live: Snapshot) -> Snapshot:
        offers = _safe_to_show_early(live.offers)
        return replace(
            live,
            table=self._shown or live.table,
            question=None,
            due_since=trio.current_time(),
            away={},
            ballots=_safe_to_show_early(live.ballots),
            offers=offers,
            vote=live.vote if live.vote in offers else None,
        )

    def _next_happening(self) -> Update | None:
        unread = self._session.happenings
        self._recognise_muted()
        while unread:
            event, table, is_old = unread.popleft()
            self._reported = None
            if not isinstance(event, Remark):
                self._has_caught_up = False
            elif not self._is_heard(event):
                continue
            return Update(event, table, is_old or len(unread) > assist.FAR_BEHIND)
        return None

    def _next_change(self) -> Update | None:
        """Once every event has been read: a new snapshot, and after that a new question."""
        live = self._session.snapshot
        self._shown = live.table
        self._has_caught_up = True
        if live is not self._reported:
            self._reported = live
            self.changed.notify()
            return Update(None, live.table)
        view = live.question
        if view and not _is_same_question(view, self._asked) and not self._plays_itself(view):
            self._asked = view
            return Update(Asked(self._turn_at(view).view), live.table)
        return None

    def _recognise_muted(self) -> None:
        if self.user.mutes:
            live = self._session.snapshot
            said = [
                remark.message for remark in live.remarks if isinstance(remark.message, _Personal)
            ]
            self.user.mutes.recognise(live.everyone, said)

    def _is_heard(self, remark: Remark) -> bool:
        said = remark.message
        return not (isinstance(said, _Personal) and self.is_muted(said.name))

    def _turn_at(self, view: View) -> _Turn:
        if self._turn is None or not _is_same_question(view, self._turn.view):
            self._turn = _Turn(view)
        return self._turn

    def _latest(self, turn: _Turn) -> View:
        """The turn's view, updated with any agreement on the last hand since the turn began."""
        view = self._session.snapshot.question
        return view if view and _is_same_question(turn.view, view) else turn.view

    def _ask_for_help(self) -> _Turn:
        """The score sheet counts one hint for a turn, however much is asked about it."""
        now = self.snapshot
        if now.question is None or now.table is None:
            raise IllegalMove(Reason.NOT_NOW)
        if not now.table.charter.options.hints:
            raise Unavailable(CommandFailure.NO_HINTS)
        turn = self._turn_at(now.question)
        if not turn.has_asked_for_help:
            self.send(messages.Hinted())
            turn.has_asked_for_help = True
        return turn

    def _plays_itself(self, view: View) -> bool:
        if self.user.options.json:
            return False
        return bool(self._bot or assist.plays_itself(view, self.user.profile))

    async def _choose_for_player(self, view: View) -> Cards:
        """Answers as `--autoplay`, a preference or a clock would. With none, it never returns."""
        profile = self.user.profile
        if self._bot:
            return await trio.to_thread.run_sync(turns.choose, self._bot, view)
        if self._plays_itself(view):
            cards = assist.plays_itself(view, profile)
            if not assist.nothing_at_stake(view.board, view.rules):
                await trio.sleep(_PAUSE_BEFORE_A_FORCED_CARD * assist.slowness(profile))
            await self.changed.until(lambda: not assist.owes_answer_on_last_hand(self.snapshot))
            return cards
        turn = self._turn_at(view)
        limit = self._time_limit()
        if limit and turn.deadline is None:
            turn.deadline = trio.current_time() + limit
            self.changed.notify()
        await trio.sleep_until(inf if turn.deadline is None else turn.deadline)
        best = await trio.to_thread.run_sync(assist.best_cards, view, abandon_on_cancel=True)
        return assist.completed(turn.picked, best, view)

    def _time_limit(self) -> int:
        """The shorter of the table's clock and the player's own timer. 0 if there is neither."""
        table = self._session.snapshot.table
        options = self.user.options
        clock = table.charter.options.clock if table else 0
        timer = options.turn_timer if options.json else self.user.profile.turn_timer
        return min((limit for limit in (clock, timer) if limit), default=0)


def _safe_to_show_early(ballots: tuple[Ballot, ...]) -> tuple[Ballot, ...]:
    """The ballots that neither unseat anyone nor end the game unfinished.

    These can be shown before the screen has caught up with the game.
    """
    return tuple(ballot for ballot in ballots if not (ballot.proposal.out or ballot.proposal.end))


def _is_same_question(view: View, other: View | None) -> bool:
    """Agreeing on the last hand changes the view, but a turn goes on with its clock and picks."""
    return other is not None and replace(view, is_agreed_last=other.is_agreed_last) == other
