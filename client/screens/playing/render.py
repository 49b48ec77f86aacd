"""Puts the game screen together from one snapshot, the pacer and the player's choice."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from client.actions import keeping
from client.screens.any_table.presenter import Presenter
from client.screens.card_table import parts, seats
from client.screens.card_table.choice import PendingMove
from client.screens.card_table.layout import Layout
from client.screens.card_table.notice import Notice
from client.screens.common import scores
from client.screens.playing import asides, podium, prompts, waits
from client.screens.playing.pacer import Pacer
from client.text import fairness, narration, rules
from client.text.language import _
from client.ui import keys, widgets
from client.ui.canvas import Box, Canvas, wrap
from netcards.game.events import GameOver
from netcards.game.verdict import Verdict
from netcards.player.snapshot import Snapshot
from netcards.player.table_view import TableView

_VERDICT_WIDTH = 60


@dataclass(frozen=True)
class Renderer:
    presenter: Presenter
    pacer: Pacer
    choice: PendingMove
    wins: Mapping[str, int]
    """Games won this evening before this one, by name."""

    def draw(self, canvas: Canvas, snapshot: Snapshot, notice: Notice | None, now: float) -> None:
        table = snapshot.table
        if table is None:
            return
        _draw_title(canvas, table)
        if self.pacer.sheet or table.result:
            self._draw_scores(canvas, snapshot, table, now)
            return
        rows = notice.rows(Layout.table_width(canvas)) if notice else 0
        # A watcher has no seat, and sees seat 0 at the bottom.
        layout = Layout(canvas, table.rules.players, table.seat or 0, rows)
        self._draw_aside(canvas, layout, snapshot, table)
        self._draw_seats(canvas, layout, snapshot, table, now)
        self._draw_cards(canvas, layout, snapshot, table, now)
        # The deal cannot be scored. A panel says why, and the cards behind it take no clicks.
        if table.verdict:
            canvas.targets.clear()
            _draw_verdict(canvas, table, table.verdict)
        if notice:
            notice.draw(canvas, layout.notice)

    def _draw_scores(
        self, canvas: Canvas, snapshot: Snapshot, table: TableView, now: float
    ) -> None:
        chat = self.presenter.chat
        hints = scores.hint_counts(snapshot)
        chat.draw_recent(canvas, Box(1, 1, canvas.width - 2, 2), "felt.strong")
        if self.pacer.sheet:
            title = rules.hand_heading(table.rules, self.pacer.sheet.number)
            scores.draw_sheet(canvas, title, table, hints, with_hands=table.seat is None)
            canvas.target(canvas.bounds, keys.SKIP)
        elif table.result:
            remarks = [
                narration.ended_without_me(table),
                fairness.unsigned_notice(waits.yet_to_sign(snapshot, now), table),
                self._evening_tally(table, table.result),
                self._group_offer(),
            ]
            podium.draw(canvas, table, table.result, hints, remarks)
        row = Box(0, canvas.height - 2, canvas.width, 1)
        typed = chat.draft if table.result else self.choice.typed
        if typed.text:
            canvas.fill(row, "panel")
            typed.draw(canvas, row.inside(1, 0), "panel.strong")
            canvas.write(1, row.y - 1, chat.notice, "alarm")
        elif self.presenter.reply:
            widgets.write_upwards(canvas, row, self.presenter.reply)

    def _group_offer(self) -> str:
        if not keeping.can_keep(self.presenter.controller):
            return ""
        sentence = _("Keep this group? Press {key}, and it will be in your main menu.")
        return sentence.format(key=keys.KEEP_GROUP.shown)

    def _evening_tally(self, table: TableView, result: GameOver) -> str:
        """The evening's wins, with this game's. Empty if no earlier game had a winner."""
        if not self.wins:
            return ""
        winners = (table.players[seat].name for seat in result.winners)
        return scores.evening_tally(Counter(self.wins) + Counter(winners))

    def _draw_aside(
        self, canvas: Canvas, layout: Layout, snapshot: Snapshot, table: TableView
    ) -> None:
        taken_tricks = table.board.tricks if table.board else ()
        if self.pacer.finished_trick:
            # The last trick is still on the table.
            taken_tricks = taken_tricks[:-1]
        chat = None if self.presenter.controller.is_solo else self.presenter.chat
        if layout.sidebar:
            asides.draw_side_panel(canvas, layout.sidebar, snapshot, table, chat, taken_tricks)
        else:
            asides.draw_strip(canvas, layout.chat, snapshot, table, chat, taken_tricks)

    def _draw_seats(
        self, canvas: Canvas, layout: Layout, snapshot: Snapshot, table: TableView, now: float
    ) -> None:
        highlighted = waits.awaited(snapshot, now)
        if snapshot.question:
            highlighted = frozenset({snapshot.question.seat})
        elif self.pacer.finished_trick:
            highlighted = frozenset({self.pacer.finished_trick.winner})
        is_solo = self.presenter.controller.is_solo
        plates = []
        for seat, holder in enumerate(table.holders):
            note = prompts.seat_note(snapshot, table, seat, now, is_solo=is_solo)
            plates.append(
                seats.Plate(holder.name, table.totals[seat], note, is_lit=seat in highlighted)
            )
        seats.draw(canvas, layout, plates, table.rules, table.board)

    def _draw_cards(
        self, canvas: Canvas, layout: Layout, snapshot: Snapshot, table: TableView, now: float
    ) -> None:
        view = snapshot.question
        if table.view:
            parts.draw_hand(canvas, layout, table.view, self.choice, is_asked=view is not None)
        # Before the trick, whose cards fly over these lines.
        self._draw_lines(canvas, layout, snapshot, table, now)
        trick = self.pacer.finished_trick or (table.board.trick if table.board else None)
        parts.draw_trick(canvas, layout, table.rules, trick, self.pacer.flight)
        if view and view.board is None:
            parts.draw_pass(canvas, layout, view.receiver, self.choice.picked)

    def _draw_lines(
        self, canvas: Canvas, layout: Layout, snapshot: Snapshot, table: TableView, now: float
    ) -> None:
        news = prompts.news(snapshot, table, self.choice, self.pacer.news, now)
        # `gathering`: the game has moved to this lobby, and waits for its other players to come.
        if snapshot.online and snapshot.room and snapshot.room.gathering:
            sentence = _("The others follow with: {command}")
            news = (sentence.format(command=self.presenter.lobby.command_to_follow()), "felt.news")
        parts.draw_line(canvas, layout, layout.news_y, self.presenter.reply or news)
        prompt = prompts.prompt(snapshot, table, self.choice, now)
        finished = self.pacer.finished_trick
        if finished and snapshot.online:
            prompt = (narration.trick_taken(finished, table.holders, table.rules), "felt.strong")
        is_asked = snapshot.question is not None
        parts.draw_prompt(canvas, layout, prompt, self.choice, is_asked=is_asked)


def _draw_title(canvas: Canvas, table: TableView) -> None:
    heading = parts.heading(table.rules, table.number, table.board, is_last=table.is_last)
    settings = [
        rules.summary(table.rules, with_size=False),
        narration.table_options(table.charter.options),
    ]
    summary = ", ".join(filter(None, settings))
    widgets.title_bar(canvas, _("Game over") if table.result else heading, summary)


def _draw_verdict(canvas: Canvas, table: TableView, verdict: Verdict) -> None:
    lines = wrap(narration.verdict(verdict, table.holders, table.admitted), _VERDICT_WIDTH)
    box = widgets.panel(canvas, _("The hand has stopped"), _VERDICT_WIDTH, len(lines) + 2)
    widgets.write_lines(canvas, box.inside(0, 1), lines, "panel")
