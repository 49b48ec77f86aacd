"""The end of a game: the result, the podium, the chart and any footnotes."""

from collections.abc import Sequence
from typing import NamedTuple

from client.screens.common import scores
from client.screens.common.scores import WIDTH
from client.text import narration
from client.text.language import _, ngettext
from client.ui import widgets
from client.ui.canvas import Box, Canvas, width_of, wrap
from client.ui.widgets import Line
from netcards.game.events import GameOver
from netcards.player.table_view import TableView

_PLACES_FROM_THE_LEFT = (2, 1, 3)
_STEPS = len(_PLACES_FROM_THE_LEFT)
_LOWER_STEP_LOOK = "dim.SPADES"
"""The steps below the winner's borrow the colours of a dimmed black card."""
_WIDEST_NAME = 43
_BARS_AND_FRAME = 4
"""The rows taken by the title bar, the key bar and the panel's frame."""
_ROWS_AROUND_THE_PANEL = 8
"""The rows to leave free so that the panel does not cover the chat."""


class _Rank(NamedTuple):
    place: int
    side: int
    """An index into `rules.sides`."""


class _Step(NamedTuple):
    """One step of the podium."""

    place: int
    sides: list[int]
    """The players or pairs who share this place, as indexes into `rules.sides`."""

    @property
    def height(self) -> int:
        """In rows, without the names that stand on the step."""
        return _STEPS + 1 - self.place


def draw(
    canvas: Canvas,
    table: TableView,
    over: GameOver,
    hint_counts: Sequence[int],
    footnotes: Sequence[str],
) -> None:
    """`footnotes` go at the bottom, under the sentences that sum up the last hand."""
    ranks = _ranks(table, over)
    # There are no winners if the players voted to end the game unfinished.
    notes = scores.notes(table) if over.winners else []
    notes += [(footnote, "panel") for footnote in footnotes if footnote]
    lines = scores.wrapped(notes, WIDTH)
    result: list[Line] = [
        (line, "panel.strong")
        for line in wrap(narration.result(over, table.players, table.rules), WIDTH)
    ]
    text_rows = len(result) + len(ranks) + len(lines)
    steps = _steps(ranks)
    step_rows = max(step.height + len(step.sides) for step in steps)
    # The steps only repeat the chart, so a small window leaves them out.
    has_steps = bool(over.winners) and text_rows + step_rows <= canvas.height - _BARS_AND_FRAME
    podium_rows = step_rows if has_steps else 0
    needed = text_rows + podium_rows
    # Blank rows between the parts, unless they would push the panel over the chat.
    gap = 1 if needed + 3 <= canvas.height - _ROWS_AROUND_THE_PANEL else 0
    has_won = table.holds_seat and table.seat in over.winners
    title = _("You win!") if has_won else _("Game over")
    box = widgets.panel(canvas, title, WIDTH, needed + 3 * gap)
    scores.draw_notes(canvas, box, box.y, result)
    y = box.y + len(result) + gap
    if has_steps:
        _draw_steps(canvas, box._replace(y=y, height=podium_rows), table, steps)
    y += podium_rows + gap
    _draw_chart(canvas, box._replace(y=y), table, ranks, hint_counts)
    scores.draw_notes(canvas, box, y + len(ranks) + gap, lines)


def _ranks(table: TableView, over: GameOver) -> list[_Rank]:
    """Best first. Equal totals share a place."""
    totals = [over.totals[side[0]] for side in table.rules.sides]
    places = [1 + sum(other < total for other in totals) for total in totals]
    return sorted(_Rank(place, side) for side, place in enumerate(places))


def _steps(ranks: Sequence[_Rank]) -> list[_Step]:
    """The steps from left to right. A tie can leave a place empty, which then has no step."""
    steps = []
    for place in _PLACES_FROM_THE_LEFT:
        sides = [rank.side for rank in ranks if rank.place == place]
        if sides:
            steps.append(_Step(place, sides))
    return steps


def _draw_steps(canvas: Canvas, box: Box, table: TableView, steps: Sequence[_Step]) -> None:
    width = box.width // len(steps)
    names = scores.side_names(table, width - 1)
    for position, step in enumerate(steps):
        block = Box(box.x + position * width, box.bottom - step.height, width, step.height)
        look = "lit" if step.place == 1 else _LOWER_STEP_LOOK
        canvas.fill(block.inside(1, 0), look)
        for y, side in enumerate(step.sides, start=block.y - len(step.sides)):
            canvas.centre(block.middle, y, names[side], "panel.strong")
        number = "★ 1 ★" if step.place == 1 else str(step.place)
        canvas.centre(block.middle, block.y + (block.height - 1) // 2, number, look)


def _draw_chart(
    canvas: Canvas, box: Box, table: TableView, ranks: Sequence[_Rank], hint_counts: Sequence[int]
) -> None:
    sides = table.rules.sides
    names = scores.side_names(table, _WIDEST_NAME)
    hint_notes = [_hints_note(hint_counts, side) for side in sides]
    before_bars = len("1. ") + max(map(width_of, names)) + 1
    after_bars = 5 + max(width_of(note) for note in hint_notes)
    totals = [sheet.totals for sheet in table.sheets] or [table.totals]
    sparklines = scores.sparklines(totals, max(box.width - before_bars - after_bars, 1))
    left = box.middle - (before_bars + len(sparklines[0]) + after_bars) // 2
    for y, (place, side) in enumerate(ranks, start=box.y):
        seat = sides[side][0]
        look = "panel.strong" if table.seat in sides[side] else "panel"
        canvas.write(left, y, f"{place}. {names[side]}", look)
        # Neighbouring rows would run together in one colour.
        x = canvas.write(
            left + before_bars, y, sparklines[seat], "panel.soft" if y % 2 else "panel"
        )
        x = canvas.write(x, y, f"{table.totals[seat]:5}", look)
        canvas.write(x, y, hint_notes[side], "panel.soft")


def _hints_note(hint_counts: Sequence[int], side: Sequence[int]) -> str:
    count = sum(hint_counts[seat] for seat in side) if hint_counts else 0
    return "  " + ngettext("{count} hint", "{count} hints", count) if count else ""
