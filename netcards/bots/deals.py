"""Draws the hidden cards: deals that fit all that a seat has seen, the likelier ones more often."""

import numpy as np

from netcards.bots import bits
from netcards.bots.batch import Batch, cards_played
from netcards.bots.bits import Array
from netcards.bots.features import describe
from netcards.bots.network import Network, log_chances
from netcards.hearts import View
from netcards.hearts.rules import HAND_SIZE

_POOL_A_DEAL, _LARGEST_POOL = 4, 256
_PLAYS_WEIGHED = 16
# Other players are not the network: this share of their plays is supposed to be made at random.
_WHIM = 0.3


def likely_deals(view: View, network: Network, count: int, rng: np.random.Generator) -> Batch:
    """`count` copies of the hand in `view`, with the other three seats' cards filled in."""
    size = min(_POOL_A_DEAL * count, _LARGEST_POOL)
    pool = _guessed_deals(Batch.seen_from(view), network, size, rng)
    bounds = _weights(pool, view, network).cumsum()
    # Evenly spaced picks repeat a deal no more than its weight asks.
    return pool.pick(bounds.searchsorted((np.arange(count) + rng.random()) / count * bounds[-1]))


def _weights(deals: Batch, view: View, network: Network) -> Array:
    """How well each deal explains the other seats' latest plays."""
    played, weights = cards_played(view), np.ones(len(deals))
    start = max(len(played) - _PLAYS_WEIGHED, 0)
    replay = Batch.seen_from(view, until=start).pick(np.zeros(len(deals), int))
    replay.held = deals.held | deals.played & ~replay.played
    for card in played[start:]:
        if replay.turn[0]:
            chance = np.exp(log_chances(network.logits(replay))[:, card])
            weights *= (1 - _WHIM) * chance + _WHIM / bits.count(replay.legal())
        replay.apply(np.full(len(deals), card))
    # At half strength, because the guess that drew these deals has seen the same plays.
    return np.sqrt(weights)


def _guessed_deals(seen: Batch, network: Network, count: int, rng: np.random.Generator) -> Batch:
    """Deals that the rules allow, following the network's guess at each card's holder."""
    unseen = np.flatnonzero(bits.spread(bits.ALL & ~seen.gone() & ~seen.held[:, 0])[0])
    room = HAND_SIZE - bits.count(seen.played[0, 1:]).astype(int)
    odds = np.ones((52, 3))
    if seen.move >= 0:
        guess = network.guess(network.understand(describe(seen).position))[0]
        # The floor keeps every deal that the rules allow possible.
        odds = np.exp(guess - guess.max(axis=1, keepdims=True)) + 1e-3
        odds *= 1 - bits.spread(seen.lacks[0, 1:]).T
        given = bits.spread(seen.passed[0, :1])[0] == 1
        odds[given] = np.arange(1, 4) == seen.direction[0]
    holders = draw_holders(odds[unseen], room, count, rng)
    deals = seen.pick(np.zeros(count, int))
    deals.held[:, 1:] = (holders[:, None] == np.arange(3)[:, None]) @ bits.CARD[unseen]
    return deals


def draw_holders(odds: Array, room: Array, count: int, rng: np.random.Generator) -> Array:
    """Give each card to one of three seats, `room[s]` to seat s, in proportion to `odds`.

    Counting the ways to finish makes each draw exact. Rejecting misfits can stall late in a hand.
    """
    # ways[c, a, b]: the weight of dealing cards c onward with a - 1 to seat 0, b - 1 to seat 1.
    ways = np.zeros((len(odds) + 1, room[0] + 2, room[1] + 2))
    ways[-1, 1, 1] = 1
    for card in reversed(range(len(odds))):
        rest, (first, second, third) = ways[card + 1], odds[card]
        ways[card, 1:, 1:] = first * rest[:-1, 1:] + second * rest[1:, :-1] + third * rest[1:, 1:]
    a, b = np.full(count, room[0] + 1), np.full(count, room[1] + 1)
    holders = np.empty((count, len(odds)), int)
    for card, rest in enumerate(ways[1:]):
        shares = np.column_stack([rest[a - 1, b], rest[a, b - 1], rest[a, b]]) * odds[card]
        bounds = shares.cumsum(axis=1)
        holder = (rng.random((count, 1)) * bounds[:, 2:] >= bounds[:, :2]).sum(axis=1)
        holders[:, card] = holder
        a, b = a - (holder == 0), b - (holder == 1)
    return holders
