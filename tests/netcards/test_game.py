from operator import sub

import pytest

from netcards.game import events
from netcards.game.deal import Step
from netcards.hearts import Hand, IllegalMove, Rules
from netcards.player.journal import vouched_for
from netcards.player.seat import Seat
from netcards.protocol import v1
from netcards.protocol.fingerprint import WORDS, table_words
from tests.support.memory_game import MemoryGame


@pytest.mark.parametrize(
    "rules",
    [
        Rules(target=50),
        Rules(50, passing="none", jack_of_diamonds=True, moon="new"),
        Rules(50, players=3, queen_breaks_hearts=False, sun=True, moon="auto"),
        Rules(30, players=5, passing="no-hold", must_break_hearts=False),
        Rules(25, players=6, first_trick_points=True, zero_tricks_bonus=True),
    ],
)
def test_a_whole_game_is_the_game_that_the_rules_alone_would_give(rules):
    table = MemoryGame(3, rules).run()
    assert {seat.game.result for seat in table.seats} == {table.game.result}
    assert [max(sheet.totals) >= rules.target for sheet in table.game.sheets][-2:] == [False, True]
    for sheet in table.game.sheets:
        hand = Hand(rules, sheet.dealt, sheet.number, list(map(sub, sheet.totals, sheet.points)))
        for seat, cards in enumerate(sheet.passed):
            if cards:
                hand.pass_cards(seat, cards)
        for trick in sheet.board.tricks:
            for card in trick.cards:
                hand.play(card)
        assert hand.scores() == sheet.points


@pytest.mark.parametrize("step", [step for step in Step if step not in (Step.DONE, Step.RELEASE)])
def test_a_stand_in_plays_on_the_same_hand_and_gives_the_seat_back(step):
    unbroken = MemoryGame(5, version=1)
    unbroken.run(until=lambda: unbroken.game.sheets)
    table = MemoryGame(5, version=1)
    table.run(until=lambda: table.game.deal.step is step and table.game.deal.commits)
    table.make(0, table.seats[0].leave())
    assert not table.seats[0].in_control
    table.seat_again(0, table.identities[4])
    table.run(until=lambda: table.game.sheets)
    assert table.game.sheets[0].dealt == unbroken.game.sheets[0].dealt
    table.make(0, table.seats[0].leave())
    table.seat_again(0, table.identities[0])
    assert table.run().game.result.winners
    assert not table.game.voided


def test_a_certain_claim_takes_the_rest():
    table = MemoryGame(2)

    def claimer():
        views = filter(None, (seat.question() for seat in table.seats))
        sure = (v for v in views if v.board and len(v.cards) > 1 and v.board.can_claim(v.cards))
        return next(sure, None)

    view = table.run(until=claimer) and claimer()
    table.make(view.seat, table.seats[view.seat].claim())
    assert table.events[-1] == events.Claimed(view.number, view.seat, view.cards)
    table.run(until=lambda: len(table.game.sheets) == view.number)
    assert view.board.unplayed <= set(table.game.sheets[-1].board.taken()[view.seat])


def test_an_uncertain_claim_is_not_even_signed():
    table = MemoryGame()
    table.run(until=lambda: table.game.deal.board)
    with pytest.raises(IllegalMove, match="not certain"):
        table.seats[table.game.deal.board.turn].claim()


def test_a_vote_needs_every_remaining_seat_and_lapses_when_its_voter_moves():
    table = MemoryGame(version=1)
    table.make(0, v1.Vote((3,)))
    table.make(1, v1.Vote((3,), end=True))
    table.make(2, v1.Vote((3,)))
    table.make(3, v1.Vote((3,)))
    table.make(0, table.seats[0].duty())
    table.make(1, v1.Vote((3,)))
    assert table.game.deal.serial == 1
    table.make(0, v1.Vote((3,)))
    assert table.game.deal.serial == 2
    assert table.game.roster.holders[3] == table.charter.stand_ins[3]


def test_a_seat_vouches_only_for_hands_that_it_audited_and_that_are_unchanged():
    table = MemoryGame(version=1)
    table.run(until=lambda: table.game.sheets)
    first_hand, key = len(table.lines), table.identities[0].key
    assert vouched_for(table.lines, key) == 1
    table.step()
    assert vouched_for(table.lines, key) == first_hand
    altered = [line.replace('"2C"', '"3C"') for line in table.lines]
    assert vouched_for(altered, key) == 1

    for voter in (0, 1, 2):
        table.make(voter, v1.Vote((3,)))
    table.step()
    assert vouched_for(table.lines, key) == first_hand

    again = Seat(table.lines[0], table.identities[0])
    for place, line in enumerate(table.lines[1:], start=1):
        again.read(line, vouched=place < first_hand)
    assert again.table_view() == table.seats[0].table_view()


def test_the_fingerprint_depends_on_the_keys_and_the_rules():
    def words(table):
        return table_words(table.charter)

    assert len(set(WORDS)) == 256
    assert len({words(MemoryGame(0)), words(MemoryGame(1)), words(MemoryGame(0, Rules()))}) == 3
