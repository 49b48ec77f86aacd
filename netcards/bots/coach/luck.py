"""What chance gave a seat: the worth of its cards and of the pass that it received.

The network plays every seat, so the seats are alike and an average deal is worth exactly zero.
Every playout starts from no score, because the game's totals are not this hand's luck.
"""

from statistics import fmean

import numpy as np

from netcards.bots import bits
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.coach.analysis import PlayedHand
from netcards.bots.coach.results import Luck
from netcards.bots.network import shipped
from netcards.bots.payoff import margins
from netcards.bots.playouts import finish, make_pass
from netcards.cards import Cards
from netcards.hearts import Rules

DEALS = 256
"""How many random deals each estimate is averaged over."""


def in_hand(hand: PlayedHand, seat: int) -> Luck:
    """How lucky this seat was in this hand."""
    rules = hand.board.rules
    dealt = hand.dealt[seat]
    received = hand.passed[rules.giver(hand.number, seat)]
    return Luck(
        hand.number,
        worth_of_cards(rules, hand.number, dealt),
        worth_of_pass(rules, hand.number, dealt, hand.passed[seat], received),
        fmean(hand.scores) - hand.scores[seat],
    )


def worth_of_cards(rules: Rules, number: int, dealt: Cards, deals: int = DEALS) -> float:
    """How many points below the table's average a seat that is dealt these cards can expect.

    `number` says which hand of the game it is, and so where the pass goes.
    """
    rng = np.random.default_rng(bits.mask(dealt))
    hands = _deals(rules, number, dealt, _no_passes(deals), rng)
    return float(_my_margins(hands).mean())


def worth_of_pass(
    rules: Rules, number: int, dealt: Cards, passed: Cards, received: Cards, deals: int = DEALS
) -> float:
    """How many points better it was to get `received` than to get a usual pass.

    The usual passes are those that the network makes to this seat on random deals.
    """
    if not received:
        return 0.0
    rng = np.random.default_rng(bits.mask(dealt) + 1)
    giver = rules.giver(number, 0)
    usual = _deals(rules, number, dealt, _no_passes(deals), rng)
    make_pass(usual, shipped(), {})
    # The real pass and the usual passes are all put into fresh deals. If the usual passes stayed in
    # the deals that they were chosen for, the comparison would not be fair.
    incoming = np.concatenate([np.full(deals, bits.mask(received)), usual.passed[giver]])
    outgoing = np.full(len(incoming), bits.mask(passed))
    hands = _deals(rules, number, dealt, incoming, rng)
    make_pass(hands, shipped(), {0: outgoing, giver: incoming})
    with_the_real_pass, with_usual_passes = _my_margins(hands).reshape(2, -1).mean(axis=1)
    return float(with_the_real_pass - with_usual_passes)


def _no_passes(deals: int) -> Array:
    """An empty incoming pass for each deal, so that `_deals` fixes only my own cards."""
    return np.zeros(deals, int)


def _deals(
    rules: Rules, number: int, mine: Cards, incoming: Array, rng: np.random.Generator
) -> Batch:
    """A random deal for each incoming pass: I am seat 0, and my giver holds that pass."""
    deck = bits.CARD[[card.number for card in rules.deck]]
    is_mine = deck & bits.mask(mine) != 0
    is_incoming = deck & incoming[:, None] != 0
    # Sorting by these keys puts my cards first, then the incoming ones, then the rest at random.
    keys = rng.random((len(incoming), len(deck))) - 2 * is_mine - is_incoming
    shuffled = deck[keys.argsort(axis=1)]
    held = shuffled.reshape(len(incoming), rules.players, -1).sum(axis=2).T
    # The incoming cards are now at seat 1. Rotate the other seats' cards to bring them to my giver.
    held[1:] = np.roll(held[1:], rules.giver(number, 0) - 1, axis=0)
    return Batch.dealt(rules, number, held, np.zeros_like(held))


def _my_margins(hands: Batch) -> Array:
    """For each hand played to its end, how far seat 0 is below the table's average."""
    mine: Array = margins(finish(hands, shipped()).scores())[0]
    return mine
