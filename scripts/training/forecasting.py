"""Teaches the forecaster from hands that were played, by temporal differences."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import torch

from netcards.bots import scoring
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.forecast import Forecast, Forecaster
from netcards.bots.open_hands import OpenHands, describe
from netcards.hearts import Rules
from scripts.training.optimiser import Optimiser

History = list[Batch]
"""The same hands before each trick, and at their end."""

_LAMBDA = 0.6
"""How much of a target comes from later tricks. More has more luck in it; less, more bias."""


class Examples(NamedTuple):
    """Positions from one table, along the first axis, and what should be forecast from each."""

    rules: Rules
    seats: Array
    roles: Array
    taken: Array
    targets: Array

    def draw(self, rng: np.random.Generator, count: int) -> "Examples":
        rows = rng.integers(len(self.taken), size=count)
        return Examples(self.rules, *(array[rows] for array in self[1:]))


def examples(forecaster: Forecaster, history: History) -> Examples:
    """The target of each position mixes the forecasts that followed it with the result."""
    *tricks, end = history
    rules = end.rules
    no_logits = np.zeros((len(Forecast._fields), *end.taken.shape))
    target = np.array(Forecast.of(rules, end.taken, no_logits))
    rows = []
    for trick in reversed(tricks):
        seen = describe(trick)
        seats = seen.seats.reshape(rules.players, len(trick), -1).swapaxes(0, 1)
        rows.append((seats, seen.roles, trick.taken.T, target.T))
        logits = np.moveaxis(forecaster.rate(rules, seen), -1, 0)
        forecast = np.array(Forecast.of(rules, trick.taken, logits))
        target = _LAMBDA * target + (1 - _LAMBDA) * forecast
    seats, roles, taken, targets = map(np.concatenate, zip(*rows, strict=True))
    return Examples(rules, np.ascontiguousarray(seats), roles, taken, targets)


def learn(optimiser: Optimiser, tables: Iterable[Examples], progress: float) -> None:
    """One step, on several tables so that it does not favour one game."""
    forecaster = Forecaster(optimiser.weights, torch.relu)
    for rules, seats, roles, taken, targets in tables:
        by_seat = seats.swapaxes(0, 1).reshape(-1, seats.shape[-1])
        seen = OpenHands(torch.from_numpy(by_seat), torch.from_numpy(roles))
        logits = forecaster.rate(rules, seen)
        forecast = Forecast.of(rules, taken.T, np.moveaxis(logits.detach().numpy(), -1, 0))
        # The difference is the gradient of the cross-entropy.
        errors = np.moveaxis(np.array(forecast) - targets.T, 0, -1)
        logits.backward(torch.from_numpy(_stakes(rules) * errors).float())
    optimiser.step(progress)


def _stakes(rules: Rules) -> Array:
    """Each field counts roughly as its errors do in the score."""
    stakes = Forecast(
        hearts=0.15,
        honours=0.08,
        jack=0.6 * rules.jack_of_diamonds / scoring.unit(rules),
        moon=1 if rules.partners else 2,
        no_trick=0.3 * rules.zero_tricks_bonus / scoring.unit(rules),
        sun=2 * rules.sun,
    )
    return np.array(stakes)
