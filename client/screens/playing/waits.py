"""How long the table has waited, and for whom."""

import math

from client.text.narration import MINUTE, TIME_STEP
from netcards.game.deal import Step
from netcards.player.snapshot import Snapshot
from netcards.protocol.charter import Player

SLOW = 15
"""Seconds after which a player's time is shown, and they can be nudged."""
# A deal's own steps are over at once, and would only flicker.
_HELD_UP = 1


def awaited(snapshot: Snapshot, now: float) -> frozenset[int]:
    """The seats that are visibly holding up the table."""
    table = snapshot.table
    if table is None:
        return frozenset()
    is_visible = table.step in (Step.PASS, Step.PLAY) or now >= snapshot.due_since + _HELD_UP
    return table.due if is_visible else frozenset()


def unsigned(snapshot: Snapshot, now: float) -> tuple[Player, ...]:
    """Who has not signed the result, once they have had a moment to."""
    table = snapshot.table
    return table.unconfirmed if table and now >= snapshot.due_since + _HELD_UP else ()


def slow(snapshot: Snapshot, now: float) -> list[int]:
    """The other people who are connected, and have been due for a while."""
    return _thinking(snapshot) if now >= snapshot.due_since + SLOW else []


def next_change(snapshot: Snapshot, now: float) -> float:
    """When a time on the screen next reads differently. Never, if none is running."""
    changes = [_next_step(since, now) for since in snapshot.away.values()]
    if _thinking(snapshot):
        changes.append(max(_next_step(snapshot.due_since, now), snapshot.due_since + SLOW))
    table, held_up = snapshot.table, snapshot.due_since + _HELD_UP
    if table and (awaited(snapshot, now) != table.due or table.result) and now < held_up:
        changes.append(held_up)
    if snapshot.deadline is not None and snapshot.deadline > now:
        changes.append(snapshot.deadline - math.ceil(snapshot.deadline - now) + 1)
    return min(changes, default=math.inf)


def _thinking(snapshot: Snapshot) -> list[int]:
    table = snapshot.table
    if table is None or not snapshot.online:
        return []
    others = table.due - {table.seat, *snapshot.away}
    return sorted(seat for seat in others if not table.holders[seat].hosted)


def _next_step(since: float, now: float) -> float:
    step = TIME_STEP if now - since < MINUTE else MINUTE
    return since + ((now - since) // step + 1) * step
