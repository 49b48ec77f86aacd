"""The coach's pages for one game: luck against skill, and then the mistakes."""

from functools import partial

from client.review import Review
from client.screens.looking_back.review import luck, progress, retry
from client.text import coaching, reviewing
from client.text.language import N_, _
from client.ui import keys, widgets
from client.ui.display import Display
from client.ui.menu import Item, Menu
from netcards.bots.coach import MoveVerdict

_MENU_WIDTH = 76


async def show(display: Display, review: Review) -> None:
    await progress.analyse(display, review, _("Coach"))
    report = review.report
    # `luck` has an entry for each hand analysed, so the player stopped before the first was done.
    if not report.luck:
        return
    title = _("Luck and skill, so far") if review.hands_left else _("Luck and skill")
    lines = partial(luck.game_page, report, review.earlier)
    onward = [keys.CHOOSE.with_label(N_("your mistakes"))] if report.mistakes else []
    while await widgets.scroll(display, title, lines, [*onward, keys.BACK]) != keys.BACK:
        await _mistakes(display, review)


async def _mistakes(display: Display, review: Review) -> None:
    """List every choice not graded good. Trying one again leads on to those after it."""
    mistakes = review.report.mistakes
    menu = Menu(
        N_("Your mistakes"),
        lambda: [_row(mistake, review) for mistake in mistakes],
        intro=_("The worst comes first. Choose one to try it again."),
        width=_MENU_WIDTH,
    )
    while chosen := await menu.pick(display):
        for mistake in mistakes[mistakes.index(chosen) :]:
            if not await retry.run(display, review, mistake, has_next=mistake != mistakes[-1]):
                break


def _row(mistake: MoveVerdict, review: Review) -> Item[MoveVerdict]:
    label = _("{name}: {text}").format(name=reviewing.place(mistake), text=reviewing.move(mistake))
    mark = "✓" if mistake in review.mended else " "
    detail = f"{coaching.grade(mistake.grade)} {mark}"
    return Item(label, mistake, coaching.judgement(mistake), detail)
