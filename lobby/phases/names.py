"""Chooses the names at a table, so that no person or bot can be mistaken for another."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import count

from netcards import text

STARTING_BOTS = ("Ada", "Basile", "Colette", "Dario", "Inès", "Jules")
"""By seat, the usual name of a bot that begins the game."""
STAND_INS = ("Elsa", "Félix", "Gaby", "Hugo", "Kim", "Léon")
"""By seat, the usual name of a bot that takes over during the game."""
_SPARE_BOTS = ("Maya", "Nino", "Odile", "Pablo", "Rosa", "Sacha", "Tao", "Uma")
BOT_NAMES = (*_SPARE_BOTS, *STAND_INS, *STARTING_BOTS)
LAST_RESORT = "Robot"
"""What a bot is called if all of `BOT_NAMES` are taken."""
_CHARACTERS_FOR_A_NUMBER = 5

# Cached, because building each message about a room compares dozens of names. Without the cache,
# that work would delay every table.
_look_alike = lru_cache(maxsize=4096)(text.look_alike)


def looks_like_any(name: str, others: Iterable[str]) -> bool:
    return any(_look_alike(name, other) for other in others)


def numbered(name: str, is_taken: Callable[[str], bool]) -> str:
    """The first of Ann, Ann 2, Ann 3 and so on that is free."""
    if not is_taken(name):
        return name
    stem = name[: text.NAME_LENGTH - _CHARACTERS_FOR_A_NUMBER].rstrip()
    choices = (f"{stem} {number}" for number in count(2))
    return next(choice for choice in choices if not is_taken(choice))


def for_person(wanted: str, taken: list[str]) -> str:
    return numbered(wanted, lambda name: looks_like_any(name, taken))


def for_bot(usual: str, taken: list[str]) -> str:
    """A free name for a bot: `usual`, or else another from the list.

    Only `LAST_RESORT` is ever numbered: "Ada 2" would pass for a second person called Ada.
    """
    for name in (usual, *BOT_NAMES):
        if not looks_like_any(name, taken):
            return name
    return for_person(LAST_RESORT, taken)
