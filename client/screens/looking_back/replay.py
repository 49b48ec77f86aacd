"""Finished hands, trick by trick with every hand face up, and the coach's view of them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import trio

from client.screens.common import pages
from client.screens.common.cards import CHIP, arranged, draw_chips, draw_trick_in_a_row
from client.storage.archive import PlayedGame
from client.text import coaching, narration
from client.text.language import N_, _
from client.ui import keys, widgets
from client.ui.canvas import Box, Canvas, fit, width_of
from client.ui.display import Display
from netcards.cards import Cards
from netcards.game.events import Scored
from netcards.hearts import Hand
from netcards.player.table_view import TableView
from netcards.protocol.charter import Charter

if TYPE_CHECKING:
    from client.screens.looking_back.review.analysis import GameAnalysis
    from netcards.bots.coach import Verdict

_NAME_WIDTH = 16
_HAND_ROWS = 8
_COACH_ROWS = 4


def _after_the_pass(charter: Charter, sheet: Scored) -> Hand:
    before = [total - points for total, points in zip(sheet.totals, sheet.points, strict=True)]
    hand = Hand(charter.rules, sheet.dealt, sheet.number, before)
    for seat, cards in enumerate(sheet.passed):
        if cards:
            hand.pass_cards(seat, cards)
    return hand


def _by_player(sheet: Scored, figures: Sequence[int], width: int) -> str:
    """Names are cut before any figure is."""
    room = (width - len(" , ".join(map(str, figures))) - 1) // len(figures)
    pairs = zip(sheet.players, figures, strict=True)
    return ", ".join(f"{fit(player.name, room)} {figure}" for player, figure in pairs)


class _Replay:
    def __init__(self, game: PlayedGame) -> None:
        self.game, self.charter, self.sheets = game, game.charter, game.sheets
        self.seat = game.summary.seat
        self.hand = self.step = 0
        """Step 0 is the deal and the pass; then there is one for each trick."""
        self.analysis: GameAnalysis | None = None
        self.is_covered = False
        """By the coach's pages, under which its lines here would name keys that do nothing."""

    @property
    def verdict(self) -> "Verdict | None":
        """On the player's choice at this step, once the coach has been asked."""
        verdicts = self.analysis.report.verdicts if self.analysis else ()
        here = (self.hand + 1, self.step)
        return next((it for it in verdicts if (it.number, it.trick) == here), None)

    @property
    def mistake(self) -> "Verdict | None":
        return (
            self.verdict
            if self.analysis and self.verdict in self.analysis.report.mistakes
            else None
        )

    def move(self, by: int) -> None:
        self.step += by
        if self.step > len(self.sheets[self.hand].board.tricks):
            is_last = self.hand == len(self.sheets) - 1
            self.hand, self.step = (self.hand, self.step - 1) if is_last else (self.hand + 1, 0)
        elif self.step < 0:
            is_first, self.hand = self.hand == 0, max(self.hand - 1, 0)
            self.step = 0 if is_first else len(self.sheets[self.hand].board.tricks)

    def bindings(self) -> list[keys.Binding]:
        hands = [keys.UP, keys.DOWN.called(N_("hand"))]
        coach = [keys.COACH] * (self.seat is not None)
        coach += [keys.TRY_AGAIN.called("")] * bool(self.mistake)
        return [keys.LEFT, keys.NEXT_TRICK, *hands, *coach, keys.FAIRNESS, keys.BACK]

    def draw(self, canvas: Canvas) -> None:
        sheet = self.sheets[self.hand]
        canvas.fill(canvas.whole, "felt")
        where = _("Hand {number} of {count}").format(number=sheet.number, count=len(self.sheets))
        what = _("trick {number}").format(number=self.step) if self.step else _("the deal")
        title = f"{where} · {what}"
        totals = _by_player(sheet, sheet.totals, canvas.width - width_of(title) - 4)
        widgets.title_bar(canvas, title, totals)
        box = Box((canvas.width - 72) // 2, (canvas.height - 22) // 2, 72, 22 - _COACH_ROWS)
        (self._draw_trick if self.step else self._draw_deal)(canvas, box, sheet)
        if not self.is_covered:
            self._draw_coach(canvas, Box(box.x, box.bottom, box.width, _COACH_ROWS), sheet)
        widgets.key_bar(canvas, self.bindings())

    def _draw_row(self, canvas: Canvas, row: Box, seat: int, held: Cards, lit: Cards) -> None:
        look = "felt.news" if seat == self.seat else "felt.strong"
        name = fit(self.sheets[self.hand].players[seat].name, _NAME_WIDTH - 2)
        canvas.write(row.x + 1, row.y, name, look)
        is_tight = _NAME_WIDTH + CHIP * self.charter.rules.hand_size > row.width
        draw_chips(canvas, row.x + _NAME_WIDTH, row.y, arranged(held), lit, is_tight=is_tight)

    def _draw_deal(self, canvas: Canvas, box: Box, sheet: Scored) -> None:
        table_rules = self.charter.rules
        rows = min(box.height // table_rules.players, 5)
        for seat in table_rules.seats:
            y, passed = box.y + 1 + rows * seat, sheet.passed[seat]
            self._draw_row(canvas, box._replace(y=y), seat, sheet.dealt[seat], passed)
            if passed:
                name = sheet.players[table_rules.receiver(sheet.number, seat)].name
                y += rows // 2
                end = draw_chips(canvas, box.x + _NAME_WIDTH, y, arranged(passed), passed)
                canvas.write(end, y, _("passed to {name}").format(name=name), "felt.soft")

    def _draw_trick(self, canvas: Canvas, box: Box, sheet: Scored) -> None:
        hand, players = _after_the_pass(self.charter, sheet), sheet.players
        *earlier, trick = sheet.board.tricks[: self.step]
        for card in (card for past in earlier for card in past.cards):
            hand.play(card)
        for seat in hand.rules.seats:
            row = box._replace(y=box.y + 1 + min(_HAND_ROWS // len(players), 2) * seat)
            self._draw_row(canvas, row, seat, hand.view(seat).cards, trick.cards)
        for card in trick.cards:
            hand.play(card)
        names = [player.name for player in players]
        draw_trick_in_a_row(canvas, box._replace(y=box.y + _HAND_ROWS), trick, names, "felt")
        listed = _by_player(sheet, hand.scores(), box.width)
        notes = [narration.trick_taken(trick, players, self.charter.rules), listed]
        if sheet.board.claimed and self.step == len(sheet.board.tricks):
            notes.append(_("{name} claimed the rest.").format(name=names[sheet.board.turn]))
        for y, line in enumerate(notes, start=box.y + 15):
            canvas.centre(box.middle, y, fit(line, box.width), "felt")

    def _draw_coach(self, canvas: Canvas, box: Box, sheet: Scored) -> None:
        if self.analysis is None:
            if self.game.summary.played_at(self.seat) and (self.hand, self.step) == (0, 0):
                invitation = _("Press c for the coach: your luck, your mistakes, and a second try.")
                canvas.centre(box.middle, box.y + 1, fit(invitation, box.width), "felt.news")
            return
        if (verdict := self.verdict) is None:
            return
        said = [coaching.judgement(verdict)]
        if verdict in self.analysis.shown:
            said.append(coaching.answer(verdict, [player.name for player in sheet.players]))
        elif self.mistake:
            said.append(_("Press t to try it again."))
        for y, line in enumerate(widgets.paragraphs(said, box.width), start=box.y):
            canvas.centre(box.middle, y, line, "felt.news")
        if self.mistake:
            canvas.target(box, keys.TRY_AGAIN)


async def _coach(display: Display, replay: _Replay) -> None:
    def begin() -> "GameAnalysis":
        # Slow to import, and most games end without it.
        from client.screens.looking_back.review.analysis import GameAnalysis

        return GameAnalysis(replay.game)

    if not replay.game.summary.played_at(replay.seat):
        await widgets.read(display, _("Coach"), [_("You played none of these hands yourself.")])
        return
    replay.is_covered = True
    if replay.analysis is None:
        async with widgets.busy(display, _("The coach is going over your cards…")):
            replay.analysis = await trio.to_thread.run_sync(begin, abandon_on_cancel=True)
    from client.screens.looking_back.review import screen

    await screen.show(display, replay.analysis)
    replay.is_covered = False


async def of_table(display: Display, table: TableView, coach_first: bool = False) -> None:
    await of_game(display, PlayedGame.of_table(display.user.games, table), coach_first)


async def of_game(display: Display, game: PlayedGame, coach_first: bool = False) -> None:
    if not (sheets := game.sheets):
        await widgets.read(display, _("Replay"), [_("No hand of this game was finished.")])
        return
    replay = _Replay(game)
    with display.layer(replay.draw):
        if coach_first:
            await _coach(display, replay)
        while (action := await display.read(replay.bindings)) != keys.BACK:
            match action:
                case keys.LEFT | keys.NEXT_TRICK:
                    replay.move(-1 if action == keys.LEFT else 1)
                case keys.UP | keys.DOWN:
                    replay.hand = (replay.hand + (-1 if action == keys.UP else 1)) % len(sheets)
                    replay.step = 0
                case keys.FAIRNESS:
                    await pages.show_fairness(display, game.charter, sheets[: replay.hand + 1])
                case keys.COACH:
                    await _coach(display, replay)
                case keys.TRY_AGAIN if replay.analysis and replay.mistake:
                    from client.screens.looking_back.review import retry

                    await retry.run(display, replay.analysis, replay.mistake, has_next=False)
