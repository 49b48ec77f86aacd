"""What practice found, in a form small enough to keep millions."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from netcards.bots.bits import Array


class Lessons(NamedTuple):
    """A row for each fork. `options` and `cards` have the network's choice, then the other card."""

    card_sets: Array
    """The first part of the position, eight inputs to a byte."""
    numbers: Array
    """The rest of the position."""
    options: Array
    cards: Array
    holders: Array
    """The cards that each other side holds, for the network to guess."""
    gain: Array
    """How much better the other card turned out."""

    @classmethod
    def joined(cls, parts: Iterable["Lessons"]) -> "Lessons":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    @classmethod
    def read(cls, path: Path) -> "Lessons":
        with np.load(path) as saved:
            return cls(**saved)

    def write(self, path: Path) -> None:
        np.savez(path, **self._asdict())

    def pick(self, rows: Array) -> "Lessons":
        return Lessons(*(array[rows] for array in self))
