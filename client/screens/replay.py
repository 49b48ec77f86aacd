"""Finished hands, trick by trick with every hand face up, and the coach's view of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import trio

from client.screens import pages
from client.screens.cards import CHIP, arranged, draw_chips, draw_trick_in_a_row
from client.text import narration, rules
from client.text.cards import label
from client.text.language import N_, _
from client.ui import keys, widgets
from client.ui.canvas import Box, Canvas, fit
from client.ui.display import Display
from client.ui.menu import Item, Menu
from netcards.cards import Card, Cards
from netcards.engine.events import Scored
from netcards.hearts import Hand, View
from netcards.protocol.charter import Charter

if TYPE_CHECKING:
    from netcards.bots.coach import Lesson

_NAME_WIDTH = 16
_HAND_ROWS = 8


def _after_the_pass(charter: Charter, sheet: Scored) -> Hand:
    before = [total - points for total, points in zip(sheet.totals, sheet.points, strict=True)]
    hand = Hand(charter.rules, sheet.dealt, sheet.number, before)
    for seat, cards in enumerate(sheet.passed):
        if cards:
            hand.pass_cards(seat, cards)
    return hand


def decisions(charter: Charter, sheets: Sequence[Scored], seat: int) -> Iterator[tuple[View, Card]]:
    for sheet in sheets:
        hand = _after_the_pass(charter, sheet)
        for trick in sheet.board.tricks:
            for player, card in trick.plays():
                if player == seat:
                    yield hand.view(seat), card
                hand.play(card)


@dataclass
class _Replay:
    charter: Charter
    sheets: Sequence[Scored]
    seat: int | None
    hand: int = 0
    step: int = 0
    """0 is the deal and the pass; then one for each trick."""
    lessons: "list[Lesson] | None" = None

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
        return [keys.LEFT, keys.NEXT_TRICK, *hands, *coach, keys.FAIRNESS, keys.BACK]

    def draw(self, canvas: Canvas) -> None:
        sheet = self.sheets[self.hand]
        canvas.fill(canvas.whole, "felt")
        where = _("Hand {number} of {count}").format(number=sheet.number, count=len(self.sheets))
        what = _("trick {number}").format(number=self.step) if self.step else _("the deal")
        widgets.title_bar(
            canvas, f"{where} · {what}", narration.by_player(sheet.players, sheet.totals)
        )
        box = Box((canvas.width - 72) // 2, (canvas.height - 20) // 2, 72, 20)
        (self._draw_trick if self.step else self._draw_deal)(canvas, box, sheet)
        widgets.key_bar(canvas, self.bindings())

    def _draw_row(self, canvas: Canvas, row: Box, seat: int, held: Cards, lit: Cards) -> None:
        look = "felt.news" if seat == self.seat else "felt.strong"
        name = fit(self.sheets[self.hand].players[seat].name, _NAME_WIDTH - 2)
        canvas.write(row.x + 1, row.y, name, look)
        is_tight = _NAME_WIDTH + CHIP * self.charter.rules.hand_size > row.width
        draw_chips(canvas, row.x + _NAME_WIDTH, row.y, arranged(held), lit, is_tight)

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
            row = box._replace(y=box.y + min(_HAND_ROWS // len(players), 2) * seat)
            self._draw_row(canvas, row, seat, hand.view(seat).cards, trick.cards)
        for card in trick.cards:
            hand.play(card)
        names = [player.name for player in players]
        draw_trick_in_a_row(canvas, box._replace(y=box.y + _HAND_ROWS), trick, names, "felt")
        room = box.width // len(names) - len(" -10, ")
        points = zip(names, hand.scores(), strict=True)
        listed = ", ".join(f"{fit(name, room)} {count}" for name, count in points)
        notes = [narration.trick_taken(trick, players, self.charter.rules), listed]
        if sheet.board.claimed and self.step == len(sheet.board.tricks):
            notes.append(_("{name} claimed the rest.").format(name=names[sheet.board.turn]))
        notes += [
            _advice(one) for one in self.lessons or () if _place(one) == (self.hand, self.step)
        ]
        for y, line in enumerate(widgets.paragraphs(notes, box.width), start=box.y + 15):
            canvas.centre(box.middle, y, line, "felt.news" if y > box.y + 16 else "felt")


def _place(lesson: "Lesson") -> tuple[int, int]:
    assert lesson.view.board is not None
    return lesson.view.number - 1, len(lesson.view.board.tricks) + 1


def _advice(lesson: "Lesson") -> str:
    sentence = _(
        "From what you knew, expect {worse} points after {played}, and {best} after {better},"
        " compared with the table's average."
    )
    return sentence.format(
        played=label(lesson.played),
        better=label(lesson.better),
        worse=rules.decimal(lesson.played_points, signed=True),
        best=rules.decimal(lesson.better_points, signed=True),
    )


async def _coach(display: Display, replay: _Replay, seat: int) -> None:
    def review() -> "list[Lesson]":
        from netcards.bots import coach

        return coach.review(decisions(replay.charter, replay.sheets, seat), most=5)

    if replay.lessons is None:
        async with widgets.busy(display, _("The coach is going over your cards…")):
            replay.lessons = await trio.to_thread.run_sync(review, abandon_on_cancel=True)
    if not replay.lessons:
        await widgets.read(display, _("Coach"), [_("No card of yours cost much. Well played.")])
        return
    items = []
    for lesson in replay.lessons:
        hand, step = _place(lesson)
        line = _("Hand {hand}, trick {trick}: you played {played}, {better} was better").format(
            hand=hand + 1, trick=step, better=label(lesson.better), played=label(lesson.played)
        )
        cost = _("cost {points}").format(points=rules.decimal(lesson.cost))
        items.append(Item(line, (hand, step), _advice(lesson), cost))
    if chosen := await Menu(N_("Coach"), lambda: items, width=72).pick(display):
        replay.hand, replay.step = chosen


async def show(
    display: Display, charter: Charter, sheets: Sequence[Scored], seat: int | None
) -> None:
    if not sheets:
        await widgets.read(display, _("Replay"), [_("No hand of this game was finished.")])
        return
    replay = _Replay(charter, sheets, seat)
    with display.layer(replay.draw):
        while (action := await display.read(replay.bindings)) != keys.BACK:
            match action:
                case keys.LEFT | keys.NEXT_TRICK:
                    replay.move(-1 if action == keys.LEFT else 1)
                case keys.UP | keys.DOWN:
                    replay.hand = (replay.hand + (-1 if action == keys.UP else 1)) % len(sheets)
                    replay.step = 0
                case keys.FAIRNESS:
                    await pages.show_fairness(display, charter, sheets[: replay.hand + 1])
                case keys.COACH if seat is not None:
                    await _coach(display, replay, seat)
