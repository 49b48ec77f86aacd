"""The way from a finished game to the next one."""

from client.storage.summary import game_id
from netcards.player.snapshot import Snapshot, Status
from netcards.protocol.charter import hosted_levels
from netcards.protocol.messages import Rematch, SeatRequest, Setup


def request(now: Snapshot) -> SeatRequest:
    """The lobby keeps each person's seat. The setup is for a lobby that has forgotten the game."""
    table = now.table
    room = now.room
    assert table is not None
    charter = table.charter
    # If anyone is watching, leave a second seat free. A table of one person and bots would start at
    # once, before a watcher could sit down.
    seats_for_people = 2 if room and room.watchers else 1
    bots = hosted_levels(table.players)[: charter.rules.players - seats_for_people]
    setup = Setup(charter.rules, bots, bool(room and room.private), charter.options)
    is_knocking = now.status is Status.KNOCKING
    return SeatRequest(
        room.name if room else charter.name,
        setup,
        watch=table.seat is None and not is_knocking,
        knock=is_knocking,
        rematch=Rematch(game_id(charter), now.me.key),
    )
