"""Teaches the policy network from lessons: a card's logit comes to stand for what it is worth."""

import numpy as np
import torch

from netcards.bots.features import Features
from netcards.bots.network import POINTS_PER_LOGIT, Network
from scripts.training.lessons import Lessons
from scripts.training.optimiser import Optimiser

# One card can win or lose a whole game. Without a bound, those few lessons drown the rest.
_MOST_POINTS = 30


def learn(optimiser: Optimiser, lessons: Lessons, progress: float) -> None:
    network = Network(optimiser.weights, torch.relu)
    card_sets = np.unpackbits(lessons.card_sets, axis=1)
    position = np.concatenate([card_sets, lessons.numbers], axis=1, dtype=np.float32)
    tried = np.nonzero(lessons.weights)
    seen = Features(
        *map(torch.from_numpy, (position, lessons.options[tried], tried[0], lessons.cards[tried]))
    )
    understood = network.understand(seen.position)
    weights = torch.from_numpy(lessons.weights)
    ratings = torch.zeros_like(weights)
    ratings[tried] = POINTS_PER_LOGIT * network.rate(understood, seen)

    def centred(values: torch.Tensor) -> torch.Tensor:
        """Only the differences count: what all the cards share is the luck of the deal."""
        return values - (values * weights).sum(1, keepdim=True) / weights.sum(1, keepdim=True)

    gains = centred(torch.from_numpy(lessons.worth)).clamp(-_MOST_POINTS, _MOST_POINTS)
    error = (weights * centred(ratings - gains).square()).sum(dim=1).mean()
    error.backward()
    optimiser.step(progress)
