"""Improve the bots' networks by practice: `python -m scripts.training.train START OUT`.

START and OUT are folders like netcards/bots/weights.
"""

import argparse
import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from tqdm import tqdm

from netcards.bots.forecast import Forecaster
from netcards.bots.network import Network
from scripts.training import forecasting, study, weights
from scripts.training.lessons import Recent
from scripts.training.optimiser import Optimiser
from scripts.training.practice import play, practise
from scripts.training.tables import random_table

_DEALS_PER_ROUND = 640
_ROUNDS_PER_SAVE = 25

_LESSONS_KEPT = 1_200_000
_LESSONS_PER_STEP = 8192
_STEPS_PER_ROUND = 3
_POLICY_DECAY = 0.05
# The policy's first step waits for enough rounds that it does not fit one table.
_FIRST_ROUNDS = 8

_TABLES_KEPT = 40
_TABLES_PER_STEP = 6
_POSITIONS_PER_TABLE = 384
_FORECAST_STEPS_PER_ROUND = 2
_FORECAST_RATE = 1e-3
_FORECAST_DECAY = 0.02


class Training:
    def __init__(self, start: Path, out: Path, seed: int, patience: float) -> None:
        """A stage that waits for the processor ends after `patience` times its own length."""
        self._out = out
        self._patience = patience
        self._rng = np.random.default_rng(seed)
        self._network = weights.read_policy(start)
        self._forecaster = weights.read_forecaster(start)
        self._examples: deque[forecasting.Examples] = deque(maxlen=_TABLES_KEPT)

    def teach_forecaster(self, minutes: float) -> None:
        """Plain hands are several times cheaper than lessons, and all that a forecaster needs."""
        optimiser = Optimiser(self._forecaster.weights, _FORECAST_RATE, _FORECAST_DECAY)
        for progress in self._rounds(minutes):
            history = play(self._network, random_table(self._rng, _DEALS_PER_ROUND))
            self._learn_history(optimiser, history, progress)

    def teach_both(self, minutes: float, rate: float) -> None:
        """The forecaster learns too, because it must foresee how the changing network plays."""
        policy = Optimiser(self._network.weights, rate, _POLICY_DECAY)
        forecast = Optimiser(self._forecaster.weights, _FORECAST_RATE / 2, _FORECAST_DECAY)
        recent = Recent(_LESSONS_KEPT)
        for done, progress in enumerate(self._rounds(minutes)):
            table = random_table(self._rng, _DEALS_PER_ROUND)
            lessons, history = practise(self._network, self._forecaster, table, self._rng)
            self._learn_history(forecast, history, progress)
            recent.add(lessons)
            if done >= _FIRST_ROUNDS:
                for _ in range(_STEPS_PER_ROUND):
                    study.learn(policy, recent.draw(self._rng, _LESSONS_PER_STEP), progress)
                self._network = Network(policy.arrays())

    def _learn_history(
        self, optimiser: Optimiser, history: forecasting.History, progress: float
    ) -> None:
        self._examples.append(forecasting.examples(self._forecaster, history))
        for _ in range(_FORECAST_STEPS_PER_ROUND):
            tables = self._rng.integers(len(self._examples), size=_TABLES_PER_STEP)
            drawn = [
                self._examples[table].draw(self._rng, _POSITIONS_PER_TABLE) for table in tables
            ]
            forecasting.learn(optimiser, drawn, progress)
        self._forecaster = Forecaster(optimiser.arrays())

    def _rounds(self, minutes: float) -> Iterator[float]:
        """For each round, the share of the time that is spent. Saves now and then."""
        processor_at_start = time.process_time()
        clock_at_start = time.monotonic()
        with tqdm(unit="round", mininterval=30) as bar:
            while True:
                on_processor = time.process_time() - processor_at_start
                on_clock = time.monotonic() - clock_at_start
                spent = max(on_processor, on_clock / self._patience) / 60
                if spent >= minutes:
                    break
                yield spent / minutes
                bar.set_description(f"{spent / minutes:.0%}", refresh=False)
                bar.update()
                if bar.n % _ROUNDS_PER_SAVE == 0:
                    self._save()
        self._save()

    def _save(self) -> None:
        self._out.mkdir(parents=True, exist_ok=True)
        weights.write(self._network.weights, self._out / "policy.npz")
        weights.write(self._forecaster.weights, self._out / "forecast.npz")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("start", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--minutes", type=float, default=60, help="of processor time")
    parser.add_argument(
        "--forecast-minutes", type=float, default=0, help="first, for the forecaster alone"
    )
    parser.add_argument("--rate", type=float, default=5e-4, help="the policy's, at the start")
    parser.add_argument(
        "--patience", type=float, default=10, help="the most minutes by the clock for each of those"
    )
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    training = Training(options.start, options.out, options.seed, options.patience)
    training.teach_forecaster(options.forecast_minutes)
    training.teach_both(options.minutes, options.rate)
