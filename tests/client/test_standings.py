import datetime
import itertools
from pathlib import Path

import pytest

from client import standings
from client.standings import Company, Outcome
from client.storage.archive import Saved
from client.storage.summary import HandSummary, Person, Summary
from client.text.standings import sentences
from netcards.hearts import Rules

DAYS = (datetime.datetime(2026, 1, 1) + datetime.timedelta(days) for days in itertools.count())


def game(names, *hands, seat=0, after=None, partners=False, **changes):
    """A signed game, later than all before it.

    Each hand is its points, or its points and who played it. A bot is written as "-".
    """
    first = after.hands_scored + 1 if after else 1
    pairs = [hand if isinstance(hand[0], tuple) else (hand, names) for hand in hands]
    summaries = tuple(
        HandSummary(number, points, tuple(it.strip("-") or None for it in people.split()), 1)
        for number, (points, people) in enumerate(pairs, start=first)
    )
    columns = zip(*(hand.points for hand in summaries), *([after.totals] if after else []))  # noqa: B905
    totals = tuple(map(sum, columns))
    saved = next(DAYS)
    fields = {
        "game": str(saved).encode(),
        "last_advanced_at": saved,
        "rules": Rules(players=len(totals), partners=partners),
        "names": tuple(names.split()),
        "seat": seat,
        "hands": summaries,
        "totals": totals,
        "winners": tuple(place for place, total in enumerate(totals) if total == min(totals)),
        "is_over": True,
        "is_signed_by_me": True,
        "carried_from": after and after.game,
        "carried_hands": first - 1,
    }
    return Summary(**fields | changes)


def unfinished(*arguments, **changes):
    return game(*arguments, winners=(), is_over=False, is_signed_by_me=False, **changes)


def rows(*games):
    return {it.name: (it.games, it.wins, it.share_beaten) for it in standings.table(games)}


def test_a_tie_is_half_and_a_bot_is_no_opponent():
    played = game("Ann Bob Cy -", (5, 5, 16, 0))
    assert rows(played) == {"Ann": (1, 0, 0.75), "Bob": (1, 0, 0.75), "Cy": (1, 0, 0)}
    alone = game("Ann - -", (0, 13, 13))
    assert rows(alone) == {"Ann": (1, 1, None)}
    assert [standings.company(it) for it in (played, alone)] == [Company.FRIENDS, Company.BOTS]


def test_friends_are_known_by_name_whatever_their_seat():
    earlier = game("Ann ZOE Bob", (3, 3, 20), (0, 0, 26))
    later = game("Zoé Ann -", (0, 6, 20), seat=1)
    abandoned = unfinished("Ann Bob zoe", (20, 6, 0))
    zoe, ann, bob = standings.table([earlier, later, abandoned])
    assert (zoe.places, zoe.ahead_of_me, zoe.behind_me) == ([1, 1], 1, 0)
    assert (ann.is_me, ann.places, ann.points) == (True, [2, 1], [20, 6, 3, 0])
    assert (bob.places, bob.behind_me) == ([3], 1)


def test_a_pair_wins_together_and_partners_are_not_opponents():
    played = game("Ann Bob Cy Dee", (6, 20, 6, 20), partners=True)
    assert rows(played) == {"Ann": (1, 1, 1), "Cy": (1, 1, 1), "Bob": (1, 0, 0), "Dee": (1, 0, 0)}
    assert [it.places for it in standings.table([played])] == [[1], [1], [2], [2]]


def test_a_seat_counts_for_whoever_played_most_of_its_hands():
    by_ann = ((13, 0, 13), "Bob Ann Cy")
    hands = [by_ann, by_ann, (0, 13, 13)]
    table = {it.name: it for it in standings.table([game("Bob Zoe Cy", *hands)])}
    assert (table["Ann"].wins, table["Ann"].points) == (1, [0, 0])
    assert (table["Zoe"].games, table["Zoe"].points) == (0, [13])
    assert standings.outcome(game("Bob Zoe Cy", *hands, seat=1)) is Outcome.NOT_COUNTED


def test_a_seat_that_bots_mostly_played_counts_for_nobody():
    by_bot = ((0, 13, 13), "- Bob Cy")
    assert rows(game("Ann Bob Cy", by_bot, by_bot, (2, 24, 0)))["Ann"] == (0, 0, None)
    assert rows(game("Ann Bob Cy", by_bot, (2, 24, 0)))["Ann"] == (1, 1, 1)


def test_an_ending_that_i_did_not_sign_counts_as_i_left_it_and_is_never_a_win():
    without_me = ((26, 0, 0), "- Bob Cy")
    played = game("Ann Bob Cy", (0, 6, 20), without_me, without_me, is_signed_by_me=False)
    assert standings.outcome(played) is Outcome.LEFT_EARLY
    assert rows(played) == {"Ann": (1, 0, 1), "Bob": (1, 0, 0.5), "Cy": (1, 0, 0)}
    assert standings.mine([played]).left_early == 1


def test_a_game_that_others_went_on_with_counts_before_i_hear_how_it_ended():
    people = (
        Person("Ann", b"ann", has_signed=False, has_left=True, holds_seat=False),
        Person("Bob", b"bob", has_signed=False, has_left=False, holds_seat=True),
    )
    left = unfinished("Ann Bob -", (20, 6, 0), key=b"ann", people=people)
    assert rows(left)["Ann"] == (1, 0, 0)
    alone = unfinished("Ann - -", (20, 6, 0), key=b"ann", people=people[:1])
    assert standings.outcome(alone) is Outcome.UNFINISHED


def test_a_game_that_was_carried_on_counts_once_with_the_first_result_that_i_signed():
    first = unfinished("Ann Bob Cy", (26, 0, 0))
    lost = game("Annie Bob Cy", (0, 6, 20), after=first)
    played_again = game("Ann Bob Cy", (0, 52, 52), after=first)
    me = standings.mine([played_again, lost, first])
    assert (me.places, me.wins, me.points) == ([3], 0, [26, 0])
    assert standings.mine([lost]).points == [0]


def people(*names, out=(), left=()):
    """Each has its name for a key."""
    return tuple(
        Person(
            name,
            name.encode(),
            has_signed=False,
            has_left=name in left,
            holds_seat=name not in (*out, *left),
        )
        for name in names
    )


@pytest.mark.parametrize(
    ("left", "out", "carried_on_by", "counts"),
    [
        (["Ann"], [], "Ann - - -", False),
        (["Ann", "Bob"], [], "Ann Bob - -", False),
        (["Ann"], [], "Ann Bob - -", True),
        ([], ["Ann"], "Ann - - -", False),
        ([], ["Ann", "Bob"], "Ann Bob - -", True),
        (["Cy", "Dee"], ["Ann"], "Ann - - -", True),
    ],
    ids=[
        "alone after leaving",
        "with another leaver",
        "with someone who stayed",
        "alone after three voted me out",
        "two against two",
        "one against one",
    ],
)
def test_when_carrying_on_replaces_a_game_that_i_left_early(left, out, carried_on_by, counts):
    everyone = people("Ann", "Bob", "Cy", "Dee", left=left, out=out)
    first = unfinished("Ann Bob Cy Dee", (20, 6, 0, 0), key=b"Ann", people=everyone)
    came = people(*carried_on_by.replace("-", "").split())
    paused = unfinished(carried_on_by, (0, 26, 26, 26), after=first, key=b"Ann", people=came)
    won = game(carried_on_by, (0, 26, 26, 26), after=paused, key=b"Ann", people=came)
    me = standings.mine([won, paused, first])
    assert (me.games, me.wins, me.left_early) == (1, counts, not counts)


def test_totals_that_my_records_do_not_prove_are_marked():
    hands = [(20, 6, 0), (0, 13, 13)]
    theirs = unfinished("Ann Bob Cy", *hands)
    mine = unfinished("Ann Bob Cy", hands[0], game=theirs.game)
    later = game("Ann Bob Cy", (0, 6, 20), after=theirs)
    for held, marked in [([later, theirs], 0), ([later, mine], 1), ([later], 1)]:
        me = standings.mine(held)
        assert (me.wins, me.games_from_unproved_scores) == (1, marked)
        assert ("1 from unproved totals" in sentences([me])[0]) == marked


def test_my_games_are_those_of_my_keys_whatever_i_was_called():
    games = [game("Alex Bob Cy", (0, 6, 20)), game("Alex Alex2 Cy", (0, 6, 20), seat=1)]
    saved = [Saved(Path(), it) for it in games]
    assert standings.my_games(saved, "Alex") == saved
    assert standings.mine(games).places == [2, 1]


def test_people_who_share_a_folder_each_have_their_own_games():
    hand = (2, 24, 0)
    games = {
        "Bob's seat": game("Ann Bob Cy", hand, seat=1, game=b"together"),
        "my seat": game("Ann Bob Cy", hand, game=b"together"),
        "Bob alone": game("Bob - -", hand),
        "renamed": game("Annie - -", hand),
        "watched": game("Ann X Y", hand, seat=None),
    }
    saved = [Saved(Path(name), it) for name, it in games.items()]
    for name in ("ann", "Someone else"):
        assert [str(it.path) for it in standings.my_games(saved, name)] == ["my seat", "renamed"]
