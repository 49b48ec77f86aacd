"""Train a policy network further: `python -m scripts.training START OUT --players 4`."""

import argparse
from pathlib import Path

import numpy as np
from tqdm import trange

from netcards.bots.batch import Batch
from netcards.hearts.rules import SIZES
from scripts.training import weights
from scripts.training.learner import Learner
from scripts.training.practice import practise
from scripts.training.tables import deal, games, random_rules, typical_scores

_HANDS_A_ROUND = 256
_ROUNDS_A_SAVE = 20
_FIRST_HANDS = 0.3


def train(start: Path, out: Path, players: list[int], rounds: int, rate: float, seed: int) -> None:
    rng = np.random.default_rng(seed)
    learner = Learner(weights.read(start), rng)
    scores = {size: typical_scores(learner.average, rng, size, 1200) for size in players}
    for done in trange(rounds, unit="round", mininterval=30):
        rules = random_rules(rng, players[done % len(players)])
        totals, _ = games(rng, scores[rules.players], np.full(_HANDS_A_ROUND, rules.target))
        totals *= rng.random(_HANDS_A_ROUND) > _FIRST_HANDS
        number = int(rng.integers(rules.players)) + 1
        batch = Batch.dealt(rules, number, deal(rng, rules, _HANDS_A_ROUND), totals)
        learner.study(practise(learner.average, batch, rng), rate * (1 - 0.8 * done / rounds))
        if done % _ROUNDS_A_SAVE == 0 or done == rounds - 1:
            weights.write(learner.average.weights, out)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("start", type=Path, help="the weights to start from")
    parser.add_argument("out", type=Path)
    parser.add_argument("--players", type=int, nargs="+", choices=SIZES, default=[4])
    parser.add_argument("--rounds", type=int, default=1000, help=f"of {_HANDS_A_ROUND} deals")
    parser.add_argument("--rate", type=float, default=1e-4, help="the learning rate at the start")
    parser.add_argument("--seed", type=int, default=1)
    train(**vars(parser.parse_args()))
