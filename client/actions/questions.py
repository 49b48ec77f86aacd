"""Asking a player to confirm an action, and the questions that several places ask."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from client.text.language import _


class Question(NamedTuple):
    """A question with two answers, in the player's language."""

    title: str
    warning: str
    yes: str
    """The label of the answer that goes ahead."""
    no: str


Agrees = Callable[[Question], Awaitable[bool]]
"""A front's way to ask a question. It returns whether the player said yes."""


def stop_hosting() -> Question:
    warning = _("Your lobby stops for everyone. Host again to resume its games.")
    return Question(_("Stop hosting?"), warning, yes=_("Stop hosting"), no=_("Stay"))


def drop_game() -> Question:
    warning = _("Gives up your seat for good. The game stays among your past games.")
    return Question(_("Drop this game?"), warning, yes=_("Drop it"), no=_("Keep it"))
