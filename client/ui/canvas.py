"""A grid of cells to draw on, and the places on it that can be clicked."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import wcwidth

from client.ui.frame_window import Row, measure

_Cell = tuple[str, str]
"""A style name and a grapheme. The second cell of a wide character holds an empty string."""
_LOOK = itemgetter(0)
_GRAPHEME = itemgetter(1)


class Box(NamedTuple):
    """A rectangle of cells. `right` and `bottom` are the first column and row outside it."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def middle(self) -> int:
        """The middle column."""
        return self.x + self.width // 2

    def inside(self, across: int, down: int) -> "Box":
        """This box without a margin of `across` columns and `down` rows on each side."""
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)


def width_of(text: str) -> int:
    """The number of terminal cells that the text takes."""
    return len(text) if text.isascii() else sum(size for _, size in measure(text))


def fit(text: str, width: int) -> str:
    """The text, cut short with an ellipsis if it is wider than `width` cells."""
    if width_of(text) <= width:
        return text
    return wcwidth.clip(text, 0, max(width - 1, 0), fillchar="") + "…"


def fit_all(texts: Sequence[str], width: int) -> list[str]:
    """Cut the texts so that together they take at most `width` cells, the longest first."""
    widths = [width_of(text) for text in texts]
    limit = max(widths, default=0)
    while limit > 1 and sum(min(each, limit) for each in widths) > width:
        limit -= 1
    return [fit(text, limit) for text in texts]


@lru_cache(maxsize=512)
def _wrapped(text: str, width: int) -> tuple[str, ...]:
    # Lines do not break at hyphens, so that an address, a flag or a room's code stays whole.
    return tuple(wcwidth.wrap(text, max(width, 1), line_break="ascii", break_on_hyphens=False))


def wrap(text: str, width: int) -> list[str]:
    """The text as lines of at most `width` cells. An empty text gives one empty line."""
    return list(_wrapped(text, width)) or [""]


# Cached, because measuring text is most of the cost of a frame, and most text repeats.
@lru_cache(maxsize=2048)
def _cells(text: str, look: str) -> tuple[_Cell, ...]:
    # prompt_toolkit would underline the no-break spaces of French.
    graphemes = measure(text.replace("\u00a0", " "))
    cells = []
    for grapheme, size in graphemes:
        cells.append((look, grapheme))
        if size == 2:
            cells.append((look, ""))
    return tuple(cells)


def _is_second_half(cell: _Cell) -> bool:
    return not _GRAPHEME(cell)


class Canvas:
    """One frame of the screen. A `look` is the name of a style in `theme`, such as "panel"."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.bounds = Box(0, 0, width, height)
        self._cells = [[("felt", " ")] * width for _ in range(height)]
        self.targets: list[tuple[Box, Hashable]] = []
        """The places that can be clicked, each with the value that a click there gives."""

    def write(self, x: int, y: int, text: str, look: str) -> int:
        """Returns the column after the text. Whatever falls off the canvas is left out."""
        if not 0 <= y < self.height:
            return x
        cells = _cells(text, look)
        start = max(-x, 0)
        stop = min(len(cells), self.width - x)
        # A wide character that an edge would cut in two is left out whole.
        if start < stop and _is_second_half(cells[start]):
            start += 1
        if start < stop < len(cells) and _is_second_half(cells[stop]):
            stop -= 1
        if start < stop:
            self._put(self._cells[y], x + start, cells[start:stop])
        return x + len(cells)

    def centre(self, middle: int, y: int, text: str, look: str) -> Box:
        """Write text centred on the column `middle`. Returns the box that it takes."""
        x = max(middle - width_of(text) // 2, 0)
        return Box(x, y, self.write(x, y, text, look) - x, 1)

    def right(self, end: int, y: int, text: str, look: str) -> None:
        """Write text so that it ends just before the column `end`."""
        self.write(end - width_of(text), y, text, look)

    def fill(self, box: Box, look: str) -> None:
        start = max(box.x, 0)
        stop = min(box.right, self.width)
        if start >= stop:
            return
        for row in self._cells[max(box.y, 0) : box.bottom]:
            self._put(row, start, [(look, " ")] * (stop - start))

    def frame(self, box: Box, look: str, *, dotted: bool = False) -> None:
        across = "┄" if dotted else "─"
        down = "┆" if dotted else "│"
        inner = box.width - 2
        self.write(box.x, box.y, f"╭{across * inner}╮", look)
        for y in range(box.y + 1, box.bottom - 1):
            self.write(box.x, y, f"{down}{' ' * inner}{down}", look)
        self.write(box.x, box.bottom - 1, f"╰{across * inner}╯", look)

    def target(self, box: Box, meaning: Hashable) -> None:
        """Make `box` clickable. `Display.read` returns `meaning` for a click there."""
        self.targets.append((box, meaning))

    def meaning_at(self, x: int, y: int) -> Hashable:
        """The value of the target at this cell, the latest if several overlap. None if none is."""
        for box, meaning in reversed(self.targets):
            if box.x <= x < box.right and box.y <= y < box.bottom:
                return meaning
        return None

    def rows(self, styles: Mapping[str, str], spell: Callable[[str], str]) -> list[Row]:
        """The frame as styled text. `spell` replaces characters that the terminal cannot show."""
        return [
            tuple(
                (styles[look], spell("".join(map(_GRAPHEME, run))))
                for look, run in groupby(row, _LOOK)
            )
            for row in self._cells
        ]

    def _put(self, row: list[_Cell], x: int, cells: Sequence[_Cell]) -> None:
        end = x + len(cells)
        # Half of a wide character cannot be shown.
        if _is_second_half(row[x]):
            row[x - 1] = (_LOOK(row[x - 1]), " ")
        if end < self.width and _is_second_half(row[end]):
            row[end] = (_LOOK(row[end]), " ")
        row[x:end] = cells
