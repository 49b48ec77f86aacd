"""Habits: the faults that a player makes more than once."""

from collections.abc import Sequence
from typing import NamedTuple

from netcards.bots.coach.ideas import Theme
from netcards.bots.coach.results import MoveVerdict, Report
from netcards.cards import Card

_TIMES_FOR_A_HABIT = 2


class Habit(NamedTuple):
    """How often a player made one kind of fault."""

    theme: Theme
    times: int
    hands: int
    """How many hands it was counted over."""
    card: Card | None
    """The card that the fault named, if that was the same one every time."""


def count(theme: Theme, reports: Sequence[Report]) -> Habit:
    """How often the fault `theme` occurs in these games."""
    faults = [
        mistake.fault
        for mistake in _mistakes(reports)
        if mistake.fault and mistake.fault.theme is theme
    ]
    cards = {fault.other for fault in faults}
    # A report has one `Luck` for each hand analysed.
    hands = sum(len(report.luck) for report in reports)
    return Habit(theme, len(faults), hands, cards.pop() if len(cards) == 1 else None)


def worst(reports: Sequence[Report]) -> Habit | None:
    """The commonest fault in these games, if any recurs. The costlier one wins a tie."""
    costs: dict[Theme, list[float]] = {}
    for mistake in _mistakes(reports):
        if mistake.fault:
            costs.setdefault(mistake.fault.theme, []).append(mistake.cost)
    recurring = [theme for theme in costs if len(costs[theme]) >= _TIMES_FOR_A_HABIT]
    if not recurring:
        return None
    return count(max(recurring, key=lambda theme: (len(costs[theme]), sum(costs[theme]))), reports)


def _mistakes(reports: Sequence[Report]) -> list[MoveVerdict]:
    return [mistake for report in reports for mistake in report.mistakes]
