"""The PPO update. This is the only file that needs PyTorch."""

from collections.abc import Mapping

import numpy as np
import torch

from netcards.bots.bits import Array
from netcards.bots.features import Features, describe
from netcards.bots.network import Network
from scripts.training.practice import Lessons, appraise, deal, hidden_cards

CRITIC_LAYERS = ("critic", "peek", "weigh", "value")
_MINIBATCH = 2048
_CLIP = 0.2
_GUESS_WEIGHT = 0.5


class Learner:
    def __init__(self, rng: np.random.Generator, trained: Mapping[str, Array]) -> None:
        """The policy starts from the `trained` layers, if any. The critic always starts afresh."""
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        self._rng = rng
        policy = {name: w for name, w in trained.items() if not name.startswith(CRITIC_LAYERS)}
        self._weights = {
            name: torch.tensor(values, dtype=torch.float32, requires_grad=True)
            for name, values in (_untrained(rng) | policy).items()
        }
        self._network = Network(self._weights, torch.relu)
        self._optimiser = torch.optim.Adam(self._weights.values(), betas=(0.9, 0.99), fused=True)

    def snapshot(self) -> Network:
        return Network({name: w.detach().numpy().copy() for name, w in self._weights.items()})

    def hold_policy(self, held: bool) -> None:
        """While the policy is held, only the critic learns."""
        for name, weights in self._weights.items():
            weights.requires_grad_(not held or name.startswith(CRITIC_LAYERS))

    def study(self, lessons: Lessons, rate: float, curiosity: float) -> None:
        self._optimiser.param_groups[0]["lr"] = rate
        count = len(lessons.card)
        for rows in np.array_split(self._rng.permutation(count), max(count // _MINIBATCH, 1)):
            self._optimiser.zero_grad()
            self._loss(lessons, np.sort(rows), curiosity).backward()
            torch.nn.utils.clip_grad_norm_(self._weights.values(), 1.0)
            self._optimiser.step()

    def _loss(self, lessons: Lessons, rows: Array, curiosity: float) -> torch.Tensor:
        seen = Features(*map(torch.from_numpy, _subset(lessons.seen, rows)))
        hidden, card, old, value, advantage = (torch.from_numpy(a[rows]) for a in lessons[1:])
        understood = self._network.understand(seen.position)

        logits = torch.full((len(rows), 52), -40.0)
        rated = self._network.rate(understood, seen)
        log_chances = logits.index_put((seen.rows, seen.cards), rated).log_softmax(dim=1)
        ratio = (log_chances.gather(1, card[:, None])[:, 0] - old).exp()
        scaled = (advantage - advantage.mean()) / advantage.std()
        gain = torch.min(ratio * scaled, ratio.clamp(1 - _CLIP, 1 + _CLIP) * scaled).mean()
        entropy = -(log_chances.exp() * log_chances).sum(dim=1).mean()

        expected = appraise(self._network, understood, hidden, torch.relu)
        critic_error = (expected - value - advantage).square().mean()

        holders = hidden[:, : 3 * 52].reshape(-1, 3, 52)
        guesses = self._network.guess(understood).transpose(1, 2).contiguous().log_softmax(dim=1)
        guess_error = -(guesses * holders).sum() / holders.sum()
        return critic_error + _GUESS_WEIGHT * guess_error - gain - curiosity * entropy


def _subset(seen: Features, rows: Array) -> Features:
    place = np.full(len(seen.position), -1)
    place[rows] = np.arange(len(rows))
    kept = np.flatnonzero(place[seen.rows] >= 0)
    return Features(
        seen.position[rows], seen.options[kept], place[seen.rows[kept]], seen.cards[kept]
    )


def _untrained(rng: np.random.Generator) -> dict[str, Array]:
    sample = deal(rng, 16)
    seen = describe(sample)
    shapes = {
        "first": (seen.position.shape[1], 256),
        "second": (256, 192),
        "context": (192, 64),
        "option": (seen.options.shape[1], 64),
        "judge": (64, 32),
        "logit": (32, 1),
        "guess": (192, 3 * 52),
        "critic": (192, 128),
        "peek": (hidden_cards(sample).shape[1], 128),
        "weigh": (128, 64),
        "value": (64, 1),
    }
    weights = {"card": rng.normal(0, 0.1, (52, 64))}
    for name, (inputs, outputs) in shapes.items():
        scale = 0.05 if name in ("logit", "guess", "value") else 1.2
        weights[name] = rng.normal(0, scale / np.sqrt(inputs), (inputs, outputs))
        weights[f"{name}_bias"] = np.zeros(outputs)
    return weights
