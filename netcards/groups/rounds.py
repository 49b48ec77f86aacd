"""Plans a round from who is there: the tables, and the rules of the game at each table."""

import random
from collections.abc import Sequence
from dataclasses import replace

from netcards.groups import draw
from netcards.groups.facts import UsualRules
from netcards.groups.group import Group
from netcards.hearts import Rules
from netcards.hearts.rules import SIZES

_SEATS_FOR_FEW_PEOPLE = 4
"""The size to which bots fill a table whose people are too few for a game."""


def seat_people(
    group: Group, people: Sequence[bytes], earlier_tables: Sequence[draw.Table], rng: random.Random
) -> list[draw.Table]:
    """The tables of the next round. `earlier_tables` are those of this evening's past rounds.

    Several tables are drawn so that people meet new opponents. A single table keeps the seating of
    the evening's last table, or else of the group's last game.
    """
    if len(draw.table_sizes(len(people))) > 1:
        return draw.draw_tables(people, draw.count_meetings(earlier_tables), rng)
    return [
        draw.seat_as_before(
            people, earlier_tables[-1] if earlier_tables else _last_seats(group), rng
        )
    ]


def hands_in_round(usual: UsualRules, people: int) -> int:
    """How many hands the round has, or 0 if it is played to a target score.

    Several tables always play a fixed number of hands, so that they end together.
    """
    has_several_tables = len(draw.table_sizes(people)) > 1
    return usual.rules.hands or (usual.round_hands if has_several_tables else 0)


def rules_for(usual: UsualRules, people_at_table: int, hands: int) -> Rules:
    """The rules for one table, with its number of seats.

    Bots fill a table that is too small. With partners, a bot is added if the number is odd.
    """
    default_least_seats = SIZES[0] if people_at_table >= SIZES[0] else _SEATS_FOR_FEW_PEOPLE
    seats = max(people_at_table, usual.least_seats or default_least_seats)
    if usual.rules.partners:
        seats += seats % 2
    return replace(usual.rules, players=seats, hands=hands)


def _last_seats(group: Group) -> list[bytes]:
    """The members who played the group's latest game, in order of seat."""
    one_per_game = (versions[0] for versions in group.summaries.values())
    last = max(one_per_game, key=lambda summary: summary.played_at, default=None)
    return last.members if last else []
