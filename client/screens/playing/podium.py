"""The end of a game: the podium, the chart, and who has signed the result."""

from collections import Counter
from collections.abc import Mapping, Sequence

from client.screens.common import scores
from client.screens.common.scores import WIDTH, Note
from client.text import narration
from client.text.language import _, ngettext
from client.ui import widgets
from client.ui.canvas import Box, Canvas, fit, width_of
from netcards.game.events import GameOver
from netcards.player.table_view import TableView

_STEPS = 3
_STEP_WIDTH = 22


def draw(
    canvas: Canvas, table: TableView, over: GameOver, hints: Sequence[int], tally: Mapping[str, int]
) -> None:
    ranked = sorted(table.rules.seats, key=over.totals.__getitem__)
    places = [1 + sum(other < total for other in over.totals) for total in over.totals]
    lines = scores.wrapped(_notes(table, over, tally), WIDTH)
    podium = (_STEPS + 1) * bool(over.winners)
    needed = 1 + podium + len(ranked) + len(lines)
    # Blank rows, unless they would push the panel over the chat.
    gap = int(needed + 3 <= canvas.height - 8)
    title = _("You win!") if table.seat in over.winners else _("Game over")
    box = widgets.panel(canvas, title, WIDTH, needed + 3 * gap)
    canvas.centre(
        box.middle, box.y, fit(narration.result(over, table.players), box.width), "panel.strong"
    )
    y = box.y + 1 + gap
    for offset, seat in zip((0, -1, 1), ranked if podium else (), strict=False):
        x = box.middle - _STEP_WIDTH // 2 + offset * _STEP_WIDTH
        step = Box(x, y + places[seat], _STEP_WIDTH, _STEPS + 1 - places[seat])
        _draw_step(canvas, step, table.players[seat].name, places[seat])
    y += podium + gap
    _draw_chart(canvas, box._replace(y=y), table, {seat: places[seat] for seat in ranked}, hints)
    scores.draw_notes(canvas, box, y + len(ranked) + gap, lines)


def _draw_step(canvas: Canvas, step: Box, name: str, place: int) -> None:
    look = "lit" if place == 1 else "dim.SPADES"
    canvas.fill(step.inside(1, 0), look)
    canvas.centre(step.middle, step.y - 1, fit(name, step.width - 2), "panel.strong")
    rank = "★ 1 ★" if place == 1 else str(place)
    canvas.centre(step.middle, step.y + (step.height - 1) // 2, rank, look)


def _draw_chart(
    canvas: Canvas, box: Box, table: TableView, places: Mapping[int, int], hints: Sequence[int]
) -> None:
    counts = [ngettext("{count} hint", "{count} hints", count) * bool(count) for count in hints]
    names = max(width_of(player.name) for player in table.players) + 4
    after = 5 + max((width_of(count) + 2 for count in counts if count), default=0)
    totals = [sheet.totals for sheet in table.sheets] or [table.totals]
    rows = scores.bars(totals, box.width - names - after)
    left = box.middle - (names + len(rows[0]) + after) // 2
    for y, (seat, place) in enumerate(places.items(), start=box.y):
        look = "panel.strong" if seat == table.seat else "panel"
        canvas.write(left, y, f"{place}. {table.players[seat].name}", look)
        # Neighbouring rows would run together in one colour.
        x = canvas.write(left + names, y, rows[seat], "panel.soft" if y % 2 else "panel")
        x = canvas.write(x, y, f"{table.totals[seat]:5}", look)
        canvas.write(x + 2, y, counts[seat] if counts else "", "panel.soft")


def _notes(table: TableView, over: GameOver, tally: Mapping[str, int]) -> list[Note]:
    notes = scores.notes(table) if over.winners else []
    if table.unconfirmed:
        names = narration.listed(player.name for player in table.unconfirmed)
        notes.append((_("Not signed by {names}.").format(names=names), "panel.soft"))
    if wins := Counter(tally) + Counter(table.players[seat].name for seat in over.winners):
        listed = ", ".join(f"{name} {count}" for name, count in wins.most_common())
        notes.append((_("Games won this evening: {wins}").format(wins=listed), "panel"))
    return notes
