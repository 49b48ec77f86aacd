"""Who holds each seat, and how that changes. Each protocol version has its own `Roster`."""

from netcards.game.seating.roster import Roster
from netcards.game.seating.v1 import StandInRoster
from netcards.game.seating.v2 import SignedRoster
from netcards.protocol.log import Log

__all__ = ["Roster", "roster_for"]


def roster_for(log: Log) -> Roster:
    return StandInRoster(log) if log.charter.version == 1 else SignedRoster(log)
