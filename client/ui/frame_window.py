"""The one window that prompt_toolkit shows. It takes rows, and reports its size and clicks."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import wcwidth
from prompt_toolkit.layout import Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

Row = tuple[tuple[str, str], ...]
"""Runs of (style, text)."""

_SCROLLS = {MouseEventType.SCROLL_UP: "wheel-up", MouseEventType.SCROLL_DOWN: "wheel-down"}
# Terminals disagree on the width of emoji and of some scripts. Latin letters and our own symbols
# are safe.
_UNCERTAIN_WIDTH = re.compile("[\u0300-\u1fff\u2800-\U0010ffff]")
_CLEAR_ROW = "\x1b[2K"
_GO_TO_COLUMN = "\x1b[{}G"
_SECOND_HALF = Char("")


class Click(NamedTuple):
    x: int
    y: int


class Size(NamedTuple):
    width: int
    height: int


Report = str | Click | Size
"""What the window reports. A string is a turn of the mouse wheel: "wheel-up" or "wheel-down"."""


class FrameWindow(Window):
    """Copies rows straight to the screen. A plain `Window` would lay out every cell anew."""

    def __init__(self, report: Callable[[Report], None]) -> None:
        super().__init__()
        self.rows: Sequence[Row] = ()
        self._report = report
        self._size = Size(0, 0)

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        *_unused: Any,
        **_unused_by_name: Any,
    ) -> None:
        size = Size(write_position.width, write_position.height)
        width, height = size
        if self._size != size:
            self._size = size
            self._report(size)
        screen.height = height
        for y, row in enumerate(self.rows[:height]):
            cells, escapes = lay_out(row)
            screen.data_buffer[y].update(enumerate(cells[:width]))
            screen.zero_width_escapes[y].update(escapes)
        mouse_handlers.set_mouse_handler_for_range(0, width, 0, height, self._handle_mouse)

    def _handle_mouse(self, event: MouseEvent) -> Any:
        if event.event_type in _SCROLLS:
            self._report(_SCROLLS[event.event_type])
        elif event.event_type is MouseEventType.MOUSE_DOWN and event.button is MouseButton.LEFT:
            self._report(Click(*event.position))
        # This tells prompt_toolkit that the event needs no redraw.
        return NotImplemented


@lru_cache(maxsize=1024)
def measure(text: str) -> tuple[tuple[str, int], ...]:
    """Each grapheme that takes up room, with its width: one cell or two."""
    sizes = (
        (grapheme, wcwidth.width(grapheme, control_codes="ignore"))
        for grapheme in wcwidth.iter_graphemes(text)
    )
    return tuple((grapheme, min(size, 2)) for grapheme, size in sizes if size > 0)


# This and `lay_out` are cached, because most of a frame repeats the frame before.
@lru_cache(maxsize=4096)
def _cell(grapheme: str, style: str, size: int) -> Char:
    cell = Char(grapheme, style)
    # Left to itself, prompt_toolkit would add up the widths of a joined emoji's parts.
    cell.width = size
    return cell


@lru_cache(maxsize=256)
def lay_out(row: Row) -> tuple[list[Char], dict[int, str]]:
    """A row's cells, and the escape codes to send before some of them.

    After text of uncertain width, the terminal's cursor may not be where we think, so it is sent
    to the next column by number. Such a row also gets a style class made from its contents, so that
    any change to it makes prompt_toolkit redraw the whole row.
    """
    has_uncertain_width = any(_UNCERTAIN_WIDTH.search(text) for _, text in row)
    own_style = f" class:row{hash(row) % 2**16}" if has_uncertain_width else ""
    cells: list[Char] = []
    escapes = {0: _CLEAR_ROW} if has_uncertain_width else {}
    follows_uncertain = False
    for style, text in row:
        for grapheme, size in measure(text):
            is_uncertain = has_uncertain_width and bool(_UNCERTAIN_WIDTH.search(grapheme))
            if follows_uncertain and not is_uncertain:
                escapes[len(cells)] = _GO_TO_COLUMN.format(len(cells) + 1)
            follows_uncertain = is_uncertain
            cells.append(_cell(grapheme, style + own_style, size))
            if size == 2:
                cells.append(_SECOND_HALF)
    return cells, escapes
