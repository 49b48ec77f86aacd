"""The draw keeps tables even, and repeats few pairs."""

import random
from fractions import Fraction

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


@pytest.mark.parametrize("count", range(7, 33))
def test_three_rounds_repeat_few_pairs(count):
    rng = random.Random(count)
    people = [bytes([number]) for number in range(count)]
    met = evening(people, rng, remembers=True)
    by_chance = [repeats(evening(people, rng, remembers=False)) for _ in range(3)]
    # Seven people have 21 pairs for 27 meetings, so there the draw can only spread the repeats.
    assert repeats(met) < sum(by_chance) / 3 or (count == 7 and repeats(met) <= 9)
    if count >= 19:
        assert repeats(met) == 0


@pytest.mark.parametrize("seed", range(10))
def test_the_second_round_of_nine_repeats_as_few_pairs_as_can_be(seed):
    rng = random.Random(seed)
    people = [bytes([number]) for number in range(9)]
    first = draw.draw_tables(people, draw.Meetings(), rng)
    second = draw.draw_tables(people, draw.count_meetings(first), rng)
    # The five split three and two, and the four split two and two.
    assert repeats(draw.count_meetings(first + second)) == 3 + 1 + 1 + 1


def test_one_table_keeps_its_seats():
    rng = random.Random(0)
    last = [b"c", b"a", b"d", b"b"]
    assert draw.usual_seats(sorted(last), last, rng) == tuple(last)
    table = draw.usual_seats([b"a", b"b", b"c", b"e"], last, rng)
    assert [person for person in table if person != b"e"] == [b"c", b"a", b"b"]
