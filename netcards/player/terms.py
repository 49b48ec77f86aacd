"""Whether a game is offered on terms that this player can accept."""

from collections.abc import Iterable, Mapping
from itertools import combinations

from netcards import text
from netcards.player.errors import LobbyFault, LobbyOffence
from netcards.player.role import SeenGame
from netcards.protocol.charter import Charter, Player
from netcards.protocol.messages import Room


def check_charter(charter: Charter, room: Room | None) -> None:
    """A game must begin as its waiting room showed it."""
    if room and _terms(room) != _terms(charter):
        raise LobbyFault(LobbyOffence.FORGED)


def check_names(charter: Charter, me: Player, asked_for: str) -> None:
    """Raise `LobbyFault` if one player's name could be taken for another's, or for `asked_for`.

    Otherwise someone else's cheating could be printed under this player's name. It is checked for
    someone who is about to play.
    """
    if has_look_alikes(charter.players):
        raise LobbyFault(LobbyOffence.FORGED)
    # A lobby may number a name that is taken, as in "Ann 2", and shorten it to make room.
    stem = me.name.rstrip("0123456789").rstrip()
    is_numbered = stem != me.name and text.fold(asked_for).startswith(text.fold(stem))
    others = (player for player in charter.players if player != me)
    if not is_numbered and any(text.look_alike(other.name, asked_for) for other in others):
        raise LobbyFault(LobbyOffence.FORGED)


def check_carried_scores(
    table: Room | Charter, seat: int | None, seen: Mapping[bytes, SeenGame]
) -> None:
    """Scores carried from a game that this player holds must be that game's, and its latest."""
    carried = table.carried
    earlier = seen.get(carried.game) if carried else None
    if carried is None or earlier is None:
        return
    goes_back = earlier.is_over or carried.hands < earlier.hands
    has_other_totals = carried.hands == earlier.hands and carried.totals != earlier.totals
    # Another seat would give this player someone else's total.
    has_other_seat = None not in (seat, earlier.seat) and seat != earlier.seat
    if goes_back or has_other_totals or has_other_seat or table.rules != earlier.rules:
        raise LobbyFault(LobbyOffence.FALSE_SCORES)


def has_look_alikes(players: Iterable[Player]) -> bool:
    return any(text.look_alike(one.name, other.name) for one, other in combinations(players, 2))


def _terms(table: Room | Charter) -> tuple[object, ...]:
    return table.rules, table.options, table.carried, table.players
