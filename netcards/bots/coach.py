"""Finds a player's costliest cards, judged only on what the player could have known."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from netcards.bots.network import shipped
from netcards.bots.search import play_out
from netcards.cards import Card
from netcards.hearts import View

_DEALS_TO_FIND = 24
_DEALS_TO_CONFIRM = 200
_WORTH_TELLING = 0.5


class Lesson(NamedTuple):
    view: View
    played: Card
    better: Card
    played_points: float
    """The points to expect from the hand after `played`, against the table's average."""
    better_points: float

    @property
    def cost(self) -> float:
        return self.played_points - self.better_points


def review(decisions: Iterable[tuple[View, Card]], most: int = 3) -> list[Lesson]:
    """The decisions that cost most, worst first."""
    rng = np.random.default_rng(0)
    suspects = [
        _compare(view, card, view.legal_moves(), _DEALS_TO_FIND, rng)
        for view, card in decisions
        if len(view.legal_moves()) > 1
    ]
    # The best of many noisy estimates flatters itself, so the figures come from fresh deals.
    lessons = [
        _compare(s.view, s.played, (s.played, s.better), _DEALS_TO_CONFIRM, rng)
        for s in _worst(suspects, 2 * most)
    ]
    return _worst(lessons, most)


def _worst(lessons: list[Lesson], most: int) -> list[Lesson]:
    telling = [lesson for lesson in lessons if lesson.cost >= _WORTH_TELLING]
    return sorted(telling, key=lambda lesson: -lesson.cost)[:most]


def _compare(
    view: View, played: Card, cards: tuple[Card, ...], deals: int, rng: np.random.Generator
) -> Lesson:
    candidates = [[card.number] for card in cards]
    scores = play_out(shipped(), view, candidates, deals, rng).scores()
    points = (scores[:, 0] - scores.mean(axis=1)).reshape(len(cards), deals).mean(axis=1)
    better = cards[int(points.argmin())]
    points = points.round(1)
    return Lesson(view, played, better, float(points[cards.index(played)]), float(points.min()))
