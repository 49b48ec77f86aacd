"""What screens draw on and read from: a stack of layers, redrawn when anything changes."""

import math
from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import NoReturn

import trio

from client.text import glyphs
from client.text.language import _
from client.ui import theme
from client.ui.bindings import Bindings, interpret
from client.ui.bindings import Quit as Quit
from client.ui.canvas import Canvas, width_of, wrap
from client.ui.editor import LineEditor
from client.ui.frame_window import Size
from client.ui.presses import Press, Presses
from client.ui.terminal import Terminal, marks_pastes, open_terminal
from client.user import User
from netcards.io.tasks import Notifier, background

SMALLEST = Size(72, 24)
# An older Windows console reports one column fewer than it has.
_NARROWEST_REPORTED = SMALLEST.width - 1
# A short wait before each frame lets a move be sent first, and several changes share the frame.
_REDRAW_DELAY = 0.001
Draw = Callable[[Canvas], None]


class Display:
    terminal: Terminal

    def __init__(self, user: User) -> None:
        self.user = user
        self.parting_words = ""
        """A message to print after the full screen has closed."""
        self._layers: list[Draw] = []
        self._canvas = Canvas(0, 0)
        self._size = Size(0, 0)
        self._needs_redraw = trio.Event()
        self._redraw_at = math.inf
        self._presses = Presses(marks_pastes=marks_pastes())

    @contextmanager
    def layer(self, draw: Draw) -> Iterator[None]:
        """Draw on top of what is there, for the length of the block."""
        self._layers.append(draw)
        self.refresh()
        try:
            yield
        finally:
            self._layers.remove(draw)
            self.refresh()

    def set_title(self, title: str) -> None:
        self.terminal.set_title(self._printable(title))

    def refresh(self) -> None:
        self._needs_redraw.set()

    def refresh_at(self, time: float) -> None:
        """Ask for a redraw at `time`. Each frame forgets this, so call it while drawing."""
        self._redraw_at = min(self._redraw_at, time)

    async def follow(self, changed: Notifier) -> NoReturn:
        """Redraw whenever `changed` is notified, until cancelled."""
        while True:
            self.refresh()
            await changed.wait()

    async def read(self, bindings: Bindings, editor: LineEditor | None = None) -> Hashable:
        """Wait until the player presses one of `bindings` or clicks a target, and return that.

        A click returns the value that was given to `Canvas.target`. Typed text goes to `editor`,
        and this returns `EDITED`, or `SUBMIT` for Enter. While the editor holds text, it gets
        characters and editing keys even if they are bound. Ctrl-C raises `Quit`.
        """
        self.refresh()
        meaning = None
        while meaning is None:
            meaning = await interpret(self._presses, bindings, editor)
        self.refresh()
        return meaning

    def _receive(self, report: Press | Size) -> None:
        if isinstance(report, Size):
            self._size = report
            self.refresh()
        # In a window that is too small only Ctrl-C works, so nobody plays a card unseen.
        elif report.key == "c-c" or not self._is_too_small:
            meaning = self._canvas.meaning_at(*report.place) if report.key == "click" else None
            self._presses.add(report._replace(meaning=meaning))

    @property
    def _is_too_small(self) -> bool:
        width, height = self._size
        return 0 < width < _NARROWEST_REPORTED or 0 < height < SMALLEST.height

    async def _paint(self) -> NoReturn:
        while True:
            with trio.move_on_at(self._redraw_at):
                await self._needs_redraw.wait()
            await trio.sleep(_REDRAW_DELAY)
            self._needs_redraw = trio.Event()
            self._redraw_at = math.inf
            canvas = Canvas(*self._size)
            self._canvas = canvas
            for draw in [_draw_too_small] if self._is_too_small else self._layers:
                # Only the top layer can be clicked.
                canvas.targets.clear()
                if canvas.width:
                    draw(canvas)
            styles = theme.styles(
                self.terminal.colours, four_colours=self.user.profile.four_colours
            )
            self.terminal.show(canvas.rows(styles, self._printable))

    def _printable(self, text: str) -> str:
        """The text, with substitutes for the characters that this terminal cannot show.

        If the player prefers letters to symbols, those are replaced too.
        """
        encoding = self.terminal.encoding
        letters = self.user.profile.letters
        if text.isascii() or (not letters and glyphs.can_show(text, encoding)):
            return text
        pieces = []
        for character in text:
            stand_in = glyphs.shown(character, encoding, letters=letters)
            # A substitute is repeated to fill both cells of a wide character.
            pieces.append(character if stand_in == character else stand_in * width_of(character))
        return "".join(pieces)


def _draw_too_small(canvas: Canvas) -> None:
    sentence = _("This window is too small: {width}x{height}. Make it {columns}x{rows} or more.")
    sentence = sentence.format(
        width=canvas.width, height=canvas.height, columns=SMALLEST.width, rows=SMALLEST.height
    )
    for y, line in enumerate(wrap(sentence, canvas.width)):
        canvas.write(0, y, line, "felt.strong")


@asynccontextmanager
async def open_display(user: User) -> AsyncIterator[Display]:
    display = Display(user)
    async with open_terminal(display._receive) as display.terminal, background() as nursery:
        nursery.start_soon(display._paint)
        yield display
