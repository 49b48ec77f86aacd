"""Compares moves by simulating the rest of the hand after each one.

The simulations use random deals that fit what the player knew. They never see the real deal.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from netcards.bots import bits, scoring
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.coach.position import Position
from netcards.bots.coach.results import Explanation, Topic
from netcards.bots.payoff import margins
from netcards.bots.sampling import likely_deals
from netcards.bots.search import play_out
from netcards.cards import JACK_OF_DIAMONDS, QUEEN_OF_SPADES, SUITS, Cards, Suit
from netcards.hearts import View
from netcards.hearts.rules import JACK_POINTS, ZERO_TRICKS_POINTS

# A difference of fewer standard errors than this may be noise.
CLEAR = 2.5
# In points of the standard game. A topic in which a move gains less than this is not mentioned.
_WORTH_TELLING = 0.5
# A topic is one of a move's reasons only if its gain is at least this share of the largest gain.
_SHARE_OF_LARGEST = 0.5


class Gap(NamedTuple):
    """How far one move is ahead of another on average, and the standard error of that."""

    mean: float
    error: float

    @property
    def is_clear(self) -> bool:
        return self.mean > 0 and self.mean >= CLEAR * self.error


class Playouts:
    """The results of playing out several moves, all on the same random deals.

    Each array has a row for each move and a column for each deal.
    """

    def __init__(self, view: View, moves: Sequence[Cards], deals: int) -> None:
        # Fresh deals are drawn. On the deals that the search used, its choice would look better
        # than it is, because it was chosen partly for its luck on them.
        hands = play_out(likely_deals(view, deals, np.random.default_rng(1)), moves)
        scores = hands.scores()
        self._view = view
        self._rows = {move: row for row, move in enumerate(moves)}
        self.payoff = hands.payoff()[0].reshape(-1, deals)
        """What the hand is worth to the player, counting both points and the chance of winning."""
        self.margin = margins(scores)[0].reshape(-1, deals)
        """How many points the player scores below the table's average."""
        self.chance = hands.winning_chances()[0].reshape(-1, deals)
        """The player's chance of winning the game after the hand."""
        self._topics = {
            topic: values.reshape(-1, deals).astype(float)
            for topic, values in _measure(view, hands).items()
        }

    def gap(self, values: Array, move: Cards, other: Cards) -> Gap:
        """How far `move` is ahead of `other` in `values`, which is an array such as `payoff`."""
        gaps = values[self._rows[move]] - values[self._rows[other]]
        return Gap(float(gaps.mean()), float(gaps.std() / np.sqrt(len(gaps))))

    def average(self, topic: Topic, move: Cards) -> float:
        return float(self._topics[topic][self._rows[move]].mean())

    def topics(self, move: Cards, other: Cards) -> list[Topic]:
        """The topics in which a move clearly gains on another, the largest gain first."""
        gains: dict[Topic, float] = {}
        least_gain = _WORTH_TELLING * scoring.unit(self._view.rules)
        for topic, worth in _worths(self._view).items():
            gain = self.gap(worth * self._topics[topic], move, other)
            if gain.is_clear and gain.mean >= least_gain:
                gains[topic] = gain.mean
        largest = max(gains.values(), default=0)
        main = [topic for topic in gains if gains[topic] >= _SHARE_OF_LARGEST * largest]
        # `POINTS` goes last. It includes most of the other topics, so it is the least specific
        # reason.
        return sorted(main, key=lambda topic: (topic is Topic.POINTS, -gains[topic]))

    def figure(self, topic: Topic, move: Cards, other: Cards) -> Explanation:
        """The topic's average after each of the two moves."""
        rival = Position(self._view).rivals[0] if topic is Topic.QUEEN_TO_RIVAL else None
        return Explanation(topic, self.average(topic, move), self.average(topic, other), rival)


def _worths(view: View) -> dict[Topic, float]:
    """Roughly what one unit of each topic gains the player in points, so topics can be compared."""
    rules = view.rules
    moon = rules.values.total
    queen = rules.points([QUEEN_OF_SPADES])
    hearts = SUITS[Suit.HEARTS]
    return {
        Topic.WIN_GAME: moon * 3 / 4,
        Topic.LOSE_GAME: -moon * 3 / 4,
        Topic.SHOOT_MOON: moon,
        Topic.MOON_AGAINST: -moon / 2,
        Topic.QUEEN: -queen,
        Topic.HEARTS: -rules.points(hearts) / len(hearts),
        Topic.POINTS: -1,
        Topic.JACK: -JACK_POINTS,
        Topic.NO_TRICK: -ZERO_TRICKS_POINTS,
        Topic.QUEEN_TO_RIVAL: queen / 3,
    }


def _measure(view: View, hands: Batch) -> dict[Topic, Array]:
    """Each topic's value in each finished hand. The viewer is seat 0 of `hands`."""
    rules = view.rules
    piles = scoring.pooled(rules, hands.taken)
    ours = piles[0]
    has_shot = scoring.shot(rules, hands.taken)
    no_moon = ~has_shot.any(axis=0)
    has_queen = piles & bits.mask([QUEEN_OF_SPADES]) != 0
    rivals = [(seat - view.seat) % rules.players for seat in Position(view).rivals]
    return {
        Topic.WIN_GAME: hands.winners()[0],
        Topic.LOSE_GAME: hands.losers()[0],
        Topic.SHOOT_MOON: has_shot[0],
        Topic.MOON_AGAINST: ~no_moon & ~has_shot[0],
        Topic.QUEEN: no_moon & has_queen[0],
        Topic.HEARTS: no_moon * bits.count(ours & bits.HEARTS),
        Topic.POINTS: hands.scores()[0],
        Topic.JACK: rules.jack_of_diamonds & (ours & bits.mask([JACK_OF_DIAMONDS]) != 0),
        Topic.NO_TRICK: rules.zero_tricks_bonus & (ours == 0),
        Topic.QUEEN_TO_RIVAL: no_moon & has_queen[rivals].any(axis=0),
    }
