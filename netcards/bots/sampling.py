"""Draws the hidden cards: deals that fit all that a seat has seen, the likelier ones more often."""

from dataclasses import replace

import numpy as np

from netcards.bots import bits
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.features import describe
from netcards.bots.knowledge import directions
from netcards.bots.layers import log_chances
from netcards.bots.network import shipped
from netcards.hearts import Board, View

_POOL_A_DEAL, _LARGEST_POOL = 3, 256
_PLAYS_WEIGHED = 24
# Other players are not the network: this share of their plays is supposed to be made at random.
_WHIM = 0.15


def likely_deals(view: View, count: int, rng: np.random.Generator) -> Batch:
    """`count` copies of the hand in `view`, with the other seats' cards filled in."""
    seen = Batch.seen_from(view)
    if view.board is None:
        return filled_in(seen, np.ones((52, view.rules.players - 1)), count, rng)
    size = max(min(_POOL_A_DEAL * count, _LARGEST_POOL), count)
    pool = filled_in(seen, _guessed_odds(seen), size, rng)
    bounds = _weights(pool, view, view.board).cumsum()
    # Evenly spaced picks repeat a deal no more than its weight asks.
    picks = bounds.searchsorted((np.arange(count) + rng.random()) / count * bounds[-1])
    return pool.pick(rng.permutation(picks))


def _guessed_odds(seen: Batch) -> Array:
    """The network's odds on each card's holder, by card and other seat, within the rules."""
    players, network = seen.rules.players, shipped()
    side = directions(players)[1:] - 1
    guess = network.guess(network.understand(describe(seen).position))[0][:, side]
    # The floor keeps every deal that the rules allow possible.
    odds: Array = np.exp(log_chances(guess)) / np.bincount(side)[side] + 1e-3
    odds *= ~bits.spread(seen.lacks[1:, 0]).T
    odds[bits.spread(seen.passed[0])[0]] = np.arange(1, players) == seen.receiver
    return odds


def _weights(deals: Batch, view: View, board: Board) -> Array:
    """How well each deal explains the other seats' latest plays."""
    played, weights = [card.number for _, card in board.plays()], np.ones(len(deals))
    start = max(len(played) - _PLAYS_WEIGHED, 0)
    replay = Batch.seen_from(replace(view, board=board.before(start)))
    replay = replay.pick(np.zeros(len(deals), int))
    replay.held = deals.held | deals.played & ~replay.played
    for card in played[start:]:
        seat, options = replay.turn[0], bits.count(replay.legal())
        if seat and len(free := np.flatnonzero(options > 1)):
            # A seat's choice depends only on its own cards, which many deals share late in a hand.
            held = replay.held[seat, free]
            _, firsts, same = np.unique(held, return_index=True, return_inverse=True)
            chance = np.exp(log_chances(shipped().logits(replay.pick(free[firsts])))[same, card])
            weights[free] *= (1 - _WHIM) * chance + _WHIM / options[free]
        replay.apply(np.full(len(deals), card))
    # At half strength, because the guess that drew these deals has seen the same plays.
    return np.sqrt(weights)


def filled_in(seen: Batch, odds: Array, count: int, rng: np.random.Generator) -> Batch:
    """`count` copies of one hand, with the cards that nobody holds dealt by these odds."""
    known = seen.held | seen.played | seen.passed * (seen.move < 0)
    unseen = np.flatnonzero(bits.spread(seen.unplayed() & ~bits.union(known)))
    room = seen.rules.hand_size - bits.count(known[1:, 0]).astype(int)
    holders = draw_holders(odds[unseen], room, count, rng)
    deals = seen.pick(np.zeros(count, int))
    deals.held[1:] |= (holders == np.arange(len(room))[:, None, None]) @ bits.CARD[unseen]
    return deals


def draw_holders(odds: Array, room: Array, count: int, rng: np.random.Generator) -> Array:
    """Give each card to a seat, `room[s]` to seat s, in proportion to `odds`.

    Counting the ways to finish makes each draw exact. Rejecting misfits can stall late in a hand.
    """
    # A state is how many cards each seat has still to get, as the digits of one number. The last
    # seat needs no digit. Each digit counts from 1, so that 0 can stand for one card too many.
    shape = room[:-1] + 2
    steps = np.append(np.cumprod([1, *shape[:0:-1]])[::-1], 0)
    is_state = np.indices(tuple(shape)).all(axis=0).ravel()
    # ways[card, state] is the weight of all ways to deal that card and the ones after it.
    ways = np.zeros((len(odds) + 1, len(is_state)))
    ways[-1, steps.sum()] = 1
    for card in reversed(range(len(odds))):
        for step, odd in zip(steps, odds[card], strict=True):
            ways[card, step:] += odd * ways[card + 1, : len(is_state) - step]
        ways[card] *= is_state
    states, holders = np.full(count, len(is_state) - 1), np.empty((count, len(odds)), int)
    for card, rest in enumerate(ways[1:]):
        bounds = (rest[states[:, None] - steps] * odds[card]).cumsum(axis=1)
        holders[:, card] = (rng.random((count, 1)) * bounds[:, -1:] >= bounds[:, :-1]).sum(axis=1)
        states -= steps[holders[:, card]]
    return holders
