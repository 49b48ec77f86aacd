"""Moves the network towards the cards that turned out better in practice."""

import numpy as np
import torch

from netcards.bots import bits
from netcards.bots.bits import Array
from netcards.bots.features import CARD_INPUTS, Features
from netcards.bots.network import Network
from scripts.training.practice import Lessons

_MEMORY = 500_000
_MINIBATCH = 1024
_TIMES_STUDIED = 3
# A logit comes to stand for this many points, in the deals where the choice makes a difference.
_POINTS_A_LOGIT = 0.12
# Two cards that are rated much further apart than this teach little.
_CLOSE_CALL = 2.5
# The weights of single cards are many, and soon fit noise. Those of counts and odds can go faster.
_FASTER = 8
_GUESS_WEIGHT = 1.0
_AVERAGING = 0.003


class Learner:
    def __init__(self, start: Network, rng: np.random.Generator) -> None:
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        self._rng = rng
        self._pace = {name: torch.tensor(1.0) for name in start.weights}
        self._pace["first"] = torch.ones(len(start.weights["first"]), 1)
        self._pace["first"][CARD_INPUTS:] = self._pace["option"] = torch.tensor(_FASTER)
        self._parameters = {
            name: (torch.tensor(values) / self._pace[name]).requires_grad_()
            for name, values in start.weights.items()
        }
        self._optimiser = torch.optim.Adam(self._parameters.values(), fused=True)
        self._memory: Lessons | None = None
        self._lessons = self._steps = 0
        self.average = Network({name: values.copy() for name, values in start.weights.items()})
        """A running average of the weights, which plays better than the latest ones."""

    def study(self, lessons: Lessons, rate: float) -> None:
        """Remember these lessons, then study a random sample of the recent ones."""
        self._remember(lessons)
        # Until the memory holds many kinds of table, a sample of it would mislead.
        if self._lessons < _MEMORY // 10:
            return
        while self._steps * _MINIBATCH < self._lessons * _TIMES_STUDIED:
            self._steps += 1
            self._optimiser.param_groups[0]["lr"] = rate * min(self._steps / 100, 1)
            weights = {name: values * self._pace[name] for name, values in self._parameters.items()}
            rows = self._rng.integers(min(self._lessons, _MEMORY), size=_MINIBATCH)
            self._optimiser.zero_grad()
            _loss(
                Network(weights, torch.relu), Lessons(*(a[rows] for a in self._memory))
            ).backward()
            self._optimiser.step()
            for name, average in self.average.weights.items():
                average += _AVERAGING * (weights[name].detach().numpy() - average)

    def _remember(self, lessons: Lessons) -> None:
        if self._memory is None:
            self._memory = Lessons(*(np.empty((_MEMORY, *a.shape[1:]), a.dtype) for a in lessons))
        # Half of all forks end in the same score, and say nothing about which card is better.
        telling = np.flatnonzero(lessons.gain)
        rows = (self._lessons + np.arange(len(telling))) % _MEMORY
        for kept, new in zip(self._memory, lessons, strict=True):
            kept[rows] = new[telling]
        self._lessons += len(telling)


def _loss(network: Network, lessons: Lessons) -> torch.Tensor:
    position, options, cards, _, gain = map(torch.from_numpy, lessons)
    seen = Features(
        position, options.flatten(0, 1), torch.arange(2 * len(gain)) // 2, cards.flatten()
    )
    understood = network.understand(position)
    chosen, other = network.rate(understood, seen).reshape(-1, 2).T
    chance = torch.sigmoid((other - chosen).detach() / _CLOSE_CALL)
    error = _POINTS_A_LOGIT * (other - chosen) - gain.clamp(-40, 40)
    choice_loss = (chance * (1 - chance) * error.square()).mean() / (2 * _POINTS_A_LOGIT)
    return choice_loss + _GUESS_WEIGHT * _guess_loss(network, understood, lessons.holders)


def _guess_loss(network: Network, understood: torch.Tensor, holders: Array) -> torch.Tensor:
    held = torch.from_numpy(bits.spread(holders))
    guesses = network.guess(understood).transpose(1, 2).contiguous().log_softmax(dim=1)
    return -(guesses * held).sum() / held.sum()
