"""A table's chat: the latest lines, which fade, and a panel with the history and the draft."""

from collections.abc import Hashable

import trio

from client.controller import Controller
from client.text import narration, problems
from client.text.language import N_, _
from client.ui import keys, widgets
from client.ui.bindings import Binding
from client.ui.canvas import Box, Canvas, fit, wrap
from client.ui.display import Display
from client.ui.editor import LineEditor
from client.ui.menu import Item, Menu, setting
from netcards import text
from netcards.player.commands import Unavailable
from netcards.player.snapshot import Remark
from netcards.protocol import messages

FADE = 30
"""Seconds that a line stays on the card table."""
_WIDEST = 100
_HAND_ROWS = 8


class Chat:
    """Keeps its draft, so that neither a game's start nor a card to play loses a line."""

    def __init__(self, display: Display, controller: Controller, muted: set[str]) -> None:
        """`muted` holds folded names. It is shared by the tables of an evening."""
        self._display, self._controller, self._muted = display, controller, muted
        self.draft = LineEditor(text.CHAT_LENGTH)
        self.problem = ""
        """Why the draft was not sent."""
        self._scrolled_back = self._most_scroll = 0

    @property
    def has_draft(self) -> bool:
        return bool(self.draft.text)

    def is_muted(self, name: str) -> bool:
        return text.fold(name) in self._muted

    def draw_recent(self, canvas: Canvas, box: Box, look: str, fades: bool = True) -> bool:
        """The latest remarks that fit whole, or the start of the last. False if there are none."""
        now, lines = trio.current_time(), list[str]()
        for remark in reversed(self._heard()):
            earlier = wrap(narration.remark(remark), box.width)
            is_full = bool(lines) and len(earlier) + len(lines) > box.height
            if is_full or (fades and remark.at + FADE <= now):
                break
            lines = earlier + lines
            if fades:
                self._display.refresh_at(remark.at + FADE)
        widgets.write_lines(canvas, box, lines, look)
        return bool(lines)

    def send(self) -> None:
        """A draft that cannot be sent is kept."""
        self.problem = ""
        try:
            if said := self.draft.cleaned():
                self._controller.send(messages.Say(said))
            self.draft.clear()
        except Unavailable as error:
            self.problem = problems.describe(error)

    async def open(self, in_game: bool = True) -> None:
        """In a game, the panel leaves the hand in view, and closes once a line is sent."""
        self._scrolled_back, self.problem = 0, ""
        with self._display.layer(lambda canvas: self._draw(canvas, in_game)):
            while (action := await self._display.read(self._bindings, self.draft)) != keys.BACK:
                await self._act(action)
                if action == keys.SUBMIT and in_game and not self.has_draft:
                    return

    async def choose_muted(self) -> None:
        def row(name: str) -> Item[str]:
            folded = text.fold(name)
            return setting(
                name,
                {False: _("heard"), True: _("muted")},
                self.is_muted(name),
                lambda _is_muted: self._muted.symmetric_difference_update([folded]),
                _("Hides what they say, on your screen only."),
            )

        def items() -> list[Item[str]]:
            return [row(name) for name in self._others()] or [Item(_("Nobody else is here."))]

        await Menu(N_("Mute someone"), items, width=50).pick(self._display)

    def _heard(self) -> list[Remark]:
        def is_heard(remark: Remark) -> bool:
            said = remark.message
            return not (
                isinstance(said, messages.Chat | messages.Nudged) and self.is_muted(said.name)
            )

        return list(filter(is_heard, self._controller.snapshot.remarks))

    def _others(self) -> list[str]:
        now = self._controller.snapshot
        names = [player.name for player in now.everyone if not player.hosted]
        names += [said.name for said, _at in now.remarks if isinstance(said, messages.Chat)]
        return [name for name in dict.fromkeys(names) if name != now.me.name]

    def _bindings(self) -> list[Binding]:
        history = keys.DOWN.called(N_("history") if self._most_scroll else "")
        return [keys.SUBMIT, keys.MUTE, history, keys.UP, keys.PAGE_UP, keys.PAGE_DOWN, keys.BACK]

    async def _act(self, action: Hashable) -> None:
        if action == keys.SUBMIT:
            self.send()
            self._scrolled_back = 0
        elif action == keys.MUTE:
            await self.choose_muted()
        else:
            most = self._most_scroll
            self._scrolled_back = most - widgets.scrolled(most - self._scrolled_back, action, most)

    def _draw(self, canvas: Canvas, in_game: bool) -> None:
        height = canvas.height - 2 - (_HAND_ROWS if in_game else 0)
        frame = Box(0, 1, min(canvas.width, _WIDEST), height)
        canvas.frame(frame, "panel.soft")
        canvas.centre(frame.middle, frame.y, " " + _("Chat") + " ", "panel.strong")
        box = frame.inside(2, 1)
        lines = widgets.paragraphs([narration.remark(it) for it in self._heard()], box.width)
        rows = box.height - 1 - bool(self.problem)
        self._most_scroll = max(len(lines) - rows, 0)
        top = max(self._most_scroll - self._scrolled_back, 0)
        widgets.write_lines(canvas, box, lines[top : top + rows], "panel")
        widgets.mark_more(canvas, box, above=top > 0, below=top < self._most_scroll)
        canvas.write(box.x, box.bottom - 2, fit(self.problem, box.width), "panel.alarm")
        self.draft.draw(canvas, box._replace(y=box.bottom - 1), "panel.strong")
        widgets.key_bar(canvas, self._bindings())
