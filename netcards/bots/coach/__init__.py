"""The coach: it gives hints, grades each move, and tells luck apart from skill.

It returns plain values, which the client puts into words. It compares moves by *playouts*:
simulations of the rest of the hand, on random deals that fit what the player knows.

The playouts need numpy, which is slow to import and which a client may never need. So `advice`,
`playouts` and `luck` are imported only when they are first used, in the thread that uses them.
"""

from netcards.bots.coach.ideas import Idea, Theme
from netcards.bots.coach.results import (
    Explanation,
    Grade,
    Hint,
    Luck,
    MoveVerdict,
    Report,
    SecondTry,
    Topic,
)
from netcards.cards import Cards
from netcards.hearts import View

__all__ = [
    "Explanation",
    "Grade",
    "Hint",
    "Idea",
    "Luck",
    "MoveVerdict",
    "Report",
    "SecondTry",
    "Theme",
    "Topic",
    "hint",
    "why",
]


def hint(view: View) -> Hint:
    """The best move, and the idea behind it."""
    from netcards.bots.coach import advice

    return advice.hint(view)


def why(view: View, cards: Cards) -> MoveVerdict:
    """What is right or wrong with a card, or with passing these one to three cards.

    It raises `IllegalMove` if the rules do not allow the move.
    """
    from netcards.bots.coach import advice

    return advice.why(view, cards)
