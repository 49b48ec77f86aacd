"""What screens draw on and read from: a stack of layers, redrawn when anything changes."""

from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import NoReturn

import trio

from client.text import glyphs
from client.text.language import _
from client.ui import theme
from client.ui.canvas import Canvas, width_of, wrap
from client.ui.frame_window import Click, Report, Size
from client.ui.terminal import Terminal, open_terminal
from client.user import User
from netcards.io.tasks import Notifier, background

SMALLEST = Size(72, 24)
# Lets a move leave before its frame is drawn, and all the changes of one moment share a frame.
_BREATH = 0.001
Draw = Callable[[Canvas], None]


class Quit(Exception):
    """The player pressed Ctrl-C, or chose to quit."""


class Display:
    terminal: Terminal

    def __init__(self, user: User) -> None:
        self.user = user
        self._layers: list[Draw] = []
        self._canvas = Canvas(0, 0)
        self._size = Size(0, 0)
        self._stale = trio.Event()
        self._send, self._inputs = trio.open_memory_channel[Hashable](4096)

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
        self.terminal.set_title(self._spell(title))

    def refresh(self) -> None:
        self._stale.set()

    async def follow(self, changed: Notifier, lag: float = 0) -> NoReturn:
        """Redraw at each change. With a `lag`, a burst of changes costs one redraw."""
        while True:
            self.refresh()
            await changed.wait()
            await trio.sleep(lag)

    async def input(self) -> Hashable:
        """A character, a key's name, or the meaning of what was clicked."""
        self.refresh()
        received = await self._inputs.receive()
        self.refresh()
        if received == "interrupt":
            raise Quit
        return received

    def _receive(self, report: Report) -> None:
        if isinstance(report, Size):
            self._size = report
            self.refresh()
            return
        meaning = self._canvas.meaning_at(*report) if isinstance(report, Click) else report
        # Nobody should play a card that they cannot see.
        if meaning == "interrupt" or (meaning is not None and not self._is_too_small):
            with suppress(trio.WouldBlock):
                self._send.send_nowait(meaning)

    @property
    def _is_too_small(self) -> bool:
        width, height = self._size
        return 0 < width < SMALLEST.width or 0 < height < SMALLEST.height

    async def _paint(self) -> NoReturn:
        while True:
            await self._stale.wait()
            await trio.sleep(_BREATH)
            self._stale = trio.Event()
            self._canvas = canvas = Canvas(*self._size)
            for draw in [_too_small] if self._is_too_small else self._layers:
                # Only the top layer can be clicked.
                canvas.targets.clear()
                if canvas.width:
                    draw(canvas)
            styles = theme.styles(self.terminal.has_colour, self.user.profile.four_colours)
            self.terminal.show(canvas.rows(styles, self._spell))

    def _spell(self, text: str) -> str:
        encoding, letters = self.terminal.encoding, self.user.profile.letters
        if text.isascii() or (not letters and glyphs.can_show(text, encoding)):
            return text
        shown = ((c, glyphs.shown(c, encoding, letters)) for c in text)
        return "".join(new if new == old else new * width_of(old) for old, new in shown)


def _too_small(canvas: Canvas) -> None:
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
