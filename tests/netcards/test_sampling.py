import random
from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from netcards.bots import bits, make_bot
from netcards.bots.batch import Batch
from netcards.bots.evidence import likelihoods
from netcards.bots.sampling import draw_holders, filled_in, likely_deals
from netcards.hearts import Hand, Rules
from netcards.hearts.rules import SIZES
from tests.support.positions import holdings, possible_deals, random_hand
from tests.support.referee.trials import random_deal


def masks_from(seat, held):
    return tuple(bits.mask(hand) for hand in held[seat:] + held[:seat])


@pytest.mark.parametrize("plays", [0, 1, 14, 31])
@pytest.mark.parametrize("players", SIZES)
def test_sampled_deals_fit_everything_the_seat_has_seen(players, plays):
    hand = random_hand(players + plays, players, plays)
    view = hand.view(hand.turn)
    deals = likely_deals(view, 20, np.random.default_rng(0))
    real = np.array(masks_from(view.seat, holdings(hand)))[:, None]
    given = bits.mask(view.board.unplayed.intersection(view.passed))
    assert (bits.count(deals.held) == bits.count(real)).all()
    assert (deals.held.sum(axis=0) == real.sum()).all()
    assert (deals.held[view.receiver - view.seat] & given == given).all()
    for trick in (*view.board.tricks, view.board.trick):
        for seat, card in trick.plays():
            if card.suit is not trick.suit:
                assert not (deals.held[seat - view.seat] & bits.SUITS[trick.suit]).any()


@pytest.mark.parametrize("players", SIZES)
def test_late_in_a_hand_every_sampled_deal_is_one_that_brute_force_allows(players):
    for seed in range(5):
        hand = random_hand(seed, players, -8)
        view = hand.view(hand.turn)
        drawn = likely_deals(view, 40, np.random.default_rng(0)).held.T.tolist()
        assert set(map(tuple, drawn)) <= {masks_from(view.seat, d) for d in possible_deals(view)}


def test_weighing_the_latest_plays_finds_the_hidden_cards_more_often(monkeypatch):
    hands = [random_hand(seed, scoring="standard", partners=False) for seed in range(1, 17, 2)]
    bot = make_bot("normal")
    for hand in hands * 28:
        hand.play(bot.choose_play(hand.view(hand.turn)))

    def cards_misplaced(hand):
        drawn = likely_deals(hand.view(hand.turn), 64, np.random.default_rng(0))
        return bits.count(drawn.held.T & ~np.array(masks_from(hand.turn, holdings(hand)))).sum()

    weighed = sum(map(cards_misplaced, hands))
    monkeypatch.setattr("netcards.bots.evidence._PLAYS_WEIGHED", 0)
    assert weighed < 0.97 * sum(map(cards_misplaced, hands))


@pytest.mark.parametrize("number", [1, 3])
def test_the_real_deal_explains_the_pass_better_than_most_others(number):
    rng = np.random.default_rng(number)
    shares_beaten = []
    for seed in range(20):
        hand = Hand(Rules(), random_deal(random.Random(seed), Rules()), number)
        for seat in range(4):
            hand.pass_cards(seat, make_bot("normal").choose_pass(hand.view(seat)))
        view = hand.view(0)
        deals = filled_in(Batch.seen_from(view), np.ones((52, 3)), 40, rng)
        deals.held[:, 0] = masks_from(0, holdings(hand))
        real, *others = likelihoods(deals, view, view.board, rng)
        shares_beaten.append(np.mean(real > others))
    assert np.mean(shares_beaten) > 0.65


def test_deals_are_drawn_in_exact_proportion():
    odds = np.array([[3.0, 1, 0], [1, 1, 1], [0, 1, 2]])
    drawn = draw_holders(odds, np.array([1, 1, 1]), 20_000, np.random.default_rng(0))
    shares = {deal: n / len(drawn) for deal, n in Counter(map(tuple, drawn.tolist())).items()}
    exact = {(0, 1, 2): 6 / 11, (0, 2, 1): 3 / 11, (1, 0, 2): 2 / 11}
    assert shares == pytest.approx(exact, abs=0.015)


@pytest.mark.parametrize("room", [[2, 1], [1, 0, 2, 1], [1, 1, 0, 1, 1]])
def test_even_odds_draw_every_deal_equally_often(room):
    drawn = draw_holders(
        np.ones((sum(room), len(room))), np.array(room), 24_000, np.random.default_rng(0)
    )
    counts = Counter(map(tuple, drawn.tolist()))
    assert set(counts) == set(permutations(np.repeat(range(len(room)), room).tolist()))
    assert max(counts.values()) < 1.25 * min(counts.values())
