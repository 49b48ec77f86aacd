"""Builds the request for another game with the same people and rules."""

from client.storage.summary import game_id
from netcards.player.snapshot import Snapshot, Status
from netcards.protocol.charter import hosted_levels
from netcards.protocol.messages import Rematch, SeatRequest, Setup


def request(snapshot: Snapshot) -> SeatRequest:
    """The request for a seat in the game after the one in `snapshot`.

    A lobby that remembers the finished game gives each person their old seat. The request includes
    a `Setup` in case the lobby has forgotten it.
    """
    table = snapshot.table
    room = snapshot.room
    assert table is not None
    charter = table.charter
    # If anyone is watching, leave a second seat free. A table of one person and bots would start at
    # once, before a watcher could sit down.
    seats_for_people = 2 if room and room.watchers else 1
    bots = hosted_levels(table.players)[: charter.rules.players - seats_for_people]
    setup = Setup(charter.rules, bots, bool(room and room.private), charter.options)
    is_knocking = snapshot.status is Status.KNOCKING
    return SeatRequest(
        room.name if room else charter.name,
        setup,
        watch=table.seat is None and not is_knocking,
        knock=is_knocking,
        rematch=Rematch(game_id(charter), snapshot.me.key),
    )
