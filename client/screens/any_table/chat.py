"""A table's chat: the latest lines, which fade, and a panel with the history and the draft."""

from collections.abc import Hashable

import trio

from client.actions import notices, talking
from client.actions.action import CannotDo
from client.actions.kinds import Command
from client.controller import Controller
from client.screens.any_table import menus
from client.text import narration
from client.text.language import N_, _
from client.ui import keys, widgets
from client.ui.bindings import Binding
from client.ui.canvas import Box, Canvas, fit, wrap
from client.ui.display import Display
from client.ui.editor import LineEditor
from netcards import text

FADE = 30
"""Seconds for which a remark stays in view during a game. The chat panel still has it later."""
_WIDEST = 100
_HAND_ROWS = 8
"""The rows that the panel leaves free in a game, so that the player's cards stay in view."""


class Chat:
    """The chat of one table.

    The waiting room and the game share one, so a half-typed line (the draft) survives the start of
    the game and the player's turns.
    """

    def __init__(self, display: Display, controller: Controller) -> None:
        self.draft = LineEditor(text.CHAT_LENGTH)
        self.notice = ""
        """Why the draft was not sent, or who has just been muted."""
        self._display = display
        self._controller = controller
        self._scrolled_back = 0
        self._hidden_rows = 0
        """How many rows of the history did not fit when the panel was last drawn."""

    @property
    def has_draft(self) -> bool:
        return bool(self.draft.text)

    def draw_recent(self, canvas: Canvas, box: Box, look: str, *, fades: bool = True) -> bool:
        """Draw the latest remarks that fit whole. Returns whether there were any.

        If even the last remark does not fit, its start is drawn.
        """
        lines: list[str] = []
        snapshot = self._controller.snapshot
        for remark in reversed(snapshot.remarks):
            if notices.is_told_by_a_notice(remark, snapshot):
                continue
            remark_lines = wrap(narration.remark(remark), box.width)
            is_full = bool(lines) and len(remark_lines) + len(lines) > box.height
            has_faded = fades and remark.at + FADE <= trio.current_time()
            if is_full or has_faded:
                break
            lines = remark_lines + lines
            if fades:
                self._display.refresh_at(remark.at + FADE)
        widgets.write_lines(canvas, box, lines, look)
        return bool(lines)

    async def send(self) -> None:
        """Send the draft. If that is refused, the draft is kept and `notice` says why."""
        self.notice = ""
        try:
            if self.draft.cleaned():
                await talking.Say(self.draft.cleaned()).do(self._controller)
            self.draft.clear()
        except CannotDo as refusal:
            self.notice = str(refusal)

    async def open(self) -> None:
        """Show the chat panel until Escape. In a game, sending a line also closes it."""
        self._scrolled_back = 0
        self.notice = ""
        with self._display.layer(self._draw):
            while True:
                action = await self._display.read(self._bindings, self.draft)
                if action == keys.BACK:
                    return
                await self._act(action)
                if action == keys.SUBMIT and self._is_in_a_game and not self.has_draft:
                    return

    @property
    def _is_in_a_game(self) -> bool:
        return self._controller.snapshot.table is not None

    def _bindings(self) -> list[Binding]:
        history = keys.DOWN.with_label(N_("history") if self._hidden_rows else "")
        return [keys.SUBMIT, keys.MUTE, history, keys.UP, keys.PAGE_UP, keys.PAGE_DOWN, keys.BACK]

    async def _act(self, action: Hashable) -> None:
        if action == keys.SUBMIT:
            await self.send()
            self._scrolled_back = 0
        elif action == keys.MUTE:
            await self._mute()
        else:
            hidden = self._hidden_rows
            # `scrolled` counts rows from the top, but `_scrolled_back` counts from the bottom.
            self._scrolled_back = hidden - widgets.scrolled(
                hidden - self._scrolled_back, action, hidden
            )

    async def _mute(self) -> None:
        try:
            chosen = await menus.choose(self._display, self._controller, talking.MuteSomeone())
            if isinstance(chosen, Command):
                self.notice = await chosen.do(self._controller)
        except CannotDo as refusal:
            self.notice = str(refusal)

    def _draw(self, canvas: Canvas) -> None:
        height = canvas.height - 2 - (_HAND_ROWS if self._is_in_a_game else 0)
        frame = Box(0, 1, min(canvas.width, _WIDEST), height)
        canvas.frame(frame, "panel.soft")
        canvas.centre(frame.middle, frame.y, " " + _("Chat") + " ", "panel.strong")
        box = frame.inside(2, 1)
        remarks = [narration.remark(remark) for remark in self._controller.snapshot.remarks]
        lines = widgets.paragraphs(remarks, box.width)
        rows = box.height - (2 if self.notice else 1)
        self._hidden_rows = max(len(lines) - rows, 0)
        top = max(self._hidden_rows - self._scrolled_back, 0)
        widgets.write_lines(canvas, box, lines[top : top + rows], "panel")
        widgets.mark_more(canvas, box, above=top > 0, below=top < self._hidden_rows)
        canvas.write(box.x, box.bottom - 2, fit(self.notice, box.width), "panel.alarm")
        self.draft.draw(canvas, box._replace(y=box.bottom - 1), "panel.strong")
        widgets.key_bar(canvas, self._bindings())
