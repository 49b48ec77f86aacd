"""The events that `--json` writes.

They are public. An event may gain fields and new events may appear, but nothing that has been
released may change.
"""

import json
from collections.abc import Iterable

import msgspec
import trio

from client.actions.action import CannotDo
from client.output import say
from client.text import narration, rules, voting
from netcards.cards import Card
from netcards.game import events
from netcards.hearts import IllegalMove, View
from netcards.player.snapshot import Remark, Snapshot
from netcards.player.table_view import TableView
from netcards.protocol import messages
from netcards.protocol.fingerprint import game_words

Fields = dict[str, object]
"""An event's fields, by name."""


def emit(event: str, **fields: object) -> None:
    say(json.dumps({"event": event, **fields}))


def ask(view: View) -> None:
    """Writes the question for this turn: `ask_pass` or `ask_play`."""
    held = _card_names(view.cards)
    if view.board is None:
        direction = view.direction.name.lower()
        emit("ask_pass", hand=view.number, direction=direction, cards=held, to=view.receiver)
    else:
        emit("ask_play", hand=view.number, cards=held, legal=_card_names(view.legal_moves()))


def complain(error: IllegalMove | CannotDo) -> None:
    """Writes an `error` event for an answer or a command that was refused."""
    if isinstance(error, IllegalMove):
        emit("error", message=rules.objection(error, str), code=error.reason)
    else:
        emit("error", message=str(error), code=error.code)


def report_remark(remark: Remark, *, is_backlog: bool) -> None:
    """Writes chat as `chat`, and other remarks as `notice`. Nudges and old chat are left out."""
    if not isinstance(remark.message, messages.Chat | messages.Nudged):
        emit("notice", message=narration.remark(remark))
    elif isinstance(remark.message, messages.Chat) and not is_backlog:
        emit("chat", name=remark.message.name, text=remark.message.text)


def report_seating(table: TableView, room: messages.Room | None, warning: str) -> None:
    """Writes `seated`. `warning` says that the host could work out the cards, or is ""."""
    charter = table.charter
    carried = charter.carried
    emit(
        "seated",
        seat=table.seat,
        players=[player.name for player in charter.players],
        rules=msgspec.to_builtins(table.rules),
        version=charter.version,
        options=msgspec.structs.asdict(charter.options),
        table=room.name if room else charter.name,
        fingerprint=game_words(charter),
        carried={"hands": carried.hands, "totals": carried.totals} if carried else None,
        warning=warning or None,
    )


def report(event: events.Event, table: TableView) -> None:
    """Writes the JSON for a game event, if it has any.

    It writes nothing for `Started` or `GameOver`. For those, the caller writes `seated` and
    `game_over`.
    """
    _report_cards(event, table)
    _report_votes(event, table)


def _report_cards(event: events.Event, table: TableView) -> None:
    match event:
        case events.Dealt(number, cards) if cards:
            emit("dealt", hand=number, cards=_card_names(cards))
        case events.Received(cards):
            emit("received", hand=table.number, cards=_card_names(cards))
        case events.Played(number, seat, card):
            emit("played", hand=number, seat=seat, card=str(card))
        case events.Claimed(number, seat, cards):
            emit("claimed", hand=number, seat=seat, cards=_card_names(cards))
        case events.Scored():
            emit("scored", hand=event.number, points=event.points, totals=event.totals)
        case events.Halted(verdict):
            proof = verdict.proof
            emit(
                "halted",
                hand=verdict.number,
                seat=proof.seat if proof else None,
                offence=proof.offence if proof else None,
                message=narration.verdict(verdict, table.holders, table.admitted),
            )


def _report_votes(event: events.Event, table: TableView) -> None:
    match event:
        case events.LastHandProposed(player, last):
            emit("last_hand", hand=table.number, name=player.name, now=last == "now")
        case events.LastHandLapsed():
            emit("last_hand_lapsed", hand=table.number)
        case events.MotionPassed(proposal) if proposal.last:
            emit("last_hand_agreed", hand=table.number, now=proposal.last == "now")
        case events.MotionPassed(proposal, voids_hand=True):
            emit("voted_out", hand=table.number, seats=proposal.out)
        case events.SeatChanged(number, seat, holder):
            emit("seat_changed", hand=number, seat=seat, name=holder.name, bot=holder.hosted)


class StateReporter:
    """Writes the events that describe a lasting state, such as `waiting`, `stuck` and `vote`.

    Each is written when its state begins, and is not repeated while that state lasts.
    """

    def __init__(self) -> None:
        self._reported: list[tuple[str, Fields]] = []

    def report(self, snapshot: Snapshot, warning: str) -> None:
        """`warning` says that the host could work out the cards, or is ""."""
        if not snapshot.online:
            return
        state = _state_events(snapshot, warning)
        for name, fields in state:
            if (name, fields) not in self._reported:
                emit(name, **fields, **_explanation(name, snapshot))
        self._reported = state


def _state_events(snapshot: Snapshot, warning: str) -> list[tuple[str, Fields]]:
    state: list[tuple[str, Fields]] = []
    if snapshot.room and not snapshot.table:
        state.append(("waiting", {"table": snapshot.room.name}))
    state += [
        ("knock", {"name": person.name}) for person in snapshot.knocks if person != snapshot.me
    ]
    if warning and snapshot.room and None in snapshot.room.players:
        state.append(("warning", {"message": warning}))
    if snapshot.shortfall:
        missing = [player.name for player in snapshot.shortfall.missing]
        state.append(
            ("stuck", {"missing": missing, "message": voting.shortfall(snapshot.shortfall)})
        )
    if snapshot.vote and snapshot.vote.proposal.out and not snapshot.vote.proposal.end:
        seeds = [player.name for player in snapshot.vote.missing_seeds]
        state.append(("vote", {"seats": snapshot.vote.proposal.out, "missing_seeds": seeds}))
    return state


def _explanation(name: str, snapshot: Snapshot) -> Fields:
    """The `message` field of a `vote` event. For any other event, no fields.

    This message says how long someone has been away, so it keeps changing. If it were among the
    fields that are compared, the event would be written again and again.
    """
    if name == "vote" and snapshot.vote:
        return {"message": voting.question(snapshot.vote, snapshot, trio.current_time())}
    return {}


def _card_names(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]
