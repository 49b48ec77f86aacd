"""Tells the story of a table in plain lines, with cards named as they are spoken."""

from collections.abc import Callable, Iterator

import trio

from client.connect.lobby import LobbyAccess
from client.text import narration, rules
from client.text.cards import spoken, spoken_list
from client.text.language import _
from netcards.engine import events
from netcards.engine.table_view import TableView
from netcards.io.session import Session
from netcards.io.tasks import Notifier
from netcards.protocol.fingerprint import table_words

_SECONDS_A_CARD = 0.5


def say(*lines: str) -> None:
    print(*lines, sep="\n", flush=True)


class Narrator:
    def __init__(
        self,
        session: Session,
        lobby: LobbyAccess,
        slowness: float,
        keep_record: Callable[[], object],
    ) -> None:
        self._session, self._lobby = session, lobby
        self._slowness, self._keep_record = slowness, keep_record
        self._status: list[str] = []
        self._telling = False
        self.told = Notifier()

    @property
    def is_up_to_date(self) -> bool:
        return not self._telling and not self._session.events

    async def run(self) -> None:
        """Returns when the game is over."""
        session = self._session
        await session.changed.until(lambda: session.online or session.retries)
        old_news = len(session.events)
        while True:
            self._telling = True
            while session.events:
                event, table = session.events.popleft()
                old_news -= 1
                if isinstance(event, events.Played) and old_news < 0 and self._slowness:
                    await trio.sleep(_SECONDS_A_CARD * self._slowness)
                for line in _tell(event, table):
                    say(line)
                if isinstance(event, events.GameOver):
                    say(_("The record is in {path}").format(path=self._keep_record()))
                    return
            while session.remarks:
                say(narration.remark(session.remarks.popleft()))
            status = list(self._describe())
            for line in status:
                if line not in self._status:
                    say(line)
            self._status, self._telling = status, False
            self.told.notify()
            await session.changed.wait()

    def _describe(self) -> Iterator[str]:
        session, room = self._session, self._session.room
        if session.retries:
            yield _("Connection lost. Reconnecting…")
        elif session.seat:
            table = session.seat.table_view()
            if away := session.away():
                sentence = _("Waiting for {names} to come back.")
                yield sentence.format(names=narration.names(table.holders, away))
            if standing_in := narration.standing_in(table, session):
                yield standing_in
        elif room and None in room.players:
            seated = narration.listed(player.name for player in room.players if player)
            yield _("Table {name}: {rules}.").format(
                name=room.name, rules=rules.summary(room.rules)
            )
            yield _("Friends join with:") + " " + self._lobby.command(room)
            yield _("Seated so far: {names}.").format(names=seated)


def _tell(event: events.Event, table: TableView) -> Iterator[str]:
    charter, players = table.charter, table.charter.players
    if isinstance(event, events.Played):
        name = table.holders[event.seat].name
        yield _("{name} plays: {card}.").format(name=name, card=spoken(event.card))
    yield from narration.news(event, table, spoken)
    match event:
        case events.Started():
            for seat, player in enumerate(players):
                marks = filter(
                    None, [_("you") if seat == table.seat else "", narration.who_runs(player)]
                )
                yield ", ".join([f"{seat + 1}. {player.name}", *marks])
            words = table_words(charter.name, charter.rules, players, charter.stand_ins)
            yield _("Fingerprint: {words}").format(words=words)
        case events.Dealt(number, cards):
            yield ""
            yield (
                _("Hand {number}").format(number=number) + f", {rules.direction(table.direction)}."
            )
            if cards:
                yield _("Your cards: {cards}.").format(cards=spoken_list(cards))
        case events.Played() if len(event.trick.cards) == 4:
            yield narration.trick_taken(event.trick, table.holders, table.rules)
        case events.Scored():
            if moon := narration.moon(event, players):
                yield moon
            yield _("Hand {number}: deal verified.").format(number=event.number)
            yield _("Points: {scores}.").format(scores=narration.by_player(players, event.points))
            yield _("Totals: {scores}.").format(scores=narration.by_player(players, event.totals))
        case events.GameOver():
            yield narration.result(event, players)
