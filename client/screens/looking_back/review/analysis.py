"""The coach's analysis of a game: it shows progress, can be stopped, and is kept hand by hand."""

from collections.abc import Callable

import trio

from client.storage import analyses
from client.storage.analyses import HandAnalysis
from client.storage.archive import PlayedGame
from client.text import problems
from client.text.language import N_, _
from client.ui import keys, widgets
from client.ui.canvas import Box, Canvas
from client.ui.display import Display
from netcards.bots import coach
from netcards.game.events import Scored
from netcards.hearts import View
from netcards.io.disk import StorageError
from netcards.io.tasks import background

_WIDTH = 56


class GameAnalysis:
    """Of the hands that the player played. Making one reads what was kept, so it blocks."""

    def __init__(self, game: PlayedGame) -> None:
        assert game.summary.seat is not None
        self.game, self._seat = game, game.summary.seat
        self.trouble: StorageError | None = None
        """Why the findings cannot be kept, if they cannot."""
        self.shown: set[coach.Verdict] = set()
        """The mistakes whose better move the player has found, or has asked for."""
        self._sheets = {n: game.sheets[n - 1] for n in game.summary.played_at(self._seat)}
        self._choices = {
            number: coach.choices(game.charter.rules, _played(sheet), self._seat)
            for number, sheet in self._sheets.items()
        }
        self._hands: dict[int, HandAnalysis] = {}
        try:
            self._hands = {it.luck.number: it for it in analyses.load(game.path) if self._fits(it)}
        except StorageError as error:
            self.trouble = error

    @property
    def report(self) -> coach.Report:
        return analyses.report([self._hands[number] for number in sorted(self._hands)])

    @property
    def hands_left(self) -> list[int]:
        return [number for number in self._sheets if number not in self._hands]

    def view_of(self, verdict: coach.Verdict) -> View:
        """What the player knew when they made this choice."""
        return self._choices[verdict.number][verdict.trick].view

    async def work(self, tell: Callable[[int, float], None]) -> None:
        """Goes over the hands that are left. `tell` hears the hand, and the share that is done."""
        steps = {number: len(made) + 1 for number, made in self._choices.items()}
        for number in self.hands_left:
            sheet, done, found = self._sheets[number], sum(map(steps.__getitem__, self._hands)), []
            findings = iter(coach.Analysis(self.game.charter.rules, [_played(sheet)], self._seat))
            for step in range(steps[number]):
                tell(number, (done + step) / sum(steps.values()))
                found.append(
                    await trio.to_thread.run_sync(findings.__next__, abandon_on_cancel=True)
                )
            report = coach.Report.of(found)
            self._hands[number] = HandAnalysis(
                analyses.digest(sheet), report.verdicts, *report.luck
            )
            try:
                await trio.to_thread.run_sync(analyses.save, self.game.path, self._hands.values())
            except StorageError as error:
                self.trouble = error

    def _fits(self, kept: HandAnalysis) -> bool:
        """Whether these findings are about a hand of this game, and its very choices."""
        number, seats = kept.luck.number, self.game.charter.rules.seats
        if number not in self._sheets or kept.digest != analyses.digest(self._sheets[number]):
            return False
        return [(it.number, it.trick) for it in kept.verdicts] == [
            (number, trick) for trick in self._choices[number]
        ] and all((it.why.rival or 0) in seats for it in kept.verdicts if it.why)


def _played(sheet: Scored) -> coach.PlayedHand:
    before = tuple(total - points for total, points in zip(sheet.totals, sheet.points, strict=True))
    return coach.PlayedHand(sheet.number, before, sheet.dealt, sheet.passed, sheet.board)


async def finish(display: Display, analysis: GameAnalysis, title: str) -> bool:
    """False if the player stops it first."""
    hand, share = 0, 0.0
    stop = keys.BACK.called(N_("stop"))

    def tell(number: int, done: float) -> None:
        nonlocal hand, share
        hand, share = number, done
        display.refresh()

    def draw(canvas: Canvas) -> None:
        note = widgets.paragraphs([_("You can stop, and go on later from this hand.")], _WIDTH)
        box = widgets.panel(canvas, title, _WIDTH, 4 + len(note))
        doing = _("Going over hand {number} of {count}…")
        canvas.write(
            box.x, box.y, doing.format(number=hand, count=len(analysis.game.sheets)), "panel"
        )
        canvas.right(
            box.right, box.y, _("{percent}%").format(percent=int(100 * share)), "panel.strong"
        )
        canvas.write(box.x, box.y + 2, "·" * box.width, "panel.soft")
        canvas.write(box.x, box.y + 2, "█" * int(box.width * share), "panel.strong")
        widgets.write_lines(canvas, Box(box.x, box.y + 4, box.width, len(note)), note, "panel.soft")
        widgets.key_bar(canvas, [stop])

    async def work(scope: trio.CancelScope) -> None:
        await analysis.work(tell)
        scope.cancel()

    if analysis.hands_left:
        with display.layer(draw), trio.CancelScope() as scope:
            async with background() as nursery:
                nursery.start_soon(work, scope)
                await display.read(lambda: [stop])
    if error := analysis.trouble:
        analysis.trouble = None
        await widgets.read(
            display, title, [problems.describe(error), _("This analysis is not kept.")]
        )
    return not analysis.hands_left
