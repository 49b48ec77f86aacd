"""Practice hands. At each choice the deal forks, and the search tries other cards on it."""

from typing import NamedTuple

import numpy as np

from netcards.bots import bits
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.features import Features, describe
from netcards.bots.forecast import Forecaster
from netcards.bots.network import POINTS_PER_LOGIT, Network, by_card, has_choice
from netcards.bots.playouts import expected_payoff
from scripts.training.lessons import CARDS_PER_LESSON, Lessons
from scripts.training.styles import PRACTISED

# A card that is rated this many points below the best counts half as much in a lesson.
_CLOSE_CALL = 0.7
# This share of the forks replace their deal, so that both networks see where other cards lead.
_FORKS_FOLLOWED = 0.015


class Table(NamedTuple):
    """The network, with the plain players that `Batch.style` seats beside it."""

    network: Network

    def choose(self, batch: Batch, hands: Array | np.bool_ = np.True_) -> Array:
        """The card of the player on turn in these hands, and any legal card in the others."""
        on_turn = batch.for_seat_on_turn(batch.style)
        cards = self.network.choose(batch, hands & (on_turn == 0))
        for number, style in enumerate(PRACTISED, start=1):
            theirs = np.flatnonzero(hands & (on_turn == number))
            if len(theirs):
                cards[theirs] = style(batch.pick(theirs))
        return cards


def play(network: Network, batch: Batch) -> list[Batch]:
    """The hands before each trick and at their end, with no forks."""
    history = []
    while not batch.over:
        if batch.between_tricks:
            history.append(batch.pick(np.arange(len(batch))))
        batch.apply(Table(network).choose(batch))
    return [*history, batch]


def practise(
    network: Network, forecaster: Forecaster, batch: Batch, rng: np.random.Generator
) -> tuple[Lessons, list[Batch]]:
    """The lessons, and the hands as `play` gives them."""
    dealt = np.arange(len(batch))
    lessons = []
    history = []
    while not batch.over:
        if batch.between_tricks:
            history.append(batch.pick(dealt))
        batch, origins, forks = _fork_a_trick(network, batch, rng)
        if forks:
            tried = np.unique(np.concatenate([fork.hands for fork in forks]))
            payoff = np.zeros(batch.held.shape, np.float32)
            payoff[:, tried] = expected_payoff(batch.pick(tried), Table(network), forecaster)
            for fork in forks:
                lessons.append(fork.lessons._replace(worth=payoff[fork.seats[:, None], fork.hands]))
        going_on = dealt.copy()
        followed = np.flatnonzero(rng.random(len(batch)) < _FORKS_FOLLOWED)
        going_on[origins[followed]] = followed
        batch = batch.pick(going_on)
    return Lessons.joined(lessons), [*history, batch]


class _Forks(NamedTuple):
    lessons: Lessons
    seats: Array
    """The seat that each lesson is for."""
    hands: Array
    """By lesson and card: the hand that the card led to."""


def _fork_a_trick(
    network: Network, batch: Batch, rng: np.random.Generator
) -> tuple[Batch, Array, list[_Forks]]:
    """Play one trick, or the pass. Returns the hands with their forks, and the deal of each."""
    first_move = batch.move
    forks = []
    origins = np.arange(len(batch))
    forked_by = np.full(len(batch), -1)
    while batch.move == first_move or not batch.between_tricks:
        is_fork = forked_by >= 0
        # A pass is secret, so the other seats pass in a fork as they do in the deal itself.
        is_same = is_fork & (batch.turn != forked_by) & (batch.is_passing)
        learns = (
            ~is_fork & (batch.for_seat_on_turn(batch.style) == 0) & has_choice(batch, batch.legal())
        )
        cards = Table(network).choose(batch, ~learns & ~is_same)
        hands = np.flatnonzero(learns)
        if len(hands):
            cards[hands], rows, taught = _decide(network, batch.pick(hands), rng)
            hands = hands[rows]
        cards[is_same] = cards[origins[is_same]]
        if len(hands):
            row, column = np.nonzero(taught.weights[:, 1:])
            branches = np.repeat(hands[:, None], CARDS_PER_LESSON, axis=1)
            branches[row, column + 1] = len(batch) + np.arange(len(row))
            forks.append(_Forks(taught, batch.turn[hands], branches))
            origins = np.concatenate([origins, hands[row]])
            forked_by = np.concatenate([forked_by, batch.turn[hands[row]]])
            cards = np.concatenate([cards, taught.cards[row, column + 1]])
            batch = batch.joined(batch.pick(hands[row]))
        batch.apply(cards)
    return batch, origins, forks


def _decide(
    network: Network, batch: Batch, rng: np.random.Generator
) -> tuple[Array, Array, Lessons]:
    """The network's cards, the hands that fork, and their lessons with no `worth` yet."""
    seen = describe(batch)
    logits = network.rate(network.understand(seen.position), seen)
    options, weights = _candidates(batch, seen, logits, rng)
    rows = np.flatnonzero(weights[:, 1])
    lessons = Lessons.of(seen, rows, options[rows], weights[rows], np.zeros_like(weights[rows]))
    return seen.cards[options[:, 0]], rows, lessons


def _candidates(
    batch: Batch, seen: Features, logits: Array, rng: np.random.Generator
) -> tuple[Array, Array]:
    """For each hand, the best-rated option and some rivals drawn by lot, with their weights."""
    table = by_card(seen, logits)
    behind = POINTS_PER_LOGIT * (table.max(axis=1)[seen.hands] - logits)
    # Equal cards share a run. Only the best-rated card of each run is worth trying.
    runs = (batch.distinct(batch.legal())[seen.hands] & bits.CARD[seen.cards] != 0).cumsum() - 1
    tops = np.maximum.reduceat(logits, np.flatnonzero(np.diff(runs, prepend=-1)))
    # The chance of being drawn and the weight are the same, and together they make its importance.
    chance = (logits == tops[runs]) / np.sqrt(1 + (behind / _CLOSE_CALL) ** 2)
    lots = by_card(seen, chance / (1 - rng.random(len(logits))))
    lots[np.arange(len(batch)), table.argmax(axis=1)] = np.inf
    cards = np.argsort(-lots, axis=1)[:, :CARDS_PER_LESSON]
    is_drawn = np.take_along_axis(lots, cards, axis=1) >= 1
    index = np.take_along_axis(by_card(seen, np.arange(len(logits))), cards, axis=1)
    options = np.where(is_drawn, index, 0).astype(int)
    return options, (is_drawn * chance[options]).astype(np.float32)
