"""The banner above the table: one question or piece of news, and the keys that answer it."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

from client.text.language import _
from client.ui import keys
from client.ui.canvas import Box, Canvas, width_of, wrap
from client.ui.widgets import write_lines

_MOST_ROWS = 5


class Answer(NamedTuple):
    """A button of the banner."""

    key: keys.Binding
    meaning: Hashable
    """What the answer does: an action, or a value with which `Banner` dismisses the notice."""

    @property
    def caption(self) -> str:
        label = _(self.key.label)
        return f" {self.key.shown} {label} "


@dataclass(frozen=True, slots=True)
class Notice:
    """A notice as it is drawn. `is_question` makes its text stand out."""

    text: str
    answers: tuple[Answer, ...] = ()
    is_question: bool = False

    def rows(self, width: int) -> int:
        """How many rows the notice needs at this width."""
        return len(self._lines(width))

    def draw(self, canvas: Canvas, box: Box) -> None:
        canvas.fill(box, "panel")
        look = "panel.strong" if self.is_question else "panel"
        write_lines(canvas, box.inside(1, 0), self._lines(box.width), look)
        x = box.right - self._buttons_width()
        for answer in self.answers:
            end = canvas.write(x, box.bottom - 1, answer.caption, "lit")
            canvas.target(Box(x, box.bottom - 1, end - x, 1), answer.key)
            x = end + 1

    def _lines(self, width: int) -> list[str]:
        """The text, with room for the buttons at the end of its last line."""
        lines = wrap(self.text, width - 3)
        if len(lines) >= _MOST_ROWS:
            # A long text loses its start, because the question comes at its end.
            lines = lines[1 - _MOST_ROWS :]
            lines[0] = f"…{lines[0]}"
        if width_of(lines[-1]) + self._buttons_width() + 2 > width:
            lines.append("")
        return lines

    def _buttons_width(self) -> int:
        return sum(width_of(answer.caption) + 1 for answer in self.answers)
