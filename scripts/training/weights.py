"""Reading, widening and writing files of weights."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.features import describe
from netcards.bots.layers import Layers
from netcards.bots.network import Network
from netcards.hearts import Rules
from scripts.training.tables import deal


def arrays(path: Path) -> dict[str, Array]:
    with path.open("rb") as file:
        return dict(Layers.load(file).weights)


def read(path: Path) -> Network:
    """The network in this file, with zero weights for any inputs added since it was trained."""
    weights = arrays(path)
    held = deal(np.random.default_rng(0), Rules(), 1)
    seen = describe(Batch.dealt(Rules(), 1, held, np.zeros_like(held)))
    for name, inputs in (("first", seen.position), ("option", seen.options)):
        weights[name] = np.pad(weights[name], ((0, inputs.shape[1] - len(weights[name])), (0, 0)))
    return Network(weights)


def write(weights: Mapping[str, Array], path: Path) -> None:
    np.savez_compressed(path, **{name: w.astype(np.float16) for name, w in weights.items()})
