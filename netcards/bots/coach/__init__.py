"""The coach: hints, a grade for each choice, and luck against skill. It finds facts, not words."""

from netcards.bots.coach.advice import hint, judge
from netcards.bots.coach.analysis import Analysis, Choice, PlayedHand, choices
from netcards.bots.coach.results import Explanation, Grade, Hint, Luck, Report, Topic, Verdict

__all__ = [
    "Analysis",
    "Choice",
    "Explanation",
    "Grade",
    "Hint",
    "Luck",
    "PlayedHand",
    "Report",
    "Topic",
    "Verdict",
    "choices",
    "hint",
    "judge",
]
