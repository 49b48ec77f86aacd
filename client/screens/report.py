"""A page of tables and sentences that scrolls, for the coach and the standings."""

from collections.abc import Callable, Hashable, Sequence

from client.text.language import N_
from client.ui import keys, widgets
from client.ui.canvas import Canvas, fit, width_of, wrap
from client.ui.display import Display

Line = tuple[str, str]
"""Some text and its look."""
BLANK: Line = ("", "panel")
_WIDEST = 84
_GAP = "  "


def paragraph(text: str, width: int, look: str = "panel") -> list[Line]:
    return [(line, look) for line in wrap(text, width)]


def columns(rows: Sequence[Sequence[str]], width: int) -> list[str]:
    """A label and then figures in each row. The labels are cut if there is too little room."""
    first, *sizes = (max(map(width_of, column)) for column in zip(*rows, strict=True))
    first = min(first, width - sum(sizes) - len(_GAP) * len(sizes))
    lines = []
    for label, *figures in rows:
        cut, pairs = fit(label, first), zip(figures, sizes, strict=True)
        cells = [" " * (size - width_of(figure)) + figure for figure, size in pairs]
        lines.append(_GAP.join([cut + " " * (first - width_of(cut)), *cells]))
    return lines


def table(rows: Sequence[Sequence[str]], width: int) -> list[Line]:
    """The first row is the heading."""
    heading, *body = columns(rows, width)
    return [(heading, "panel.soft"), *((line, "panel") for line in body)]


def bar(value: float, largest: float, width: int) -> str:
    return "█" * round(width * abs(value) / largest) if largest else ""


async def read(
    display: Display,
    title: str,
    lines_for: Callable[[int], Sequence[Line]],
    bindings: Sequence[keys.Binding],
) -> Hashable:
    """Shows the lines for the width that there is, until one of `bindings` is pressed."""
    top = last = 0

    def draw(canvas: Canvas) -> None:
        nonlocal top, last
        width = min(canvas.width - 4, _WIDEST)
        lines = lines_for(width)
        box = widgets.panel(canvas, title, width, len(lines))
        top = min(top, last := max(len(lines) - box.height, 0))
        for y, (text, look) in enumerate(lines[top : top + box.height], start=box.y):
            canvas.write(box.x, y, fit(text, width), look)
        widgets.mark_more(canvas, box, top > 0, top < last)
        widgets.key_bar(canvas, [keys.DOWN.called(N_("scroll") if last else ""), *bindings])

    with display.layer(draw):
        while (action := await display.read(lambda: [*keys.SCROLLING, *bindings])) not in bindings:
            top = widgets.scrolled(top, action, last)
    return action
