"""The costliest cards of a game, in the form that the replay screen reads."""

from collections.abc import Iterable
from typing import NamedTuple

from netcards.bots.coach.advice import judge
from netcards.bots.coach.results import Grade
from netcards.cards import Card
from netcards.hearts import View


class Lesson(NamedTuple):
    view: View
    played: Card
    better: Card
    played_points: float
    better_points: float

    @property
    def cost(self) -> float:
        return self.played_points - self.better_points


def review(decisions: Iterable[tuple[View, Card]], most: int = 3) -> list[Lesson]:
    lessons = [
        Lesson(view, card, verdict.better[0], round(verdict.cost, 1), 0.0)
        for view, card in decisions
        if (verdict := judge(view, (card,))).grade is not Grade.GOOD
    ]
    return sorted(lessons, key=lambda lesson: -lesson.cost)[:most]
