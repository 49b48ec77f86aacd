"""What a round will be, given who is there: its tables, and the game that each one plays."""

import random
from collections.abc import Sequence
from dataclasses import replace

from netcards.groups import draw
from netcards.groups.facts import UsualRules
from netcards.groups.group import Group
from netcards.hearts import Rules
from netcards.hearts.rules import SIZES

_WITH_BOTS = 4


def seat_people(
    group: Group, people: Sequence[bytes], so_far: Sequence[draw.Table], rng: random.Random
) -> list[draw.Table]:
    """`so_far` are the evening's earlier tables."""
    if len(draw.table_sizes(len(people))) > 1:
        return draw.draw_tables(people, draw.count_meetings(so_far), rng)
    return [draw.usual_seats(people, so_far[-1] if so_far else _last_seats(group), rng)]


def hands_in_round(usual: UsualRules, people: int) -> int:
    """Several tables play a fixed number of hands, so that they end together."""
    has_several_tables = len(draw.table_sizes(people)) > 1
    return usual.rules.hands or (usual.round_hands if has_several_tables else 0)


def rules_for(usual: UsualRules, people_at_table: int, hands: int) -> Rules:
    """Bots fill a table that is too small. With partners, a bot also makes an odd number even."""
    unless_asked = SIZES[0] if people_at_table >= SIZES[0] else _WITH_BOTS
    seats = max(people_at_table, usual.least_seats or unless_asked)
    if usual.rules.partners:
        seats += seats % 2
    return replace(usual.rules, players=seats, hands=hands)


def _last_seats(group: Group) -> list[bytes]:
    summaries = (summaries[0] for summaries in group.summaries.values())
    last = max(summaries, key=lambda summary: summary.played_at, default=None)
    return last.members if last else []
