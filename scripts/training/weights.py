"""Making, reading and writing files of weights."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from netcards.bots import features, open_hands
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.forecast import Forecaster
from netcards.bots.guesser import Guesser
from netcards.bots.layers import Layers
from netcards.bots.network import Network
from netcards.hearts import Rules
from scripts.training.tables import deal


def untrained(rng: np.random.Generator, shapes: Mapping[str, tuple[int, int]]) -> dict[str, Array]:
    layers = {name: rng.normal(0, shape[0] ** -0.5, shape) for name, shape in shapes.items()}
    return layers | {f"{name}_bias": np.zeros(shape[1]) for name, shape in shapes.items()}


def read_policy(folder: Path) -> Network:
    """The network, with zero weights for any inputs added since it was trained."""
    seen = features.describe(_any_hand())
    return Network(_read(folder / "policy.npz", {"first": seen.position, "option": seen.options}))


def read_forecaster(folder: Path) -> Forecaster:
    """The forecaster, with zero weights for any inputs added since it was trained."""
    seen = open_hands.describe(_any_hand())
    return Forecaster(_read(folder / "forecast.npz", {"first": seen.seats}))


def read_guesser(folder: Path) -> Guesser:
    """The guesser, with zero weights for any inputs added since it was trained."""
    seen = features.describe(_any_hand())
    return Guesser(_read(folder / "guesser.npz", {"first": seen.position}))


def write(weights: Mapping[str, Array], path: Path) -> None:
    np.savez_compressed(path, **{name: w.astype(np.float16) for name, w in weights.items()})


def _read(path: Path, inputs: Mapping[str, Array]) -> dict[str, Array]:
    with path.open("rb") as file:
        weights = dict(Layers.load(file).weights)
    for name, rows in inputs.items():
        added = rows.shape[1] - len(weights[name])
        weights[name] = np.pad(weights[name], ((0, added), (0, 0)))
    return weights


def _any_hand() -> Batch:
    rules = Rules(passing="none")
    held = deal(np.random.default_rng(0), rules, 1)
    return Batch.dealt(rules, 1, held, np.zeros_like(held))
