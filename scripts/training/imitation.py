"""Teach the policy what `expert`'s search finds: `python -m scripts.training.imitation OUT`.

`expert` plays the default game against itself, with the shipped weights. The cost that its search
finds for each card is one lesson. OUT is a folder for the new policy.
"""

import argparse
import random
from pathlib import Path

import numpy as np
from tqdm import trange

from netcards.bots import network
from netcards.bots.batch import Batch
from netcards.bots.expert import ExpertBot, move_costs
from netcards.bots.features import describe
from netcards.cards import Card
from netcards.hearts import Rules, View
from scripts.arena.match import play_hand
from scripts.training import study, weights
from scripts.training.lessons import CARDS_PER_LESSON, Lessons
from scripts.training.optimiser import Optimiser

_LESSONS_PER_STEP = 2048


class Teacher(ExpertBot):
    """Plays as `expert` does, and keeps a lesson from each card that it searches for."""

    def __init__(self, seed: int, lessons: list[Lessons]) -> None:
        super().__init__(seed)
        self._lessons = lessons

    def choose_play(self, view: View) -> Card:
        costs = {card: cost for [card], cost in move_costs(view, self._rng).items()}
        if len(costs) > 1:
            self._lessons.append(_lesson(view, costs))
        return min(costs, key=costs.__getitem__)


def _lesson(view: View, costs: dict[Card, float]) -> Lessons:
    seen = describe(Batch.seen_from(view))
    cards = list(costs)[:CARDS_PER_LESSON]
    unused = (0, CARDS_PER_LESSON - len(cards))
    options = np.pad(seen.cards.searchsorted([card.number for card in cards]), unused)
    card_weights = np.pad(np.ones(len(cards), np.float32), unused)
    worth = np.pad(np.array([-costs[card] for card in cards], np.float32), unused)
    return Lessons.of(seen, np.zeros(1, int), options[None], card_weights[None], worth[None])


def fit(lessons: Lessons, steps: int, rate: float, out: Path) -> None:
    rng = np.random.default_rng(0)
    optimiser = Optimiser(network.shipped().weights, rate, decay=0)
    for step in range(steps):
        drawn = lessons.pick(rng.integers(len(lessons.cards), size=_LESSONS_PER_STEP))
        study.learn(optimiser, drawn, step / steps)
    out.mkdir(parents=True, exist_ok=True)
    weights.write(optimiser.arrays(), out / "policy.npz")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--hands", type=int, default=1000)
    parser.add_argument("--steps", type=int, default=100)
    parser.add_argument("--rate", type=float, default=1e-4, help="at the start")
    options = parser.parse_args()
    rules = Rules()
    lessons: list[Lessons] = []
    for seed in trange(options.hands, unit="hand"):
        bots = [Teacher(rules.players * seed + seat, lessons) for seat in rules.seats]
        number = seed % rules.players + 1
        play_hand(bots, rules, random.Random(seed), number, rules.no_score, [[] for _ in bots])
    fit(Lessons.joined(lessons), options.steps, options.rate, options.out)


if __name__ == "__main__":
    main()
