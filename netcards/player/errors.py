"""Why a player stops following a lobby. None of these costs the player a seat in a game."""

from enum import Enum, StrEnum, auto

from netcards.protocol.messages import Refusal


class LobbyOffence(StrEnum):
    NONSENSE = "nonsense"
    FORGED = "forged"
    FORKED = "forked"
    SHRUNK = "shrunk"
    UNFAIR_VOTE = "unfair_vote"
    """It logged a motion that too few people had signed."""
    UNFAIR_DEAL = "unfair_deal"
    """It let a deal be dropped with no motion."""
    BOT_CHEATED = "bot_cheated"
    BOT_WITHHELD = "bot_withheld"


class LobbyFault(Exception):
    """The lobby did what no honest lobby does. Stop, and keep the log."""

    def __init__(self, offence: LobbyOffence) -> None:
        super().__init__(offence)
        self.offence = offence


class CarryOnFailure(Enum):
    HAS_ENDED = auto()
    WENT_FURTHER = auto()
    OTHER_TOTALS = auto()
    OTHER_RULES_OR_SEAT = auto()


class CannotCarryOn(Exception):
    """A table would carry on a game from scores that do not fit what this player saw of it.

    That is no fault of the lobby, which cannot know. Whoever opened the table may not know either.
    """

    def __init__(self, failure: CarryOnFailure, hands_seen: int) -> None:
        super().__init__(failure)
        self.failure = failure
        self.hands_seen = hands_seen


class RefusedByLobby(Exception):
    def __init__(self, why: Refusal) -> None:
        super().__init__(why)
        self.why = why
