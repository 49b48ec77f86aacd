"""The commands that a front or a bot can give to `PlayerMachine`, and why one may fail."""

from dataclasses import dataclass
from enum import StrEnum

from netcards.cards import Cards
from netcards.game.events import Proposal
from netcards.protocol import messages


@dataclass(frozen=True, slots=True)
class Choose:
    """Pass these cards, or play this one card, whichever is due."""

    cards: Cards


@dataclass(frozen=True, slots=True)
class Claim:
    """Claim all the remaining tricks of the hand."""


@dataclass(frozen=True, slots=True)
class Leave:
    """Give up the seat. In a waiting room it becomes free, and in a game a bot takes it.

    If the player is offline, this is done once it has reconnected.
    """


@dataclass(frozen=True, slots=True)
class Sit:
    """From a seat's owner, says "I'm back" and takes the seat again. From a watcher, knocks."""


@dataclass(frozen=True, slots=True)
class Agree:
    """Make a proposal, or vote for an open one.

    The vote stands until someone declines, or the game moves on: for example, until a seat that the
    proposal would replace makes a move.
    """

    proposal: Proposal


@dataclass(frozen=True, slots=True)
class Decline:
    """Vote against a proposal."""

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
"""The commands that are sent to the lobby unchanged, and are not signed."""
Command = Choose | Claim | Leave | Sit | Agree | Decline | Request


class CommandFailure(StrEnum):
    OFFLINE = "offline"
    """The command is a `Request`, and the player has no connection to send it on."""
    TOO_FEW_VOTERS = "too_few_voters"
    """The proposal is allowed now, but too few people are here to pass it."""
    CANNOT_VOTE = "cannot_vote"
    """The proposal is not allowed now, or this player is not one of its voters."""
    BARRED = "barred"
    """The player was named as a cheat, and cannot have a seat in this game."""
    NO_HINTS = "no_hints"
    """The table plays without hints."""


class Unavailable(Exception):
    """The command cannot be carried out now, and nothing has changed."""

    def __init__(self, failure: CommandFailure) -> None:
        super().__init__(failure)
        self.failure = failure
