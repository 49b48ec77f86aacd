"""The tutorial in `--plain`: one guided hand against bots, with no lobby."""

from client.actions import leaving
from client.modes.plain import words
from client.modes.plain.speech import say_aloud
from client.output import say
from client.text import card_parser, lessons, rules
from client.text.cards import spoken, spoken_list
from client.text.language import N_, _
from client.text.lessons import Lesson
from netcards.bots import make_bot
from netcards.cards import Cards
from netcards.hearts import Hand, Rules, View
from netcards.hearts.view import checked_pass

_LEARNER = 0
"""The learner's seat."""
_PASS_PROMPT = N_("First, everyone passes three cards. High ones are dangerous: type {cards}.")


class _Stopped(Exception):
    """The learner has typed quit."""


async def run(name: str) -> None:
    try:
        await _Tutorial(name).teach()
    except _Stopped:
        return


class _Tutorial:
    def __init__(self, name: str) -> None:
        self._hand = Hand(Rules(), lessons.DEAL)
        self._bot = make_bot("easy", seed=0)
        self._names = (name, *lessons.BOTS)

    async def teach(self) -> None:
        hand = self._hand
        say_aloud(_(lessons.WELCOME), _("Type quit at any time to go back to the menu."))
        say(_("Your cards: {cards}.").format(cards=spoken_list(hand.view(_LEARNER).cards)))
        hand.pass_cards(_LEARNER, await self._ask(_PASS_PROMPT, lessons.PASS.cards))
        for seat, cards in enumerate(lessons.PASSES_OF_BOTS, start=1):
            hand.pass_cards(seat, cards)
        say_aloud(_(lessons.PASS.after))
        for lesson in lessons.TRICKS:
            await self._play_trick(lesson)
            say_aloud(_(lesson.after))
        say(_(lessons.ON_YOUR_OWN))
        while not hand.over:
            await self._play_trick(None)
        say(_(lessons.FAREWELL).format(points=rules.points(hand.scores()[_LEARNER])))

    async def _play_trick(self, lesson: Lesson | None) -> None:
        """Plays the cards that `lesson` sets. With None, the learner and the bots choose freely."""
        hand = self._hand
        for _turn in hand.rules.seats:
            seat = hand.turn or _LEARNER
            if seat != _LEARNER:
                card = lesson.cards[seat] if lesson else self._bot.choose_play(hand.view(seat))
                say(_("{name} plays: {card}.").format(name=self._names[seat], card=spoken(card)))
            elif lesson:
                [card] = await self._ask(lesson.before, (lesson.cards[seat],))
            else:
                [card] = await self._ask(N_("Your turn. You can play: {cards}."), ())
            hand.play(card)
        board = hand.view(_LEARNER).board
        if board and not lesson:
            say(_("{name} takes the trick.").format(name=self._names[board.tricks[-1].winner]))

    async def _ask(self, sentence: str, wanted: Cards) -> Cards:
        """Asks until the learner chooses `wanted`. If `wanted` is empty, any legal move will do."""
        view = self._hand.view(_LEARNER)
        question = _(sentence).format(cards=spoken_list(wanted or view.legal_moves()))
        say_aloud(question)
        while True:
            line = await words.ask()
            if words.find([leaving.Quit, leaving.MainMenu], line):
                raise _Stopped
            with words.explaining_bad_input():
                cards = _legal_choice(line, view)
                if cards and set(wanted) <= set(cards):
                    return cards
                advice = _("That is allowed, but this time try {cards}.")
                say_aloud(advice.format(cards=spoken_list(wanted)) if cards else question)


def _legal_choice(line: str, view: View) -> Cards:
    cards = card_parser.read_exactly(line, view.cards)
    if not cards:
        return ()
    if view.board is None:
        return checked_pass(cards, view.cards)
    if len(cards) > 1:
        raise card_parser.NotUnderstood(_("Play one card at a time."))
    view.board.check(cards[0], view.cards)
    return cards
