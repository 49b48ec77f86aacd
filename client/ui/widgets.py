"""Parts that many screens share: bars, panels, and the dialogs built on them."""

from collections.abc import AsyncIterator, Callable, Hashable, Iterable, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

from client.text.language import N_, _
from client.ui import keys
from client.ui.bindings import Binding
from client.ui.canvas import Box, Canvas, fit, width_of, wrap
from client.ui.display import Display, Draw
from client.ui.editor import LineEditor
from netcards.io.tasks import background

Line = tuple[str, str]
"""Some text, and the name of its style in `theme`."""
_NARROWEST_MARGIN = 8
_WIDEST_PANEL = 88
_ROWS_IN_A_PAGE = 10


class Heading(NamedTuple):
    text: str


class Labelled(NamedTuple):
    """Text whose further lines start under its first, and not under the label."""

    label: str
    text: str


Paragraph = str | Heading | Labelled


def title_bar(canvas: Canvas, left: str, right: str = "") -> None:
    canvas.fill(Box(0, 0, canvas.width, 1), "bar")
    end = canvas.write(1, 0, left, "bar.key")
    room = canvas.width - end - 3
    # If the text on the right is too long, drop its comma-separated items from the end.
    right_text = right
    while width_of(right_text) > room and ", " in right_text:
        right_text = right_text.rpartition(", ")[0] + "…"
    if width_of(right_text) <= room:
        canvas.right(canvas.width - 1, 0, right_text, "bar")


def key_bar(canvas: Canvas, bindings: Iterable[Binding]) -> None:
    """Shows the bindings that have a label. Each can be clicked."""
    entries = [(binding.shown, _(binding.label), binding) for binding in bindings if binding.label]
    x = 1
    y = canvas.height - 1
    canvas.fill(Box(0, y, canvas.width, 1), "bar")
    # Drop entries until the rest fit. The last one stays, since it is the menu or the way back.
    while len(entries) > 1 and _width_of_entries(entries) + len(entries) > canvas.width:
        del entries[-2]
    needed = _width_of_entries(entries)
    gap = max(min((canvas.width - 1 - needed) // max(len(entries), 1), 3), 1)
    for key, label, meaning in entries:
        after_key = canvas.write(x, y, key, "bar.key")
        end = canvas.write(after_key + 1, y, label, "bar")
        canvas.target(Box(x, y, end - x, 1), meaning)
        x = end + gap


def _width_of_entries(entries: Sequence[tuple[str, str, Binding]]) -> int:
    return sum(width_of(f"{key} {label}") for key, label, _binding in entries)


def key_help(bindings: Iterable[Binding]) -> list[Paragraph]:
    """A heading and a line for each binding that has help, to give to `read`."""
    helpful = [binding for binding in bindings if binding.help]
    width = max((width_of(binding.shown) for binding in helpful), default=0)
    return [
        Heading(_("Keys")),
        *(Labelled(binding.shown.ljust(width + 2), _(binding.help)) for binding in helpful),
    ]


def scrolled(position: int, action: Hashable, last: int) -> int:
    """The new position, from 0 to `last`. Only the actions in `keys.SCROLLING` move it."""
    steps = (-1, 1, -_ROWS_IN_A_PAGE, _ROWS_IN_A_PAGE, -last, last)
    step = dict[Hashable, int](zip(keys.SCROLLING, steps, strict=True)).get(action, 0)
    return max(min(position + step, last), 0)


def panel(canvas: Canvas, title: str, width: int, height: int, first_height: int = 0) -> Box:
    """Draw a centred panel. Returns its inside, which may be smaller than was asked for.

    For a panel whose height changes, give the height that it opened with as `first_height`. Its top
    edge then stays in place for as long as the panel fits.
    """
    top = (canvas.height - (first_height or height) - 2) // 2
    width = min(width + 4, canvas.width)
    height = min(height + 2, canvas.height - 2)
    top = max(min(top, canvas.height - 1 - height), 1)
    box = Box((canvas.width - width) // 2, top, width, height)
    if box.x < _NARROWEST_MARGIN:
        # Blank the narrow margins, where only scraps of the screen beneath would show.
        canvas.fill(box._replace(x=0, width=canvas.width), "felt")
    canvas.frame(box, "panel.soft")
    canvas.centre(box.middle, box.y, f" {fit(title, width - 6)} ", "panel.strong")
    return box.inside(2, 1)


def paragraphs(texts: Sequence[str], width: int) -> list[str]:
    return [line for paragraph in texts for line in wrap(paragraph, width)]


def write_lines(canvas: Canvas, box: Box, lines: Sequence[str], look: str) -> None:
    """Write lines from the top of the box. If some do not fit, the last shown ends in "…"."""
    if len(lines) > box.height > 0:
        lines = [*lines[: box.height - 1], fit(f"{lines[box.height - 1]}…", box.width)]
    for y, line in enumerate(lines[: max(box.height, 0)], start=box.y):
        canvas.write(box.x, y, line, look)


def write_upwards(canvas: Canvas, row: Box, line: Line) -> Box:
    """A centred sentence that ends in `row`. A long one covers the rows above, and is not cut.

    Returns the place of its last line.
    """
    text, look = line
    lines = wrap(text, row.width - 2)
    written = row._replace(width=0)
    for y, part in enumerate(lines, start=row.y - len(lines) + 1):
        if y < row.y:
            canvas.fill(row._replace(y=y), "felt")
        if part:
            written = canvas.centre(row.middle, y, f" {part} ", look)
    return written


def mark_more(canvas: Canvas, box: Box, *, above: bool, below: bool) -> None:
    """Show on the frame of a scrolling panel that there is more above or below."""
    for is_more, y, arrow in [(above, box.y - 1, "↑"), (below, box.bottom, "↓")]:
        if is_more:
            canvas.right(box.right, y, f" {arrow} " + _("more") + " ", "panel.strong")


def draw_notice(canvas: Canvas, message: str) -> None:
    """A small panel with a message, for a wait. It is not the `Notice` above a table."""
    box = panel(canvas, _("Hearts"), width_of(message) + 4, 3)
    canvas.centre(box.middle, box.y + 1, fit(message, box.width), "panel")
    key_bar(canvas, [keys.QUIT])


@asynccontextmanager
async def busy(display: Display, message: str) -> AsyncIterator[None]:
    """Show a message for the length of the block.

    Ctrl-C works meanwhile. Other keys are dropped, or they would act on the next screen.
    """
    with display.layer(lambda canvas: draw_notice(canvas, message)):
        async with background() as nursery:
            no_bindings = tuple
            nursery.start_soon(display.read, no_bindings)
            yield


async def show(display: Display, draw: Draw) -> None:
    """Show a page until the player clicks, or presses a closing key."""

    def closable(canvas: Canvas) -> None:
        draw(canvas)
        key_bar(canvas, [keys.CLOSE])
        canvas.target(canvas.bounds, keys.CLOSE)

    with display.layer(closable):
        await display.read(lambda: [keys.CLOSE])


async def scroll(
    display: Display,
    title: str,
    lines_for: Callable[[int], Sequence[Line]],
    bindings: Sequence[Binding],
    widest: int = _WIDEST_PANEL,
) -> Hashable:
    """Show a scrolling panel until one of `bindings` is pressed, and return that binding.

    `lines_for` is given the panel's width, and returns the lines to show.
    """
    top = 0
    last_top = 0

    def draw(canvas: Canvas) -> None:
        nonlocal top, last_top
        width = min(canvas.width - 4, widest)
        lines = lines_for(width)
        box = panel(canvas, title, width, len(lines))
        last_top = max(len(lines) - box.height, 0)
        top = min(top, last_top)
        for y, (text, look) in enumerate(lines[top : top + box.height], start=box.y):
            canvas.write(box.x, y, fit(text, width), look)
        mark_more(canvas, box, above=top > 0, below=top < last_top)
        if keys.CLOSE in bindings:
            canvas.target(canvas.bounds, keys.CLOSE)
        key_bar(canvas, [keys.DOWN.with_label(N_("scroll") if last_top else ""), *bindings])

    with display.layer(draw):
        while True:
            action = await display.read(lambda: [*keys.SCROLLING, *bindings])
            if action in bindings:
                return action
            top = scrolled(top, action, last_top)


async def read(display: Display, title: str, texts: Sequence[Paragraph]) -> None:
    """Show paragraphs in a scrolling panel, until the player closes it."""

    def lines_for(width: int) -> list[Line]:
        return [line for paragraph in texts for line in _lines_of(paragraph, width)]

    await scroll(display, title, lines_for, [keys.CLOSE], _WIDEST_PANEL if len(texts) > 3 else 60)


def _lines_of(paragraph: Paragraph, width: int) -> list[Line]:
    match paragraph:
        case Heading(text):
            return [(line, "panel.strong") for line in wrap(text, width)]
        case Labelled(label, text):
            indent = " " * width_of(label)
            first, *others = wrap(text, width - len(indent))
            return [(label + first, "panel"), *((indent + line, "panel") for line in others)]
        case _:
            return [(line, "panel") for line in wrap(paragraph, width)]


async def ask(
    display: Display, title: str, hint: str, limit: int, typed: str = "", *, secret: bool = False
) -> str | None:
    """Ask for a line of text, starting from `typed`. None if the player backs out."""
    editor = LineEditor(limit, typed, secret=secret)
    bindings = [keys.SUBMIT.with_label(N_("confirm")), keys.BACK]

    def draw(canvas: Canvas) -> None:
        lines = wrap(hint, 56)
        box = panel(canvas, title, 56, len(lines) + 3)
        write_lines(canvas, box, lines, "panel.soft")
        editor.draw(canvas, box._replace(y=box.bottom - 2), "panel.strong")
        key_bar(canvas, bindings)

    with display.layer(draw):
        while True:
            action = await display.read(lambda: bindings, editor)
            if action != keys.EDITED:
                return editor.cleaned() if action == keys.SUBMIT else None
