"""What stands beside the table: a side panel if there is room, or else a strip above it.

`chat` is None in a game against bots, where nobody else could speak or watch.
"""

from collections.abc import Sequence

from client.screens.any_table.chat import Chat
from client.screens.common import cards, scores
from client.screens.playing import prompts
from client.text.language import _
from client.ui import widgets
from client.ui.canvas import Box, Canvas, fit, width_of, wrap
from netcards.hearts import Trick
from netcards.player.snapshot import Snapshot
from netcards.player.table_view import TableView

_LEAST_CHAT_ROWS = 8
_MOST_WATCHER_ROWS = 2


def draw_strip(
    canvas: Canvas,
    box: Box,
    snapshot: Snapshot,
    table: TableView,
    chat: Chat | None,
    tricks: Sequence[Trick],
) -> None:
    """Draw recent chat. If there is none, draw who is watching and the last trick."""
    if not box.height or (chat and chat.draw_recent(canvas, box, "felt.strong")):
        return
    trick_width = 0
    if tricks:
        trick = tricks[-1]
        heading = _("Last trick: {name}").format(name=table.holders[trick.winner].name)
        chips_width = cards.CHIP * len(trick.cards) - 1
        canvas.right(box.right - chips_width - 1, box.y, heading, "felt.soft")
        cards.draw_chips(canvas, box.right - chips_width, box.y, trick.cards, [trick.best])
        trick_width = width_of(heading) + 1 + chips_width
    left = box._replace(width=box.width - trick_width - 2)
    widgets.write_lines(canvas, left, wrap(prompts.watching(snapshot), left.width), "felt.soft")


def draw_side_panel(
    canvas: Canvas,
    panel: Box,
    snapshot: Snapshot,
    table: TableView,
    chat: Chat | None,
    tricks: Sequence[Trick],
) -> None:
    canvas.fill(panel, "panel")
    box = panel.inside(1, 0)
    scores.draw_rows(canvas, box._replace(y=box.y + 1), table)
    y = box.y + len(table.rules.sides) + 3
    # A list of every trick helps with counting cards, and only a wide window has room for it. To
    # keep that fair, the list is shown only if the table's options allow it.
    if table.charter.options.all_tricks:
        free_rows = box.bottom - y - (_LEAST_CHAT_ROWS if chat else 1)
        rows = min(table.rules.hand_size, free_rows)
        _draw_tricks(canvas, Box(box.x, y, box.width, rows + 1), table, tricks)
    else:
        rows = 2
        _draw_last_trick(canvas, box._replace(y=y), table, tricks)
    y += rows + 2
    if chat:
        _draw_chat(canvas, Box(box.x, y, box.width, box.bottom - y), snapshot, chat)


def _draw_last_trick(canvas: Canvas, box: Box, table: TableView, tricks: Sequence[Trick]) -> None:
    canvas.write(box.x, box.y, _("Last trick"), "panel.strong")
    if tricks:
        trick = tricks[-1]
        cards.draw_chips(canvas, box.x, box.y + 1, trick.cards, [trick.best])
        _write_taker(canvas, box._replace(y=box.y + 2), table, trick)


def _draw_tricks(canvas: Canvas, box: Box, table: TableView, tricks: Sequence[Trick]) -> None:
    """Draw a heading, and as many of the latest tricks as fit under it."""
    canvas.write(box.x, box.y, _("Tricks"), "panel.strong")
    numbered = list(enumerate(tricks, start=1))
    for y, (number, trick) in enumerate(numbered[1 - box.height :], start=box.y + 1):
        canvas.right(box.x + 2, y, str(number), "panel.soft")
        x = cards.draw_chips(canvas, box.x + 3, y, trick.cards, [trick.best])
        _write_taker(canvas, Box(x, y, box.right - x, 1), table, trick)


def _write_taker(canvas: Canvas, row: Box, table: TableView, trick: Trick) -> None:
    worth = table.rules.points(trick.cards)
    points = f" {worth:+}" if worth else ""
    name = fit(table.holders[trick.winner].name, row.width - len(points))
    end = canvas.write(row.x, row.y, name, "panel")
    canvas.write(end, row.y, points, "panel.alarm")


def _draw_chat(canvas: Canvas, box: Box, snapshot: Snapshot, chat: Chat) -> None:
    canvas.write(box.x, box.y, _("Chat"), "panel.strong")
    top = box.y + 1
    watching = prompts.watching(snapshot)
    if watching:
        lines = wrap(watching, box.width)[:_MOST_WATCHER_ROWS]
        widgets.write_lines(canvas, box._replace(y=top), lines, "panel.soft")
        top += len(lines)
    chat.draw_recent(canvas, Box(box.x, top, box.width, box.bottom - top), "panel")
