"""What stands beside the table: a side panel if there is room, or else a strip above it."""

from client.screens.common import cards, scores
from client.screens.common.chat import Chat
from client.screens.playing import prompts
from client.text.language import _
from client.ui import widgets
from client.ui.canvas import Box, Canvas, fit, width_of, wrap
from netcards.hearts import Trick
from netcards.player.snapshot import Snapshot
from netcards.player.table_view import TableView

_LEAST_CHAT_ROWS = 5


def draw_strip(
    canvas: Canvas,
    box: Box,
    snapshot: Snapshot,
    table: TableView,
    chat: Chat,
    tricks: tuple[Trick, ...],
) -> None:
    """Chat while it is fresh. Otherwise who is watching, and the last trick."""
    if not box.height or chat.draw_recent(canvas, box, "felt.strong"):
        return
    width = 0
    if tricks:
        trick = tricks[-1]
        heading = _("Last trick: {name}").format(name=table.holders[trick.winner].name)
        chips = cards.CHIP * len(trick.cards) - 1
        canvas.right(box.right - chips - 1, box.y, heading, "felt.soft")
        cards.draw_chips(canvas, box.right - chips, box.y, trick.cards, [trick.best])
        width = width_of(heading) + 1 + chips
    left = box._replace(width=box.width - width - 2)
    widgets.write_lines(canvas, left, wrap(prompts.watching(snapshot), left.width), "felt.soft")


def draw_side_panel(
    canvas: Canvas,
    panel: Box,
    snapshot: Snapshot,
    table: TableView,
    chat: Chat,
    tricks: tuple[Trick, ...],
) -> None:
    canvas.fill(panel, "panel")
    box = panel.inside(1, 0)
    scores.draw_rows(canvas, box._replace(y=box.y + 1), table)
    y = box.y + len(table.rules.sides) + 3
    rows = min(table.rules.hand_size, box.bottom - y - _LEAST_CHAT_ROWS - 3)
    canvas.write(box.x, y, _("Tricks"), "panel.strong")
    for row, (number, trick) in enumerate(list(enumerate(tricks, 1))[-rows:], start=y + 1):
        canvas.right(box.x + 2, row, str(number), "panel.soft")
        x = cards.draw_chips(canvas, box.x + 3, row, trick.cards, [trick.best])
        points = f" {worth:+}" if (worth := table.rules.points(trick.cards)) else ""
        name = fit(table.holders[trick.winner].name, box.right - x - len(points))
        canvas.write(canvas.write(x, row, name, "panel"), row, points, "panel.alarm")
    y += rows + 2
    canvas.write(box.x, y, _("Chat"), "panel.strong")
    watching = wrap(text, box.width)[:2] if (text := prompts.watching(snapshot)) else []
    below = Box(box.x, y + 1, box.width, box.bottom - y - 1)
    widgets.write_lines(canvas, below, watching, "panel.soft")
    said = below._replace(y=below.y + len(watching), height=below.height - len(watching))
    chat.draw_recent(canvas, said, "panel")
