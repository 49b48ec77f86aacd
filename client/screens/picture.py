"""Puts the game screen together from the stage, the session and the player's choice."""

import math
from collections import Counter
from dataclasses import dataclass

import trio

from client import assist
from client.screens import chat, felt, scores, widgets
from client.screens.canvas import Box, Canvas, fit, width_of, wrap
from client.screens.choice import Choice
from client.screens.felt import Layout
from client.screens.stage import Stage
from client.screens.widgets import Key, enter_key, escape_key
from client.words import rules, story
from client.words.cards import labels
from client.words.language import _, ngettext
from netcards.hearts import View
from netcards.hearts.rules import PASS_SIZE
from netcards.io.session import Session
from netcards.table.verdict import Verdict


def can_claim(view: View | None) -> bool:
    return bool(view and view.board and len(view.cards) > 1 and view.board.can_claim(view.cards))


@dataclass(frozen=True)
class Picture:
    session: Session
    stage: Stage
    choice: Choice
    tally: Counter[str]
    """Games won this evening, by name."""
    is_solo: bool

    def draw(self, canvas: Canvas) -> None:
        stage, scene, question = self.stage, self.stage.scene, self.stage.question()
        widgets.title_bar(canvas, felt.heading(scene), rules.summary(scene.rules))
        if stage.sheet or scene.result:
            self._draw_score_sheet(canvas)
        else:
            self._draw_table(canvas, question)
            if scene.verdict:
                canvas.targets.clear()
                self._draw_verdict(canvas, scene.verdict)
        widgets.key_bar(canvas, self._keys(question))

    def _draw_table(self, canvas: Canvas, question: View | None) -> None:
        scene, finished, layout = self.stage.scene, self.stage.finished_trick, Layout(canvas)
        self._draw_asides(canvas, layout)
        lit = [finished.winner] if finished else scene.due
        felt.draw_seats(canvas, layout, scene, lit, self.session.away(), self.is_solo)
        under_way = scene.board.trick if scene.board else None
        felt.draw_trick(canvas, layout, scene, finished or under_way)
        if scene.view:
            felt.draw_hand(canvas, layout, scene.view, self.choice, question is not None)
        self._draw_lines(canvas, layout, question)

    def _draw_asides(self, canvas: Canvas, layout: Layout) -> None:
        scene = self.stage.scene
        if layout.sidebar is None:
            corner = Box(1, 1, layout.table.middle - 18, 4)
            chat.draw_remarks(canvas, corner, self.session, "felt.soft")
            if not self.stage.finished_trick:
                corner = Box(layout.table.middle + 14, 2, layout.table.middle - 15, 2)
                felt.draw_last_trick(canvas, corner, scene, "felt.soft")
            return
        canvas.fill(layout.sidebar, "panel")
        x, y, width, height = layout.sidebar.inside(1, 1)
        rows = min(len(scene.sheets) + 3, height // 2)
        scores.draw_columns(canvas, Box(x, y, width, rows), scene.charter.players, scene.sheets)
        felt.draw_last_trick(canvas, Box(x, y + rows + 1, width, 2), scene, "panel.soft")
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
        scene = self.stage.scene
        if self.choice.objection:
            return self.choice.objection, "alarm"
        if standing_in := story.standing_in(scene, self.session):
            return standing_in, "felt.news"
        for seat, vote in reversed(list(scene.votes.items())):
            if not scene.holders[seat].hosted and not question:
                return story.voted(seat, vote, scene), "felt.news"
        if question and self.choice.advice:
            return self.choice.advice, "felt.news"
        if can_claim(question):
            return _("Every card you hold is a winner: press * to claim the rest."), "felt.news"
        if not self.stage.news and assist.nothing_at_stake(scene.board, scene.rules):
            return _("No points are left in this hand."), "felt.soft"
        return self.stage.news, "felt.news"

    def _prompt(self, question: View | None) -> tuple[str, str]:
        session, stage, scene = self.session, self.stage, self.stage.scene
        if not session.online:
            sentence = _("Connection lost. Reconnecting…")
            return f"{sentence} ({session.retries})", "alarm"
        if stage.finished_trick:
            taken = story.trick_taken(stage.finished_trick, scene.holders, scene.rules)
            return taken, "felt.strong"
        if question and question.board is None:
            name = scene.holders[question.direction.receiver(question.seat)].name
            if len(self.choice.picked) == PASS_SIZE:
                sentence = _("Press Enter or click here to pass {cards} to {name}")
                return sentence.format(cards=labels(self.choice.picked), name=name), "lit"
            left = PASS_SIZE - len(self.choice.picked)
            wanted = ngettext("Choose {count} card", "Choose {count} cards", left)
            return _("{choose} to pass to {name}").format(choose=wanted, name=name), "lit"
        if question and question.board:
            return _("Your turn") if question.board.trick.cards else _("Your lead"), "lit"
        if scene.seat is not None and scene.seat in scene.votes:
            return story.still_to_vote(scene.votes[scene.seat], scene), "felt.strong"
        if away := session.away() & scene.due:
            sentence = _("Waiting for {names} to come back.")
            waiting = sentence.format(names=story.names(scene.holders, away))
            return waiting + (" " + _("Esc to vote.")) * scene.in_control, "alarm"
        return felt.waiting_for(scene) if scene.due else "", "felt"

    def _draw_score_sheet(self, canvas: Canvas) -> None:
        sheet, scene = self.stage.sheet, self.stage.scene
        players, is_watching = scene.charter.players, scene.seat is None
        if sheet:
            title = _("Hand {number}").format(number=sheet.number)
            notes = scores.notes_on(sheet, players)
            scores.draw_sheet(canvas, title, scene, scene.sheets, notes, is_watching)
            canvas.target(canvas.whole, "enter")
        elif scene.result:
            notes = scores.notes_on(scene.sheets[-1], players) if scene.result.winners else []
            notes += scores.standings(scene.result, players, scene.seat)
            if self.tally:
                wins = ", ".join(f"{name} {count}" for name, count in self.tally.most_common())
                notes.append((_("Games won this evening: {wins}").format(wins=wins), "panel"))
            notes += [
                (story.remark(said), "panel.soft") for said in list(self.session.remarks)[-2:]
            ]
            shows_hands = is_watching and bool(scene.sheets)
            scores.draw_sheet(canvas, _("Game over"), scene, scene.sheets, notes, shows_hands)

    def _draw_verdict(self, canvas: Canvas, verdict: Verdict) -> None:
        scene = self.stage.scene
        lines = [*wrap(story.verdict(verdict, scene.charter.players), 60), ""]
        for seat, vote in scene.votes.items():
            lines += wrap(story.voted(seat, vote, scene), 60)
        lines += wrap(_("The others can vote to seat a bot and deal again, or to stop."), 60)
        box = widgets.panel(canvas, _("The hand has stopped"), 60, len(lines))
        widgets.write_lines(canvas, box, lines, "panel")

    def _keys(self, question: View | None) -> list[Key]:
        scene = self.stage.scene
        keys: list[Key]
        if self.stage.sheet:
            keys = [enter_key(_("next hand"))]
        elif scene.result:
            keys = [("r", _("rematch"), "r"), ("v", _("replay"), "v"), ("q", _("quit"), "q")]
        elif scene.verdict:
            keys = [enter_key(_("vote"))] * scene.in_control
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
