"""Copies of a group come out the same, and nothing received removes or overrides one's own."""

import random

import pytest
from msgspec.structs import replace

from netcards import codec
from netcards.codec import Malformed
from netcards.groups import group as limits
from netcards.groups import messages, season
from netcards.groups.exchange import Exchange
from netcards.groups.facts import GameSummary, Membership, SeasonStart, SeatResult, UsualRules
from netcards.groups.group import Group, GroupFull, GroupLimit
from netcards.groups.season import OwnRecords
from netcards.hearts import Rules
from netcards.io.link import MAX_FRAME
from tests.support import seasons
from tests.support.seasons import FIRST_EVENING, NAMES, member_id, memberships, summary

ANN = member_id("Ann")


def meet(one, other):
    """Returns the facts that travelled."""
    ends = [Exchange(one), Exchange(other)]
    travelled = []
    while any(sent := [end.next_message() for end in ends]):
        for message, receiver in zip(sent, reversed(ends), strict=True):
            if message:
                frame = codec.encode(message)
                assert len(frame) <= MAX_FRAME
                receiver.receive(messages.read_request(frame))
                travelled += getattr(message, "facts", ())
    assert all(end.is_caught_up for end in ends)
    return travelled


def everything_shown(group):
    games = season.all_games(group, OwnRecords())
    numbers = range(1, group.season + 1)
    tables = [season.standings(group, season.games_in_season(group, games, it)) for it in numbers]
    return group.members, group.usual, group.season_starts, games, tables


def change_at_random(group, rng):
    member = member_id(rng.choice(NAMES))
    game = rng.randrange(12)
    rules = UsualRules(0, Rules(target=rng.randint(25, 500)))
    fact = rng.choice(
        [
            group.new_membership(member, rng.choice(NAMES), has_left=rng.random() < 0.2),
            group.new_strike(game.to_bytes(8), member, is_struck=rng.random() < 0.7),
            group.new_rules(rules),
            SeasonStart(group.season + 1, FIRST_EVENING + rng.randrange(10**6)),
            replace(seasons.random_summary(game, rng), season=group.season),
            replace(seasons.random_summary(game, random.Random(game)), season=group.season),
        ]
    )
    group.add(fact)


@pytest.mark.parametrize("seed", range(25))
def test_seasons_agree_whatever_the_order_in_which_members_meet(seed):
    rng = random.Random(seed)
    laptops = [Group(memberships()) for _ in range(5)]
    for _ in range(40):
        change_at_random(rng.choice(laptops), rng)
        if rng.random() < 0.2:
            meet(*rng.sample(laptops, 2))
    shown = []
    for _ in range(2):
        copies = [Group(it.facts.values()) for it in rng.sample(laptops, len(laptops))]
        for other in copies[1:] * 2:
            meet(copies[0], other)
        shown += map(everything_shown, copies)
    assert all(it == shown[0] for it in shown)
    assert len({member.name for member in shown[0][0].values()}) == len(NAMES)


def test_only_what_is_lacking_travels():
    ahead = seasons.random_group(2100, random.Random(1))
    behind = Group(list(ahead.facts.values())[:-3])
    own = summary(9999, {"Ann": 1, "Bob": 2, "Dan": 3})
    behind.add(own)
    assert set(meet(ahead, behind)) == {*list(ahead.facts.values())[-4:-1], own}
    assert meet(ahead, behind) == []


def test_the_largest_facts_fit_a_frame():
    seats = tuple(SeatResult(bytes([seat]) * 8, -(10**6), 300) for seat in range(6))
    games = [GameSummary(n.to_bytes(8), 2**33, 10**6, 300, seats, partners=True) for n in range(60)]
    rules = Rules(scoring="black-maria", target=500, hands=100)
    changes = [UsualRules(10**6 - number, rules) for number in range(60)]
    assert len(meet(Group(games + changes), Group())) == 120


def test_a_rename_keeps_ones_games():
    group = Group([*memberships(), summary(1, {"Ann": 0, "Bob": 5, "Dan": 21})])
    group.add(group.new_membership(ANN, "Annie"))
    first = season.standings(group, season.all_games(group, OwnRecords()))[0]
    assert (first.member.name, first.games) == ("Annie", 1)


def test_members_who_took_one_name_without_meeting_are_numbered():
    names = ["Alex", "alex", "Alex 2", "Álex", *["Maximilienne-Dupont!"] * 2]
    group = Group(Membership(number.to_bytes(8), 0, name) for number, name in enumerate(names))
    shown = [member.name for member in group.members.values()]
    assert shown[:4] == ["Alex", "Alex 2", "Alex 2 2", "Alex 3"]
    assert shown[4:] == ["Maximilienne-Dupont!", "Maximilienne-Dup 2"]


def test_a_huge_revision_does_not_have_the_last_word():
    group = Group(memberships())
    group.receive([Membership(ANN, 10**6, "Loser"), SeasonStart(10**6, FIRST_EVENING)])
    assert (group.members[ANN].name, group.season) == ("Ann", 1)


def test_a_disputed_game_counts_only_as_my_own_record_has_it():
    true = summary(1, {"Ann": 0, "Bob": 5, "Dan": 21})
    false = replace(summary(1, {"Ann": 21, "Bob": 5, "Dan": 0}), played_at=FIRST_EVENING)
    group = Group([*memberships(), false, true])
    [mine] = season.all_games(group, OwnRecords([ANN], {true.game: true}))
    assert (mine.summary, mine.is_disputed, mine.counts) == (true, True, True)
    [heard_of] = season.all_games(group, OwnRecords())
    assert (heard_of.is_disputed, heard_of.counts) == (True, False)


def test_nobody_can_move_my_game_to_another_season():
    true = summary(1, {"Ann": 0, "Bob": 5, "Dan": 21}, season=2)
    moved = replace(true, season=1, played_at=FIRST_EVENING)
    group = Group([*memberships(), SeasonStart(2, FIRST_EVENING), moved, true])
    games = season.all_games(group, OwnRecords([ANN], {true.game: true}))
    assert [game.summary for game in season.games_in_season(group, games, 2)] == [true]


def test_a_game_that_names_me_without_my_record_is_marked():
    named = summary(1, {"Ann": 26, "Bob": 0, "Dan": 0})
    group = Group([*memberships(), named, summary(2, {"Eve": 26, "Bob": 0, "Dan": 0})])
    games = season.all_games(group, OwnRecords([ANN]))
    assert [game.lacks_my_record for game in games] == [True, False]
    assert not season.all_games(group, OwnRecords([ANN], {}, [named.game]))[0].lacks_my_record


def test_a_struck_game_stays_listed_and_can_be_put_back():
    game = summary(1, {"Ann": 0, "Bob": 5, "Dan": 21})
    group = Group([*memberships(), game])
    for is_struck in (True, False):
        group.add(group.new_strike(game.game, ANN, is_struck=is_struck))
        [listed] = season.all_games(group, OwnRecords())
        assert (listed.counts, listed.struck_by) == (not is_struck, ANN if is_struck else None)


@pytest.mark.parametrize(
    ("constant", "limit", "make"),
    [
        ("MAX_MEMBERS_EVER", GroupLimit.MEMBERS, lambda n: Membership(n.to_bytes(8), 0, "Al")),
        ("MAX_SUMMARIES", GroupLimit.GAMES, lambda n: seasons.random_summary(n, random.Random(n))),
        ("MAX_CHANGES", GroupLimit.CHANGES, UsualRules),
        ("MAX_BYTES", GroupLimit.BYTES, UsualRules),
    ],
)
def test_past_a_limit_facts_are_refused_but_my_own_game_is_kept(monkeypatch, constant, limit, make):
    monkeypatch.setattr(limits, constant, 1000 if limit is GroupLimit.BYTES else 5)
    group = Group()
    with pytest.raises(GroupFull) as refusal:
        group.receive(map(make, range(10)))
    assert refusal.value.limit is limit
    assert 0 < len(group.facts) <= 5
    own = summary(99, {"Ann": 0, "Bob": 5, "Dan": 21})
    group.add(own)
    assert own in group.facts.values()


def test_an_endless_list_of_ids_is_refused():
    exchange = Exchange(Group())
    with pytest.raises(Malformed):
        for start in range(0, 10**5, 2000):
            ids = tuple(number.to_bytes(8) for number in range(start, start + 2000))
            exchange.receive(messages.Have(ids, is_last=False))
