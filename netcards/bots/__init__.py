"""Computer players. A bot is given a seat's `View`, so it knows no more than a person would."""

from typing import Protocol

from netcards.bots.easy import EasyBot
from netcards.cards import Card, Cards
from netcards.hearts import View

__all__ = ["LEVELS", "Bot", "make_bot"]

LEVELS = ("easy", "normal", "expert")


class Bot(Protocol):
    def choose_pass(self, view: View) -> Cards:
        """Three cards to pass."""

    def choose_play(self, view: View) -> Card:
        """One legal card."""


def make_bot(level: str = "normal", seed: int | None = None) -> Bot:
    """A bot of one of the `LEVELS`. The same seed and views give the same choices."""
    if level not in LEVELS:
        raise ValueError(f"the level must be one of {', '.join(LEVELS)}, not {level!r}")
    if level == "easy":
        return EasyBot(seed)
    # Imported here so that numpy does not slow the start of programs that may not need it.
    from netcards.bots.expert import ExpertBot
    from netcards.bots.normal import NormalBot

    return NormalBot() if level == "normal" else ExpertBot(seed)
