"""Why a player stops following a lobby. Neither costs it its seat."""

from enum import StrEnum

from netcards.protocol.messages import Refusal


class LobbyOffence(StrEnum):
    NONSENSE = "nonsense"
    FORGED = "forged"
    FORKED = "forked"
    SHRUNK = "shrunk"


class LobbyFault(Exception):
    """The lobby did what no honest lobby does. Stop, and keep the log."""

    def __init__(self, offence: LobbyOffence) -> None:
        super().__init__(offence)
        self.offence = offence


class RefusedByLobby(Exception):
    def __init__(self, why: Refusal) -> None:
        super().__init__(why)
        self.why = why
