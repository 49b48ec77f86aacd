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

_MAX_QUEUED_ANSWERS = 10_000
_SECONDS_TO_REPORT_A_LEAVE = 1
Hook = Callable[[], Awaitable[None]]


class JsonFront(UnattendedFront):
    def __init__(self, before_game_over: Hook = trio.lowlevel.checkpoint) -> None:
        """`before_game_over` is awaited just before the `game_over` event is written.

        A group uses it to wait for the results of the round's other tables.
        """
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
    """The exchange with a script at one table. `report`, `listen` and `answer` run as tasks."""

    def __init__(self, controller: Controller, before_game_over: Hook) -> None:
        self.way_out: Exit = leaving.Quit()
        self._controller = controller
        self._before_game_over = before_game_over
        self._answer_sender, self._answer_receiver = trio.open_memory_channel[str](
            _MAX_QUEUED_ANSWERS
        )
        self._questions = deque[View]()
        """The questions that have been written and are not yet answered, oldest first."""
        self._question_added = Notifier()
        self._state_reporter = json_events.StateReporter()

    async def report(self) -> None:
        """Writes each event. Returns once the game is over."""
        controller = self._controller
        while True:
            event, table_after, is_backlog = await controller.next_update()
            if event is None:
                for sentence in controller.user.take_notices():
                    emit("notice", message=sentence)
                self._state_reporter.report(
                    controller.snapshot, notices.host_sees_all_warning(controller)
                )
            elif isinstance(event, Asked):
                json_events.ask(event.view)
                self._questions.append(event.view)
                self._question_added.notify()
            elif isinstance(event, Remark):
                json_events.report_remark(event, is_backlog=is_backlog)
            elif table_after and isinstance(event, events.GameOver):
                await self._report_ending(event, table_after, is_backlog=is_backlog)
                return
            elif table_after:
                controller.show(table_after)
                if isinstance(event, events.Started):
                    await self._report_seating(table_after)
                json_events.report(event, table_after)

    async def listen(self, playing_scope: trio.CancelScope) -> None:
        """Reads each line: a command is carried out at once, and an answer is queued.

        A command that leaves the table cancels `playing_scope`.
        """
        with self._answer_sender:
            while True:
                line = await json_input.read_line()
                if line is None:
                    return
                if not json_input.is_command(line):
                    await self._answer_sender.send(line)
                elif await self._obey(line):
                    playing_scope.cancel()

    async def answer(self) -> NoReturn:
        """Matches the queued answers to the questions, in order, and plays them.

        A question uses up an answer even if it has since closed, because time ran out or a vote
        passed. Such an answer is not played.
        """
        controller = self._controller
        while True:
            await self._question_added.until(lambda: self._questions)
            line = await self._next_answer()
            # A claim may have cleared the questions while this task was waiting for a line.
            await self._question_added.until(lambda: self._questions)
            cards = self._read_answer(line)
            if cards is None:
                continue
            view = self._questions.popleft()
            await controller.changed.until(lambda: controller.is_ready)
            if controller.snapshot.question == view:
                # `do` would refuse the card while a vote to end early is unanswered. A script
                # need not answer such a vote.
                await playing.Play(cards).perform(controller)

    async def _report_seating(self, start: TableView) -> None:
        controller = self._controller
        # A stored game is read before the lobby has answered. Wait for the lobby, because only it
        # knows a private room's code.
        await controller.changed.until(
            lambda: controller.snapshot.room or controller.snapshot.failed_connections
        )
        warning = notices.host_sees_all_warning(controller)
        json_events.report_seating(start, controller.snapshot.room, warning)

    async def _report_ending(
        self, over: events.GameOver, end: TableView, *, is_backlog: bool
    ) -> None:
        await self._controller.finish()
        await self._before_game_over()
        if is_backlog and narration.ended_without_me(end):
            emit("notice", message=narration.ended_without_me(end))
        emit("game_over", totals=over.totals, winners=over.winners)

    async def _next_answer(self) -> str:
        """The next queued line that is not blank. Raises `Problem` if the input has ended."""
        async for line in self._answer_receiver:
            if line:
                return line
        if self._controller.is_solo:
            raise Problem(_("The input ended before the game did."))
        raise Problem(_("The input has ended. Your seat is kept: run again to take it back."))

    def _read_answer(self, line: str) -> Cards | None:
        """The cards that the line chooses for the oldest question that it fits.

        Older questions that it does not fit are dropped. If it does not fit the newest either, the
        script gets an error and that question again, and the result is None.
        """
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
        """Carries out a command. Returns True if the command leaves the table."""
        controller = self._controller
        # A script may send a command as soon as it starts. Wait until the lobby has described the
        # table, or has failed to answer, so that the command is not refused for being early.
        await controller.changed.until(
            lambda: (
                (controller.is_ready and controller.snapshot.room)
                or controller.snapshot.failed_connections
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
        # The lobby has not confirmed that the player left, so the command has failed.
        if controller.snapshot.status is Status.LEAVING:
            raise Problem(news)
        # Let `report` write the events that leaving has caused, before it is cancelled.
        with trio.move_on_after(_SECONDS_TO_REPORT_A_LEAVE):
            await controller.changed.until(lambda: controller.is_ready)
        self.way_out = command
        return True
