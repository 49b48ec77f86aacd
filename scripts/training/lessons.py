"""What practice found, in a form small enough to keep millions."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from netcards.bots.bits import Array
from netcards.bots.features import CARD_INPUTS, Features

CARDS_PER_LESSON = 4


class Lessons(NamedTuple):
    """A row for each position, with a column for each card tried. The first is the network's."""

    card_sets: Array
    """The first part of the position, eight inputs to a byte."""
    numbers: Array
    """The rest of the position."""
    options: Array
    cards: Array
    weights: Array
    """How much each card's result counts; zero in a column with no card."""
    worth: Array

    @classmethod
    def of(
        cls, seen: Features, hands: Array, options: Array, weights: Array, worth: Array
    ) -> "Lessons":
        """A lesson for each of these hands. `options` are the rows of `seen.options` tried."""
        card_sets, numbers = np.hsplit(seen.position[hands], [CARD_INPUTS])
        packed = np.packbits(card_sets > 0, axis=1)
        return cls(packed, numbers, seen.options[options], seen.cards[options], weights, worth)

    @classmethod
    def joined(cls, parts: Iterable["Lessons"]) -> "Lessons":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def pick(self, rows: Array) -> "Lessons":
        return Lessons(*(array[rows] for array in self))


class Recent:
    """The latest lessons. A step draws on many rounds, and so on every size and kind of table."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._added = 0

    def add(self, lessons: Lessons) -> None:
        if not self._added:
            self._kept = Lessons(*(np.empty((self._room, *a.shape[1:]), a.dtype) for a in lessons))
        rows = (self._added + np.arange(len(lessons.cards))) % self._room
        for kept, new in zip(self._kept, lessons, strict=True):
            kept[rows] = new
        self._added += len(rows)

    def draw(self, rng: np.random.Generator, count: int) -> Lessons:
        return self._kept.pick(rng.integers(min(self._added, self._room), size=count))
