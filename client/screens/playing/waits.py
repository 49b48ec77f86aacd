"""How long the table has waited, and for whom."""

import math

from client.text.voting import MINUTE, TIME_STEP
from netcards.game.deal import Step
from netcards.player.snapshot import Snapshot
from netcards.protocol.charter import Player

SLOW = 15
"""Seconds of waiting after which the screen shows the time taken, and offers a nudge."""
# Seconds. Shuffling and signing are usually over sooner, and naming who is due would only flicker.
_NOTICEABLE = 1


def awaited(snapshot: Snapshot, now: float) -> frozenset[int]:
    """The seats to show as holding up the table: those that are due.

    Outside passing and play, it is empty for the first moment of a wait.
    """
    table = snapshot.table
    if table is None:
        return frozenset()
    is_visible = table.step in (Step.PASS, Step.PLAY) or now >= snapshot.due_since + _NOTICEABLE
    return table.due if is_visible else frozenset()


def awaited_and_away(snapshot: Snapshot) -> frozenset[int]:
    """The seats that the table is waiting for and whose players are not connected."""
    away = frozenset(snapshot.away)
    # A game that has just moved waits for everyone, whether or not they owe a move.
    if snapshot.room and snapshot.room.gathering:
        return away
    return away & snapshot.table.due if snapshot.table else frozenset()


def yet_to_sign(snapshot: Snapshot, now: float) -> tuple[Player, ...]:
    """The players who have not signed the result. Empty until they have had a moment to sign."""
    table = snapshot.table
    return table.unconfirmed if table and now >= snapshot.due_since + _NOTICEABLE else ()


def slow_seats(snapshot: Snapshot, now: float) -> list[int]:
    """The other people who are connected, and have been due for a while."""
    return _other_people_due(snapshot) if now >= snapshot.due_since + SLOW else []


def can_vote_for_a_bot(snapshot: Snapshot, now: float) -> bool:
    """Whether to say that a vote could give the seat that holds up the table to a bot."""
    table = snapshot.table
    if table is None or snapshot.question or snapshot.vote or snapshot.ballots:
        return False
    late = set(awaited_and_away(snapshot))
    if now >= snapshot.due_since + table.charter.options.patience:
        late.update(_other_people_due(snapshot))
    # `offers` are the proposals open to this player, and `out` the seats that one gives to bots.
    return any(late.intersection(offer.proposal.out) for offer in snapshot.offers)


def next_change(snapshot: Snapshot, now: float) -> float:
    """When a timer on the screen next needs redrawing. Infinity if none is running."""
    changes = [_next_tick(since, now) for since in snapshot.away.values()]
    table = snapshot.table
    if table and _other_people_due(snapshot):
        changes.append(max(_next_tick(snapshot.due_since, now), snapshot.due_since + SLOW))
        changes.append(snapshot.due_since + table.charter.options.patience)
    if table and (table.result or awaited(snapshot, now) != table.due):
        changes.append(snapshot.due_since + _NOTICEABLE)
    if snapshot.deadline is not None and snapshot.deadline > now:
        changes.append(snapshot.deadline - math.ceil(snapshot.deadline - now) + 1)
    return min((time for time in changes if time > now), default=math.inf)


def _other_people_due(snapshot: Snapshot) -> list[int]:
    """The due seats of other people who are connected. Empty while this client is offline."""
    table = snapshot.table
    if table is None or not snapshot.online:
        return []
    others = table.due - {table.seat, *snapshot.away}
    return sorted(seat for seat in others if not table.holders[seat].hosted)


def _next_tick(since: float, now: float) -> float:
    """When the figure shown for the time elapsed from `since` will next change."""
    step = TIME_STEP if now - since < MINUTE else MINUTE
    return since + ((now - since) // step + 1) * step
