"""Puts the game screen together from one snapshot, the pacer and the player's choice."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from client.connect.lobby import LobbyAccess
from client.screens.card_table import parts, seats
from client.screens.card_table.choice import Choice
from client.screens.card_table.layout import Layout
from client.screens.card_table.notice import Notice
from client.screens.common import scores
from client.screens.common.chat import Chat
from client.screens.playing import asides, podium, prompts, waits
from client.screens.playing.pacer import Pacer
from client.text import narration, rules
from client.text.language import _
from client.ui import keys, widgets
from client.ui.canvas import Box, Canvas, wrap
from netcards.game.verdict import Verdict
from netcards.player.snapshot import Snapshot
from netcards.player.table_view import TableView

_VERDICT_WIDTH = 60


@dataclass(frozen=True)
class Renderer:
    lobby: LobbyAccess
    pacer: Pacer
    choice: Choice
    chat: Chat
    tally: Mapping[str, int]
    """Games won this evening before this one, by name."""

    def draw(self, canvas: Canvas, snapshot: Snapshot, notice: Notice | None, now: float) -> None:
        if (table := snapshot.table) is None:
            return
        options = narration.table_options(table.charter.options)
        settings = filter(None, [rules.summary(table.rules, with_size=False), options])
        heading = parts.heading(table.rules, table.number, table.board)
        widgets.title_bar(canvas, _("Game over") if table.result else heading, ", ".join(settings))
        if self.pacer.sheet or table.result:
            self._draw_scores(canvas, snapshot, table, now)
            return
        rows = notice.rows(Layout.table_width(canvas)) if notice else 0
        layout = Layout(canvas, table.rules.players, table.seat or 0, rows)
        self._draw_table(canvas, layout, snapshot, table, now)
        if table.verdict:
            canvas.targets.clear()
            _draw_verdict(canvas, table, table.verdict)
        if notice:
            notice.draw(canvas, layout.notice)

    def _draw_scores(
        self, canvas: Canvas, snapshot: Snapshot, table: TableView, now: float
    ) -> None:
        hints = scores.hints_of(snapshot)
        self.chat.draw_recent(canvas, Box(1, 1, canvas.width - 2, 2), "felt.strong")
        if sheet := self.pacer.sheet:
            title = _("Hand {number}").format(number=sheet.number)
            scores.draw_sheet(canvas, title, table, hints, with_hands=table.seat is None)
            canvas.target(canvas.whole, keys.SKIP)
        elif table.result:
            podium.draw(canvas, table, table.result, hints, self._closing_remarks(snapshot, now))
        if self.choice.typed.text:
            row = Box(0, canvas.height - 2, canvas.width, 1)
            canvas.fill(row, "panel")
            self.choice.typed.draw(canvas, row.inside(1, 0), "panel.strong")
            canvas.write(1, row.y - 1, self.choice.objection, "alarm")

    def _closing_remarks(self, snapshot: Snapshot, now: float) -> list[str]:
        table = snapshot.table
        assert table is not None and table.result is not None
        remarks = []
        if unsigned := waits.unsigned(snapshot, now):
            names = narration.listed(player.name for player in unsigned)
            remarks.append(_("Not signed by {names}.").format(names=names))
        wins = Counter(self.tally) + Counter(table.players[s].name for s in table.result.winners)
        if wins:
            listed = ", ".join(f"{name} {count}" for name, count in wins.most_common())
            remarks.append(_("Games won this evening: {wins}").format(wins=listed))
        return remarks

    def _draw_table(
        self, canvas: Canvas, layout: Layout, snapshot: Snapshot, table: TableView, now: float
    ) -> None:
        finished, view, board = self.pacer.finished_trick, snapshot.question, table.board
        gathered = board.tricks[: -1 if finished else None] if board else ()
        if layout.sidebar:
            asides.draw_side_panel(canvas, layout.sidebar, snapshot, table, self.chat, gathered)
        else:
            asides.draw_strip(canvas, layout.chat, snapshot, table, self.chat, gathered)
        lit = {finished.winner} if finished else waits.awaited(snapshot, now)
        if view:
            lit = {view.seat}
        plates = [
            seats.Plate(
                holder.name,
                table.totals[seat],
                prompts.seat_note(snapshot, table, seat, self.lobby.solo, now),
                seat in lit,
            )
            for seat, holder in enumerate(table.holders)
        ]
        seats.draw(canvas, layout, plates, table.rules, board)
        if table.view:
            parts.draw_hand(canvas, layout, table.view, self.choice, is_asked=view is not None)
        self._draw_lines(canvas, layout, snapshot, table, now)
        trick = finished or (board.trick if board else None)
        parts.draw_trick(canvas, layout, table.rules, trick, self.pacer.flight)
        if view and view.board is None:
            parts.draw_pass(canvas, layout, view.receiver, self.choice.picked)

    def _draw_lines(
        self, canvas: Canvas, layout: Layout, snapshot: Snapshot, table: TableView, now: float
    ) -> None:
        news = prompts.news(snapshot, table, self.choice, self.pacer.news)
        if snapshot.online and snapshot.room and snapshot.room.gathering:
            sentence = _("The others follow with: {command}")
            news = sentence.format(command=self.lobby.moved_command()), "felt.news"
        parts.draw_line(canvas, layout, layout.news_y, news)
        prompt = prompts.prompt(snapshot, table, self.choice, now)
        if (finished := self.pacer.finished_trick) and snapshot.online:
            prompt = narration.trick_taken(finished, table.holders, table.rules), "felt.strong"
        parts.draw_prompt(
            canvas, layout, prompt, self.choice, is_asked=snapshot.question is not None
        )


def _draw_verdict(canvas: Canvas, table: TableView, verdict: Verdict) -> None:
    lines = wrap(narration.verdict(verdict, table.players), _VERDICT_WIDTH)
    box = widgets.panel(canvas, _("The hand has stopped"), _VERDICT_WIDTH, len(lines) + 2)
    widgets.write_lines(canvas, box.inside(0, 1), lines, "panel")
