"""The link between a front and one table.

A front sends commands through the `Controller`, and reads events and snapshots from it.
"""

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

_SECONDS_BEFORE_A_FORCED_CARD = 0.4
_SECONDS_TO_LEAVE = 6
_SECONDS_FOR_SIGNATURES = 10
_ChatOrNudge = messages.Chat | messages.Nudged
"""The messages that are hidden when their sender is muted."""


class Venue(Enum):
    """Whose lobby the table is in."""

    SOLO = auto()
    """This client runs the lobby, for a game against bots."""
    HOSTED = auto()
    """This client runs the lobby, and friends can join it."""
    VISITED = auto()
    """Another program runs the lobby."""


class TableGroup(NamedTuple):
    """The group that a table's people belong to."""

    name: str
    season: Callable[[], list[str]]
    """Returns the standings of the group's current season, as sentences."""


@dataclass(frozen=True, slots=True)
class Asked:
    """The event that asks this player for a card or a pass.

    It is not given when `--autoplay` or a preference will choose the card without asking.
    """

    view: View


class Update(NamedTuple):
    """One item from `Controller.next_update`, for a front to present."""

    event: Event | Remark | Asked | None
    """None when only the snapshot has changed."""
    table: TableView | None
    """The table as it stood just after the event."""
    is_backlog: bool = False
    """The event should be shown with no pause. Either it happened before this client arrived, or
    many later events are waiting."""


@dataclass
class _Turn:
    """The state of the turn that this player is being asked to take.

    It is kept if the same question is asked again after a reconnection.
    """

    view: View
    deadline: float | None = None
    """When this client will choose for the player, by `trio.current_time`."""
    picked: Cards = ()
    hint: Hint | None = None
    has_asked_for_help: bool = False


class Controller:
    """One player's access to one table.

    One task reads `next_update` in a loop, at its own pace. Any task may read `snapshot`.

    While events are still unread, the snapshot has the table that was last given to `show`. It has
    no question then, and no vote that would unseat someone or end the game unfinished. So nobody is
    asked about a position that they have not seen.

    Neither the updates nor the snapshot have anything that a muted person said.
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
        """Wakes the tasks that wait for `snapshot` to change."""
        self.user = user
        self.venue = venue
        self.identity = identity
        """This player's keys, with which to prove afterwards that they played this game."""
        self.group: TableGroup | None = None
        self._session = session
        self.keep_record = keep_record
        """Saves the game so far, and returns the record's path, or None if no game has begun."""
        self._bot = make_bot(autoplay) if autoplay else None
        self._shown_table: TableView | None = None
        self._has_caught_up = False
        """Whether the front has come back for another update since it took the last game event."""
        self._reported_snapshot: Snapshot | None = None
        """The snapshot that the last update with no event announced. None forces another."""
        self._asked_view: View | None = None
        """The question that the last `Asked` put, so that it is not put twice."""
        self._turn: _Turn | None = None
        user.mutes.forget_speakers()

    @property
    def snapshot(self) -> Snapshot:
        snapshot = self._session.snapshot
        if self.user.mutes:
            snapshot = replace(snapshot, remarks=tuple(filter(self._is_unmuted, snapshot.remarks)))
        if snapshot.table and self._is_behind:
            return self._held_back(snapshot)
        if self._turn and _is_same_question(self._turn.view, snapshot.question):
            return replace(snapshot, question=self._turn.view, deadline=self._turn.deadline)
        return snapshot

    @property
    def is_solo(self) -> bool:
        return self.venue is Venue.SOLO

    @property
    def is_ready(self) -> bool:
        """Whether the snapshot is up to date with the lobby, and with this player's own moves."""
        live = self._session.snapshot
        # While a lobby waits for the players of a moved game to arrive, it logs no move. So there
        # is no point in waiting for it to log ours.
        is_gathering = live.room is not None and live.room.gathering
        is_settled = self._session.player.is_settled or is_gathering
        return not self._is_behind and live.online and is_settled

    async def run(self) -> NoReturn:
        """Tells waiting tasks of each change, and takes any turn that is played automatically."""
        async with background() as nursery:
            nursery.start_soon(turns.take_turns, self, self._choose_for_player)
            while True:
                await self._session.changed.wait()
                self._recognise_muted()
                self.changed.notify()

    def send(self, command: Command) -> None:
        """For actions to call. If it raises `IllegalMove` or `Unavailable`, nothing changed."""
        self._session.send(command)

    async def next_update(self) -> Update:
        await trio.lowlevel.checkpoint()
        while True:
            update = self._next_event() or self._next_change()
            if update:
                return update
            await self._session.changed.wait()

    def show(self, table: TableView | None) -> None:
        """Put an update's table in the snapshot, at the moment that the player should see it."""
        self._shown_table = table
        self.changed.notify()

    def show_notices(self) -> None:
        """Make `next_update` return an update with no event.

        A front shows the user's waiting notices whenever it gets such an update.
        """
        self._reported_snapshot = None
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
        return self._turn_for(view).picked if view else ()

    def pick(self, cards: Cards) -> None:
        """Note the cards chosen so far. If the clock runs out, they are part of what is played."""
        view = self.snapshot.question
        if view:
            self._turn_for(view).picked = cards

    async def hint(self) -> Hint:
        """The coach's advice on the turn that this player is being asked to take."""
        turn = self._ask_for_help()
        if turn.hint is None:
            turn.hint = await trio.to_thread.run_sync(
                coach.hint, self._current_view(turn), abandon_on_cancel=True
            )
        return turn.hint

    async def why(self, cards: Cards) -> MoveVerdict:
        """The coach's view of these cards. Raises `IllegalMove` if they may not be played."""
        view = self.snapshot.question
        if view and view.board and cards:
            # Check first, so that asking about an illegal card is not counted as a hint.
            view.board.check(cards[0], view.cards)
        turn = self._ask_for_help()
        return await trio.to_thread.run_sync(
            coach.why, self._current_view(turn), cards, abandon_on_cancel=True
        )

    async def leave(self) -> bool:
        """Free the seat, or give it to a bot. False if the lobby did not confirm that in time."""
        session = self._session
        session.send(Leave())
        with trio.move_on_after(_SECONDS_TO_LEAVE):
            await session.changed.until(lambda: session.snapshot.status is not Status.LEAVING)
            return True
        return False

    async def finish(self) -> Path | None:
        """After the game: wait a little for the others to sign its result, and save the record."""
        with trio.move_on_after(_SECONDS_FOR_SIGNATURES):
            await self._session.changed.until(lambda: self._session.player.has_all_signatures)
        return await self.keep_record()

    @property
    def _is_behind(self) -> bool:
        """Whether the front has yet to finish showing some event of the game."""
        has_unread_event = any(
            not isinstance(happening.event, Remark) for happening in self._session.happenings
        )
        return has_unread_event or not self._has_caught_up

    def _held_back(self, live: Snapshot) -> Snapshot:
        """The live snapshot, without what would give away events that are not yet shown."""
        offers = _safe_to_show_early(live.offers)
        return replace(
            live,
            table=self._shown_table or live.table,
            question=None,
            due_since=trio.current_time(),
            away={},
            ballots=_safe_to_show_early(live.ballots),
            offers=offers,
            vote=live.vote if live.vote in offers else None,
        )

    def _next_event(self) -> Update | None:
        unread = self._session.happenings
        self._recognise_muted()
        while unread:
            event, table, is_old = unread.popleft()
            self._reported_snapshot = None
            if not isinstance(event, Remark):
                self._has_caught_up = False
            elif not self._is_unmuted(event):
                continue
            return Update(event, table, is_old or len(unread) > assist.FAR_BEHIND)
        return None

    def _next_change(self) -> Update | None:
        """The update that is due once every event has been read, if any.

        A changed snapshot is announced first. A new question comes on the call after that.
        """
        live = self._session.snapshot
        self._shown_table = live.table
        self._has_caught_up = True
        if live is not self._reported_snapshot:
            self._reported_snapshot = live
            self.changed.notify()
            return Update(None, live.table)
        view = live.question
        if view and not _is_same_question(view, self._asked_view) and not self._plays_itself(view):
            self._asked_view = view
            return Update(Asked(self._turn_for(view).view), live.table)
        return None

    def _recognise_muted(self) -> None:
        if self.user.mutes:
            live = self._session.snapshot
            said = [
                remark.message
                for remark in live.remarks
                if isinstance(remark.message, _ChatOrNudge)
            ]
            self.user.mutes.recognise(live.everyone, said)

    def _is_unmuted(self, remark: Remark) -> bool:
        said = remark.message
        return not (isinstance(said, _ChatOrNudge) and self.is_muted(said.name))

    def _turn_for(self, view: View) -> _Turn:
        """The turn that this view asks about. A new question starts a new turn."""
        if self._turn is None or not _is_same_question(view, self._turn.view):
            self._turn = _Turn(view)
        return self._turn

    def _current_view(self, turn: _Turn) -> View:
        """The turn's view, updated with any agreement on the last hand since the turn began."""
        view = self._session.snapshot.question
        return view if view and _is_same_question(turn.view, view) else turn.view

    def _ask_for_help(self) -> _Turn:
        """Checks that the coach may be asked now, and returns the turn.

        The lobby is told only the first time, so the score sheet counts one hint for each turn.
        """
        snapshot = self.snapshot
        if snapshot.question is None or snapshot.table is None:
            raise IllegalMove(Reason.NOT_NOW)
        if not snapshot.table.charter.options.hints:
            raise Unavailable(CommandFailure.NO_HINTS)
        turn = self._turn_for(snapshot.question)
        if not turn.has_asked_for_help:
            self.send(messages.Hinted())
            turn.has_asked_for_help = True
        return turn

    def _plays_itself(self, view: View) -> bool:
        """Whether `--autoplay` or a preference makes this move. Neither does for `--json`."""
        if self.user.options.json:
            return False
        return bool(self._bot or assist.automatic_card(view, self.user.profile))

    async def _choose_for_player(self, view: View) -> Cards:
        """The cards that `--autoplay`, a preference or an expired clock chooses for the player.

        If none of those applies, it waits until it is cancelled.
        """
        profile = self.user.profile
        if self._bot:
            return await trio.to_thread.run_sync(turns.choose, self._bot, view)
        if self._plays_itself(view):
            cards = assist.automatic_card(view, profile)
            if not assist.nothing_at_stake(view.board, view.rules):
                await trio.sleep(_SECONDS_BEFORE_A_FORCED_CARD * assist.slowness(profile))
            await self.changed.until(lambda: not assist.owes_answer_on_last_hand(self.snapshot))
            return cards
        turn = self._turn_for(view)
        limit = self._time_limit()
        if limit and turn.deadline is None:
            turn.deadline = trio.current_time() + limit
            self.changed.notify()
        await trio.sleep_until(inf if turn.deadline is None else turn.deadline)
        best = await trio.to_thread.run_sync(assist.best_cards, view, abandon_on_cancel=True)
        return assist.complete_choice(turn.picked, best, view)

    def _time_limit(self) -> int:
        """The shorter of the table's clock and the player's own timer, in seconds. 0 for none."""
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
    """Whether two views ask for the same move.

    `is_agreed_last` is ignored. It changes if the table agrees on a last hand during a turn, and
    that turn must keep its deadline and the cards picked so far.
    """
    return other is not None and replace(view, is_agreed_last=other.is_agreed_last) == other
