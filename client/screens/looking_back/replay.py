"""Finished hands, trick by trick with every hand face up, and the coach's view of them."""

from collections.abc import Hashable, Sequence

import trio

from client.review import Review, played_hand
from client.screens.common import pages
from client.screens.common.cards import CHIP, arranged, draw_chips, draw_trick_in_a_row
from client.screens.looking_back.review import retry, screen, why
from client.storage.archive import PlayedGame
from client.text import coaching, narration
from client.text.language import N_, _
from client.ui import keys, widgets
from client.ui.canvas import Box, Canvas, fit, fit_all, width_of
from client.ui.display import Display
from netcards.bots.coach import MoveVerdict
from netcards.cards import Cards
from netcards.game.events import Scored
from netcards.player.table_view import TableView

_WIDTH = 72
_HEIGHT = 22
_NAME_WIDTH = 16
"""The least that the column of names gets. It grows if the cards leave room."""
_HAND_ROWS = 8
_COACH_ROWS = 4


async def show_table(display: Display, table: TableView, *, coach_first: bool = False) -> None:
    """Replay the game at this table. `coach_first` opens the coach's pages straight away."""
    game = PlayedGame.of_table(display.user.games, table)
    await show_game(display, game, coach_first=coach_first)


async def show_game(display: Display, game: PlayedGame, *, coach_first: bool = False) -> None:
    if not game.sheets:
        await widgets.read(display, _("Replay"), [_("No hand of this game was finished.")])
        return
    replay = _Replay(display, game)
    with display.layer(replay.draw):
        action: Hashable = keys.COACH if coach_first else None
        while action != keys.BACK:
            await replay.act(action)
            action = await display.read(replay.bindings)


class _Replay:
    def __init__(self, display: Display, game: PlayedGame) -> None:
        self._display = display
        self._game = game
        self._rules = game.charter.rules
        self._seat = game.summary.seat
        """This player's seat, or None if they only watched."""
        self._hand_index = 0
        """The hand's index in the game's sheets. In a carried-on game, index 0 is not hand 1."""
        self._trick_number = 0
        """From 1, or 0 for the deal and the pass."""
        self._review: Review | None = None
        """None until the player first asks the coach something."""
        self._shows_grades = False
        """True once the coach's pages have closed.

        While they are open, a grade behind them would offer keys that do nothing.
        """
        self._answer: list[str] = []
        """The coach's answer to the latest "why?" at this trick."""

    def bindings(self) -> list[keys.Binding]:
        bindings = [keys.LEFT, keys.NEXT_TRICK, keys.UP, keys.DOWN.with_label(N_("hand"))]
        if self._trick_number or any(self._sheet.passed):
            bindings.append(keys.WHY)
        if self._seat is not None:
            bindings.append(keys.COACH)
        if self._mistake:
            bindings.append(keys.TRY_AGAIN.with_label(""))
        if self._has_other_people:
            bindings.append(keys.FAIRNESS)
        return [*bindings, keys.BACK]

    async def act(self, action: Hashable) -> None:
        display = self._display
        sheets = self._game.sheets
        self._answer = []
        match action:
            case keys.NEXT_TRICK:
                self._step_forward()
            case keys.LEFT:
                self._step_back()
            case keys.UP | keys.DOWN:
                self._hand_index = (self._hand_index + (-1 if action == keys.UP else 1)) % len(
                    sheets
                )
                self._trick_number = 0
            case keys.FAIRNESS:
                await pages.show_fairness(
                    display, self._game.charter, sheets[: self._hand_index + 1]
                )
            case keys.WHY:
                review = await self._opened_review()
                self._answer = await why.ask(display, review, self._sheet, self._trick_number)
            case keys.COACH:
                await self._coach()
            case keys.TRY_AGAIN if self._review and self._mistake:
                await retry.run(display, self._review, self._mistake, has_next=False)

    def draw(self, canvas: Canvas) -> None:
        sheet = self._sheet
        canvas.fill(canvas.bounds, "felt")
        last_hand = self._game.sheets[-1].number
        hand_label = _("Hand {number} of {count}").format(number=sheet.number, count=last_hand)
        trick_label = (
            _("trick {number}").format(number=self._trick_number)
            if self._trick_number
            else _("the deal")
        )
        title = f"{hand_label} · {trick_label}"
        totals = _by_side(sheet, sheet.totals, canvas.width - width_of(title) - 4)
        widgets.title_bar(canvas, title, totals)
        box = self._box(canvas)
        if self._trick_number:
            self._draw_trick(canvas, box)
        else:
            self._draw_deal(canvas, box._replace(height=_HEIGHT - _COACH_ROWS))
        self._draw_coach(canvas, box)
        widgets.key_bar(canvas, self.bindings())

    @property
    def _sheet(self) -> Scored:
        return self._game.sheets[self._hand_index]

    @property
    def _has_other_people(self) -> bool:
        """Whether another person began the game. If not, there is no fairness page on offer."""
        others = (
            player for seat, player in enumerate(self._game.charter.players) if seat != self._seat
        )
        return not all(player.hosted for player in others)

    @property
    def _verdict(self) -> MoveVerdict | None:
        """The verdict on the player's choice at this trick, if any, while `_shows_grades`."""
        verdicts = self._review.report.verdicts if self._review and self._shows_grades else ()
        here = (self._sheet.number, self._trick_number)
        return next(
            (verdict for verdict in verdicts if (verdict.number, verdict.trick) == here), None
        )

    @property
    def _mistake(self) -> MoveVerdict | None:
        """`_verdict`, if its grade is anything but good: an inaccuracy, a mistake or a blunder."""
        verdict = self._verdict
        return None if verdict is None or verdict.is_good else verdict

    def _step_forward(self) -> None:
        if self._trick_number < len(self._sheet.board.tricks):
            self._trick_number += 1
        elif self._hand_index + 1 < len(self._game.sheets):
            self._hand_index += 1
            self._trick_number = 0

    def _step_back(self) -> None:
        if self._trick_number:
            self._trick_number -= 1
        elif self._hand_index:
            self._hand_index -= 1
            self._trick_number = len(self._sheet.board.tricks)

    async def _opened_review(self) -> Review:
        if self._review is None:
            async with widgets.busy(self._display, _("The coach is going over your cards…")):
                self._review = await trio.to_thread.run_sync(
                    Review, self._game, abandon_on_cancel=True
                )
        return self._review

    async def _coach(self) -> None:
        if not self._game.summary.hands_played_by(self._seat):
            sentence = _("You played none of these hands yourself.")
            await widgets.read(self._display, _("Coach"), [sentence])
            return
        self._shows_grades = False
        await screen.show(self._display, await self._opened_review())
        self._shows_grades = True

    def _box(self, canvas: Canvas) -> Box:
        wanted = self._longest_name_width + CHIP * self._rules.hand_size
        width = min(max(wanted, _WIDTH), canvas.width)
        return Box((canvas.width - width) // 2, (canvas.height - _HEIGHT) // 2, width, _HEIGHT)

    @property
    def _longest_name_width(self) -> int:
        """The width of the longest name in columns, with a space on each side."""
        return max(width_of(player.name) for player in self._sheet.players) + 2

    def _name_width(self, box: Box) -> int:
        room = box.width - CHIP * self._rules.hand_size
        return max(min(self._longest_name_width, room), _NAME_WIDTH)

    def _draw_row(self, canvas: Canvas, row: Box, seat: int, held: Cards, lit: Cards) -> None:
        look = "felt.news" if seat == self._seat else "felt.strong"
        name_width = self._name_width(row)
        name = fit(self._sheet.players[seat].name, name_width - 2)
        canvas.write(row.x + 1, row.y, name, look)
        is_tight = name_width + CHIP * self._rules.hand_size > row.width
        draw_chips(canvas, row.x + name_width, row.y, arranged(held), lit, is_tight=is_tight)

    def _draw_deal(self, canvas: Canvas, box: Box) -> None:
        sheet = self._sheet
        rows = min(box.height // self._rules.players, 5)
        for seat in self._rules.seats:
            y = box.y + 1 + rows * seat
            passed = sheet.passed[seat]
            self._draw_row(canvas, box._replace(y=y), seat, sheet.dealt[seat], passed)
            if passed:
                name = sheet.players[self._rules.receiver(sheet.number, seat)].name
                y += rows // 2
                end = draw_chips(canvas, box.x + self._name_width(box), y, arranged(passed), passed)
                canvas.write(end, y, _("passed to {name}").format(name=name), "felt.soft")

    def _draw_trick(self, canvas: Canvas, box: Box) -> None:
        sheet = self._sheet
        rules = self._rules
        hand = played_hand(sheet).after_the_pass()
        *earlier, trick = sheet.board.tricks[: self._trick_number]
        for card in (card for past in earlier for card in past.cards):
            hand.play(card)
        for seat in rules.seats:
            row = box._replace(y=box.y + 1 + min(_HAND_ROWS // rules.players, 2) * seat)
            self._draw_row(canvas, row, seat, hand.view(seat).cards, trick.cards)
        for card in trick.cards:
            hand.play(card)
        names = [player.name for player in sheet.players]
        draw_trick_in_a_row(canvas, box._replace(y=box.y + _HAND_ROWS), trick, names, "felt")
        notes = [
            narration.trick_taken(trick, sheet.players, rules),
            _by_side(sheet, hand.scores(), box.width),
        ]
        if sheet.board.claimed and self._trick_number == len(sheet.board.tricks):
            notes.append(_("{name} claimed the rest.").format(name=names[sheet.board.turn]))
        for y, line in enumerate(notes, start=box.y + 15):
            canvas.centre(box.middle, y, fit(line, box.width), "felt")

    def _draw_coach(self, canvas: Canvas, box: Box) -> None:
        lines = widgets.paragraphs(self._coach_says(), box.width)
        # A long answer grows upwards, over the notes on the trick.
        rows = max(len(lines), _COACH_ROWS)
        area = Box(box.x, box.bottom - rows, box.width, rows)
        if lines:
            canvas.fill(area, "felt")
        for y, line in enumerate(lines, start=area.y):
            canvas.centre(box.middle, y, line, "felt.news")
        if self._mistake:
            canvas.target(area, keys.TRY_AGAIN)

    def _coach_says(self) -> list[str]:
        review = self._review
        verdict = self._verdict
        if self._answer:
            return self._answer
        if review is None:
            is_first_page = (self._hand_index, self._trick_number) == (0, 0)
            if is_first_page and self._game.summary.hands_played_by(self._seat):
                return [_("Press c for the coach: your luck, your mistakes, and a second try.")]
            return []
        if verdict is None:
            return []
        sentences = [coaching.judgement(verdict)]
        if self._mistake in review.shown:
            sentences.append(coaching.answer(verdict, review.names(verdict.number)))
        elif self._mistake:
            sentences.append(_("Press t to try it again."))
        return sentences


def _by_side(sheet: Scored, figures: Sequence[int], width: int) -> str:
    """A figure for each player, or each pair. Names are cut before any figure is."""
    sides = sheet.board.rules.sides

    def written(names: Sequence[str]) -> str:
        named = ("+".join(names[seat] for seat in side) for side in sides)
        pairs = zip(named, sides, strict=True)
        return ", ".join(f"{name} {figures[side[0]]}" for name, side in pairs)

    room = width - len(written([""] * len(figures)))
    return written(fit_all([player.name for player in sheet.players], room))
