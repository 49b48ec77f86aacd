"""Goes over a seat's finished hands, one choice at a time."""

from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import NamedTuple

from netcards.bots.batch import Batch
from netcards.bots.coach.advice import judge
from netcards.bots.coach.luck import worth_of_cards, worth_of_pass
from netcards.bots.coach.results import Luck, Verdict
from netcards.bots.network import has_choice
from netcards.cards import Cards
from netcards.hearts import Board, Hand, Rules, View
from netcards.hearts.rules import Scores


class PlayedHand(NamedTuple):
    number: int
    totals: Scores
    """Before the hand."""
    dealt: tuple[Cards, ...]
    passed: tuple[Cards, ...]
    board: Board


class Choice(NamedTuple):
    view: View
    chosen: Cards


class Analysis:
    """Iterating does the work: a `Verdict` for each real choice, and a `Luck` after each hand.

    `len` is how many there will be. Each takes about a second at most, and is the same every time.
    """

    def __init__(self, rules: Rules, hands: Iterable[PlayedHand], seat: int) -> None:
        self._rules, self._seat = rules, seat
        self._hands = [(hand, choices(rules, hand, seat)) for hand in hands]

    def __len__(self) -> int:
        return sum(len(made) + 1 for _, made in self._hands)

    def __iter__(self) -> Iterator[Verdict | Luck]:
        for hand, made in self._hands:
            yield from (judge(*choice) for choice in made.values())
            yield self._luck(hand)

    def _luck(self, hand: PlayedHand) -> Luck:
        rules, seat, number = self._rules, self._seat, hand.number
        dealt, received = hand.dealt[seat], hand.passed[rules.giver(number, seat)]
        scores = rules.scores(hand.board.taken(), hand.totals)
        return Luck(
            number,
            worth_of_cards(rules, number, dealt),
            worth_of_pass(rules, number, dealt, hand.passed[seat], received),
            fmean(scores) - scores[seat],
        )


def choices(rules: Rules, played: PlayedHand, seat: int) -> dict[int, Choice]:
    """The seat's real choices by trick, with the pass as 0: those between moves that differ."""
    hand, made = Hand(rules, played.dealt, played.number, played.totals), {}
    if rules.direction(played.number):
        made[0] = Choice(hand.view(seat), played.passed[seat])
        for giver, cards in enumerate(played.passed):
            hand.pass_cards(giver, cards)
    for move, (player, card) in enumerate(played.board.plays()):
        if player == seat:
            seen = Batch.seen_from(hand.view(seat))
            if has_choice(seen, seen.legal())[0]:
                made[move // rules.players + 1] = Choice(hand.view(seat), (card,))
        hand.play(card)
    return made
