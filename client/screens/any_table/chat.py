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
"""Seconds that a line stays on the card table."""
_WIDEST = 100
_HAND_ROWS = 8


class Chat:
    """Keeps its draft, so that neither a game's start nor a card to play loses a line."""

    def __init__(self, display: Display, controller: Controller) -> None:
        self.draft = LineEditor(text.CHAT_LENGTH)
        self.reply = ""
        """Why the draft was not sent, or who has just been muted."""
        self._display = display
        self._controller = controller
        self._scrolled_back = 0
        self._most_scroll = 0

    @property
    def has_draft(self) -> bool:
        return bool(self.draft.text)

    def draw_recent(self, canvas: Canvas, box: Box, look: str, *, fades: bool = True) -> bool:
        """The latest remarks that fit whole, or the start of the last. False if there are none."""
        lines: list[str] = []
        now = self._controller.snapshot
        for remark in reversed(now.remarks):
            if notices.is_told_by_a_notice(remark, now):
                continue
            earlier = wrap(narration.remark(remark), box.width)
            is_full = bool(lines) and len(earlier) + len(lines) > box.height
            has_faded = fades and remark.at + FADE <= trio.current_time()
            if is_full or has_faded:
                break
            lines = earlier + lines
            if fades:
                self._display.refresh_at(remark.at + FADE)
        widgets.write_lines(canvas, box, lines, look)
        return bool(lines)

    async def send(self) -> None:
        """A draft that cannot be sent is kept."""
        self.reply = ""
        try:
            if self.draft.cleaned():
                await talking.Say(self.draft.cleaned()).do(self._controller)
            self.draft.clear()
        except CannotDo as refusal:
            self.reply = str(refusal)

    async def open(self) -> None:
        """In a game, the panel leaves the hand in view, and closes once a line is sent."""
        self._scrolled_back = 0
        self.reply = ""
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
        history = keys.DOWN.called(N_("history") if self._most_scroll else "")
        return [keys.SUBMIT, keys.MUTE, history, keys.UP, keys.PAGE_UP, keys.PAGE_DOWN, keys.BACK]

    async def _act(self, action: Hashable) -> None:
        if action == keys.SUBMIT:
            await self.send()
            self._scrolled_back = 0
        elif action == keys.MUTE:
            await self._mute()
        else:
            most = self._most_scroll
            self._scrolled_back = most - widgets.scrolled(most - self._scrolled_back, action, most)

    async def _mute(self) -> None:
        try:
            chosen = await menus.choose(self._display, self._controller, talking.MuteSomeone())
            if isinstance(chosen, Command):
                self.reply = await chosen.do(self._controller)
        except CannotDo as refusal:
            self.reply = str(refusal)

    def _draw(self, canvas: Canvas) -> None:
        height = canvas.height - 2 - (_HAND_ROWS if self._is_in_a_game else 0)
        frame = Box(0, 1, min(canvas.width, _WIDEST), height)
        canvas.frame(frame, "panel.soft")
        canvas.centre(frame.middle, frame.y, " " + _("Chat") + " ", "panel.strong")
        box = frame.inside(2, 1)
        remarks = [narration.remark(remark) for remark in self._controller.snapshot.remarks]
        lines = widgets.paragraphs(remarks, box.width)
        rows = box.height - (2 if self.reply else 1)
        self._most_scroll = max(len(lines) - rows, 0)
        top = max(self._most_scroll - self._scrolled_back, 0)
        widgets.write_lines(canvas, box, lines[top : top + rows], "panel")
        widgets.mark_more(canvas, box, above=top > 0, below=top < self._most_scroll)
        canvas.write(box.x, box.bottom - 2, fit(self.reply, box.width), "panel.alarm")
        self.draft.draw(canvas, box._replace(y=box.bottom - 1), "panel.strong")
        widgets.key_bar(canvas, self._bindings())
