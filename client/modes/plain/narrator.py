"""Prints what happens at a table, as it happens. `--autoplay` uses this without any input."""

import sys
from collections import Counter
from collections.abc import Iterator

import trio

from client import assist
from client.actions import notices
from client.connect.lobby import LobbyAccess
from client.controller import Asked, Controller, Update
from client.modes.plain import sentences
from client.modes.plain.speech import say_aloud
from client.modes.plain.status import StatusTeller
from client.output import say, write
from client.storage.profile import Profile
from client.text import narration, rules, story
from client.text.cards import spoken, spoken_list
from client.text.language import _
from netcards.game import events
from netcards.io import machine
from netcards.player.snapshot import Remark
from netcards.player.table_view import TableView
from netcards.protocol import messages
from netcards.protocol.charter import Charter
from netcards.protocol.fingerprint import game_words

_SECONDS_PER_CARD = 0.5
_NOT_IN_THE_LOG = (events.LastHandProposed, events.LastHandLapsed)
"""These events do not come again when a log is read again, so `EventsTold` does not count them."""
EventsTold = Counter[Charter]
"""How many logged events of each game have been told to the player.

After a game moves to another lobby, its events are read again from the start. This count is how
those that were already told are skipped.
"""


class Narrator:
    def __init__(self, controller: Controller, lobby: LobbyAccess, events_told: EventsTold) -> None:
        self._controller = controller
        self._has_keyboard = not controller.user.options.autoplay
        self.status = StatusTeller(controller, lobby)
        self._events_told = events_told
        self._events_read = 0
        self._is_passing = False
        """The player has been asked for a pass, and the cards passed have not yet been told."""
        self._missed: list[tuple[events.Event, TableView]] = []
        """Old events that are still to be told, each with the table as it was afterwards."""

    async def run(self) -> None:
        """Returns when the game ends. If it is called again, it tells the chat that follows."""
        while True:
            update = await self._controller.next_update()
            event, table, is_backlog = update
            if isinstance(event, Remark):
                self._tell_remark(event, is_backlog=is_backlog)
            elif isinstance(event, Asked) or event is None:
                self._tell_state(event)
            elif table:
                await self._handle_event(update, event, table)
                if isinstance(event, events.GameOver):
                    return

    def ask(self, question: Asked) -> None:
        snapshot = self._controller.snapshot
        if snapshot.table:
            say(sentences.question(question.view, snapshot.table))
        if snapshot.can_claim:
            say(_("Every card you hold is a winner: you may type claim."))

    def _tell_state(self, question: Asked | None) -> None:
        """Tells what follows the events: the table's state if `question` is None, or else asks."""
        # Old events arrive in several batches. Being online means that the last batch has come.
        if self._controller.snapshot.online:
            self._catch_up()
        if question is None:
            self._tell_my_pass(self._controller.snapshot.table)
            self.status.tell()
        elif self._has_keyboard:
            self._is_passing = question.view.board is None
            self._ring_bell()
            self.ask(question)

    def _tell_remark(self, remark: Remark, *, is_backlog: bool) -> None:
        table = self._controller.snapshot.table
        # Old remarks were printed already if this game has been told before, as after a move to
        # another lobby.
        if is_backlog and table and self._events_told[table.charter]:
            return
        if self._has_keyboard and notices.is_told_by_a_notice(remark, self._controller.snapshot):
            return
        if isinstance(remark.message, messages.Chat):
            say(narration.remark(remark))
        else:
            say_aloud(narration.remark(remark))
        if isinstance(remark.message, messages.Nudged) and self._has_keyboard:
            self._ring_bell()

    async def _handle_event(self, update: Update, event: events.Event, table: TableView) -> None:
        if not isinstance(event, _NOT_IN_THE_LOG):
            self._events_read += 1
            if self._events_read <= self._events_told[table.charter]:
                self._controller.show(table)
                return
            self._events_told[table.charter] = self._events_read
        if update.is_backlog and not isinstance(event, events.GameOver):
            self._controller.show(table)
            self._missed.append((event, table))
            return
        if update.is_backlog and narration.ended_without_me(table):
            self._missed.clear()
            say(narration.ended_without_me(table), sentences.totals(table, table.totals))
        self._catch_up()
        if isinstance(event, events.Played) and machine.is_terminal(sys.stdout):
            await trio.sleep(_SECONDS_PER_CARD * assist.slowness(self._controller.user.profile))
        self._controller.show(table)
        self._tell(event, table)

    def _catch_up(self) -> None:
        """Tells the events that were missed.

        If at most one trick's worth of cards was missed, every event is told. Otherwise the player
        hears only the game's introduction, if that was missed, and where the game stands.
        """
        missed = self._missed
        self._missed = []
        if not missed:
            return
        latest_table = missed[-1][1]
        cards_missed = sum(isinstance(event, events.Played) for event, _table in missed)
        is_brief = cards_missed <= latest_table.rules.players
        for event, table in missed:
            if is_brief or isinstance(event, events.Started):
                self._tell(event, table, is_resumed=not is_brief)
        if not is_brief:
            say_aloud(*_where_the_game_stands(latest_table, self._controller.user.profile))

    def _tell(self, event: events.Event, table: TableView, *, is_resumed: bool = False) -> None:
        match event:
            case events.Started():
                say_aloud(*self._introduction(table, is_resumed=is_resumed))
            case events.Dealt(cards=cards):
                say("", sentences.heading(table))
                if cards:
                    say(sentences.my_cards(cards, self._controller.user.profile))
            case events.Played():
                say_aloud(*_card_played(event, table))
            case events.Scored():
                say_aloud(*self._score_sheet(event, table))
            case events.GameOver():
                say(narration.result(event, table.players, table.rules))
            case _:
                self._tell_my_pass(table)
                say_aloud(*narration.news(event, table, spoken))

    def _tell_my_pass(self, table: TableView | None) -> None:
        """Tells the pass once it has been made, whether the player chose it or the clock did."""
        if self._is_passing and table and table.view and table.view.passed:
            self._is_passing = False
            say(_("You pass: {cards}.").format(cards=spoken_list(table.view.passed)))

    def _introduction(self, table: TableView, *, is_resumed: bool) -> Iterator[str]:
        summary = narration.all_rules(table.rules, table.charter.options)
        sentence = _("The game goes on: {rules}.") if is_resumed else _("The game begins: {rules}.")
        yield sentence.format(rules=summary)
        if table.rules.scoring != "standard":
            yield rules.explain_values(table.rules)
        if self._controller.is_solo:
            yield _("At the table: {names}.").format(
                names=rules.listed(player.name for player in table.players)
            )
            yield sentences.pairs(table.rules, [player.name for player in table.players])
        else:
            yield from sentences.seats(self._controller, table)
            yield _("Fingerprint: {words}").format(words=game_words(table.charter))
        if table.charter.carried and not is_resumed:
            names = [player.name for player in table.players]
            yield narration.carried_scores(table.charter.carried, table.rules, names)

    def _score_sheet(self, sheet: events.Scored, table: TableView) -> Iterator[str]:
        names = [player.name for player in table.players]
        yield story.moon(sheet.board, names)
        if not self._controller.is_solo:
            yield _("Hand {number}: deal verified.").format(number=sheet.number)
        # If the points equal the totals, as after the first hand, only the totals are said.
        if sheet.points != sheet.totals:
            yield sentences.points(table, sheet.points)
        yield sentences.totals(table, sheet.totals)
        yield from story.of_the_totals(sheet, names)

    def _ring_bell(self) -> None:
        if self._controller.user.profile.bell and machine.is_terminal(sys.stdout):
            write("\a")


def _card_played(played: events.Played, table: TableView) -> Iterator[str]:
    name = table.holders[played.seat].name
    yield _("{name} plays: {card}.").format(name=name, card=spoken(played.card))
    if played.breaks_hearts and table.rules.must_break_hearts:
        yield _("Hearts are broken.")
    if not played.trick.is_complete:
        return
    yield narration.trick_taken(played.trick, table.holders, table.rules)
    board = table.board
    # Once someone has shot the moon there is no warning, because the score sheet will say so.
    is_moon_undecided = board is not None and not table.rules.shooters(board.taken())
    if is_moon_undecided and table.rules.points(played.trick.cards) > 0:
        yield story.moon_warning(board, [player.name for player in table.players])


def _where_the_game_stands(table: TableView, profile: Profile) -> Iterator[str]:
    yield sentences.totals(table, table.totals)
    if table.result:
        return
    yield sentences.heading(table)
    if table.view and table.view.cards:
        yield sentences.my_cards(table.view.cards, profile)
    yield sentences.on_the_table(table)
