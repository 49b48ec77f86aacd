"""Why a player stops following a lobby. The player keeps its seat in every case."""

from enum import StrEnum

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
    FALSE_SCORES = "false_scores"
    """It offered to carry on an earlier game from scores that this player knows to be wrong."""


class LobbyFault(Exception):
    """The lobby did what no honest lobby does. Stop, and keep the log."""

    def __init__(self, offence: LobbyOffence) -> None:
        super().__init__(offence)
        self.offence = offence


class RefusedByLobby(Exception):
    def __init__(self, why: Refusal) -> None:
        super().__init__(why)
        self.why = why
