"""The coach's pages for one game: luck against skill, and then the mistakes."""

from functools import partial

from client.screens.looking_back.review import luck, retry
from client.screens.looking_back.review.analysis import GameAnalysis, finish
from client.text import coaching
from client.text.language import N_, _
from client.ui import keys, widgets
from client.ui.display import Display
from client.ui.menu import Item, Menu
from netcards.bots.coach import Verdict


async def show(display: Display, analysis: GameAnalysis) -> None:
    await finish(display, analysis, _("Coach"))
    if not (found := analysis.report).luck:
        return
    title = _("Luck and skill, so far") if analysis.hands_left else _("Luck and skill")
    lines = partial(luck.of_a_game, found)
    onward = [keys.CHOOSE.called(N_("your mistakes"))] * bool(found.mistakes)
    while await widgets.scroll(display, title, lines, [*onward, keys.BACK]) != keys.BACK:
        await _mistakes(display, analysis)


async def _mistakes(display: Display, analysis: GameAnalysis) -> None:
    mistakes = analysis.report.mistakes
    intro = _("The worst comes first. Choose one to try it again.")
    menu = Menu(N_("Your mistakes"), lambda: [_row(it, analysis) for it in mistakes], intro, 76)
    while chosen := await menu.pick(display):
        for mistake in mistakes[mistakes.index(chosen) :]:
            if not await retry.run(display, analysis, mistake, mistake != mistakes[-1]):
                break


def _row(mistake: Verdict, analysis: GameAnalysis) -> Item[Verdict]:
    label = _("{name}: {text}").format(name=coaching.place(mistake), text=coaching.move(mistake))
    mark = "✓" if mistake in analysis.shown else " "
    detail = f"{coaching.grade(mistake.grade)} {mark}"
    return Item(label, mistake, coaching.judgement(mistake), detail)
