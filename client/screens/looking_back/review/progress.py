"""The wait while the coach goes over a game. It shows progress, and can be stopped."""

import trio

from client.review import Review
from client.text import problems
from client.text.language import N_, _
from client.ui import keys, widgets
from client.ui.canvas import Box, Canvas
from client.ui.display import Display
from netcards.io.tasks import background

_WIDTH = 56
_STOP = keys.BACK.with_label(N_("stop"))


async def analyse(display: Display, review: Review, title: str) -> bool:
    """Analyse the hands that are left, showing progress. False if the player stops it first."""
    progress = _Progress(display, review, title)
    with display.layer(progress.draw), trio.CancelScope() as scope:

        async def work() -> None:
            await review.work(progress.update)
            scope.cancel()

        async with background() as nursery:
            nursery.start_soon(work)
            await display.read(lambda: [_STOP])
    if review.trouble:
        sentences = [problems.describe(review.trouble), _("This analysis is not kept.")]
        review.trouble = None
        await widgets.read(display, title, sentences)
    return not review.hands_left


class _Progress:
    def __init__(self, display: Display, review: Review, title: str) -> None:
        self._display = display
        self._title = title
        self._last_hand = review.game.sheets[-1].number
        self._hand: int | None = None
        """The number of the hand under review. None until the first report of progress."""
        self._share_done = 0.0

    def update(self, hand: int, share: float) -> None:
        self._hand = hand
        self._share_done = share
        self._display.refresh()

    def draw(self, canvas: Canvas) -> None:
        if self._hand is None:
            widgets.draw_notice(canvas, _("Reading your games…"))
            return
        note = widgets.paragraphs([_("You can stop, and go on later from this hand.")], _WIDTH)
        box = widgets.panel(canvas, self._title, _WIDTH, 4 + len(note))
        doing = _("Going over hand {number} of {count}…")
        percent = _("{percent}%").format(percent=int(100 * self._share_done))
        canvas.write(box.x, box.y, doing.format(number=self._hand, count=self._last_hand), "panel")
        canvas.right(box.right, box.y, percent, "panel.strong")
        canvas.write(box.x, box.y + 2, "·" * box.width, "panel.soft")
        canvas.write(box.x, box.y + 2, "█" * int(box.width * self._share_done), "panel.strong")
        widgets.write_lines(canvas, Box(box.x, box.y + 4, box.width, len(note)), note, "panel.soft")
        widgets.key_bar(canvas, [_STOP])
