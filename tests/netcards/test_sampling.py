import random
from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from netcards.bots import bits, make_bot
from netcards.bots.batch import Batch
from netcards.bots.guesser import suit_lengths
from netcards.bots.sampling import draw_holders, filled_in, guessed_deals, likely_deals
from netcards.cards import Card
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


def cards_of(text):
    return [Card.parse(word) for word in text.split()]


def after_the_pass(seed):
    hand = Hand(Rules(), random_deal(random.Random(seed), Rules()), 1 + seed % 3)
    for seat in range(4):
        hand.pass_cards(seat, make_bot("normal").choose_pass(hand.view(seat)))
    return hand


def test_deals_allow_for_the_short_suits_that_passing_makes():
    rng = np.random.default_rng(0)

    def short_suits(held):
        return (suit_lengths(held[1:]) <= 1).sum(axis=(0, 2)).mean()

    real, guessed, even = [], [], []
    for hand in map(after_the_pass, range(60)):
        seen = Batch.seen_from(hand.view(0))
        real.append(short_suits(np.array(masks_from(0, holdings(hand)))[:, None]))
        guessed.append(short_suits(guessed_deals(seen, 32, rng).held))
        even.append(short_suits(filled_in(seen, np.ones((52, 3)), 32, rng).held))
    gap = np.mean(real) - np.mean(even)
    assert gap > 0.3
    assert np.mean(guessed) == pytest.approx(np.mean(real), abs=gap / 2)


def test_the_cards_that_i_received_say_what_their_giver_kept():
    """Someone who passes the queen of spades seldom has many spades to guard her with."""
    rules = Rules()
    mine = cards_of("2C 5C 9C KC 3D 7D QD 4H 8H JH AH 3S 6S")
    others = [card for card in rules.deck if card not in mine]

    def spades_guessed(gift):
        gift = cards_of(gift)
        rest = [card for card in others if card not in gift]
        hand = Hand(rules, [mine, rest[:13], rest[13:26], [*rest[26:], *gift]])
        for seat, cards in enumerate([mine[1:4], rest[:3], rest[13:16], gift]):
            hand.pass_cards(seat, cards)
        deals = guessed_deals(Batch.seen_from(hand.view(0)), 200, np.random.default_rng(0))
        return bits.count(deals.held[3] & bits.BELOW_QUEEN).mean()

    assert spades_guessed("QS KH QH") < spades_guessed("AD KH QH") - 0.2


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
