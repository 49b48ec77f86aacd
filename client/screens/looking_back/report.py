"""Tables, bars and sentences as lines, for the pages of the coach and the standings."""

from collections.abc import Sequence

from client.ui.canvas import fit, width_of, wrap
from client.ui.widgets import Line

BLANK: Line = ("", "panel")
_GAP = "  "


def paragraph(text: str, width: int, look: str = "panel") -> list[Line]:
    return [(line, look) for line in wrap(text, width)]


def columns(rows: Sequence[Sequence[str]], width: int) -> list[str]:
    """A label and then figures in each row. The labels are cut if there is too little room."""
    label_width, *widths = (max(map(width_of, column)) for column in zip(*rows, strict=True))
    label_width = min(label_width, width - sum(widths) - len(_GAP) * len(widths))
    lines = []
    for label, *figures in rows:
        cut_label = fit(label, label_width)
        cells = [cut_label + " " * (label_width - width_of(cut_label))]
        for figure, column_width in zip(figures, widths, strict=True):
            cells.append(" " * (column_width - width_of(figure)) + figure)
        lines.append(_GAP.join(cells))
    return lines


def table(rows: Sequence[Sequence[str]], width: int) -> list[Line]:
    """The first row is the heading."""
    heading, *body = columns(rows, width)
    return [(heading, "panel.soft"), *((line, "panel") for line in body)]


def bar(value: float, largest: float, width: int) -> str:
    """A bar for the size of `value`, of either sign. It is `width` long when that is `largest`."""
    return "█" * round(width * abs(value) / largest) if largest else ""
