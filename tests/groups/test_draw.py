"""The draw keeps tables even, and repeats few pairs."""

import random
from fractions import Fraction
from itertools import combinations

import pytest

from netcards.groups import draw


def test_the_sizes_of_the_tables():
    expected = {1: [1], 6: [6], 7: [4, 3], 9: [5, 4], 10: [5, 5], 11: [4, 4, 3], 32: [4] * 8}
    assert {people: draw.table_sizes(people) for people in expected} == expected


def evening(people, rng, *, remembers):
    tables = []
    for _ in range(3):
        drawn = draw.draw_tables(people, draw.count_meetings(tables if remembers else []), rng)
        assert sorted(person for table in drawn for person in table) == people
        sizes = list(map(len, drawn))
        assert max(sizes) - min(sizes) <= 1
        assert -Fraction(1, 2) <= len(drawn) - Fraction(len(people), 4) < Fraction(1, 2)
        tables += drawn
    return draw.count_meetings(tables)


def repeats(met):
    return sum(count - 1 for count in met.values()) // 2


@pytest.mark.parametrize("count", range(11, 33))
def test_three_rounds_repeat_fewer_pairs_than_chance_and_from_19_people_none(count):
    rng = random.Random(count)
    people = [bytes([number]) for number in range(count)]
    drawn = repeats(evening(people, rng, remembers=True))
    assert drawn < repeats(evening(people, rng, remembers=False))
    assert drawn == 0 or count < 19


@pytest.mark.parametrize("count", range(7, 11))
def test_two_tables_are_the_best_of_all_that_are_possible(count):
    rng = random.Random(count)
    people = [bytes([number]) for number in range(count)]
    played = []
    for _ in range(5):
        met = draw.count_meetings(played)
        firsts = combinations(people, draw.table_sizes(count)[0])
        possible = [[first, set(people) - set(first)] for first in firsts]
        drawn = draw.draw_tables(people, met, rng)
        assert familiarity(drawn, met) == min(familiarity(tables, met) for tables in possible)
        played += drawn


def familiarity(tables, met):
    return sum(met[pair] ** 2 for table in tables for pair in combinations(table, 2))


def test_one_table_keeps_its_seats():
    rng = random.Random(0)
    last = [b"c", b"a", b"d", b"b"]
    assert draw.seat_as_before(sorted(last), last, rng) == tuple(last)
    table = draw.seat_as_before([b"a", b"b", b"c", b"e"], last, rng)
    assert [person for person in table if person != b"e"] == [b"c", b"a", b"b"]
