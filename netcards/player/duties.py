"""The moves that a player's program signs by itself, because they need no choice.

They include the steps of a deal, taking a seat back, leaving, and signing the result.
"""

from netcards.player.lateness import Lateness
from netcards.player.own_log import OwnLog
from netcards.player.seat import Seat
from netcards.player.snapshot import Status
from netcards.protocol import moves
from netcards.protocol.messages import Room

SECONDS_FOR_AN_OWNER = 10
"""How long a bot waits before it commits to a deal, if its seat's owner could take the seat back.

The owner takes the seat back by committing first. The limit stops an idle owner from stalling the
table.
"""


def next_move(
    own_log: OwnLog, status: Status, room: Room | None, lateness: Lateness
) -> moves.Move | None:
    """The move to sign now, or None if there is none to make without asking."""
    seat = own_log.seat
    if seat is None or seat.me is None or own_log.pending:
        return None
    game = seat.game
    if game.result:
        must_sign_result = (
            seat.holds_seat and not seat.me.hosted and seat.me.key not in game.confirmed
        )
        return moves.Result(game.totals) if must_sign_result else None
    if not seat.holds_seat:
        takes_seat = status is Status.RETURNING and game.may_commit(seat.me.key)
        return own_log.commit() if takes_seat else None
    # A person who cannot play this deal keeps the seat until their move is due, so that they can
    # still vote.
    if status is not Status.SEATED or (seat.cannot_play and seat.number in game.deal.due):
        return seat.leave(room.stand_ins if room else ())
    move = seat.duty()
    if not isinstance(move, moves.Commit):
        return move
    if _is_owner_waiting(seat, room) and lateness.now < lateness.due_since + SECONDS_FOR_AN_OWNER:
        return None
    return own_log.commit()


def _is_owner_waiting(seat: Seat, room: Room | None) -> bool:
    """For a bot: whether the person whose seat it holds is there to take it back."""
    assert seat.number is not None
    owner = seat.game.roster.owners[seat.number]
    if owner is None or owner == seat.me or (room and owner.key in room.absent):
        return False
    return seat.game.may_commit(owner.key)
