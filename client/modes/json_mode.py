"""`--json`: events and questions on standard output, answers and commands on standard input.

These are public. They may gain fields and new ones may appear, but none may change.
"""

import json
from collections import deque
from collections.abc import Iterable
from typing import NoReturn

import msgspec
import trio

from client.controller import Asked, Controller
from client.modes import json_input
from client.modes.json_input import BadLine
from client.modes.keyboard import read_line
from client.output import say
from client.text import narration, problems, rules
from client.text.language import _
from netcards.cards import Card, Cards
from netcards.game import events
from netcards.hearts import IllegalMove, View
from netcards.io.tasks import Notifier, background
from netcards.player import commands
from netcards.player.commands import Unavailable
from netcards.player.snapshot import Remark, Snapshot
from netcards.player.table_view import TableView
from netcards.protocol import messages
from netcards.protocol.charter import Player

_MOST_ANSWERS_AHEAD = 10_000
_TIME_TO_REPORT = 1


def emit(event: str, **fields: object) -> None:
    say(json.dumps({"event": event, **fields}))


async def run(controller: Controller, can_resume: bool) -> None:
    script = _Script(controller, can_resume)
    async with background() as nursery:
        nursery.start_soon(script.listen, nursery.cancel_scope)
        nursery.start_soon(script.answer)
        await script.report()


class _Script:
    def __init__(self, controller: Controller, can_resume: bool) -> None:
        self._controller, self._can_resume = controller, can_resume
        self._post, self._answers = trio.open_memory_channel[str](_MOST_ANSWERS_AHEAD)
        self._questions, self._asked = deque[View](), Notifier()
        self._announced: set[Player] = set()
        self._waiting_at: str | None = None

    async def report(self) -> None:
        while True:
            event, table, is_old = await self._controller.next_update()
            if event is None:
                self._report_state(self._controller.snapshot)
            elif isinstance(event, Asked):
                _put(event.view)
                self._questions.append(event.view)
                self._asked.notify()
            elif isinstance(event, Remark):
                _report_remark(event, is_old)
            elif isinstance(event, events.GameOver):
                await self._controller.finish()
                emit("game_over", totals=event.totals, winners=event.winners)
                return
            elif table:
                self._controller.show(table)
                _report(event, table)

    async def listen(self, scope: trio.CancelScope) -> None:
        with self._post:
            while (line := await read_line()) is not None:
                if not json_input.is_command(line):
                    await self._post.send(line)
                elif await self._obey(line):
                    scope.cancel()

    async def answer(self) -> NoReturn:
        """Each question takes one answer, even if the table has moved on from it meanwhile."""
        controller = self._controller
        while True:
            await self._asked.until(lambda: self._questions)
            line = await self._next_answer()
            # A claim may have answered the question while this waited.
            await self._asked.until(lambda: self._questions)
            if (cards := self._read(line)) is not None:
                view = self._questions.popleft()
                await controller.changed.until(lambda: controller.is_ready)
                if controller.snapshot.question == view:
                    controller.send(commands.Choose(cards))

    async def _next_answer(self) -> str:
        async for line in self._answers:
            if line:
                return line
        kept = _("The input has ended. Your seat is kept: run again to take it back.")
        ended = kept if self._can_resume else _("The input ended before the game did.")
        raise problems.Problem(ended)

    def _read(self, line: str) -> Cards | None:
        """An answer that does not fit an old question is tried on the next."""
        while True:
            try:
                return json_input.read_answer(line, self._questions[0])
            except (IllegalMove, BadLine) as error:
                if len(self._questions) == 1:
                    _complain(error)
                    _put(self._questions[0])
                    return None
                self._questions.popleft()

    async def _obey(self, line: str) -> bool:
        """True once the script has left the game."""
        controller = self._controller
        # A command sent before the table is known would otherwise be refused for no good reason.
        await controller.changed.until(lambda: controller.is_ready or controller.snapshot.retries)
        try:
            command = json_input.read_command(line, controller.snapshot)
            if isinstance(command, commands.Leave):
                if not await controller.leave():
                    raise problems.Problem(
                        _("The lobby could not be reached, so no bot has taken your seat.")
                    )
                with trio.move_on_after(_TIME_TO_REPORT):
                    await controller.changed.until(lambda: controller.is_ready)
                return True
            controller.send(command)
            if isinstance(command, commands.Claim):
                self._questions.clear()
        except (IllegalMove, Unavailable, BadLine) as error:
            _complain(error)
        return False

    def _report_state(self, now: Snapshot) -> None:
        if now.room and not now.table and now.room.name != self._waiting_at:
            self._waiting_at = now.room.name
            emit("waiting", table=now.room.name)
        knocks = [person for person in now.knocks if person != now.me]
        for person in (person for person in knocks if person not in self._announced):
            emit("knock", name=person.name)
        if now.online:
            self._announced = set(knocks)


def _names(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]


def _put(view: View) -> None:
    held = _names(view.cards)
    if view.board is None:
        direction = view.direction.name.lower()
        emit("ask_pass", hand=view.number, direction=direction, cards=held, to=view.receiver)
    else:
        emit("ask_play", hand=view.number, cards=held, legal=_names(view.legal_moves()))


def _complain(error: IllegalMove | Unavailable | BadLine) -> None:
    match error:
        case IllegalMove():
            emit("error", message=rules.objection(error, str), code=error.reason)
        case Unavailable():
            emit("error", message=problems.describe(error), code=error.failure)
        case _:
            emit("error", message=str(error), code=error.code)


def _report_remark(remark: Remark, is_old: bool) -> None:
    match remark.message:
        case messages.Chat(name, said) if not is_old:
            emit("chat", name=name, text=said)
        case messages.Declined() | messages.Refused():
            emit("notice", message=narration.remark(remark))


def _report(event: events.Event, table: TableView) -> None:
    match event:
        case events.Started():
            charter = table.charter
            emit(
                "seated",
                seat=table.seat,
                players=[player.name for player in charter.players],
                rules=msgspec.to_builtins(table.rules),
                version=charter.version,
                options=msgspec.to_builtins(charter.options),
            )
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
            proof, message = verdict.proof, narration.verdict(verdict, table.players)
            cheat, offence = (proof.seat, proof.offence) if proof else (None, None)
            emit("halted", hand=verdict.number, seat=cheat, offence=offence, message=message)
        case events.Carried(proposal, voids_hand=True):
            emit("voted_out", hand=table.number, seats=proposal.out)
        case events.SeatChanged(number, seat, holder):
            emit("seat_changed", hand=number, seat=seat, name=holder.name, bot=holder.hosted)
