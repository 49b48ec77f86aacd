"""Compare two networks at four seats: `python -m scripts.training.duel NEW OLD`.

It is far quicker than the arena, because all hands are played at once, with no check for blunders.
As there, each deal is played twice with the seats swapped.
"""

import argparse
from pathlib import Path

import numpy as np

from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.network import Network
from netcards.bots.payoff import margins
from netcards.hearts import Rules
from scripts.training import weights
from scripts.training.tables import deal

_RULES = Rules()


def _scores(new: Network, old: Network, is_new: Array, batch: Batch) -> Array:
    while not batch.over:
        turn = batch.of_turn(is_new)
        batch.apply(np.where(turn, new.choose(batch, turn), old.choose(batch, ~turn)))
    return batch.scores()


def _seating(pairs: int) -> Array:
    return (np.arange(_RULES.players)[:, None] + np.arange(2 * pairs) // pairs) % 2 == 0


def hand_margins(new: Network, old: Network, count: int, rng: np.random.Generator) -> Array:
    pairs, results = count // (2 * _RULES.players), []
    for number in range(1, _RULES.players + 1):
        held, is_new = np.tile(deal(rng, _RULES, pairs), 2), _seating(pairs)
        scores = _scores(new, old, is_new, Batch.dealt(_RULES, number, held, np.zeros_like(held)))
        results.append((margins(scores) * is_new).sum(axis=0).reshape(2, -1).mean(axis=0))
    return np.concatenate(results)


def game_shares(new: Network, old: Network, count: int, rng: np.random.Generator) -> Array:
    is_new, number = _seating(count // 2), 0
    totals = np.zeros(is_new.shape, int)
    while len(going := np.flatnonzero(totals.max(axis=0) < _RULES.target)):
        number += 1
        held = np.tile(deal(rng, _RULES, count // 2), 2)
        batch = Batch.dealt(_RULES, number, held[:, going], totals[:, going])
        totals[:, going] += _scores(new, old, is_new[:, going], batch)
    won = totals == totals.min(axis=0)
    return ((won & is_new).sum(axis=0) / won.sum(axis=0)).reshape(2, -1).mean(axis=0)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path, nargs=2)
    parser.add_argument("--count", type=int, default=40_000, help="hands, or games with --games")
    parser.add_argument("--games", action="store_true")
    options = parser.parse_args()
    play = game_shares if options.games else hand_margins
    results = play(*map(weights.read, options.weights), options.count, np.random.default_rng(99))
    measure = "of the games won" if options.games else "points a hand"
    print(f"{results.mean():.3f} ± {results.std() / len(results) ** 0.5:.3f} {measure}")
