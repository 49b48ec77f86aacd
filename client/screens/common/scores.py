"""The score sheet, and a chart of the totals over a game."""

from collections.abc import Sequence

from client.controller import Controller
from client.screens.common import cards
from client.text import story
from client.text.language import _
from client.ui import keys, widgets
from client.ui.canvas import Box, Canvas, fit, width_of, wrap
from client.ui.display import Display
from netcards.hearts.rules import Scores, shooter
from netcards.player.table_view import TableView

WIDTH = 68
_BARS = "▁▂▃▄▅▆▇"
_COLUMN = 5
_LEAST_COLUMNS = 3
_NAME_BEFORE_A_HAND = 12
Note = tuple[str, str]
"""A line of text and its look."""


async def show(display: Display, controller: Controller) -> None:
    """The whole sheet. A long game scrolls sideways."""
    back = hidden = 0

    def bindings() -> list[keys.Binding]:
        return [*[keys.LEFT, keys.OTHER_HANDS] * bool(hidden), keys.CLOSE, keys.SCORES.called("")]

    def draw(canvas: Canvas) -> None:
        nonlocal hidden
        table, room = controller.snapshot.table, controller.snapshot.room
        assert table is not None
        hidden = draw_sheet(canvas, _("Scores"), table, room.hints if room else (), back=back)
        canvas.target(canvas.whole, keys.CLOSE)
        widgets.key_bar(canvas, bindings())

    with display.layer(draw):
        while (action := await display.read(bindings)) in (keys.LEFT, keys.OTHER_HANDS):
            back = max(min(back + (1 if action == keys.LEFT else -1), hidden), 0)


def draw_rows(
    canvas: Canvas, box: Box, table: TableView, hints: Sequence[int] = (), back: int = 0
) -> int:
    """A heading, then a row for each seat: the latest hands that fit, the total, and any hints.

    Returns how many hands do not fit. `back` scrolls through those.
    """
    seats, end = table.rules.seats, box.right

    def column(heading: str, cells: Sequence[object], looks: Sequence[str], width: int) -> None:
        nonlocal end
        canvas.right(end, box.y, heading, "panel.soft")
        for seat in seats:
            canvas.right(end, box.y + 1 + seat, str(cells[seat]), looks[seat])
        end -= max(width, width_of(heading) + 2)

    if hints and table.charter.options.hints:
        column(_("Hints"), hints, ["panel.soft"] * len(seats), _COLUMN)
    is_leading = [total == min(table.totals) < max(table.totals) for total in table.totals]
    looks = ["panel.good" if leads else "panel.strong" for leads in is_leading]
    column(_("Total"), table.totals, looks, _COLUMN)
    longest = max(width_of(player.name) for player in table.players)
    name_width = max(min(longest, end - box.x - _LEAST_COLUMNS * _COLUMN), width_of(_("Hand")))
    columns = (end - box.x - name_width) // _COLUMN
    hidden = max(len(table.sheets) - columns, 0)
    for sheet in table.sheets[::-1][min(back, hidden) :][:columns]:
        moon = shooter(sheet.board.taken())
        cells = [f"{'★' * (seat == moon)}{sheet.points[seat]}" for seat in seats]
        look = "panel" if sheet is table.sheets[-1] else "panel.soft"
        column(str(sheet.number), cells, [look] * len(seats), _COLUMN)
    canvas.write(box.x, box.y, _("Hand") * bool(table.sheets), "panel.soft")
    for seat, player in enumerate(table.players):
        look = "panel.strong" if seat == table.seat else "panel"
        canvas.write(box.x, box.y + 1 + seat, fit(player.name, name_width), look)
    return hidden


def draw_sheet(
    canvas: Canvas,
    title: str,
    table: TableView,
    hints: Sequence[int],
    with_hands: bool = False,
    back: int = 0,
) -> int:
    """Scrolls as `draw_rows` does."""
    players = table.rules.players
    width = WIDTH if with_hands else _width(table, canvas)
    lines = wrapped(notes(table), width)
    is_tight = _NAME_BEFORE_A_HAND + cards.CHIP * table.rules.hand_size > width
    # Tight cards do not line up, so their rows are kept apart.
    hands = (2 * players if is_tight else players + 1) * with_hands
    box = widgets.panel(canvas, title, width, players + 2 + hands + len(lines))
    hidden = draw_rows(canvas, box, table, hints, back)
    for seat, player in enumerate(table.players if with_hands else ()):
        y = box.y + players + 2 + seat * (1 + is_tight)
        dealt = cards.arranged(table.sheets[-1].dealt[seat])
        canvas.write(box.x, y, fit(player.name, _NAME_BEFORE_A_HAND), "panel")
        cards.draw_chips(canvas, box.x + _NAME_BEFORE_A_HAND + 1, y, dealt, is_tight=is_tight)
    draw_notes(canvas, box, box.y + players + 2 + hands, lines)
    return hidden


def _width(table: TableView, canvas: Canvas) -> int:
    """Enough for every hand, if the window allows."""
    longest = max(width_of(player.name) for player in table.players)
    return min(max(longest + _COLUMN * (len(table.sheets) + 4), 50), canvas.width - 4)


def notes(table: TableView) -> list[Note]:
    """The story of the last hand that was scored."""
    if not table.sheets:
        return []
    sheet, names = table.sheets[-1], [player.name for player in table.players]
    moon = story.moon(sheet.board, names)
    told = [
        (f"★ {moon} ★" * bool(moon), "panel.strong"),
        (" ".join(story.of_the_cards(sheet.board, names)), "panel"),
        (" ".join(story.of_the_totals(table.rules, sheet.points, sheet.totals, names)), "panel"),
        ("✓ " + _("Hand {number}: deal verified.").format(number=sheet.number), "panel.good"),
    ]
    return [note for note in told if note[0]]


def wrapped(told: Sequence[Note], width: int) -> list[Note]:
    return [(line, look) for note, look in told for line in wrap(note, width)]


def draw_notes(canvas: Canvas, box: Box, top: int, lines: Sequence[Note]) -> None:
    for y, (line, look) in zip(range(top, box.bottom), lines, strict=False):
        canvas.centre(box.middle, y, line, look)


def bars(totals: Sequence[Scores], width: int) -> list[str]:
    """A row of bars for each seat, all on one scale. A long game shows its latest hands."""
    shown = totals[-width:]
    low, high = min(0, *map(min, totals)), max(1, *map(max, totals))
    thickness = min(width // len(shown), 4)
    return [
        "".join(
            _BARS[(total - low) * (len(_BARS) - 1) // (high - low)] * thickness for total in row
        )
        for row in zip(*shown, strict=True)
    ]


def chart(names: Sequence[str], totals: Sequence[Scores], width: int) -> list[str]:
    rows = zip(bars(totals, width), totals[-1], names, strict=True)
    return [f"{row} {total:4} {name}" for row, total, name in rows]
