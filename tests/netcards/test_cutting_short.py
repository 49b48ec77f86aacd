"""Agreeing on a last hand, and carrying a game on from its scores."""

import pytest

from netcards.codec import Malformed
from netcards.game import events, record
from netcards.game.events import Proposal
from netcards.game.game import Breach
from netcards.hearts import Rules
from netcards.player.commands import Agree
from netcards.player.errors import CannotCarryOn
from netcards.player.role import SeenGame
from netcards.protocol import entries, messages
from netcards.protocol.charter import CarriedScores
from netcards.protocol.charter_line import read_charter
from tests.support.followed_game import Follower, breach_of, playing, with_people
from tests.support.memory_game import MemoryGame

# The last hand.


def test_an_agreed_last_hand_ends_the_game_with_a_winner():
    table = playing(Rules())
    table.carry(last="hand")
    assert table.seats[table.game.deal.board.turn].question().is_last
    game = table.run().game
    assert (len(game.sheets), bool(game.result.winners), game.is_confirmed) == (1, True, True)


def test_a_game_can_end_now_only_between_a_scored_hand_and_the_next_card():
    table = playing(Rules())
    now = Proposal(last="now")
    assert not table.game.motions.is_possible(now)
    table.run(until=lambda: table.game.sheets and table.game.deal.board)
    line = table.motion(last="now")
    ended = record.load(record.dump([*table.lines, line])).game
    assert ended.result.winners == ended.rules.winners(table.game.totals, is_last=True)
    table.step()
    assert not table.game.would_take_effect(table.game.check(line))


def test_a_vote_on_the_last_hand_holds_until_the_trick_ends():
    table = playing(Rules())
    body = table.game.check(table.motion(last="hand"))
    holds = []
    for _ in range(4):
        table.step()
        holds.append(table.game.would_take_effect(body))
    assert holds == [True, True, True, False]


@pytest.mark.parametrize(("people", "voted_out"), [(2, (1,)), (4, (2, 3))])
def test_half_of_the_people_cannot_settle_a_winner(people, voted_out):
    table = with_people(people)
    table.carry(*voted_out)
    line = table.motion(last="hand", by=range(people // 2))
    assert breach_of(table, line) is Breach.MINORITY_MOTION


@pytest.mark.parametrize("ending", [Proposal(last="hand"), Proposal(end=True)])
def test_a_bots_move_does_not_cancel_the_only_persons_wish_to_stop(ending):
    table = with_people(1)
    ann = Follower(table, attended=True)
    ann.do(Agree(ending))
    table.run(until=lambda: table.game.deal.board.tricks)
    ann.catch_up()
    latest = [message for message in ann.sent if isinstance(message, messages.Vote)][-1]
    assert table.game.would_take_effect(latest.motion)


def test_a_script_is_told_of_a_last_hand_and_does_not_agree_by_itself():
    table = playing(Rules())
    ann = Follower(table)
    signatures, _, body = entries.parse(table.motion(last="hand"), entries.BODY)
    ann.receive(messages.Votes((messages.Tally(body, (None, *signatures[1:])),)))
    table.run(until=lambda: table.game.deal.board.tricks)
    ann.catch_up()
    told = [each.event for each in ann.machine.happenings]
    assert events.LastHandProposed(table.charter.players[1], "hand") in told
    assert (told.count(events.LastHandLapsed()), ann.signed) == (1, [])


# Carrying on.

EARLIER = CarriedScores(game=b"g" * 32, head=bytes(32), hands=3, totals=(60, 5, 6, 7))
SEEN = SeenGame(Rules(), hands=3, totals=EARLIER.totals, is_over=False, seat=0)


def test_a_game_carried_on_starts_from_the_earlier_totals_and_hand():
    table = MemoryGame(rules=Rules(), carried=EARLIER)
    [sheet] = table.run(until=lambda: table.game.sheets).game.sheets
    assert (sheet.number, any(sheet.passed)) == (4, False)
    assert sheet.totals[0] == 60 + sheet.points[0]


@pytest.mark.parametrize(
    ("truth", "failure"),
    [
        ({"totals": (5, 60, 6, 7)}, "OTHER_TOTALS"),
        ({"hands": 2, "totals": (40, 0, 0, 12)}, "OTHER_TOTALS"),
        ({"hands": 2, "totals": (33, 5, 6, 8)}, "OTHER_TOTALS"),
        ({"hands": 4}, "WENT_FURTHER"),
        ({"is_over": True}, "HAS_ENDED"),
        ({"seat": 1}, "OTHER_RULES_OR_SEAT"),
        ({"rules": Rules(target=150)}, "OTHER_RULES_OR_SEAT"),
    ],
)
def test_a_client_that_holds_the_earlier_game_refuses_other_terms(truth, failure):
    table = MemoryGame(rules=Rules(), carried=EARLIER)
    assert Follower(table, seen={EARLIER.game: SEEN}).signed
    with pytest.raises(CannotCarryOn, match=failure):
        Follower(table, seen={EARLIER.game: SEEN._replace(**truth)})


def test_someone_who_missed_a_hand_accepts_totals_that_it_could_have_given():
    table = MemoryGame(rules=Rules(), carried=EARLIER)
    assert Follower(table, seen={EARLIER.game: SEEN._replace(hands=2, totals=(40, 5, 0, 7))}).signed


@pytest.mark.parametrize(
    "lie",
    ['"hands":0', '"hands":2', '"hands":300', '"totals":[100,', '"totals":[59,', '"totals":[1,1,'],
)
def test_scores_that_no_unfinished_game_could_have_are_no_charter(lie):
    line = MemoryGame(rules=Rules(), carried=EARLIER).lines[0]
    true_part = '"hands":3' if "hands" in lie else '"totals":[60,'
    with pytest.raises(Malformed):
        read_charter(line.replace(true_part, lie))
