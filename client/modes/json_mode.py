"""`--json`: events and questions on standard output, answers and commands on standard input."""

from collections import deque
from collections.abc import Awaitable, Callable
from typing import NoReturn

import trio

from client.actions import leaving, notices, playing, table
from client.actions.action import CannotDo
from client.actions.kinds import Command, Exit
from client.controller import Asked, Controller
from client.evening import Evening
from client.modes import json_events, json_input
from client.modes.json_events import emit
from client.modes.unattended import UnattendedFront
from client.text import narration
from client.text.language import _
from client.text.problems import Problem
from netcards.cards import Cards
from netcards.game import events
from netcards.hearts import IllegalMove, View
from netcards.io.tasks import Notifier, background
from netcards.player.snapshot import Remark, Status
from netcards.player.table_view import TableView

_MOST_ANSWERS_AHEAD = 10_000
_SECONDS_TO_REPORT_A_LEAVE = 1
Hook = Callable[[], Awaitable[None]]


class JsonFront(UnattendedFront):
    def __init__(self, before_game_over: Hook = trio.lowlevel.checkpoint) -> None:
        self._before_game_over = before_game_over

    async def tell(self, sentence: str) -> None:
        emit("notice", message=sentence)

    async def play(self, evening: Evening, controller: Controller) -> Exit:
        script = _Script(controller, self._before_game_over)
        async with background() as nursery:
            nursery.start_soon(script.listen, nursery.cancel_scope)
            nursery.start_soon(script.answer)
            await script.report()
        return script.way_out


class _Script:
    def __init__(self, controller: Controller, before_game_over: Hook) -> None:
        self.way_out: Exit = leaving.Quit()
        self._controller = controller
        self._before_game_over = before_game_over
        self._post_answer, self._answers = trio.open_memory_channel[str](_MOST_ANSWERS_AHEAD)
        self._questions = deque[View]()
        self._asked = Notifier()
        self._state = json_events.StateReporter()

    async def report(self) -> None:
        """Returns once the game is over."""
        controller = self._controller
        while True:
            event, shown, is_old = await controller.next_update()
            if event is None:
                for sentence in controller.user.take_notices():
                    emit("notice", message=sentence)
                self._state.report(controller.snapshot, notices.one_machine_warning(controller))
            elif isinstance(event, Asked):
                json_events.ask(event.view)
                self._questions.append(event.view)
                self._asked.notify()
            elif isinstance(event, Remark):
                json_events.report_remark(event, is_old=is_old)
            elif shown and isinstance(event, events.GameOver):
                await self._report_ending(event, shown, is_old=is_old)
                return
            elif shown:
                controller.show(shown)
                if isinstance(event, events.Started):
                    await self._report_seating(shown)
                json_events.report(event, shown)

    async def listen(self, playing_scope: trio.CancelScope) -> None:
        with self._post_answer:
            while True:
                line = await json_input.read_line()
                if line is None:
                    return
                if not json_input.is_command(line):
                    await self._post_answer.send(line)
                elif await self._obey(line):
                    playing_scope.cancel()

    async def answer(self) -> NoReturn:
        """Each question takes one answer, even if the table has moved on from it meanwhile."""
        controller = self._controller
        while True:
            await self._asked.until(lambda: self._questions)
            line = await self._next_answer()
            # A claim may have answered the question while this waited.
            await self._asked.until(lambda: self._questions)
            cards = self._read_answer(line)
            if cards is None:
                continue
            view = self._questions.popleft()
            await controller.changed.until(lambda: controller.is_ready)
            if controller.snapshot.question == view:
                await playing.Play(cards).perform(controller)

    async def _report_seating(self, start: TableView) -> None:
        controller = self._controller
        # A stored game is read before the lobby has answered. Wait for the lobby, because only it
        # knows a private room's code.
        await controller.changed.until(
            lambda: controller.snapshot.room or controller.snapshot.retries
        )
        warning = notices.one_machine_warning(controller)
        json_events.report_seating(start, controller.snapshot.room, warning)

    async def _report_ending(self, over: events.GameOver, end: TableView, *, is_old: bool) -> None:
        await self._controller.finish()
        await self._before_game_over()
        if is_old and narration.ended_without_me(end):
            emit("notice", message=narration.ended_without_me(end))
        emit("game_over", totals=over.totals, winners=over.winners)

    async def _next_answer(self) -> str:
        async for line in self._answers:
            if line:
                return line
        if self._controller.is_solo:
            raise Problem(_("The input ended before the game did."))
        raise Problem(_("The input has ended. Your seat is kept: run again to take it back."))

    def _read_answer(self, line: str) -> Cards | None:
        """An answer that does not fit an old question is tried on the next."""
        while True:
            try:
                return json_input.read_answer(line, self._questions[0])
            except (IllegalMove, CannotDo) as error:
                if len(self._questions) == 1:
                    json_events.complain(error)
                    json_events.ask(self._questions[0])
                    return None
                self._questions.popleft()

    async def _obey(self, line: str) -> bool:
        """True once the script has left the table."""
        controller = self._controller
        # A command sent before the table is known would otherwise be refused for no good reason.
        await controller.changed.until(
            lambda: (
                (controller.is_ready and controller.snapshot.room) or controller.snapshot.retries
            )
        )
        try:
            command = json_input.read_command(line, table.ACTIONS)
            assert isinstance(command, Command)
            news = await command.do(controller)
        except (IllegalMove, CannotDo) as error:
            json_events.complain(error)
            return False
        if isinstance(command, playing.Claim):
            self._questions.clear()
        if not isinstance(command, Exit):
            if news:
                emit("notice", message=news)
            return False
        if controller.snapshot.status is Status.LEAVING:
            raise Problem(news)
        with trio.move_on_after(_SECONDS_TO_REPORT_A_LEAVE):
            await controller.changed.until(lambda: controller.is_ready)
        self.way_out = command
        return True
