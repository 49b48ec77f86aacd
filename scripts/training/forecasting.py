"""Teaches the forecaster from hands that were played, by temporal differences."""

import numpy as np
import torch

from netcards.bots import bits, scoring
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.forecast import Forecast, Forecaster
from netcards.bots.open_hands import OpenHands, describe
from netcards.hearts import Rules
from scripts.training.optimiser import Optimiser
from scripts.training.tables import deal

History = list[Batch]
"""The same hands before each trick, and at their end."""

_LAMBDA = 0.6
"""How much of a target comes from later tricks. More has more luck in it; less, more bias."""
_FIRST, _SECOND, _THIRD = 128, 96, 64


def untrained(rng: np.random.Generator) -> dict[str, Array]:
    held = deal(rng, Rules(), 1)
    seen = describe(Batch.dealt(Rules(), 4, held, np.zeros_like(held)))
    shapes = {
        "first": (seen.seats.shape[1], _FIRST),
        "second": (_FIRST, _SECOND),
        "table": (seen.roles.shape[1] * _FIRST, _SECOND),
        "third": (_SECOND, _THIRD),
        "rivals": (_SECOND, _THIRD),
        "logit": (_THIRD, len(Forecast._fields)),
    }
    layers = {name: rng.normal(0, shape[0] ** -0.5, shape) for name, shape in shapes.items()}
    return layers | {f"{name}_bias": np.zeros(shape[1]) for name, shape in shapes.items()}


def learn(optimiser: Optimiser, history: History, progress: float) -> None:
    """Move each forecast towards those that followed it."""
    *tricks, end = history
    forecaster, rules = Forecaster(optimiser.weights, torch.relu), end.rules
    logits = [forecaster.rate(OpenHands(*map(torch.from_numpy, describe(t)))) for t in tricks]
    forecasts = [
        Forecast.of(trick, np.moveaxis(rated.detach().numpy(), -1, 0))
        for trick, rated in zip(tricks, logits, strict=True)
    ]
    counts = (bits.count(end.taken & cards) for cards in (bits.HEARTS, bits.QUEEN, bits.JACK))
    target = np.array([*counts, scoring.shot(end.taken), end.taken == 0], float)
    # Each field counts roughly as its errors do in the score.
    stakes = np.array([0.15, 1, 0.6 * rules.jack_of_diamonds, 2, 0.3 * rules.zero_tricks_bonus])
    gradients = []
    for forecast in map(np.array, reversed(forecasts)):
        # The difference is the gradient of the cross-entropy.
        gradients.append(torch.from_numpy(stakes * np.moveaxis(forecast - target, 0, -1)).float())
        target = _LAMBDA * target + (1 - _LAMBDA) * forecast
    torch.autograd.backward(logits[::-1], gradients)
    optimiser.step(progress)
