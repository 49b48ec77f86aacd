"""`--json`: events and questions on standard output, answers on standard input.

These events are public. They may gain fields and new ones may appear, but none may change.
"""

import json
from collections.abc import Callable, Iterable

import msgspec

from client.modes.keyboard import read_line
from client.text import narration, rules
from client.text.language import _
from client.text.problems import Problem
from netcards import codec, text
from netcards.cards import Card, Cards, UnreadableCard
from netcards.engine import events
from netcards.engine.table_view import TableView
from netcards.hearts import IllegalMove, View
from netcards.hearts.view import checked_pass
from netcards.io import unattended
from netcards.io.session import Session
from netcards.io.tasks import background


class _Answer(msgspec.Struct):
    play: str | None = None
    passed: list[str] | None = msgspec.field(default=None, name="pass")


_ANSWER = msgspec.json.Decoder(_Answer)


def emit(event: str, **fields: object) -> None:
    print(json.dumps({"event": event, **fields}), flush=True)


async def run(session: Session, keep_record: Callable[[], object], can_resume: bool) -> None:
    async with background() as nursery:
        nursery.start_soon(unattended.vote, session)
        announced = None
        while True:
            if session.room and not session.seat and session.room.name != announced:
                emit("waiting", table=(announced := session.room.name))
            while session.events:
                event, table = session.events.popleft()
                if isinstance(event, events.GameOver):
                    keep_record()
                    emit("game_over", totals=event.totals, winners=event.winners)
                    return
                _report(event, table)
            if view := session.question():
                await unattended.answer(session, view, await _ask(view, can_resume))
            else:
                await session.changed.wait()


def _names(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]


def _report(event: events.Event, table: TableView) -> None:
    match event:
        case events.Started():
            players = [player.name for player in table.charter.players]
            emit("seated", seat=table.seat, players=players, rules=msgspec.to_builtins(table.rules))
        case events.Dealt(number, cards) if cards:
            emit("dealt", hand=number, cards=_names(cards))
        case events.Received(cards):
            emit("received", hand=table.number, cards=_names(cards))
        case events.Played(number, seat, card):
            emit("played", hand=number, seat=seat, card=str(card))
        case events.Claimed(number, seat, cards):
            emit("claimed", hand=number, seat=seat, cards=_names(cards))
        case events.Scored():
            emit("scored", hand=event.number, points=event.points, totals=event.totals)
        case events.Halted(verdict):
            proof, message = verdict.proof, narration.verdict(verdict, table.charter.players)
            cheat, offence = (proof.seat, proof.offence) if proof else (None, None)
            emit("halted", hand=verdict.number, seat=cheat, offence=offence, message=message)
        case events.Voted(vote=vote, carried=True):
            emit("voted_out", hand=table.number, seats=vote.out)


async def _ask(view: View, can_resume: bool) -> Cards:
    while True:
        held = _names(view.cards)
        if view.board is None:
            emit("ask_pass", hand=view.number, direction=view.direction.name.lower(), cards=held)
        else:
            emit("ask_play", hand=view.number, cards=held, legal=_names(view.legal_moves()))
        while (line := await read_line()) == "":
            pass
        if line is None:
            kept = _("The input has ended. Your seat is kept: run again to take it back.")
            raise Problem(kept if can_resume else _("The input ended before the game did."))
        try:
            return _read_answer(line, view)
        except IllegalMove as illegal:
            emit("error", message=rules.objection(illegal, str), code=illegal.reason)
        except Problem as problem:
            emit("error", message=str(problem), code="unreadable")


def _read_answer(line: str, view: View) -> Cards:
    try:
        answer = codec.decode(_ANSWER, line)
    except codec.Malformed:
        answer = _Answer()
    if view.board is None and answer.passed is not None:
        return checked_pass(map(_card, answer.passed), view.cards)
    if view.board is not None and answer.play is not None:
        view.board.check(card := _card(answer.play), view.cards)
        return (card,)
    example = '{"pass": ["QS", "AH", "KH"]}' if view.board is None else '{"play": "2C"}'
    raise Problem(_("Answer with one line of JSON like {example}").format(example=example))


def _card(name: str) -> Card:
    try:
        return Card.parse(name)
    except UnreadableCard:
        sentence = _("“{word}” is not a card. Write a rank and a suit, as in QS.")
        raise Problem(sentence.format(word=text.clean(name)[:20])) from None
