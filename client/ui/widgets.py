"""Parts that many screens share: bars, panels, and the dialogs built on them."""

from collections.abc import AsyncIterator, Hashable, Sequence
from contextlib import asynccontextmanager

from client.text.language import _
from client.ui.canvas import Box, Canvas, fit, width_of, wrap
from client.ui.display import Display, Draw
from netcards import text
from netcards.io.tasks import background

Key = tuple[str, str, Hashable]
"""The key as shown, what it does, and the input that a click on it gives."""
_NARROW = 8
_SCROLL: dict[Hashable, int] = {
    "up": -1, "wheel-up": -1, "down": 1, "wheel-down": 1, "pageup": -10, "pagedown": 10,
}  # fmt: skip


def title_bar(canvas: Canvas, left: str, right: str = "") -> None:
    canvas.fill(Box(0, 0, canvas.width, 1), "bar")
    end = canvas.write(1, 0, left, "bar.key")
    if (room := canvas.width - end - 3) > 3:
        canvas.right(canvas.width - 1, 0, fit(right, room), "bar")


def key_bar(canvas: Canvas, keys: Sequence[Key]) -> None:
    y, x = canvas.height - 1, 1
    canvas.fill(Box(0, y, canvas.width, 1), "bar")
    needed = sum(width_of(key + action) + 1 for key, action, _meaning in keys)
    gap = max(min((canvas.width - 1 - needed) // max(len(keys), 1), 3), 1)
    for key, action, meaning in keys:
        end = canvas.write(canvas.write(x, y, key, "bar.key") + 1, y, action, "bar")
        canvas.target(Box(x, y, end - x, 1), meaning)
        x = end + gap


def enter_key(action: str) -> Key:
    return _("Enter"), action, "enter"


def escape_key(action: str) -> Key:
    return _("Esc"), action, "escape"


def panel(canvas: Canvas, title: str, width: int, height: int, first_height: int = 0) -> Box:
    """A centred panel. Returns its inside, which may be smaller than was asked for.

    One whose height changes keeps the top edge that it had at its `first_height`, while it fits.
    """
    top = (canvas.height - (first_height or height) - 2) // 2
    width, height = min(width + 4, canvas.width), min(height + 2, canvas.height - 2)
    top = max(min(top, canvas.height - 1 - height), 1)
    box = Box((canvas.width - width) // 2, top, width, height)
    if box.x < _NARROW:
        # Only scraps of words would show at the sides.
        canvas.fill(box._replace(x=0, width=canvas.width), "felt")
    canvas.frame(box, "panel.soft")
    canvas.centre(box.middle, box.y, f" {fit(title, width - 6)} ", "panel.strong")
    return box.inside(2, 1)


def paragraphs(texts: Sequence[str], width: int) -> list[str]:
    return [line for paragraph in texts for line in wrap(paragraph, width)]


def write_lines(canvas: Canvas, box: Box, lines: Sequence[str], look: str) -> None:
    """What does not fit ends in an ellipsis."""
    if len(lines) > box.height > 0:
        lines = [*lines[: box.height - 1], fit(f"{lines[box.height - 1]}…", box.width)]
    for y, line in enumerate(lines[: max(box.height, 0)], start=box.y):
        canvas.write(box.x, y, line, look)


def mark_more(canvas: Canvas, box: Box, above: bool, below: bool) -> None:
    """On the frame of a panel that scrolls."""
    for is_more, y, arrow in [(above, box.y - 1, "↑"), (below, box.bottom, "↓")]:
        if is_more:
            canvas.right(box.right, y, f" {arrow} " + _("more") + " ", "panel.strong")


def edit(typed: str, key: Hashable, limit: int) -> str:
    """A line of text after one key."""
    if key == "backspace":
        return typed[:-1]
    if key == "clear":
        return ""
    is_character = isinstance(key, str) and len(key) == 1 and (key == " " or text.clean(key))
    return f"{typed}{key}"[:limit] if is_character else typed


def with_cursor(typed: str, width: int) -> str:
    """The end of what was typed, if it does not all fit."""
    while typed and width_of(typed) >= width:
        typed = typed[1:]
    return typed + "▌"


def draw_notice(canvas: Canvas, message: str) -> None:
    box = panel(canvas, _("Hearts"), width_of(message) + 4, 3)
    canvas.centre(box.middle, box.y + 1, fit(message, box.width), "panel")
    key_bar(canvas, [("Ctrl-C", _("quit"), "interrupt")])


@asynccontextmanager
async def busy(display: Display, message: str) -> AsyncIterator[None]:
    """Ctrl-C works meanwhile. Other keys are dropped, or they would act on the next screen."""

    async def drop_keys() -> None:
        while True:
            await display.input()

    with display.layer(lambda canvas: draw_notice(canvas, message)):
        async with background() as nursery:
            nursery.start_soon(drop_keys)
            yield


async def show(display: Display, draw: Draw) -> None:
    """Until a click, or any key that could not be part of a typed card."""

    def closable(canvas: Canvas) -> None:
        draw(canvas)
        key_bar(canvas, [escape_key(_("close"))])
        canvas.target(canvas.whole, "escape")

    with display.layer(closable):
        while _could_start_a_card(await display.input()):
            pass


def _could_start_a_card(key: Hashable) -> bool:
    """If such a key closed a page, the rest of the word could play another card."""
    return isinstance(key, str) and len(key) == 1 and key.isalnum()


async def read(display: Display, title: str, texts: Sequence[str]) -> None:
    """Paragraphs that scroll. One that starts with # is a heading."""
    top = 0

    def draw(canvas: Canvas) -> None:
        nonlocal top
        width = min(canvas.width - 4, 88 if len(texts) > 3 else 60)
        lines = paragraphs(texts, width)
        box = panel(canvas, title, width, len(lines))
        top = max(min(top, len(lines) - box.height), 0)
        for y, line in enumerate(lines[top : top + box.height], start=box.y):
            look = "panel.strong" if line.startswith("# ") else "panel"
            canvas.write(box.x, y, line.removeprefix("# "), look)
        mark_more(canvas, box, top > 0, top + box.height < len(lines))
        canvas.target(canvas.whole, "escape")
        scroll: list[Key] = [("↑↓", _("scroll"), "pagedown")] if len(lines) > box.height else []
        key_bar(canvas, [*scroll, escape_key(_("close"))])

    with display.layer(draw):
        while (key := await display.input()) in _SCROLL or _could_start_a_card(key):
            top += _SCROLL.get(key, 0)


async def ask(
    display: Display, title: str, hint: str, limit: int, typed: str = "", secret: bool = False
) -> str | None:
    """A line of text, or None if the player backs out."""

    def draw(canvas: Canvas) -> None:
        lines = wrap(hint, 56)
        box = panel(canvas, title, 56, len(lines) + 3)
        write_lines(canvas, box, lines, "panel.soft")
        line = with_cursor("*" * len(typed) if secret else typed, box.width - 2)
        canvas.write(box.x, box.bottom - 2, f"> {line}", "panel.strong")
        key_bar(canvas, [enter_key(_("confirm")), escape_key(_("back"))])

    with display.layer(draw):
        while (key := await display.input()) not in ("enter", "escape"):
            typed = edit(typed, key, limit)
    return text.clean(typed)[:limit] if key == "enter" else None
