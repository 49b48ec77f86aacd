"""Try again: back at the table at a mistake, knowing only what the player knew then."""

from collections.abc import Hashable

import trio

from client.review import Review
from client.screens.card_table import parts, seats
from client.screens.card_table.layout import Layout
from client.screens.card_table.notice import Notice
from client.screens.card_table.turn import Turn
from client.text import coaching, reviewing, rules
from client.text.cards import label, labels
from client.text.language import N_, _
from client.ui import keys, widgets
from client.ui.canvas import Canvas
from client.ui.display import Display
from netcards.bots.coach import MoveVerdict, SecondTry
from netcards.cards import in_order

# Enough for the longest answer, so that the table holds still when it appears.
_NOTICE_ROWS = 4


async def run(display: Display, review: Review, mistake: MoveVerdict, *, has_next: bool) -> bool:
    """Let the player try a mistake again. True if they then go on, and False if they go back.

    `has_next` says that going on leads to another mistake. It only changes the key's label.
    """
    retry = _Retry(display, review, mistake, has_next=has_next)
    with display.layer(retry.draw):
        return await retry.run()


class _Retry:
    def __init__(
        self, display: Display, review: Review, mistake: MoveVerdict, *, has_next: bool
    ) -> None:
        self._display = display
        self._review = review
        self._mistake = mistake
        self._has_next = has_next
        self._turn = Turn(display)
        self._view = review.view_of(mistake)
        self._names = review.names(mistake.number)
        self._news: widgets.Line = "", "felt"
        self._is_asking = True
        """False once the player has found a good move, or has asked for the answer."""
        self._answered_at = 0.0

    async def run(self) -> bool:
        turn = self._turn
        turn.set_question(self._view, paused_until=trio.current_time())
        while True:
            typed = turn.choice.typed
            match await self._display.read(self._bindings, typed if self._is_asking else None):
                case keys.BACK if typed.text:
                    typed.clear()
                case keys.BACK:
                    return False
                case keys.GO_ON:
                    return True
                case keys.TRICKS_SO_FAR:
                    await widgets.read(self._display, _("So far"), self._history_lines())
                case keys.SHOW_ANSWER:
                    self._show_answer(coaching.judgement(self._mistake))
                case action if self._is_asking:
                    await self._act(action)

    async def _act(self, action: Hashable) -> None:
        cards = in_order(await self._turn.act(action))
        if not cards:
            return
        self._news = _("The coach is thinking…"), "felt.soft"
        self._display.refresh()
        outcome = await self._review.try_again(self._mistake, cards)
        if outcome is SecondTry.GOOD:
            self._show_answer("✓ " + coaching.second_try(outcome, cards))
        else:
            self._news = coaching.second_try(outcome, cards), "alarm"
            self._turn.choice.picked.clear()

    def _show_answer(self, news: str) -> None:
        self._review.shown.add(self._mistake)
        self._news = news, "felt.news"
        self._is_asking = False
        self._answered_at = trio.current_time()
        self._turn.choice.objection = ""
        self._turn.choice.advise(self._mistake.better)

    def _bindings(self) -> list[keys.Binding]:
        common_keys = [keys.TRICKS_SO_FAR, keys.BACK] if self._view.board else [keys.BACK]
        if self._is_asking:
            return [*self._turn.bindings(), keys.SHOW_ANSWER, *common_keys]
        go_on = keys.GO_ON.with_label(N_("next mistake") if self._has_next else N_("go on"))
        return [go_on.ignoring_presses_before(self._answered_at), *common_keys]

    def _history_lines(self) -> list[str]:
        view = self._view
        names = self._names
        lines = []
        if view.passed:
            passed = _("You passed {cards} to {name}.")
            lines.append(passed.format(cards=labels(view.passed), name=names[view.receiver]))
            given = _("{name} passed you {cards}.")
            lines.append(given.format(cards=labels(view.received), name=names[view.giver]))
        for number, trick in enumerate(view.board.tricks if view.board else (), start=1):
            plays = (f"{names[seat]}\u00a0{label(card)}" for seat, card in trick.plays())
            lines.append(f"{number}. {', '.join(plays)}")
        return lines or [_("No trick has been taken yet.")]

    def _notice_text(self) -> str:
        if not self._is_asking:
            return coaching.answer(self._mistake, self._names)
        sentence = _("In the game, {move} ({grade}). Can you find better?")
        return sentence.format(
            move=reviewing.move(self._mistake), grade=coaching.grade(self._mistake.grade)
        )

    def draw(self, canvas: Canvas) -> None:
        view = self._view
        choice = self._turn.choice
        board = view.board
        canvas.fill(canvas.bounds, "felt")
        heading = parts.heading(view.rules, view.number, board, is_last=view.is_last)
        widgets.title_bar(
            canvas, _("Try again") + f" · {heading}", rules.summary(view.rules, with_size=False)
        )
        notice = Notice(self._notice_text(), is_question=True)
        rows = max(notice.rows(canvas.width), _NOTICE_ROWS)
        layout = Layout(canvas, view.rules.players, view.seat, rows, has_chat_area=False)
        notice.draw(canvas, layout.notice)
        seats.draw_from_view(canvas, layout, view, self._names, view.seat)
        parts.draw_hand(canvas, layout, view, choice, is_asked=True)
        news = (choice.objection, "alarm") if choice.objection else self._news
        parts.draw_line(canvas, layout, layout.news_y, news)
        parts.draw_trick(canvas, layout, view.rules, board.trick if board else None)
        if board is None:
            parts.draw_pass(canvas, layout, view.receiver, choice.picked)
        if self._is_asking:
            asked = parts.question(view, choice, self._names[view.receiver])
            parts.draw_prompt(canvas, layout, (asked, "lit"), choice, is_asked=True)
        else:
            box = parts.draw_line(
                canvas, layout, layout.prompt_y, (_("Press Enter to go on"), "lit")
            )
            canvas.target(box, keys.GO_ON)
        widgets.key_bar(canvas, self._bindings())
