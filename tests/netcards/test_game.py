import pytest

from netcards.hearts import Hand, IllegalMove, Rules
from netcards.table import events, log, moves
from netcards.table.deal import Step
from netcards.table.fingerprint import WORDS, table_words
from netcards.table.seat import Seat
from scripts.circle import Circle


@pytest.mark.parametrize(
    "rules", [Rules(target=50), Rules(50, passing="none", jack_of_diamonds=True, moon="new")]
)
def test_a_whole_game_is_the_game_that_the_rules_alone_would_give(rules):
    circle = Circle(3, rules).run()
    assert {seat.game.result for seat in circle.seats} == {circle.game.result}
    assert max(circle.game.totals) >= 50 > max(circle.game.sheets[-2].totals)
    for sheet in circle.game.sheets:
        hand = Hand(rules, sheet.dealt, sheet.number)
        for seat, cards in enumerate(sheet.passed):
            if cards:
                hand.pass_cards(seat, cards)
        for trick in sheet.board.tricks:
            for card in trick.cards:
                hand.play(card)
        assert hand.scores() == sheet.points


@pytest.mark.parametrize("step", [step for step in Step if step is not Step.DONE])
def test_a_stand_in_plays_on_the_same_hand_and_gives_the_seat_back(step):
    unbroken = Circle(5)
    unbroken.run(until=lambda: unbroken.game.sheets)
    circle = Circle(5)
    circle.run(until=lambda: circle.game.deal.step is step and circle.game.deal.commits)
    circle.make(0, circle.seats[0].hand_over())
    assert not circle.seats[0].in_control
    circle.seat_again(0, circle.identities[4])
    circle.run(until=lambda: circle.game.sheets)
    assert circle.game.sheets[0].dealt == unbroken.game.sheets[0].dealt
    circle.make(0, circle.seats[0].hand_over())
    circle.seat_again(0, circle.identities[0])
    assert circle.run().game.result.winners
    assert not circle.game.voided


def test_a_certain_claim_takes_the_rest():
    circle = Circle(2)

    def claimer():
        views = filter(None, (seat.question() for seat in circle.seats))
        sure = (v for v in views if v.board and len(v.cards) > 1 and v.board.can_claim(v.cards))
        return next(sure, None)

    view = circle.run(until=claimer) and claimer()
    circle.make(view.seat, circle.seats[view.seat].claim())
    assert circle.events[-1] == events.Claimed(view.number, view.seat, view.cards)
    circle.run(until=lambda: len(circle.game.sheets) == view.number)
    assert view.board.unplayed <= set(circle.game.sheets[-1].board.taken()[view.seat])


def test_an_uncertain_claim_is_not_even_signed():
    circle = Circle()
    circle.run(until=lambda: circle.game.deal.board)
    with pytest.raises(IllegalMove, match="not certain"):
        circle.seats[circle.game.deal.board.turn].claim()


def test_a_vote_needs_every_remaining_seat_and_lapses_when_its_voter_moves():
    circle = Circle()
    circle.make(0, moves.Vote((3,)))
    circle.make(1, moves.Vote((3,), end=True))
    circle.make(2, moves.Vote((3,)))
    circle.make(3, moves.Vote((3,)))
    circle.make(0, circle.seats[0].duty())
    circle.make(1, moves.Vote((3,)))
    assert circle.game.deal.serial == 1
    circle.make(0, moves.Vote((3,)))
    assert circle.game.deal.serial == 2
    assert circle.game.log.holders[3] == circle.charter.stand_ins[3]


def test_a_seat_vouches_only_for_hands_that_it_audited_and_that_are_unchanged():
    circle = Circle()
    circle.run(until=lambda: circle.game.sheets)
    first_hand, key = len(circle.lines), circle.identities[0].key
    assert log.vouched_for(circle.lines, key) == 1
    circle.step()
    assert log.vouched_for(circle.lines, key) == first_hand
    altered = [line.replace('"2C"', '"3C"') for line in circle.lines]
    assert log.vouched_for(altered, key) == 1

    for voter in (0, 1, 2):
        circle.make(voter, moves.Vote((3,)))
    circle.step()
    assert log.vouched_for(circle.lines, key) == first_hand

    again = Seat(circle.lines[0], circle.identities[0])
    for place, line in enumerate(circle.lines[1:], start=1):
        again.read(line, vouched=place < first_hand)
    assert again.scene() == circle.seats[0].scene()


def test_the_fingerprint_depends_on_the_keys_and_the_rules():
    def words(circle):
        charter = circle.charter
        return table_words(charter.name, charter.rules, charter.players, charter.stand_ins)

    assert len(set(WORDS)) == 256
    assert len({words(Circle(0)), words(Circle(1)), words(Circle(0, Rules()))}) == 3
