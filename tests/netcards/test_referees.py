"""The rules, checked against other models and against brute force, at every size and option."""

import random
from collections import Counter
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from netcards.bots import bits
from netcards.bots.batch import Batch
from netcards.hearts import Hand
from netcards.hearts.card_values import SCORINGS
from netcards.hearts.rules import SIZES
from tests.support.positions import final_boards, holdings, possible_deals, random_hand
from tests.support.referee.plain import PlainHand
from tests.support.referee.trials import (
    compare,
    random_deal,
    random_number,
    random_rules,
    random_totals,
)


def test_the_rules_agree_with_openspiel():
    pytest.importorskip("pyspiel")
    from tests.support.referee.spiel import SpielHand

    seen = Counter()
    for seed in range(300):
        compare(SpielHand, 4, seed, seen)
    assert seen["moons"] > 10


@pytest.mark.parametrize("players", SIZES)
def test_the_rules_agree_with_a_plain_model(players):
    seen = Counter()
    for seed in range(0, 400, 2):
        compare(PlainHand, players, seed, seen)
    assert all(seen[f"{scoring} moons"] for scoring in SCORINGS)
    assert seen["ended games"] and seen["suns"]
    assert bool(seen["moons by a pair"]) == (players in (4, 6))


@pytest.mark.parametrize("players", SIZES)
def test_blockers_define_the_legal_cards(players):
    for seed in range(25):
        hand = random_hand(seed, players)
        rng = random.Random(seed)
        while not hand.over:
            view = hand.view(hand.turn)
            free = [card for card in view.cards if view.board.blockers(card).isdisjoint(view.cards)]
            assert tuple(free) == hand.legal_moves()
            hand.play(rng.choice(free))


@pytest.mark.parametrize(("players", "tricks"), [(3, 3), (4, 2), (5, 2), (6, 2)])
def test_a_claim_scores_what_every_line_of_play_would(players, tricks):
    claims = 0
    for seed in range(40):
        hand = random_hand(seed, players, -tricks * players)
        view = hand.view(hand.turn)
        rules = hand.rules
        if view.board.can_claim(view.cards):
            claims += 1
            claimed = view.board.after_claim().taken()
            for held in [holdings(hand), *islice(possible_deals(view), 0, 30, 10)]:
                for board in final_boards(view.board, held):
                    assert {trick.winner for trick in board.tricks[-tricks:]} == {view.seat}
                    assert rules.scores(board.taken(), view.totals) == rules.scores(
                        claimed, view.totals
                    )
    assert claims >= 3


@pytest.mark.parametrize("players", SIZES)
def test_the_array_rules_are_the_rules(players):
    moons = 0
    for seed in range(30):
        rng = random.Random(seed)
        rules = random_rules(rng, players)
        number = random_number(rng, rules)
        deals = [random_deal(rng, rules, lopsided=True) for _ in range(6)]
        totals = [random_totals(rng, rules) for _ in deals]
        hands = [Hand(rules, d, number, t) for d, t in zip(deals, totals, strict=True)]
        held = np.array([[bits.mask(cards) for cards in deal] for deal in deals])
        batch = Batch.dealt(rules, number, held.T, np.array(totals).T)
        for seat in rules.seats if rules.direction(number) else ():
            passes = [rng.sample(deal[seat], 3) for deal in deals]
            for hand, cards in zip(hands, passes, strict=True):
                hand.pass_cards(seat, cards)
            for cards in zip(*passes, strict=True):
                batch.apply(np.array([card.number for card in cards]))
        while not batch.over:
            assert batch.turn.tolist() == [hand.turn for hand in hands]
            assert batch.legal().tolist() == [bits.mask(hand.legal_moves()) for hand in hands]
            assert not (batch.lacks & batch.held).any()
            cards = [rng.choice(hand.legal_moves()) for hand in hands]
            for hand, card in zip(hands, cards, strict=True):
                hand.play(card)
            batch.apply(np.array([card.number for card in cards]))
        assert batch.scores().T.tolist() == [list(hand.scores()) for hand in hands]
        is_last = hands[0].view(0).is_last
        winners = [rules.winners(row, is_last=is_last) for row in (batch.totals + batch.scores()).T]
        assert [tuple(np.flatnonzero(row)) for row in batch.winners().T] == winners
        moons += sum(bool(rules.shooters(hand.view(0).board.taken())) for hand in hands)
    assert moons > 5


@pytest.mark.parametrize("players", SIZES)
def test_a_batch_seen_from_a_view_is_the_one_that_play_would_reach(players):
    for seed in range(12):
        view = random_hand(seed, players, 4 * seed).view(seed % players)
        seen = Batch.seen_from(view)
        replayed = Batch.seen_from(replace(view, board=view.board.before(0)))
        for _, card in view.board.plays():
            replayed.apply(np.array([card.number]))
        names = ["move", "turn", "trick", "held", "played", "led", "taken", "lacks", "skipped"]
        for name in names + ["best", "winner"] * bool(seen.place):
            assert np.array_equal(getattr(seen, name), getattr(replayed, name)), name
