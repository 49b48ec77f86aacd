"""Random tables to practise at: rules, deals, and totals from every stage of a game."""

import numpy as np

from netcards.bots import bits
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.network import Network
from netcards.bots.playouts import finish
from netcards.hearts import Rules

_FIRST_HANDS = 0.3


def random_table(rng: np.random.Generator, scores: Array, hands: int) -> Batch:
    """Deals under one set of rules, for as many seats as these typical `scores` have."""
    rules = random_rules(rng, len(scores))
    totals, _ = games(rng, scores, np.full(hands, rules.target))
    totals *= rng.random(hands) > _FIRST_HANDS
    return Batch.dealt(rules, int(rng.integers(rules.players)) + 1, deal(rng, rules, hands), totals)


def random_rules(rng: np.random.Generator, players: int) -> Rules:
    """The default game half of the time, and otherwise any mixture of house rules."""
    if rng.random() < 0.5:
        return Rules(players=players)

    def sometimes(share: float) -> bool:
        return bool(rng.random() < share)

    return Rules(
        players=players,
        target=int(rng.choice([30, 50, 100, 100, 200])),
        moon=str(rng.choice(["old", "new", "auto"], p=[0.5, 0.3, 0.2])),
        jack_of_diamonds=sometimes(0.4),
        zero_tricks_bonus=sometimes(0.4),
        queen_breaks_hearts=sometimes(0.7),
        must_break_hearts=sometimes(0.75),
        first_trick_points=sometimes(0.3),
        sun=sometimes(0.25),
    )


def deal(rng: np.random.Generator, rules: Rules, hands: int) -> Array:
    deck = bits.CARD[[card.number for card in rules.deck]]
    shuffled = rng.permuted(np.tile(deck, (hands, 1)), axis=1)
    return np.ascontiguousarray(shuffled.reshape(hands, rules.players, -1).sum(axis=2).T)


def typical_scores(network: Network, rng: np.random.Generator, players: int, hands: int) -> Array:
    """The scores of hands that the network plays against itself, by seat."""
    rules, scores = Rules(players=players), []
    for number in range(1, players + 1):
        held = deal(rng, rules, hands // players)
        batch = Batch.dealt(rules, number, held, np.zeros_like(held))
        scores.append(finish(batch, network).scores())
    return np.concatenate(scores, axis=1)


def games(rng: np.random.Generator, scores: Array, targets: Array) -> tuple[Array, Array]:
    """Games made of random `scores`, one to each target.

    Returns the totals before one random hand of each game, and those at its end.
    """
    totals = np.zeros((len(scores), len(targets)), int)
    chosen, number = totals.copy(), 0
    while len(going := np.flatnonzero(totals.max(axis=0) < targets)):
        number += 1
        kept = going[rng.random(len(going)) < 1 / number]
        chosen[:, kept] = totals[:, kept]
        drawn = scores[:, rng.integers(scores.shape[1], size=len(going))]
        totals[:, going] += rng.permuted(drawn, axis=0)
    return chosen, totals
