"""Checks that a player makes before it joins a game: the settings, names and starting scores."""

from collections.abc import Iterable, Mapping
from itertools import combinations

from netcards import text
from netcards.hearts.possible_scores import could_follow
from netcards.player.errors import CannotCarryOn, CarryOnFailure, LobbyFault, LobbyOffence
from netcards.player.role import SeenGame
from netcards.protocol.charter import Charter, Player
from netcards.protocol.messages import Room, Setup


def check_charter(charter: Charter, room: Room | None) -> None:
    """Raise `LobbyFault` unless the charter has the settings and players of the waiting room.

    Nothing is checked if `room` is None, which means that the lobby has described no room.
    """
    if room and _terms(room) != _terms(charter):
        raise LobbyFault(LobbyOffence.FORGED)


def check_names(charter: Charter, me: Player, asked_for: str) -> None:
    """Raise `LobbyFault` if one player's name could be taken for another's, or for `asked_for`.

    `asked_for` is the name that this player asked the lobby for. Without this check, someone else's
    cheating could be printed under this player's name. Watchers do not make the check.
    """
    if has_look_alikes(charter.players):
        raise LobbyFault(LobbyOffence.FORGED)
    # A lobby may number a name that is taken, as in "Ann 2", and shorten it to make room. Another
    # player may then rightly have the name that this one asked for.
    stem = me.name.rstrip("0123456789").rstrip()
    is_numbered = stem != me.name and text.fold(asked_for).startswith(text.fold(stem))
    others = (player for player in charter.players if player != me)
    if not is_numbered and any(text.look_alike(other.name, asked_for) for other in others):
        raise LobbyFault(LobbyOffence.FORGED)


def check_carried_scores(
    table: Setup | Room | Charter, seat: int | None, seen: Mapping[bytes, SeenGame]
) -> None:
    """Raise `CannotCarryOn` unless the carried-on scores fit what this player saw of that game.

    `seat` is this player's seat at the new table, or None if it is not decided yet. `seen` has the
    earlier games that this player knows, by id.
    """
    carried = table.carried
    earlier = seen.get(carried.game) if carried else None
    if carried is None or earlier is None:
        return
    hands_unseen = carried.hands - earlier.hands
    # Another seat would give this player someone else's total.
    has_other_seat = None not in (seat, earlier.seat) and seat != earlier.seat
    if earlier.is_over:
        raise CannotCarryOn(CarryOnFailure.HAS_ENDED, earlier.hands)
    if hands_unseen < 0:
        raise CannotCarryOn(CarryOnFailure.WENT_FURTHER, earlier.hands)
    if has_other_seat or table.rules != earlier.rules:
        raise CannotCarryOn(CarryOnFailure.OTHER_RULES_OR_SEAT, earlier.hands)
    if not could_follow(earlier.rules, earlier.totals, carried.totals, hands_unseen):
        raise CannotCarryOn(CarryOnFailure.OTHER_TOTALS, earlier.hands)


def has_look_alikes(players: Iterable[Player]) -> bool:
    return any(text.look_alike(one.name, other.name) for one, other in combinations(players, 2))


def _terms(table: Room | Charter) -> tuple[object, ...]:
    return table.rules, table.options, table.carried, table.players
