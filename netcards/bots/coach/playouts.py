"""Compares moves by playing out deals that fit what the player knew, never the real one."""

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
# In points of the standard game. A topic that explains less is not worth a sentence.
_WORTH_TELLING = 0.5
# A topic is one of a move's reasons if it explains at least this share of what the largest does.
_SHARE_OF_LARGEST = 0.5


class Gap(NamedTuple):
    """How far one move is ahead of another on average, and the standard error of that."""

    mean: float
    error: float

    @property
    def is_clear(self) -> bool:
        return self.mean > 0 and self.mean >= CLEAR * self.error


class Playouts:
    """Every move, played out on the same deals. Each array is by move and deal."""

    def __init__(self, view: View, moves: Sequence[Cards], deals: int) -> None:
        # Fresh deals are drawn. On the deals that the search used, its choice would look better
        # than it is, because it was chosen partly for its luck on them.
        hands = play_out(likely_deals(view, deals, np.random.default_rng(1)), moves)
        scores = hands.scores()
        self._view = view
        self._rows = {move: row for row, move in enumerate(moves)}
        self.payoff = hands.payoff()[0].reshape(-1, deals)
        self.margin = margins(scores)[0].reshape(-1, deals)
        self.chance = hands.winning_chances()[0].reshape(-1, deals)
        self._topics = {
            topic: values.reshape(-1, deals).astype(float)
            for topic, values in _measure(view, hands).items()
        }

    def gap(self, values: Array, move: Cards, other: Cards) -> Gap:
        gaps = values[self._rows[move]] - values[self._rows[other]]
        return Gap(float(gaps.mean()), float(gaps.std() / np.sqrt(len(gaps))))

    def average(self, topic: Topic, move: Cards) -> float:
        return float(self._topics[topic][self._rows[move]].mean())

    def topics(self, move: Cards, other: Cards) -> list[Topic]:
        """The topics in which a move clearly gains on another, the largest gain first."""
        gains: dict[Topic, float] = {}
        least = _WORTH_TELLING * scoring.unit(self._view.rules)
        for topic, worth in _worths(self._view).items():
            gain = self.gap(worth * self._topics[topic], move, other)
            if gain.is_clear and gain.mean >= least:
                gains[topic] = gain.mean
        largest = max(gains.values(), default=0)
        main = [topic for topic in gains if gains[topic] >= _SHARE_OF_LARGEST * largest]
        # The score includes most of the other topics, and says less than any of them.
        return sorted(main, key=lambda topic: (topic is Topic.POINTS, -gains[topic]))

    def figure(self, topic: Topic, move: Cards, other: Cards) -> Explanation:
        rival = Position(self._view).rivals[0] if topic is Topic.QUEEN_TO_RIVAL else None
        return Explanation(topic, self.average(topic, move), self.average(topic, other), rival)


def _worths(view: View) -> dict[Topic, float]:
    """Roughly what one more of each topic is worth in points, so that topics can be compared."""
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
