"""The score sheet, and a chart of the totals over a game."""

from collections.abc import Sequence

from client.screens import cards
from client.screens.game.choice import arranged
from client.text import narration
from client.text.language import _
from client.ui import widgets
from client.ui.canvas import Box, Canvas, fit
from netcards.engine.events import GameOver, Scored
from netcards.engine.table_view import TableView
from netcards.hearts.rules import SEATS, Scores, shooter
from netcards.protocol.charter import Player

_BARS = "▁▂▃▄▅▆▇█"
Note = tuple[str, str]
"""A line of text and its look."""


def draw_columns(
    canvas: Canvas, box: Box, players: Sequence[Player], sheets: Sequence[Scored]
) -> None:
    """The latest hands that fit, then the totals."""
    margin = 6
    column = (box.width - margin) // 4

    def row(y: int, label: str, cells: Sequence[object], look: str) -> None:
        canvas.write(box.x, y, label, "panel.soft")
        for seat, cell in enumerate(cells):
            canvas.right(box.x + margin + (seat + 1) * column, y, fit(str(cell), column - 1), look)

    row(box.y, _("Hand"), [player.name for player in players], "panel.strong")
    shown = sheets[-max(box.height - 3, 1) :]
    for y, sheet in enumerate(shown, start=box.y + 1):
        moon = shooter(sheet.board.taken())
        cells = [f"{'★ ' * (seat == moon)}{sheet.points[seat]}" for seat in SEATS]
        row(y, str(sheet.number), cells, "panel")
    end = box.y + 1 + len(shown)
    canvas.write(box.x, end, "─" * (margin + 4 * column), "panel.soft")
    row(end + 1, _("Total"), sheets[-1].totals if sheets else [0] * 4, "panel.strong")


def draw_sheet(
    canvas: Canvas, title: str, table: TableView, sheets: Sequence[Scored], notes: Sequence[Note],
    with_hands: bool = False,
) -> None:  # fmt: skip
    players, width = table.charter.players, 66
    lines = [(line, look) for note, look in notes for line in widgets.paragraphs([note], width)]
    below = len(lines) + 1 + 5 * with_hands
    box = widgets.panel(canvas, title, width, len(sheets) + 3 + below)
    draw_columns(canvas, box._replace(height=box.height - below), players, sheets)
    for seat in SEATS if with_hands else ():
        y = box.bottom - below + 1 + seat
        canvas.write(box.x, y, fit(players[seat].name, 13), "panel")
        cards.draw_chips(canvas, box.x + 14, y, arranged(sheets[-1].dealt[seat]))
    for y, (line, look) in enumerate(lines, start=box.bottom - len(lines)):
        canvas.centre(box.middle, y, line, look)


def notes_on(sheet: Scored, players: Sequence[Player]) -> list[Note]:
    moon = narration.moon(sheet, players)
    verified = "✓ " + _("Hand {number}: deal verified.").format(number=sheet.number)
    return [(f"★ {moon} ★", "panel.strong")] * bool(moon) + [(verified, "panel.good")]


def standings(over: GameOver, players: Sequence[Player], seat: int | None) -> list[Note]:
    notes = [("", "panel"), (narration.result(over, players), "panel.strong")]
    if seat in over.winners:
        notes.insert(1, ("★ " + _("You win!") + " ★", "lit"))
    if over.winners:
        ranked = sorted((1 + sum(t < over.totals[s] for t in over.totals), s) for s in SEATS)
        order = (f"{place}.\u00a0{fit(players[s].name, 12)}" for place, s in ranked)
        notes.append(("   ".join(order), "panel"))
    return notes


def chart(names: Sequence[str], totals: Sequence[Scores], width: int) -> list[str]:
    """A row of bars for each player, all on one scale."""
    shown = totals[-(width // 2) :]
    low, high = min(0, *map(min, totals)), max(1, *map(max, totals))
    thickness = min(width // len(shown), 4)

    def bars(seat: int) -> str:
        levels = ((row[seat] - low) * (len(_BARS) - 1) // (high - low) for row in shown)
        return "".join(_BARS[level] * thickness for level in levels)

    return [f"{bars(seat)} {totals[-1][seat]:4} {names[seat]}" for seat in SEATS]
