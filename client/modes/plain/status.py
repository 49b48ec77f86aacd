"""Prints the state of a table: who is seated or away, the countdown, and any notices.

Each line is printed when it becomes true, and is not repeated while it stays true.
"""

from collections.abc import Hashable, Iterator

import trio

from client.actions import notices
from client.actions.action import Choice
from client.actions.kinds import Submenu
from client.actions.notices import Notice
from client.actions.seats import Sit, Vote
from client.actions.talking import Nudge
from client.connect.lobby import LobbyAccess
from client.controller import Controller
from client.modes.plain import sentences, words
from client.modes.plain.speech import aloud
from client.output import say
from client.text import narration
from client.text.language import _
from netcards.player.snapshot import Snapshot, Status
from netcards.player.table_view import TableView
from netcards.protocol.charter import Player
from netcards.protocol.messages import Room, RulesChanged


class StatusTeller:
    def __init__(self, controller: Controller, lobby: LobbyAccess) -> None:
        self._controller = controller
        self._lobby = lobby
        self._has_keyboard = not controller.user.options.autoplay
        self._absences = notices.Absences()
        self._last_seating: tuple[Player | None, ...] | None = None
        self._was_cut_off = False
        self._said: set[Hashable] = set()
        """The lines, and the keys of the notices, that have been said and are still true."""
        self._said_for_good: set[Hashable] = set()
        """The keys of notices that are said only once at a table, even if they come and go."""
        self.question: Notice | None = None
        """The notice that `yes` and `no` answer: the last one asked, for as long as it applies."""

    def tell(self) -> None:
        """Prints whatever has become true since the last call."""
        self._tell_who_is_back(self._controller.snapshot)
        for sentence in self._controller.user.take_notices():
            say(sentence)
        lines = [line for line in self._lines() if line]
        current = notices.current(self._controller)
        for line in lines:
            if line not in self._said:
                say(line)
        # The most urgent notice is said last, because `yes` and `no` answer the last one said.
        for notice in reversed(current):
            if _notice_key(notice) not in self._said | self._said_for_good:
                self._tell_notice(notice)
        true_now = {*lines, *map(_notice_key, current)}
        # Forget nothing while offline, or it would all be said again after reconnecting.
        self._said = true_now if self._controller.snapshot.online else self._said | true_now
        if self.question is None or _notice_key(self.question) not in self._said:
            self.question = next((notice for notice in current if notice.yes or notice.no), None)

    def _tell_who_is_back(self, snapshot: Snapshot) -> None:
        if self._was_cut_off and snapshot.online:
            say(_("The connection is back."))
        self._was_cut_off = snapshot.failed_connections > 0 or (
            self._was_cut_off and not snapshot.online
        )
        for sentence in self._absences.news(snapshot):
            say(sentence)

    def _tell_notice(self, notice: Notice) -> None:
        # Such a notice is only news, and not an offer.
        if notice.can_close and not notice.yes:
            self._said_for_good.add(_notice_key(notice))
        if not self._has_keyboard:
            if not notice.is_question:
                say(aloud(notice.text))
            return
        say(" ".join([aloud(notice.text), *self._how_to_answer(notice)]))
        if notice.yes or notice.no:
            self.question = notice

    def _how_to_answer(self, notice: Notice) -> list[str]:
        if notice.yes and notice.no:
            return [_("Type yes or no.")]
        if notice.no:
            return [words.instruction(_("no"), notice.no)]
        if notice.yes is None:
            return []
        action = notice.yes.action
        if isinstance(action, Sit) and notice.is_question:
            return [_("Type back to take your seat again.")]
        if isinstance(action, Submenu):
            choices = action.choices(self._controller)
            if all(choice.action.words for choice in choices):
                return [_instruction(choice) for choice in choices]
        return [_instruction(notice.yes)]

    def _lines(self) -> Iterator[str]:
        snapshot = self._controller.snapshot
        if snapshot.table and snapshot.table.result:
            return
        if snapshot.failed_connections:
            yield _("Connection lost. Reconnecting…")
        elif snapshot.room and snapshot.table:
            yield from self._about_the_game(snapshot, snapshot.room, snapshot.table)
        elif snapshot.room:
            yield from self._about_the_room(snapshot, snapshot.room)

    def _about_the_game(self, snapshot: Snapshot, room: Room, table: TableView) -> Iterator[str]:
        for person in notices.people_away(snapshot):
            yield _("Waiting for {names} to come back.").format(names=person.name)
        if (
            self._has_keyboard
            and Nudge.is_available(self._controller)
            and Vote.is_available(self._controller)
        ):
            yield _about_a_slow_player(snapshot, table)
        if room.gathering:
            moved = _("The game has moved here. The others follow with:")
            yield f"{moved} {self._lobby.command_to_follow()}"
        yield sentences.watchers(snapshot)
        if snapshot.status is Status.WATCHING and not narration.has_a_seat_to_give(snapshot):
            yield _("You are watching.")

    def _about_the_room(self, snapshot: Snapshot, room: Room) -> Iterator[str]:
        # A full table with no countdown, and with nobody holding the start, begins at once.
        is_starting = None not in room.players and snapshot.starts_at is None and not room.held_by
        is_leaving = snapshot.status in (Status.LEAVING, Status.LEFT)
        if self._controller.is_solo or is_leaving or (is_starting and snapshot.seat is not None):
            return
        summary = aloud(narration.all_rules(room.rules, room.options))
        # Once the rules have changed, the remark about that change has already given them.
        if not any(isinstance(remark.message, RulesChanged) for remark in snapshot.remarks):
            yield _("Table {name}: {rules}.").format(name=room.name, rules=summary)
        if room.carried:
            yield narration.carried_scores(room.carried, room.rules, room.names)
        yield _("Friends join with:") + " " + self._lobby.command(room)
        yield from self._about_the_seats(room)
        yield from sentences.room_pairs(room)
        yield sentences.watchers(snapshot)
        yield self._about_the_start(snapshot, room)
        if snapshot.status is Status.KNOCKING:
            yield narration.knocking(snapshot)
        elif snapshot.status is Status.WATCHING and self._has_keyboard:
            yield _("You are watching. Type sit to ask for a seat.")

    def _about_the_seats(self, room: Room) -> list[str]:
        """The first call lists everyone seated.

        Later calls say only who has come, moved, gone or changed their name.
        """
        before = self._last_seating
        self._last_seating = room.players
        if before is None:
            return [sentences.seated_so_far(room)]
        return list(sentences.seat_changes(before, room.players))

    def _about_the_start(self, snapshot: Snapshot, room: Room) -> str:
        if room.held_by:
            return _("{name} is holding the start.").format(name=room.held_by)
        if snapshot.starts_at is not None:
            countdown = _("The game starts in a few seconds.")
            can_hold = self._has_keyboard and snapshot.seat is not None
            return countdown + " " + _("Type hold to wait.") if can_hold else countdown
        if self._has_keyboard and snapshot.is_opener:
            return _("Type start when everyone is here.")
        return ""


def _about_a_slow_player(snapshot: Snapshot, table: TableView) -> str:
    """Empty until the table has waited `patience` seconds, when a vote can unseat the player."""
    if trio.current_time() < snapshot.due_since + table.charter.options.patience:
        return ""
    sentence = _("The table has waited a long time for {names}. You can type nudge, or vote.")
    return sentence.format(names=narration.names(table.holders, table.due - {table.seat}))


def _notice_key(notice: Notice) -> Hashable:
    """The value by which a notice is recognised as one that was already said.

    A yes-or-no question is recognised by its action, because its text may include a count of
    seconds that keeps changing. Any other notice is recognised by its text.
    """
    return notice.yes.action if notice.yes and notice.no else notice.text


def _instruction(choice: Choice) -> str:
    kind = type(choice.action)
    return words.instruction(words.name_of(kind) if kind.words else _("yes"), choice)
