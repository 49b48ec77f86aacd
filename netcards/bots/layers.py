"""Named layers of weights, as the bots' networks store them."""

from collections.abc import Callable, Mapping
from importlib import resources
from typing import IO, Any, Self

import numpy as np

from netcards.bots.bits import Array


def _relu(values: Array) -> Array:
    np.maximum(values, 0, out=values)
    return values


class Layers:
    """The base of each network: its weights by name, and the layers that apply them.

    In play the weights are numpy arrays. Training uses its own tensors, with a `relu` to match.
    """

    def __init__(self, weights: Mapping[str, Any], relu: Callable[[Any], Any] = _relu) -> None:
        self.weights = weights
        self._relu = relu

    @classmethod
    def load(cls, file: IO[bytes]) -> Self:
        with np.load(file, allow_pickle=False) as saved:
            return cls({name: saved[name].astype(np.float32) for name in saved})

    @classmethod
    def shipped(cls, name: str) -> Self:
        """Load the weights with this name that come with the package."""
        with (resources.files("netcards.bots") / "weights" / f"{name}.npz").open("rb") as file:
            return cls.load(file)

    def _linear(self, name: str, inputs: Any) -> Any:
        outputs = inputs @ self.weights[name]
        outputs += self.weights[f"{name}_bias"]
        return outputs

    def _hidden(self, name: str, inputs: Any) -> Any:
        return self._relu(self._linear(name, inputs))


def log_chances(logits: Array) -> Array:
    """The log-softmax of the last axis."""
    shifted = logits - logits.max(axis=-1, keepdims=True)
    chances: Array = shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return chances
