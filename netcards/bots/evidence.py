"""How well a guess at the hidden cards explains what the other seats have passed and played."""

from dataclasses import replace

import numpy as np

from netcards.bots import bits
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.layers import log_chances
from netcards.bots.network import shipped
from netcards.hearts import Board, View
from netcards.hearts.rules import PASS_SIZE

_PLAYS_WEIGHED = 24
# Nobody plays just as expected, so this share of their choices is taken to be random.
_RANDOM_SHARE = 0.15
# The deals were drawn from the network's guess, which has already seen the same moves. So the moves
# get less than their full weight here.
_PLAY_STRENGTH = 0.5
_PASS_STRENGTH = 0.8
# The three cards of a pass can go in any order, so the ratings of the first are softened.
_PASS_SHARPNESS = 0.25
_GIFTS_TRIED = 2

# Roughly how readily people pass each card, as a logit.
_URGE_TO_PASS = bits.RANK / 4 + 2 * (bits.CARD & (bits.QUEEN | bits.ABOVE_QUEEN) != 0)
_URGE_TO_PASS -= 2 * (bits.CARD & bits.BELOW_QUEEN != 0)


def likelihoods(deals: Batch, view: View, board: Board, rng: np.random.Generator) -> Array:
    """A weight for each deal: a copy of the hand in `view`, with the hidden cards filled in."""
    weights: Array = _of_plays(deals, view, board) ** _PLAY_STRENGTH
    if view.received:
        weights *= _of_pass(deals, view, rng) ** _PASS_STRENGTH
    return weights


def _of_plays(deals: Batch, view: View, board: Board) -> Array:
    """The chance that the other seats would have played their latest cards.

    Each seat is as likely to play like the network as to be a cautious player who always ducks.
    """
    played = [card.number for _, card in board.plays()]
    start = max(len(played) - _PLAYS_WEIGHED, 0)
    replay = Batch.seen_from(replace(view, board=board.before(start)))
    replay = replay.pick(np.zeros(len(deals), int))
    replay.held = deals.held | deals.played & ~replay.played
    by_manner = np.ones((2, *deals.held.shape))
    for card in played[start:]:
        seat = replay.turn[0]
        options = bits.count(replay.legal())
        free = np.flatnonzero(options > 1)
        if seat and len(free):
            # A seat's choice depends only on its own cards, which many deals share late in a hand.
            held = replay.held[seat, free]
            _, firsts, same = np.unique(held, return_index=True, return_inverse=True)
            hands = replay.pick(free[firsts])
            chances = np.array([_network_chance(hands, card), _cautious_chance(hands, card)])
            at_random = _RANDOM_SHARE / options[free]
            by_manner[:, seat, free] *= (1 - _RANDOM_SHARE) * chances[:, same] + at_random
        replay.apply(np.full(len(deals), card))
    weights: Array = by_manner.mean(axis=0).prod(axis=0)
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


def _of_pass(deals: Batch, view: View, rng: np.random.Generator) -> Array:
    """The chance that my giver would have passed me the cards that I received, and kept the rest.

    That depends on what it was dealt, and three of its cards were passed to it. Unless I passed
    them, I cannot know which, so a few guesses are averaged.
    """
    players = view.rules.players
    giver = -deals.receiver % players
    after_pass = deals.held[giver] | deals.played[giver]
    if giver == deals.receiver:
        gifts = deals.passed[:1]
    else:
        keys = _URGE_TO_PASS + rng.gumbel(size=(_GIFTS_TRIED, len(deals), len(bits.CARD)))
        ranked = np.argsort(np.where(bits.spread(after_pass), -keys, np.inf))
        gifts = bits.CARD[ranked[..., :PASS_SIZE]].sum(axis=-1)
    dealt = after_pass & ~gifts | bits.mask(view.received)

    distinct, same = np.unique(dealt.ravel(), return_inverse=True)
    passing = Batch.seen_from(replace(view, seat=view.giver, board=None))
    passing = passing.pick(np.zeros(len(distinct), int))
    passing.held[0] = distinct
    chances = np.exp(log_chances(_PASS_SHARPNESS * shipped().logits(passing)))
    received = chances[:, [card.number for card in view.received]]
    each = (1 - _RANDOM_SHARE) * received + _RANDOM_SHARE / view.rules.hand_size
    weights: Array = each.prod(axis=1)[same].reshape(dealt.shape).mean(axis=0)
    return weights
