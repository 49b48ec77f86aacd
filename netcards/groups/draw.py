"""Who sits at which table in a round."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

from netcards.hearts.rules import SIZES

MAX_PRESENT = 32
"""The most people who can be at one evening."""
_USUAL_SIZE = 4
_ATTEMPTS = 6
"""How many random draws are made and improved. The best of them is used."""

Table = tuple[bytes, ...]
"""The ids of the members at one table, in order of seat."""
Meetings = Counter[tuple[bytes, bytes]]
"""How often each two people have shared a table. Each pair is counted as (a, b) and as (b, a)."""


def table_sizes(people: int) -> list[int]:
    """The size of each table.

    Up to six people share one table. For more, the number of tables is a quarter of the people,
    rounded to the nearest, with halves rounded down.
    """
    count = 1 if people <= SIZES[-1] else (people + 1) // _USUAL_SIZE
    size, larger_tables = divmod(people, count)
    return [size + 1] * larger_tables + [size] * (count - larger_tables)


def count_meetings(tables: Iterable[Table]) -> Meetings:
    met = Meetings()
    for table in tables:
        for one, other in combinations(table, 2):
            met[one, other] += 1
            met[other, one] += 1
    return met


def draw_tables(people: Sequence[bytes], met: Meetings, rng: random.Random) -> list[Table]:
    """Split people into tables so that they sit with those whom they have met least.

    The seats at each table are random.
    """
    attempts = [_improved(_at_random(people, rng), met) for _ in range(_ATTEMPTS)]
    best = min(attempts, key=lambda tables: _total_cost(tables, met))
    return [tuple(rng.sample(table, len(table))) for table in best]


def seat_as_before(people: Sequence[bytes], last: Sequence[bytes], rng: random.Random) -> Table:
    """One table, seated in the same order as `last`.

    `last` is an earlier table. Anyone who was not at it gets a random seat.
    """
    table = [person for person in last if person in people]
    for person in people:
        if person not in table:
            table.insert(rng.randint(0, len(table)), person)
    return tuple(table)


def _at_random(people: Sequence[bytes], rng: random.Random) -> list[list[bytes]]:
    unseated = rng.sample(people, len(people))
    return [[unseated.pop() for _ in range(size)] for size in table_sizes(len(people))]


def _improved(tables: list[list[bytes]], met: Meetings) -> list[list[bytes]]:
    """Swap people between tables until no swap helps."""
    has_improved = True
    while has_improved:
        swaps = [_swap_if_better(one, other, met) for one, other in combinations(tables, 2)]
        has_improved = any(swaps)
    return tables


def _swap_if_better(one: list[bytes], other: list[bytes], met: Meetings) -> bool:
    """Make the first swap between two tables that lowers the cost. True if there was one."""
    for first in one:
        rest_of_one = [person for person in one if person != first]
        for second in other:
            rest_of_other = [person for person in other if person != second]
            before = _cost(first, rest_of_one, met) + _cost(second, rest_of_other, met)
            after = _cost(second, rest_of_one, met) + _cost(first, rest_of_other, met)
            if after < before:
                one[one.index(first)] = second
                other[other.index(second)] = first
                return True
    return False


def _cost(person: bytes, others: Iterable[bytes], met: Meetings) -> int:
    """The cost of seating this person with these others, from how often they have met.

    Each count is squared so that a third meeting is worse than two second ones.
    """
    return sum(met.get((person, other), 0) ** 2 for other in others)


def _total_cost(tables: list[list[bytes]], met: Meetings) -> int:
    return sum(_cost(person, table, met) for table in tables for person in table)
