"""How well a guess at the hidden cards explains what the other seats have played."""

from dataclasses import replace

import numpy as np

from netcards.bots import bits
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.layers import log_chances
from netcards.bots.network import shipped
from netcards.hearts import Board, View

# Only this many of the latest cards played, by all seats together, are used as evidence.
_PLAYS_WEIGHED = 12
# Nobody plays just as expected, so this share of their choices is taken to be random.
_RANDOM_SHARE = 0.15
# The deals were drawn by the guesser, which has already seen the same cards played. So those cards
# get less than their full weight here.
_STRENGTH = 0.5


def likelihoods(deals: Batch, view: View, board: Board) -> Array:
    """A weight for each deal: how likely the other seats were to play their latest cards from it.

    Each deal is a copy of the hand in `view`, with the hidden cards filled in. Each other seat is
    taken to be as likely to play like the network as to be a cautious player who always ducks.
    """
    played = [card.number for _, card in board.plays()]
    start = max(len(played) - _PLAYS_WEIGHED, 0)
    replay = Batch.seen_from(replace(view, board=board.before(start)))
    replay = replay.pick(np.zeros(len(deals), int))
    replay.held = deals.held | deals.played & ~replay.played
    by_style = np.ones((2, *deals.held.shape))
    for card in played[start:]:
        seat = replay.turn[0]
        options = bits.count(replay.legal())
        free = np.flatnonzero(options > 1)
        # Seat 0 is the viewer, whose own choices say nothing about the hidden cards.
        if seat and len(free):
            # A seat's choice depends only on its own cards, which many deals share late in a hand.
            held = replay.held[seat, free]
            _, firsts, same = np.unique(held, return_index=True, return_inverse=True)
            hands = replay.pick(free[firsts])
            chances = np.array([_network_chance(hands, card), _cautious_chance(hands, card)])
            at_random = _RANDOM_SHARE / options[free]
            by_style[:, seat, free] *= (1 - _RANDOM_SHARE) * chances[:, same] + at_random
        replay.apply(np.full(len(deals), card))
    weights: Array = by_style.mean(axis=0).prod(axis=0) ** _STRENGTH
    return weights


def _network_chance(hands: Batch, card: int) -> Array:
    """The network's chance of playing this card or an equal one, since players differ on those."""
    chances = np.exp(log_chances(shipped().logits(hands)))
    runs = bits.spread(hands.distinct(hands.legal())).cumsum(axis=1)
    chance: Array = (chances * (runs == runs[:, [card]])).sum(axis=1)
    return chance


def _cautious_chance(hands: Batch, card: int) -> Array:
    """The chance that a cautious player plays this card.

    Such a player picks at random among the cards for which it holds nothing safer.
    """
    legal = hands.legal()
    every_card = np.arange(len(bits.CARD))[:, None]
    is_cautious = bits.spread(legal).T & (hands.safer_than(every_card) & legal == 0)
    chance: Array = is_cautious[card] / is_cautious.sum(axis=0)
    return chance
