"""The score sheet, and a chart of the totals over a game.

Each has one row for a side, which is one player, or a pair of partners.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from client.screens.common import cards
from client.text import story
from client.text.language import _
from client.text.names import marked
from client.ui import keys, widgets
from client.ui.canvas import Box, Canvas, fit, fit_all, width_of, wrap
from client.ui.display import Display
from client.ui.widgets import Line
from netcards.game.events import Scored
from netcards.hearts.rules import Scores
from netcards.player.snapshot import Snapshot
from netcards.player.table_view import TableView

WIDTH = 68
_NARROWEST = 50
_BARS = "▁▂▃▄▅▆▇"
_THICKEST_BAR = 4
_LEAST_COLUMN_WIDTH = 5
_LEAST_NAME_WIDTH = 12


class _Column(NamedTuple):
    heading: str
    cells: list[Line]
    """One for each side."""

    @property
    def width(self) -> int:
        widest = max(width_of(text) for text, _look in self.cells)
        return max(_LEAST_COLUMN_WIDTH, width_of(self.heading) + 2, widest + 1)


async def show(display: Display, get_snapshot: Callable[[], Snapshot]) -> None:
    """The whole sheet. A long game scrolls sideways."""
    scrolled_back = 0
    hidden_hands = 0

    def bindings() -> list[keys.Binding]:
        scrolling = [keys.LEFT, keys.OTHER_HANDS] if hidden_hands else []
        return [*scrolling, keys.CLOSE, keys.SCORES.with_label("")]

    def draw(canvas: Canvas) -> None:
        nonlocal hidden_hands
        snapshot = get_snapshot()
        assert snapshot.table is not None
        hidden_hands = draw_sheet(
            canvas, _("Scores"), snapshot.table, hint_counts(snapshot), scrolled_back
        )
        canvas.target(canvas.bounds, keys.CLOSE)
        widgets.key_bar(canvas, bindings())

    with display.layer(draw):
        while True:
            action = await display.read(bindings)
            if action == keys.LEFT:
                scrolled_back = min(scrolled_back + 1, hidden_hands)
            elif action == keys.OTHER_HANDS:
                scrolled_back = max(scrolled_back - 1, 0)
            else:
                return


def hint_counts(snapshot: Snapshot) -> Sequence[int]:
    """How many hints each seat has asked for. Empty if nobody has."""
    return snapshot.room.hints if snapshot.room and any(snapshot.room.hints) else ()


def side_names(table: TableView, width: int) -> list[str]:
    """The name of each player or pair, in `width` columns."""
    names = []
    for side in table.rules.sides:
        room_for_names = width - len(" & ") * (len(side) - 1)
        members = fit_all([_name(table, seat) for seat in side], room_for_names)
        names.append(" & ".join(members))
    return names


def _name(table: TableView, seat: int) -> str:
    """The player's name, marked if they joined later. A bot is not marked on the sheet."""
    player = table.players[seat]
    return player.name if player.hosted else marked(player, table.admitted)


def draw_rows(
    canvas: Canvas, box: Box, table: TableView, hints: Sequence[int] = (), scrolled_back: int = 0
) -> int:
    """A heading, then a row for each side: the latest hands that fit, the total, and any hints.

    Returns how many hands do not fit. Those can be scrolled back to.
    """
    fixed_columns = [_totals_column(table)]
    if hints:
        counts = [sum(hints[seat] for seat in side) for side in table.rules.sides]
        fixed_columns.append(_Column(_("Hints"), [(str(count), "panel.soft") for count in counts]))
    hands = [_hand_column(table, sheet) for sheet in table.sheets]
    hand_width = max((column.width for column in hands), default=0)
    room = box.width - sum(column.width for column in fixed_columns)
    # The names may take all the room but one column, for the latest hand.
    names = side_names(table, room - hand_width)
    name_width = max(map(width_of, [*names, _("Hand")]))
    visible_hands = (room - name_width) // hand_width if hands else 0
    hidden_hands = max(len(hands) - visible_hands, 0)
    first = hidden_hands - min(scrolled_back, hidden_hands)

    end = box.right
    for column in reversed([*hands[first : first + visible_hands], *fixed_columns]):
        canvas.right(end, box.y, column.heading, "panel.soft")
        for y, (text, look) in enumerate(column.cells, start=box.y + 1):
            canvas.right(end, y, text, look)
        end -= column.width
    if hands:
        canvas.write(box.x, box.y, _("Hand"), "panel.soft")
    for row, side in enumerate(table.rules.sides):
        look = "panel.strong" if table.seat in side else "panel"
        canvas.write(box.x, box.y + 1 + row, names[row], look)
    return hidden_hands


def _totals_column(table: TableView) -> _Column:
    cells = []
    for side in table.rules.sides:
        total = table.totals[side[0]]
        is_leading = total == min(table.totals) and total < max(table.totals)
        cells.append((str(total), "panel.good" if is_leading else "panel.strong"))
    return _Column(_("Total"), cells)


def _hand_column(table: TableView, sheet: Scored) -> _Column:
    shooters = table.rules.shooters(sheet.board.taken())
    look = "panel" if sheet is table.sheets[-1] else "panel.soft"
    cells = []
    for side in table.rules.sides:
        star = "★" if side == shooters else ""
        cells.append((f"{star}{sheet.points[side[0]]}", look))
    return _Column(str(sheet.number), cells)


def draw_sheet(
    canvas: Canvas,
    title: str,
    table: TableView,
    hints: Sequence[int],
    scrolled_back: int = 0,
    *,
    with_hands: bool = False,
) -> int:
    """Draw the scores in a panel, above the `notes` on the last hand.

    `with_hands` adds the cards that each seat was dealt. Returns how many hands do not fit.
    """
    width = WIDTH if with_hands else _width(table, canvas)
    lines = wrapped(notes(table), width)
    score_rows = len(table.rules.sides) + 2
    room_for_names = width - cards.CHIP * table.rules.hand_size
    is_tight = room_for_names < _LEAST_NAME_WIDTH
    # Tight cards do not line up, so their rows are kept apart.
    spacing = 2 if is_tight else 1
    hand_rows = spacing * (table.rules.players - 1) + 2 if with_hands else 0
    box = widgets.panel(canvas, title, width, score_rows + hand_rows + len(lines))
    hidden = draw_rows(canvas, box, table, hints, scrolled_back)
    if with_hands:
        longest = max(width_of(player.name) for player in table.players)
        name_width = min(longest, max(room_for_names, _LEAST_NAME_WIDTH))
        for seat, player in enumerate(table.players):
            y = box.y + score_rows + seat * spacing
            dealt = cards.arranged(table.sheets[-1].dealt[seat])
            canvas.write(box.x, y, fit(player.name, name_width), "panel")
            cards.draw_chips(canvas, box.x + name_width + 1, y, dealt, is_tight=is_tight)
    draw_notes(canvas, box, box.y + score_rows + hand_rows, lines)
    return hidden


def _width(table: TableView, canvas: Canvas) -> int:
    """Enough columns for the scores of every hand, if the window allows."""
    longest = max(map(width_of, side_names(table, canvas.width)))
    needed = longest + _LEAST_COLUMN_WIDTH * (len(table.sheets) + 4)
    return min(max(needed, _NARROWEST), canvas.width - 4)


def notes(table: TableView) -> list[Line]:
    """Sentences that sum up the last hand that was scored. Empty if none has been."""
    if not table.sheets:
        return []
    sheet = table.sheets[-1]
    names = [player.name for player in table.players]
    moon = story.moon(sheet.board, names)
    sentences = [
        (f"★ {moon} ★" if moon else "", "panel.strong"),
        (" ".join(story.of_the_cards(sheet.board, names)), "panel"),
        (" ".join(story.of_the_totals(sheet, names)), "panel"),
    ]
    if has_other_people(table):
        verified = _("Hand {number}: deal verified.").format(number=sheet.number)
        sentences.append((f"✓ {verified}", "panel.good"))
    return [(text, look) for text, look in sentences if text]


def has_other_people(table: TableView) -> bool:
    """Whether another seat is a person's. If not, the sheet does not mention verifying."""
    return any(not player.hosted for seat, player in enumerate(table.players) if seat != table.seat)


def evening_tally(wins: Mapping[str, int]) -> str:
    listed = unbroken_list(f"{name} {count}" for name, count in Counter(wins).most_common())
    return _("Games won this evening: {wins}").format(wins=listed)


def unbroken_list(items: Iterable[str]) -> str:
    """Join with commas. Spaces in an item become no-break, to keep a name with its figure."""
    return ", ".join(item.replace(" ", "\u00a0") for item in items)


def wrapped(sentences: Sequence[Line], width: int) -> list[Line]:
    return [(line, look) for text, look in sentences for line in wrap(text, width)]


def draw_notes(canvas: Canvas, box: Box, top: int, lines: Sequence[Line]) -> None:
    for y, (line, look) in zip(range(top, box.bottom), lines, strict=False):
        canvas.centre(box.middle, y, line, look)


def sparklines(totals: Sequence[Scores], width: int) -> list[str]:
    """Each seat's total after each hand, all on one scale. A long game shows its latest hands."""
    latest_totals = totals[-width:]
    low = min(0, *map(min, totals))
    high = max(1, *map(max, totals))
    thickness = min(width // len(latest_totals), _THICKEST_BAR)

    def bar(total: int) -> str:
        return _BARS[(total - low) * (len(_BARS) - 1) // (high - low)] * thickness

    return ["".join(map(bar, row)) for row in zip(*latest_totals, strict=True)]
