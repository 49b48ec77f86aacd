"""Puts the game screen together from the stage, the session and the player's choice."""

import math
from collections import Counter
from dataclasses import dataclass

import trio

from client import assist
from client.screens import chat, scores
from client.screens.game import layout as parts
from client.screens.game.choice import Choice
from client.screens.game.layout import Layout
from client.screens.game.pacer import Pacer
from client.text import narration, rules
from client.text.cards import labels
from client.text.language import _, ngettext
from client.ui import widgets
from client.ui.canvas import Box, Canvas, fit, width_of, wrap
from client.ui.widgets import Key, enter_key, escape_key
from netcards.engine.verdict import Verdict
from netcards.hearts import View
from netcards.hearts.rules import PASS_SIZE
from netcards.io.session import Session


def can_claim(view: View | None) -> bool:
    return bool(view and view.board and len(view.cards) > 1 and view.board.can_claim(view.cards))


@dataclass(frozen=True)
class Renderer:
    session: Session
    pacer: Pacer
    choice: Choice
    tally: Counter[str]
    """Games won this evening, by name."""
    is_solo: bool

    def draw(self, canvas: Canvas) -> None:
        pacer, table, question = self.pacer, self.pacer.table, self.pacer.question()
        widgets.title_bar(canvas, parts.heading(table), rules.summary(table.rules))
        if pacer.sheet or table.result:
            self._draw_score_sheet(canvas)
        else:
            self._draw_table(canvas, question)
            if table.verdict:
                canvas.targets.clear()
                self._draw_verdict(canvas, table.verdict)
        widgets.key_bar(canvas, self._keys(question))

    def _draw_table(self, canvas: Canvas, question: View | None) -> None:
        table, finished, layout = self.pacer.table, self.pacer.finished_trick, Layout(canvas)
        self._draw_asides(canvas, layout)
        lit = [finished.winner] if finished else table.due
        parts.draw_seats(canvas, layout, table, lit, self.session.away(), self.is_solo)
        under_way = table.board.trick if table.board else None
        parts.draw_trick(canvas, layout, table, finished or under_way)
        if table.view:
            parts.draw_hand(canvas, layout, table.view, self.choice, question is not None)
        self._draw_lines(canvas, layout, question)

    def _draw_asides(self, canvas: Canvas, layout: Layout) -> None:
        table = self.pacer.table
        if layout.sidebar is None:
            corner = Box(1, 1, layout.table.middle - 18, 4)
            chat.draw_remarks(canvas, corner, self.session, "felt.soft")
            if not self.pacer.finished_trick:
                corner = Box(layout.table.middle + 14, 2, layout.table.middle - 15, 2)
                parts.draw_last_trick(canvas, corner, table, "felt.soft")
            return
        canvas.fill(layout.sidebar, "panel")
        x, y, width, height = layout.sidebar.inside(1, 1)
        rows = min(len(table.sheets) + 3, height // 2)
        scores.draw_columns(canvas, Box(x, y, width, rows), table.charter.players, table.sheets)
        parts.draw_last_trick(canvas, Box(x, y + rows + 1, width, 2), table, "panel.soft")
        canvas.write(x, y + rows + 4, _("Chat"), "panel.strong")
        chat.draw_remarks(
            canvas, Box(x, y + rows + 5, width, height - rows - 5), self.session, "panel"
        )

    def _draw_lines(self, canvas: Canvas, layout: Layout, question: View | None) -> None:
        middle, width, choice = layout.table.middle, layout.table.width - 2, self.choice
        news, look = self._news(question)
        canvas.centre(middle, layout.news_y, fit(f" {news} " if news else "", width), look)
        prompt, look = self._prompt(question)
        if question and choice.deadline is not None:
            prompt += f" ({max(math.ceil(choice.deadline - trio.current_time()), 0)} s)"
        if choice.typed:
            typed = widgets.with_cursor(choice.typed, 44)
            prompt = f"{fit(prompt, width - width_of(typed) - 6)}  > {typed}"
        box = canvas.centre(middle, layout.prompt_y, fit(f" {prompt} ", width), look)
        if question and len(choice.picked) == PASS_SIZE:
            canvas.target(box, "enter")

    def _news(self, question: View | None) -> tuple[str, str]:
        table = self.pacer.table
        if self.choice.objection:
            return self.choice.objection, "alarm"
        if standing_in := narration.standing_in(table, self.session):
            return standing_in, "felt.news"
        for seat, vote in reversed(list(table.votes.items())):
            if not table.holders[seat].hosted and not question:
                return narration.voted(seat, vote, table), "felt.news"
        if question and self.choice.advice:
            return self.choice.advice, "felt.news"
        if can_claim(question):
            return _("Every card you hold is a winner: press * to claim the rest."), "felt.news"
        if not self.pacer.news and assist.nothing_at_stake(table.board, table.rules):
            return _("No points are left in this hand."), "felt.soft"
        return self.pacer.news, "felt.news"

    def _prompt(self, question: View | None) -> tuple[str, str]:
        session, pacer, table = self.session, self.pacer, self.pacer.table
        if not session.online:
            sentence = _("Connection lost. Reconnecting…")
            return f"{sentence} ({session.retries})", "alarm"
        if pacer.finished_trick:
            taken = narration.trick_taken(pacer.finished_trick, table.holders, table.rules)
            return taken, "felt.strong"
        if question and question.board is None:
            name = table.holders[question.direction.receiver(question.seat)].name
            if len(self.choice.picked) == PASS_SIZE:
                sentence = _("Press Enter or click here to pass {cards} to {name}")
                return sentence.format(cards=labels(self.choice.picked), name=name), "lit"
            left = PASS_SIZE - len(self.choice.picked)
            wanted = ngettext("Choose {count} card", "Choose {count} cards", left)
            return _("{choose} to pass to {name}").format(choose=wanted, name=name), "lit"
        if question and question.board:
            return _("Your turn") if question.board.trick.cards else _("Your lead"), "lit"
        if table.seat is not None and table.seat in table.votes:
            return narration.still_to_vote(table.votes[table.seat], table), "felt.strong"
        if away := session.away() & table.due:
            sentence = _("Waiting for {names} to come back.")
            waiting = sentence.format(names=narration.names(table.holders, away))
            return waiting + (" " + _("Esc to vote.")) * table.in_control, "alarm"
        return parts.waiting_for(table) if table.due else "", "felt"

    def _draw_score_sheet(self, canvas: Canvas) -> None:
        sheet, table = self.pacer.sheet, self.pacer.table
        players, is_watching = table.charter.players, table.seat is None
        if sheet:
            title = _("Hand {number}").format(number=sheet.number)
            notes = scores.notes_on(sheet, players)
            scores.draw_sheet(canvas, title, table, table.sheets, notes, is_watching)
            canvas.target(canvas.whole, "enter")
        elif table.result:
            notes = scores.notes_on(table.sheets[-1], players) if table.result.winners else []
            notes += scores.standings(table.result, players, table.seat)
            if self.tally:
                wins = ", ".join(f"{name} {count}" for name, count in self.tally.most_common())
                notes.append((_("Games won this evening: {wins}").format(wins=wins), "panel"))
            notes += [
                (narration.remark(said), "panel.soft") for said in list(self.session.remarks)[-2:]
            ]
            shows_hands = is_watching and bool(table.sheets)
            scores.draw_sheet(canvas, _("Game over"), table, table.sheets, notes, shows_hands)

    def _draw_verdict(self, canvas: Canvas, verdict: Verdict) -> None:
        table = self.pacer.table
        lines = [*wrap(narration.verdict(verdict, table.charter.players), 60), ""]
        for seat, vote in table.votes.items():
            lines += wrap(narration.voted(seat, vote, table), 60)
        lines += wrap(_("The others can vote to seat a bot and deal again, or to stop."), 60)
        box = widgets.panel(canvas, _("The hand has stopped"), 60, len(lines))
        widgets.write_lines(canvas, box, lines, "panel")

    def _keys(self, question: View | None) -> list[Key]:
        table = self.pacer.table
        keys: list[Key]
        if self.pacer.sheet:
            keys = [enter_key(_("next hand"))]
        elif table.result:
            keys = [("r", _("rematch"), "r"), ("v", _("replay"), "v"), ("q", _("quit"), "q")]
        elif table.verdict:
            keys = [enter_key(_("vote"))] * table.in_control
        elif question is None:
            keys = [("<", _("last trick"), "<"), ("=", _("scores"), "=")]
        elif question.board is None:
            is_ready = len(self.choice.picked) == PASS_SIZE
            last = enter_key(_("pass")) if is_ready else ("!", _("hint"), "!")
            keys = [("←→", _("move"), "right"), (_("Space"), _("pick"), " "), last]
        else:
            extra = ("*", _("claim"), "*") if can_claim(question) else ("!", _("hint"), "!")
            keys = [("←→", _("move"), "right"), enter_key(_("play")), extra]
        return [*keys, ("/", _("chat"), "/"), ("?", _("help"), "?"), escape_key(_("menu"))]
