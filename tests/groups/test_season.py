"""The figures of a season, worked out by hand."""

from netcards.groups import season
from netcards.groups.group import Group
from netcards.groups.season import HeadToHead, OwnRecords
from tests.support.seasons import member_id, memberships, summary


def rows(*games, group=None):
    group = group or Group(memberships())
    group.receive(games)
    table = season.standings(group, season.all_games(group, OwnRecords()))
    return {row.member.name: row for row in table}


def test_the_share_of_opponents_beaten_spans_table_sizes_with_ties_as_half():
    ann = rows(
        summary(1, {"Ann": 0, "Bob": 10, "Dan": 16, "Eve": 26}),
        summary(2, {"Ann": 13, "Bob": 13, "Dan": 0, "Eve": 26}),
        summary(3, {"Ann": 20, "Bob": 30, "Dan": 2}, hands=3),
    )["Ann"]
    assert (ann.games, ann.wins, ann.share_beaten, ann.points_a_hand) == (3, 1, 5.5 / 8, 3)
    assert ann.trend == [1, 4.5 / 6, 5.5 / 8]
    assert ann.against[member_id("Bob")] == HeadToHead(ahead=2, level=1, behind=0)
    assert ann.against[member_id("Dan")] == HeadToHead(ahead=1, level=0, behind=2)


def test_bots_are_not_opponents_but_can_win():
    table = rows(summary(1, {"Ann": 5, "Bob": 8, "bot 1": 0, "bot 2": 13}))
    assert (table["Ann"].share_beaten, table["Ann"].wins, table["Bob"].share_beaten) == (1, 0, 0)
    assert rows(summary(1, {"Ann": 0, "bot 1": 13, "bot 2": 13}))["Ann"].share_beaten is None


def test_partners_are_not_opponents_and_win_together():
    table = rows(summary(1, {"Ann": 6, "Bob": 20, "Dan": 6, "Eve": 20}, partners=True))
    assert [(table[name].share_beaten, table[name].wins) for name in ("Ann", "Dan", "Bob")] == [
        (1, 1),
        (1, 1),
        (0, 0),
    ]
    assert member_id("Dan") not in table["Ann"].against


def test_those_with_under_three_games_come_after_the_rest():
    games = [summary(number, {"Ann": 0, "Bob": 5, "Dan": 21}) for number in range(2)]
    table = rows(*games, summary(2, {"Eve": 0, "Bob": 5, "Dan": 21}))
    assert list(table)[:4] == ["Bob", "Dan", "Ann", "Eve"]
    assert [row.is_ranked for row in table.values()][:4] == [True, True, False, False]


def test_someone_who_left_is_shown_only_with_a_game():
    group = Group(memberships())
    for name in ("Ann", "Eve"):
        group.add(group.new_membership(member_id(name), name, has_left=True))
    table = rows(summary(1, {"Ann": 0, "Bob": 5, "Dan": 21}), group=group)
    assert ("Ann" in table, "Eve" in table, "Gus" in table) == (True, False, True)
