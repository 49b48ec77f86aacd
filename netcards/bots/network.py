"""The policy network: it rates each legal card, and guesses who holds the unseen ones."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib import resources
from typing import IO, Any

import numpy as np

from netcards.bots import bits
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.features import Features, describe


def _relu(values: Array) -> Array:
    np.maximum(values, 0, out=values)
    return values


class Network:
    """Training runs these same layers on its own tensors, and so passes its own `relu`."""

    def __init__(self, weights: Mapping[str, Any], relu: Callable[[Any], Any] = _relu) -> None:
        self.weights = weights
        self._relu = relu

    @classmethod
    def load(cls, file: IO[bytes]) -> "Network":
        with np.load(file, allow_pickle=False) as saved:
            return cls({name: saved[name].astype(np.float32) for name in saved})

    def layer(self, name: str, inputs: Any) -> Any:
        outputs = inputs @ self.weights[name]
        outputs += self.weights[f"{name}_bias"]
        return outputs

    def understand(self, position: Any) -> Any:
        return self._relu(self.layer("second", self._relu(self.layer("first", position))))

    def rate(self, understood: Any, seen: Features) -> Any:
        """A logit for each option. All cards share these layers, so a lesson carries over."""
        context = self.layer("context", understood)[seen.rows]
        mixed = self.layer("option", seen.options) + context + self.weights["card"][seen.cards]
        return self.layer("logit", self._relu(self.layer("judge", self._relu(mixed))))[:, 0]

    def guess(self, understood: Any) -> Any:
        """Logits by hand, card and holder: the seat on the left, across, or on the right."""
        return self.layer("guess", understood).reshape(-1, 52, 3)

    def logits(self, batch: Batch) -> Array:
        """A logit for each card of each hand; minus infinity where it is illegal."""
        seen = describe(batch)
        return by_card(seen, self.rate(self.understand(seen.position), seen))

    def choose(self, batch: Batch) -> Array:
        """The number of the best-rated card in each hand, or of any once no card matters."""
        legal = batch.legal()
        cards: Array = bits.spread(legal).argmax(axis=1)
        open_rows = np.flatnonzero((bits.count(legal) > 1) & (batch.stakes() != 0))
        if len(open_rows):
            cards[open_rows] = self.logits(batch.pick(open_rows)).argmax(axis=1)
        return cards


def by_card(seen: Features, logits: Array) -> Array:
    table = np.full((len(seen.position), 52), -np.inf, np.float32)
    table[seen.rows, seen.cards] = logits
    return table


def log_chances(logits: Array) -> Array:
    shifted = logits - logits.max(axis=-1, keepdims=True)
    chances: Array = shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return chances


@cache
def shipped() -> Network:
    with (resources.files("netcards.bots") / "weights.npz").open("rb") as file:
        return Network.load(file)
