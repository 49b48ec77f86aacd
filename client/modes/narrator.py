"""Tells the story of a table in plain lines, with cards named as they are spoken."""

from collections.abc import Callable, Iterator

import trio

from client.connect.lobby import LobbyAccess
from client.controller import Asked, Controller
from client.options import Options
from client.output import say
from client.text import narration, rules, story
from client.text.cards import spoken, spoken_list
from client.text.language import _
from netcards.game import events
from netcards.player.snapshot import Ballot, Remark, Snapshot, Status
from netcards.player.table_view import TableView
from netcards.protocol.fingerprint import game_words
from netcards.protocol.messages import Declined, Room

_SECONDS_A_CARD = 0.5


class Narrator:
    """`--autoplay` is this alone. `--plain` adds a keyboard, and is told what to put to it."""

    def __init__(
        self, controller: Controller, lobby: LobbyAccess, flags: Options, slowness: float
    ) -> None:
        self._controller, self._lobby, self._flags = controller, lobby, flags
        self._slowness = slowness
        self._status: list[str] = []
        self.muted: set[str] = set()
        self.vote_shown: Ballot | None = None

    async def run(self, prompt: Callable[[Asked | Remark], None] | None = None) -> TableView:
        """Returns the table when the game is over."""
        controller = self._controller
        while True:
            event, table, is_old = await controller.next_update()
            if event is None:
                self._tell_status(controller.snapshot, has_keyboard=prompt is not None)
            elif isinstance(event, Asked | Remark):
                if isinstance(event, Remark) and isinstance(event.message, Declined):
                    self.vote_shown = None
                if isinstance(event, Remark) and not self._is_muted(event):
                    say(narration.remark(event))
                if prompt and not is_old and not self._is_muted(event):
                    prompt(event)
            elif table:
                if isinstance(event, events.Played) and not is_old:
                    await trio.sleep(_SECONDS_A_CARD * self._slowness)
                controller.show(table)
                for line in self._tell(event, table):
                    say(line)
                if isinstance(event, events.GameOver):
                    say(_("The record is in {path}").format(path=await controller.finish()))
                    return table

    def _is_muted(self, event: Asked | Remark) -> bool:
        return isinstance(event, Remark) and getattr(event.message, "name", None) in self.muted

    def _tell_status(self, now: Snapshot, has_keyboard: bool) -> None:
        """Each line is said when it becomes true, and not again."""
        status = list(filter(None, self._describe(now, has_keyboard)))
        for line in status:
            if line not in self._status:
                say(line)
        self._status, before, self.vote_shown = status, self.vote_shown, now.vote
        if has_keyboard and now.vote and (before is None or before.proposal != now.vote.proposal):
            question = narration.question(now.vote, now, trio.current_time())
            say(question, narration.still_to_agree(now.vote) + " " + _("Type yes or no."))

    def _describe(self, now: Snapshot, has_keyboard: bool) -> Iterator[str]:
        room, table = now.room, now.table
        if table and table.result:
            return
        if now.retries:
            yield _("Connection lost. Reconnecting…")
            if has_keyboard and table and table.charter.version > 1 and not self._lobby.solo:
                yield _(
                    "If the lobby is gone, type host to host this game here, or follow ADDRESS."
                )
        if now.retries or room is None:
            return
        yield narration.rules_differ(room, self._flags.rule_flags)
        if table is None:
            yield from self._describe_room(now, room, has_keyboard)
            return
        if people := [seat for seat in now.away if not table.holders[seat].hosted]:
            sentence = _("Waiting for {names} to come back.")
            yield sentence.format(names=narration.names(table.holders, people))
        if room.gathering:
            yield (
                _("The game has moved here. The others follow with:")
                + " "
                + self._lobby.moved_command()
            )
        yield narration.status(now)
        yield from (narration.still_to_agree(it) for it in now.ballots if now.me in it.agreed)
        yield from self._describe_watching(now, room, has_keyboard)

    def _describe_room(self, now: Snapshot, room: Room, has_keyboard: bool) -> Iterator[str]:
        if None not in room.players and now.starts_at is None and room.held_by is None:
            return
        summary = narration.all_rules(room.rules, room.options)
        yield _("Table {name}: {rules}.").format(name=room.name, rules=summary)
        yield _("Friends join with:") + " " + self._lobby.command(room)
        seated = (f"{seat}. {p.name}" for seat, p in enumerate(room.players, start=1) if p)
        yield _("Seated so far: {names}.").format(names=narration.listed(seated))
        if room.held_by:
            yield _("{name} is holding the start.").format(name=room.held_by)
        elif now.starts_at is not None:
            yield _("The game starts in a few seconds.") + has_keyboard * (
                " " + _("Type hold to wait.")
            )
        yield from self._describe_watching(now, room, has_keyboard)

    def _describe_watching(self, now: Snapshot, room: Room, has_keyboard: bool) -> Iterator[str]:
        if others := [it.player.name for it in room.watchers if it.player != now.me]:
            yield _("Watching: {names}.").format(names=narration.listed(others))
        if now.status is Status.KNOCKING:
            yield narration.knocking(now)
        elif has_keyboard and now.status is Status.WATCHING:
            yield _("You are watching. Type sit to ask for a seat.")
        elif has_keyboard and now.status is Status.REPLACED:
            yield _("Type back to take your seat again.")

    def _tell(self, event: events.Event, table: TableView) -> Iterator[str]:
        players, names = table.players, [player.name for player in table.players]
        if isinstance(event, events.Played):
            name = table.holders[event.seat].name
            yield _("{name} plays: {card}.").format(name=name, card=spoken(event.card))
        yield from narration.news(event, table, spoken)
        match event:
            case events.Started():
                for seat, player in enumerate(players):
                    marks = [_("you") * (seat == table.seat), narration.who_runs(player)]
                    yield ", ".join([f"{seat + 1}. {player.name}", *filter(None, marks)])
                yield _("Fingerprint: {words}").format(words=game_words(table.charter))
                if table.charter.version == 1:
                    yield narration.version_1_notice()
                if not self._lobby.solo and not self._lobby.hosting:
                    yield from filter(None, [narration.host_sees_all(players, table.seat)])
            case events.Dealt(number, cards):
                heading = _("Hand {number}").format(number=number)
                yield from ("", f"{heading}, {rules.direction(table.direction)}.")
                if cards:
                    yield _("Your cards: {cards}.").format(cards=spoken_list(cards))
            case events.Played() if event.trick.is_complete:
                yield narration.trick_taken(event.trick, table.holders, table.rules)
                if (
                    table.rules.points(event.trick.cards) > 0
                    and table.board
                    and not table.board.over
                ):
                    yield from filter(None, [story.moon_warning(table.board, names)])
            case events.Scored():
                yield from filter(None, [story.moon(event.board, names)])
                yield from story.of_the_cards(event.board, names)
                yield _("Hand {number}: deal verified.").format(number=event.number)
                yield _("Points: {scores}.").format(
                    scores=narration.by_player(players, event.points)
                )
                yield _("Totals: {scores}.").format(
                    scores=narration.by_player(players, event.totals)
                )
                yield from story.of_the_totals(event, names)
            case events.GameOver():
                yield narration.result(event, players)
