"""The errors that make a player disconnect from a lobby. None of them gives up a seat in a game."""

from enum import Enum, StrEnum, auto

from netcards.protocol.messages import Refusal


class LobbyOffence(StrEnum):
    NONSENSE = "nonsense"
    """The lobby sent something that is malformed, or that the protocol does not allow there."""
    FORGED = "forged"
    """The lobby sent a line that is not validly signed, or that misstates the players or terms."""
    FORKED = "forked"
    """The lobby's log differs from the player's copy."""
    SHRUNK = "shrunk"
    """The lobby's log is shorter than the player's copy."""
    UNFAIR_VOTE = "unfair_vote"
    """The lobby logged a motion that too few people had signed."""
    UNFAIR_DEAL = "unfair_deal"
    """The lobby let a deal be dropped with no motion."""
    BOT_CHEATED = "bot_cheated"
    """One of the lobby's bots was proved to have cheated."""
    BOT_WITHHELD = "bot_withheld"
    """One of the lobby's bots kept back its seed, so that a deal could not be finished."""


class LobbyFault(Exception):
    """The lobby did what no honest lobby does. The player must disconnect, and keep its log."""

    def __init__(self, offence: LobbyOffence) -> None:
        super().__init__(offence)
        self.offence = offence


class CarryOnFailure(Enum):
    """How a table's carried-on scores conflict with what this player saw of the earlier game."""

    HAS_ENDED = auto()
    WENT_FURTHER = auto()
    """The player saw more hands scored than the table would carry on from."""
    OTHER_TOTALS = auto()
    """The table's totals could not have followed from those that the player saw."""
    OTHER_RULES_OR_SEAT = auto()


class CannotCarryOn(Exception):
    """A table would carry on a game from scores that do not fit what this player saw of it.

    The lobby is not at fault, because it cannot know what the player saw. Whoever opened the table
    may not know either.
    """

    def __init__(self, failure: CarryOnFailure, hands_seen: int) -> None:
        super().__init__(failure)
        self.failure = failure
        self.hands_seen = hands_seen


class RefusedByLobby(Exception):
    """The connection was refused or ended: by the lobby, or because the password check failed."""

    def __init__(self, why: Refusal) -> None:
        super().__init__(why)
        self.why = why
