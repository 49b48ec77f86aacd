"""Everything that a screen, a mode or a bot can tell its player to do."""

from dataclasses import dataclass
from enum import StrEnum

from netcards.cards import Cards
from netcards.game.events import Proposal
from netcards.protocol import messages


@dataclass(frozen=True, slots=True)
class Choose:
    """Pass or play."""

    cards: Cards


@dataclass(frozen=True, slots=True)
class Claim:
    pass


@dataclass(frozen=True, slots=True)
class Leave:
    """Free the seat in a waiting room, or give it to a bot. It waits for a link if need be."""


@dataclass(frozen=True, slots=True)
class Sit:
    """The "I'm back" of a seat's owner. From a watcher, it asks for a seat."""


@dataclass(frozen=True, slots=True)
class Agree:
    """Propose, or vote for. It stands until a seat that it names moves, or someone declines."""

    proposal: Proposal


@dataclass(frozen=True, slots=True)
class Decline:
    proposal: Proposal


Request = (
    messages.Say
    | messages.Nudge
    | messages.Hinted
    | messages.Rename
    | messages.Hold
    | messages.ChoosePartner
    | messages.Arrangement
)
"""These go to the lobby as they are."""
Command = Choose | Claim | Leave | Sit | Agree | Decline | Request


class CommandFailure(StrEnum):
    OFFLINE = "offline"
    TOO_FEW_VOTERS = "too_few_voters"
    CANNOT_VOTE = "cannot_vote"
    BARRED = "barred"
    NO_HINTS = "no_hints"


class Unavailable(Exception):
    """The command cannot be carried out now, and nothing has changed."""

    def __init__(self, failure: CommandFailure) -> None:
        super().__init__(failure)
        self.failure = failure
