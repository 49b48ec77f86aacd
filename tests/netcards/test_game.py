from operator import sub

import pytest
from msgspec.structs import replace

from netcards.game import events, stored
from netcards.game.audit import Audit
from netcards.game.deal import Step
from netcards.hearts import Hand, IllegalMove, Rules
from netcards.player.seat import Seat
from netcards.protocol import log, moves
from netcards.protocol.fingerprint import WORDS, game_words
from tests.support.memory_game import MemoryGame


@pytest.mark.parametrize(
    "rules",
    [
        Rules(target=30),
        Rules(30, passing="none", jack_of_diamonds=True, moon="new"),
        Rules(30, players=3, queen_breaks_hearts=False, sun=True, moon="auto"),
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


def test_the_fingerprint_depends_on_the_keys_and_the_rules():
    def words(table):
        return game_words(table.charter)

    assert len(set(WORDS)) == 256
    assert len({words(MemoryGame(0)), words(MemoryGame(1)), words(MemoryGame(0, Rules()))}) == 3


@pytest.mark.parametrize(
    "rules",
    [
        Rules(25, hands=3, scoring="spot", passing="right"),
        Rules(hands=1, players=6, partners=True, scoring="black-maria"),
    ],
)
def test_a_game_of_fixed_length_ends_then_whatever_the_totals(rules):
    game = MemoryGame(rules=rules).run().game
    assert [sheet.is_last for sheet in game.sheets] == [False] * (rules.hands - 1) + [True]
    lowest = tuple(seat for seat in rules.seats if game.totals[seat] == min(game.totals))
    assert (game.result.winners, game.is_confirmed) == (lowest, True)


@pytest.mark.parametrize("step", [step for step in Step if step not in (Step.DONE, Step.RELEASE)])
def test_a_bot_plays_on_the_same_hand_and_its_owner_takes_the_next(step):
    unbroken = MemoryGame(5, Rules(hands=2))
    unbroken.run(until=lambda: unbroken.game.sheets)
    table = MemoryGame(5, Rules(hands=2))
    table.run(until=lambda: table.game.deal.step is step and table.game.deal.commits)
    table.leave(0)
    table.run(until=lambda: table.game.sheets)
    assert table.game.sheets[0].dealt == unbroken.game.sheets[0].dealt
    table.seat_again(0, table.identities[0])
    table.make(0, table.seats[0].commit())
    game = table.run().game
    assert (game.sheets[1].players[0].name, game.voided, game.is_confirmed) == ("Ann", [], True)


def test_a_stored_log_is_read_back_without_auditing_the_hands_that_everyone_passed(monkeypatch):
    table = MemoryGame(rules=Rules(hands=3)).run()
    audited = []
    findings = Audit.findings
    monkeypatch.setattr(Audit, "findings", lambda it: audited.append(it._deal) or findings(it))
    again = Seat(table.lines[0], table.identities[0])
    for place in range(1, len(table.lines)):
        again.read_stored(table.lines, place)
    assert again.table_view() == table.seats[0].table_view()
    assert [deal.number for deal in audited] == [3]


def test_a_cheat_cannot_make_a_stored_log_pass_a_hand_by_committing_to_the_next():
    table = MemoryGame()

    def stack(move):
        is_shuffle = isinstance(move, moves.Shuffle)
        return replace(move, points=move.points[32:] + move.points[:32]) if is_shuffle else move

    table.strategies[2] = stack
    table.run()
    for _ in range(20):
        table.make(2, table.seats[2].commit())
    game = stored.replay(table.lines)
    assert (game.sheets, game.verdict.proof.seat) == ((), 2)


@pytest.mark.parametrize("place", [25, -1])
def test_damage_to_a_stored_log_is_noticed(place):
    table = MemoryGame()
    lines = table.run(until=lambda: len(table.lines) > 60).lines
    lines[place] = ("0" if lines[place][0] != "0" else "1") + lines[place][1:]
    with pytest.raises((log.Forged, log.Forked)):
        stored.replay(lines)
