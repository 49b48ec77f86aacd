"""The way from a finished game to the next one."""

from netcards.player.snapshot import Snapshot
from netcards.protocol.charter import hosted_levels
from netcards.protocol.messages import SeatRequest, Setup


def request(now: Snapshot) -> SeatRequest:
    """A finished table frees its name, so whoever asks first opens it again and the rest join."""
    assert now.table is not None
    charter = now.table.charter
    bots = hosted_levels(now.table.players)
    # One person with bots would start again at once, and leave those who watch no way in.
    seats_for_people = 2 if now.room and now.room.watchers else 1
    bots = bots[: charter.rules.players - seats_for_people]
    setup = Setup(charter.rules, bots, bool(now.room and now.room.private), charter.options)
    return SeatRequest(charter.name, setup, watch=now.table.seat is None)
