"""How to play: one guided hand, at the real table and with the real keys."""

from collections.abc import Hashable
from contextlib import suppress

import trio

from client import assist
from client.screens.card_table import parts, seats
from client.screens.card_table.layout import Layout
from client.screens.card_table.notice import Notice
from client.screens.card_table.turn import Turn
from client.screens.common import pages
from client.screens.playing.pacer import BETWEEN_CARDS, FINISHED_TRICK
from client.text import lessons, rules
from client.text.cards import labels
from client.text.language import N_, _
from client.text.lessons import Lesson
from client.ui import keys, widgets
from client.ui.canvas import Canvas
from client.ui.display import Display
from netcards.bots import make_bot
from netcards.cards import Cards
from netcards.hearts import Hand, Rules, Trick
from netcards.protocol.charter import TableOptions

_LEARNER = 0
# The notice has the same height in every lesson, so that the table below it does not move.
_NOTICE_ROWS = 3


class _LearnerLeft(Exception):
    """The learner has gone back to the main menu."""


async def run(display: Display) -> None:
    tutorial = _Tutorial(display)
    with display.layer(tutorial.draw), suppress(_LearnerLeft):
        await tutorial.teach()


class _Tutorial:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._turn = Turn(display)
        self._hand = Hand(Rules(), lessons.DEAL)
        self._bot = make_bot("easy", seed=0)
        self._names = (display.user.name, *lessons.BOTS)
        self._notice_text = ""
        self._finished_trick: Trick | None = None
        self._is_asking = False
        """Whether the learner must now pass or play."""
        self._is_telling = False
        """Whether a lesson's text is waiting for Enter."""

    async def teach(self) -> None:
        hand = self._hand
        await self._tell(_(lessons.WELCOME))
        hand.pass_cards(_LEARNER, await self._ask(lessons.PASS.before, lessons.PASS.cards))
        for seat, cards in enumerate(lessons.PASSES_OF_BOTS, start=1):
            hand.pass_cards(seat, cards)
        await self._tell(_(lessons.PASS.after))
        for lesson in lessons.TRICKS:
            await self._play_trick(lesson)
            await self._tell(_(lesson.after))
        while not hand.over:
            await self._play_trick(None)
            await self._pause(FINISHED_TRICK)
        self._finished_trick = None
        points = rules.points(hand.scores()[_LEARNER])
        await self._tell(_(lessons.FAREWELL).format(points=points))

    async def _play_trick(self, lesson: Lesson | None) -> None:
        """Play the lesson's cards. With no lesson, the learner and the bots choose freely."""
        hand = self._hand
        self._finished_trick = None
        for _place in hand.rules.seats:
            seat = hand.turn or _LEARNER
            scripted = lesson.cards[seat : seat + 1] if lesson else ()
            if seat == _LEARNER:
                cards = await self._ask(lesson.before if lesson else lessons.ON_YOUR_OWN, scripted)
            else:
                await self._pause(BETWEEN_CARDS)
                cards = scripted or (self._bot.choose_play(hand.view(seat)),)
            hand.play(*cards)
        board = hand.view(_LEARNER).board
        self._finished_trick = board.tricks[-1] if board else None

    async def _ask(self, sentence: str, wanted: Cards) -> Cards:
        """Ask until the learner chooses `wanted`. If that is empty, any legal move does."""
        turn = self._turn
        self._notice_text = _(sentence).format(cards=labels(wanted))
        self._is_asking = True
        turn.set_question(self._hand.view(_LEARNER), paused_until=trio.current_time())
        while True:
            cards = await turn.act(await self._read())
            if cards and set(wanted) <= set(cards):
                break
            if cards:
                advice = _("That is allowed, but this time try {cards}.")
                turn.choice.objection = advice.format(cards=labels(wanted))
        self._is_asking = False
        turn.set_question(None, paused_until=0)
        return cards

    async def _tell(self, sentence: str) -> None:
        self._notice_text = sentence
        self._is_telling = True
        await self._wait_for_enter()
        self._is_telling = False

    async def _pause(self, seconds: float) -> None:
        with trio.move_on_after(seconds * assist.slowness(self._display.user.profile)):
            await self._wait_for_enter()

    async def _wait_for_enter(self) -> None:
        while await self._read() != keys.SKIP:
            pass
        self._turn.note_skip()

    async def _read(self) -> Hashable:
        typed = self._turn.choice.typed if self._is_asking else None
        while True:
            action = await self._display.read(self._bindings, typed)
            if action == keys.BACK:
                raise _LearnerLeft
            if action != keys.HELP:
                return action
            await pages.show_help(self._display, self._hand.rules, TableOptions(), keys.ON_MY_TURN)

    def _bindings(self) -> list[keys.Binding]:
        main_keys = (
            [keys.SKIP.with_label(N_("go on"))] if self._is_telling else self._turn.bindings()
        )
        return [*main_keys, keys.HELP, keys.BACK]

    def draw(self, canvas: Canvas) -> None:
        view = self._hand.view(_LEARNER)
        choice = self._turn.choice
        finished = self._finished_trick
        canvas.fill(canvas.bounds, "felt")
        widgets.title_bar(canvas, _("How to play"))
        layout = Layout(canvas, view.rules.players, _LEARNER, _NOTICE_ROWS, has_chat_area=False)
        Notice(self._notice_text, is_question=True).draw(canvas, layout.notice)
        lit = finished.winner if finished else self._hand.turn
        seats.draw_from_view(canvas, layout, view, self._names, lit)
        trick = finished or (view.board.trick if view.board else None)
        parts.draw_trick(canvas, layout, view.rules, trick)
        parts.draw_hand(canvas, layout, view, choice, is_asked=self._is_asking)
        if self._is_asking:
            parts.draw_line(canvas, layout, layout.news_y, (choice.objection, "alarm"))
            asked = parts.question(view, choice, self._names[view.receiver])
            parts.draw_prompt(canvas, layout, (asked, "lit"), choice, is_asked=True)
            if view.board is None:
                parts.draw_pass(canvas, layout, view.receiver, choice.picked)
        elif self._is_telling:
            parts.draw_line(canvas, layout, layout.prompt_y, (_("Press Enter to go on"), "lit"))
            canvas.target(canvas.bounds, keys.SKIP)
        widgets.key_bar(canvas, self._bindings())
