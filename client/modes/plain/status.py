"""What is true of a table just now. Each line is said when it becomes true, and not again."""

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
        self._seated: tuple[Player | None, ...] | None = None
        self._was_cut_off = False
        self._said: set[Hashable] = set()
        self._news: set[Hashable] = set()
        """Notices that are said only once at a table, even if they come and go."""
        self.question: Notice | None = None
        """What `yes` and `no` answer: the last question put, as long as it stands."""

    def tell(self) -> None:
        self._tell_who_is_back(self._controller.snapshot)
        for sentence in self._controller.user.take_notices():
            say(sentence)
        lines = [line for line in self._lines() if line]
        current = notices.current(self._controller)
        for line in lines:
            if line not in self._said:
                say(line)
        # The most pressing is said last, so that it is the one that gets the answer.
        for notice in reversed(current):
            if _identity(notice) not in self._said | self._news:
                self._tell_notice(notice)
        said_now = {*lines, *map(_identity, current)}
        # What was true before the connection was lost is no news once it is back.
        self._said = said_now if self._controller.snapshot.online else self._said | said_now
        if self.question is None or _identity(self.question) not in self._said:
            self.question = next((notice for notice in current if notice.yes or notice.no), None)

    def _tell_who_is_back(self, now: Snapshot) -> None:
        if self._was_cut_off and now.online:
            say(_("The connection is back."))
        self._was_cut_off = now.retries > 0 or (self._was_cut_off and not now.online)
        for sentence in self._absences.news(now):
            say(sentence)

    def _tell_notice(self, notice: Notice) -> None:
        if notice.can_close and not notice.yes:
            self._news.add(_identity(notice))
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
        now = self._controller.snapshot
        if now.table and now.table.result:
            return
        if now.retries:
            yield _("Connection lost. Reconnecting…")
        elif now.room and now.table:
            yield from self._about_the_game(now, now.room, now.table)
        elif now.room:
            yield from self._about_the_room(now, now.room)

    def _about_the_game(self, now: Snapshot, room: Room, table: TableView) -> Iterator[str]:
        for person in notices.people_away(now):
            yield _("Waiting for {names} to come back.").format(names=person.name)
        if (
            self._has_keyboard
            and Nudge.is_available(self._controller)
            and Vote.is_available(self._controller)
        ):
            yield _about_a_slow_player(now, table)
        if room.gathering:
            moved = _("The game has moved here. The others follow with:")
            yield f"{moved} {self._lobby.moved_command()}"
        yield sentences.watchers(now)
        if now.status is Status.WATCHING and not narration.has_a_seat_to_give(now):
            yield _("You are watching.")

    def _about_the_room(self, now: Snapshot, room: Room) -> Iterator[str]:
        is_starting = None not in room.players and now.starts_at is None and not room.held_by
        is_leaving = now.status in (Status.LEAVING, Status.LEFT)
        if self._controller.is_solo or is_leaving or (is_starting and now.seat is not None):
            return
        summary = aloud(narration.all_rules(room.rules, room.options))
        # A change is told as a remark.
        if not any(isinstance(remark.message, RulesChanged) for remark in now.remarks):
            yield _("Table {name}: {rules}.").format(name=room.name, rules=summary)
        if room.carried:
            yield narration.carried_scores(room.carried, room.rules, room.names)
        yield _("Friends join with:") + " " + self._lobby.command(room)
        yield from self._about_the_seats(room)
        yield from sentences.room_pairs(room)
        yield sentences.watchers(now)
        yield self._about_the_start(now, room)
        if now.status is Status.KNOCKING:
            yield narration.knocking(now)
        elif now.status is Status.WATCHING and self._has_keyboard:
            yield _("You are watching. Type sit to ask for a seat.")

    def _about_the_seats(self, room: Room) -> list[str]:
        """Everyone the first time, and after that only who has come, moved or gone."""
        before = self._seated
        self._seated = room.players
        if before is None:
            return [sentences.seated_so_far(room)]
        return list(sentences.seat_changes(before, room.players))

    def _about_the_start(self, now: Snapshot, room: Room) -> str:
        if room.held_by:
            return _("{name} is holding the start.").format(name=room.held_by)
        if now.starts_at is not None:
            countdown = _("The game starts in a few seconds.")
            can_hold = self._has_keyboard and now.seat is not None
            return countdown + " " + _("Type hold to wait.") if can_hold else countdown
        if self._has_keyboard and now.is_opener:
            return _("Type start when everyone is here.")
        return ""


def _about_a_slow_player(now: Snapshot, table: TableView) -> str:
    if trio.current_time() < now.due_since + table.charter.options.patience:
        return ""
    sentence = _("The table has waited a long time for {names}. You can type nudge, or vote.")
    return sentence.format(names=narration.names(table.holders, table.due - {table.seat}))


def _identity(notice: Notice) -> Hashable:
    """What makes two questions the same: their answer, and not their text, which may count
    seconds."""
    return notice.yes.action if notice.yes and notice.no else notice.text


def _instruction(choice: Choice) -> str:
    kind = type(choice.action)
    return words.instruction(words.name_of(kind) if kind.words else _("yes"), choice)
