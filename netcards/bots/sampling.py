"""Draws the hidden cards: deals that fit all that a seat has seen, the likelier ones more often."""

import numpy as np

from netcards.bots import bits, guesser
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.evidence import likelihoods
from netcards.bots.features import describe
from netcards.bots.guesser import LENGTH_CAP, suit_lengths
from netcards.bots.knowledge import by_direction, directions
from netcards.bots.layers import log_chances
from netcards.hearts import View

# Deals are picked from a pool that is this many times larger, up to a limit.
_POOL_PER_DEAL = 2
_LARGEST_POOL = 256
# The pool is itself picked from this many times more deals, which are cheap to draw.
_DRAWS_PER_POOL_DEAL = 6
# Suit lengths depend on each other, so correcting each of them in full would overshoot. They are
# corrected in part, several times over.
_LENGTH_STRENGTH = 0.4
_LENGTH_CORRECTIONS = 3
# Added to both sides of a ratio of shares, so that a rare length cannot get a huge weight.
_SMALL_SHARE = 0.005


def likely_deals(view: View, count: int, rng: np.random.Generator) -> Batch:
    """`count` deals that fit `view`: its position, with the other seats' cards filled in."""
    seen = Batch.seen_from(view)
    if view.board is None:
        return filled_in(seen, np.ones((52, view.rules.players - 1)), count, rng)
    size = max(min(_POOL_PER_DEAL * count, _LARGEST_POOL), count)
    pool = guessed_deals(seen, size, rng)
    return _resampled(pool, likelihoods(pool, view, view.board), count, rng)


def guessed_deals(seen: Batch, count: int, rng: np.random.Generator) -> Batch:
    """Deals that follow the guesser: who holds each card, and how long each suit is."""
    guess = guesser.shipped().guess(describe(seen).position)
    drawn = filled_in(
        seen, _guessed_odds(seen, guess.holders[0]), _DRAWS_PER_POOL_DEAL * count, rng
    )
    return _resampled(drawn, _weights_for_lengths(drawn, guess.lengths[0]), count, rng)


def _resampled(deals: Batch, weights: Array, count: int, rng: np.random.Generator) -> Batch:
    """Systematic resampling: evenly spaced picks take each deal in proportion to its weight."""
    bounds = weights.cumsum()
    picks = bounds.searchsorted((np.arange(count) + rng.random()) / count * bounds[-1])
    return deals.pick(rng.permutation(picks))


def _weights_for_lengths(deals: Batch, logits: Array) -> Array:
    """Weights that give each length of each other seat's suits the share that the guesser expects.

    People pass to empty a suit, so voids are much commoner than cards drawn one by one would make
    them. This is how the deals allow for the passes that the seat did not see.
    """
    expected = np.exp(log_chances(logits)).ravel()
    lengths = suit_lengths(by_direction(deals.held)[1:]).swapaxes(1, 2).reshape(-1, len(deals))
    # A row for each other seat (left, opposite, right) and suit. It holds the index in `expected`
    # of the length that each deal has there.
    places = lengths + (LENGTH_CAP + 1) * np.arange(len(lengths))[:, None]
    weights = np.ones(len(deals))
    for _ in range(_LENGTH_CORRECTIONS):
        shares = np.bincount(places.ravel(), np.tile(weights / weights.sum(), len(places)))
        ratios = (expected[places] + _SMALL_SHARE) / (shares[places] + _SMALL_SHARE)
        weights *= ratios.prod(axis=0) ** _LENGTH_STRENGTH
    return weights


def _guessed_odds(seen: Batch, logits: Array) -> Array:
    """The guesser's odds on who holds each card, with the axes card and other seat.

    They are zero where the play or the pass has shown that the seat lacks the card.
    """
    players = seen.rules.players
    direction = directions(players)[1:] - 1
    guess = logits[:, direction]
    # With this floor, no deal that the rules allow has a chance of zero.
    odds: Array = np.exp(log_chances(guess)) / np.bincount(direction)[direction] + 1e-3
    odds *= ~bits.spread(seen.lacks[1:, 0]).T
    odds[bits.spread(seen.passed[0])[0]] = np.arange(1, players) == seen.receiver
    return odds


def filled_in(seen: Batch, odds: Array, count: int, rng: np.random.Generator) -> Batch:
    """`count` copies of one hand, with the unseen cards dealt at random.

    `odds` has a row for each card of the deck, with the odds that each other seat holds it.
    """
    known = seen.held | seen.played | seen.passed * seen.is_passing
    unseen = np.flatnonzero(bits.spread(seen.unplayed() & ~bits.union(known)))
    cards_needed = seen.rules.hand_size - bits.count(known[1:, 0]).astype(int)
    holders = draw_holders(odds[unseen], cards_needed, count, rng)
    deals = seen.pick(np.zeros(count, int))
    deals.held[1:] |= (holders == np.arange(len(cards_needed))[:, None, None]) @ bits.CARD[unseen]
    return deals


def draw_holders(odds: Array, cards_needed: Array, count: int, rng: np.random.Generator) -> Array:
    """Give each card to a seat, `cards_needed[s]` cards to seat s, in proportion to `odds`.

    Each draw is weighted by the ways in which the remaining cards could then be dealt, so every
    deal fits. Rejection sampling could take very many tries late in a hand.
    """
    # A state is how many cards each seat has still to get, as the digits of one number. The last
    # seat needs no digit. Each digit is that count plus 1, so 0 means that a seat got too many.
    shape = cards_needed[:-1] + 2
    place_values = np.append(np.cumprod([1, *shape[:0:-1]])[::-1], 0)
    is_valid_state = np.indices(tuple(shape)).all(axis=0).ravel()
    # ways[card, state] is the weight of all ways to deal that card and the ones after it.
    ways = np.zeros((len(odds) + 1, len(is_valid_state)))
    ways[-1, place_values.sum()] = 1
    for card in reversed(range(len(odds))):
        for place_value, odd in zip(place_values, odds[card], strict=True):
            ways[card, place_value:] += odd * ways[card + 1, : len(is_valid_state) - place_value]
        ways[card] *= is_valid_state
    states = np.full(count, len(is_valid_state) - 1)
    holders = np.empty((count, len(odds)), int)
    for card, rest in enumerate(ways[1:]):
        bounds = (rest[states[:, None] - place_values] * odds[card]).cumsum(axis=1)
        holders[:, card] = (rng.random((count, 1)) * bounds[:, -1:] >= bounds[:, :-1]).sum(axis=1)
        states -= place_values[holders[:, card]]
    return holders
