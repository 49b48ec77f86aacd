"""Improve the bots' networks by self-play: `python -m scripts.training.train START OUT`.

START and OUT are folders like netcards/bots/weights. Other processes play the practice hands,
with the newest weights, while this one learns from them.
"""

import argparse
import multiprocessing
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from netcards.bots.forecast import Forecaster
from netcards.bots.network import Network
from netcards.hearts.rules import SIZES
from scripts.training import forecasting, study, weights
from scripts.training.lessons import Recent
from scripts.training.optimiser import Optimiser
from scripts.training.practice import play, practise
from scripts.training.tables import random_table, typical_scores

_SIZES_IN_TURN = (4, 6, 4, 4, 3, 4, 5, 4, 4, 6, 4, 4, 5, 4)
_DEALS_A_ROUND, _DEALS_A_STEP = 1024, 256
_LESSONS_KEPT, _LESSONS_A_STEP, _STEPS_A_ROUND = 1_200_000, 8192, 8
# The first steps wait for enough rounds that they do not fit one table.
_FIRST_ROUNDS = 6
_FORECAST_RATE, _FORECAST_DECAY, _POLICY_DECAY = 3e-3, 0.02, 0.1
_ROUNDS_A_SAVE = 50


class Training:
    def __init__(self, start: Path, out: Path, jobs: int, seed: int) -> None:
        self._out, self._jobs, self._rng = out, jobs, np.random.default_rng(seed)
        self._network = weights.read(start / "policy.npz")
        self._forecaster = Forecaster(
            weights.arrays(path)
            if (path := start / "forecast.npz").exists()
            else forecasting.untrained(self._rng)
        )
        self._scores = {n: typical_scores(self._network, self._rng, n, 1200) for n in SIZES}

    def teach_forecaster(self, rounds: int) -> None:
        """Plain hands are several times cheaper than lessons, and all that a forecaster needs."""
        optimiser = Optimiser(self._forecaster.weights, _FORECAST_RATE, _FORECAST_DECAY)
        earlier: deque[forecasting.History] = deque(maxlen=200)
        for progress, history in self._rounds(rounds, play, lambda: [self._network]):
            earlier.append(history)
            self._learn_history(optimiser, history, progress)
            self._learn_history(optimiser, earlier[self._rng.integers(len(earlier))], progress)

    def teach_both(self, rounds: int, rate: float) -> None:
        """The forecaster learns too, because it must foresee how the changing network plays."""
        policy = Optimiser(self._network.weights, rate, _POLICY_DECAY)
        forecast = Optimiser(self._forecaster.weights, _FORECAST_RATE / 3, _FORECAST_DECAY)
        recent = Recent(_LESSONS_KEPT)
        practice = self._rounds(rounds, practise, lambda: [self._network, self._forecaster])
        for done, (progress, (lessons, history)) in enumerate(practice):
            self._learn_history(forecast, history, progress)
            recent.add(lessons)
            for _ in range(_STEPS_A_ROUND * (done >= _FIRST_ROUNDS)):
                study.learn(policy, recent.draw(self._rng, _LESSONS_A_STEP), progress)
            self._network = Network(policy.arrays())

    def _learn_history(
        self, optimiser: Optimiser, history: forecasting.History, progress: float
    ) -> None:
        for hands in np.arange(_DEALS_A_ROUND).reshape(-1, _DEALS_A_STEP):
            forecasting.learn(optimiser, [batch.pick(hands) for batch in history], progress)
        self._forecaster = Forecaster(optimiser.arrays())

    def _rounds(
        self, rounds: int, work: Callable[..., Any], networks: Callable[[], list[Any]]
    ) -> Iterator[tuple[float, Any]]:
        """The progress, and what `work` made of each round's table. It saves now and then."""
        pending: deque[Future[Any]] = deque()
        # A forked copy of PyTorch can hang.
        with ProcessPoolExecutor(self._jobs, multiprocessing.get_context("spawn")) as pool:
            for done in tqdm(range(rounds), unit="round", mininterval=30):
                while len(pending) < min(2 * self._jobs, rounds - done):
                    players = _SIZES_IN_TURN[(done + len(pending)) % len(_SIZES_IN_TURN)]
                    table = random_table(self._rng, self._scores[players], _DEALS_A_ROUND)
                    pending.append(pool.submit(work, *networks(), table, *self._rng.spawn(1)))
                yield done / rounds, pending.popleft().result()
                if (rounds - 1 - done) % _ROUNDS_A_SAVE == 0:
                    self._out.mkdir(parents=True, exist_ok=True)
                    weights.write(self._network.weights, self._out / "policy.npz")
                    weights.write(self._forecaster.weights, self._out / "forecast.npz")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("start", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--rounds", type=int, default=1000, help=f"of {_DEALS_A_ROUND} deals each")
    parser.add_argument(
        "--forecast-rounds", type=int, default=0, help="first, for the forecaster alone"
    )
    parser.add_argument("--rate", type=float, default=4e-3, help="the policy's, at the start")
    parser.add_argument("--jobs", type=int, default=2, help="processes that play")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    training = Training(options.start, options.out, options.jobs, options.seed)
    training.teach_forecaster(options.forecast_rounds)
    training.teach_both(options.rounds, options.rate)
