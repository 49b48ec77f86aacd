import random
from collections import Counter
from importlib import resources

import numpy as np
import pytest

from netcards.bots import LEVELS, bits, coach, make_bot
from netcards.bots.batch import Batch
from netcards.bots.deals import draw_holders, likely_deals
from netcards.bots.expert import shortlist
from netcards.bots.network import shipped
from netcards.bots.payoff import payoff
from netcards.cards import DECK, Card
from netcards.hearts import Hand, IllegalMove, Rules
from tests.support.positions import cards, position

OPTIONS = [Rules(), Rules(passing="none", jack_of_diamonds=True), Rules(target=50, moon="new")]


def shuffled(rng, lopsided=False):
    deck = sorted(DECK, key=lambda card: rng.random() + lopsided * card.suit / 2)
    return [deck[start : start + 13] for start in range(0, 52, 13)]


def random_hand(seed, plays):
    rng = random.Random(seed)
    hand = Hand(OPTIONS[seed % 3], shuffled(rng, seed % 2), number=seed % 4 + 1)
    for seat in range(4) if hand.turn is None else ():
        hand.pass_cards(seat, rng.sample(hand.view(seat).cards, 3))
    for _ in range(plays):
        hand.play(rng.choice(hand.legal_moves()))
    return hand


@pytest.mark.parametrize("seed", range(40))
def test_the_array_rules_are_the_rules(seed):
    rng = random.Random(seed)
    rules, number, dealt = OPTIONS[seed % 3], seed % 4 + 1, shuffled(rng, seed % 2)
    hand = Hand(rules, dealt, number)
    batch = Batch.dealt(np.array([[bits.mask(held) for held in dealt]]))
    batch.direction[0] = rules.direction(number)
    batch.jack[0], batch.new_moon[0] = rules.jack_of_diamonds, rules.moon == "new"
    for seat, held in enumerate(dealt):
        if rules.direction(number):
            hand.pass_cards(seat, held[:3])
        for card in held[:3]:
            batch.apply(np.array([card.number]))
    while not hand.over:
        assert (batch.turn[0], batch.legal()[0]) == (hand.turn, bits.mask(hand.legal_moves()))
        assert not (batch.lacks & batch.held).any()
        card = rng.choice(hand.legal_moves())
        hand.play(card)
        batch.apply(np.array([card.number]))
    assert tuple(batch.scores()[0]) == hand.scores()


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("rules", OPTIONS)
def test_a_bot_always_has_a_legal_move(level, rules):
    bots = [make_bot(level, 1), *(make_bot("easy", seat) for seat in (1, 2, 3))]
    hand = Hand(rules, shuffled(random.Random(1), lopsided=True), totals=(40, 45, -3, 20))
    for seat in range(4) if hand.turn is None else ():
        hand.pass_cards(seat, bots[seat].choose_pass(hand.view(seat)))
    while not hand.over:
        hand.play(bots[hand.turn].choose_play(hand.view(hand.turn)))
    assert len(hand.view(0).board.tricks) == 13


@pytest.mark.parametrize("level", LEVELS)
def test_hidden_cards_never_change_a_seeded_choice(level):
    mine = "AC 9C 5C KD 4D 3D QS 7S 2S AH 9H 4H 3H"
    rest = [card for card in DECK if card not in cards(mine + " 2C 3C 4C")]
    choices = set()
    for seed in range(3):
        random.Random(seed).shuffle(rest)
        others = [[DECK[seat], *rest[seat::3]] for seat in range(3)]
        passing = Hand(Rules(), [*others, cards(mine)])
        hand = Hand(Rules(passing="none"), [*others, cards(mine)])
        for card in cards("2C 3C 4C AC"):
            hand.play(card)
        bot = make_bot(level, seed=7)
        choices.add((bot.choose_pass(passing.view(3)), bot.choose_play(hand.view(3))))
    assert len(choices) == 1


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("spades", ["AS 4S", "KS JS 2S", "AS KS 9S"])
def test_a_bot_ducks_the_queen(level, spades):
    mine = " ".join(f"{spades} 4C 5C 8C 3D 6D 9D TD 2H 5H 7H 8H".split()[:13])
    hand = position("AC 5S", "2C QS", "3C 6S", mine, played="2C 3C 4C AC 5S QS 6S")
    assert make_bot(level, 1).choose_play(hand.view(3)) < Card.parse("QS")


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_a_bot_shoots_the_moon_with_the_cards_for_it(level):
    hand = position("AC KC QC AD KD AS KS QS AH KH QH JH TH")
    bots = [make_bot(level, 1), *(make_bot("easy", seat) for seat in (1, 2, 3))]
    while not hand.over:
        hand.play(bots[hand.turn].choose_play(hand.view(hand.turn)))
    assert hand.scores() == (0, 26, 26, 26)


def moons_against(level):
    """Seat 0 is dealt high cards, and always plays its highest."""
    moons, bot = 0, make_bot(level, 1)
    for seed in range(60):
        rng = random.Random(seed)
        deck = sorted(DECK, key=lambda card: rng.gauss(card.rank, 2))
        rest = rng.sample(deck[:39], 39)
        hand = Hand(Rules(passing="none"), [deck[39:], rest[:13], rest[13:26], rest[26:]])
        while not hand.over:
            highest = max(hand.legal_moves(), key=lambda card: card.rank)
            hand.play(bot.choose_play(hand.view(hand.turn)) if hand.turn else highest)
        moons += hand.scores() == (0, 26, 26, 26)
    return moons


def test_the_network_stops_moons_that_ducking_lets_through():
    assert moons_against("normal") < moons_against("easy") / 2


def test_near_the_end_a_bot_plays_for_the_game_and_not_the_hand():
    """Giving seat 1 the points ends the game, which is good for seat 0 only if it is ahead."""

    def worth_of_hitting(victim, totals):
        batch = Batch.dealt(np.zeros((1, 4), int))
        batch.totals[0], batch.taken[0, victim] = totals, bits.QUEEN
        return payoff(batch)[0, 0]

    assert worth_of_hitting(1, (20, 95, 30, 60)) > worth_of_hitting(3, (20, 95, 30, 60))
    assert worth_of_hitting(1, (30, 95, 20, 60)) < worth_of_hitting(2, (30, 95, 20, 60))
    assert worth_of_hitting(1, (30, 45, 20, 60)) == worth_of_hitting(2, (30, 45, 20, 60))


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_whose_last_card_is_the_queen_plays_it(level):
    hands = (random_hand(seed, 51) for seed in range(300))
    hand = next(hand for hand in hands if hand.legal_moves() == cards("QS"))
    assert make_bot(level).choose_play(hand.view(hand.turn)) == Card.parse("QS")


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_asked_out_of_turn_says_so(level):
    hand = position("2C")
    for ask in (make_bot(level).choose_play, make_bot(level).choose_pass):
        with pytest.raises(IllegalMove):
            ask(hand.view(1))


@pytest.mark.parametrize("plays", [1, 14, 31, 46])
@pytest.mark.parametrize("seed", range(6))
def test_sampled_deals_fit_everything_the_seat_has_seen(seed, plays):
    hand = random_hand(seed, plays)
    view = hand.view(hand.turn)
    deals = likely_deals(view, shipped(), 50, np.random.default_rng(0))
    true_sizes = [len(hand.view((view.seat + offset) % 4).cards) for offset in range(4)]
    given = bits.mask(view.board.unplayed.intersection(view.passed))
    assert (bits.count(deals.held) == true_sizes).all()
    assert (deals.held.sum(axis=1) == bits.mask(view.board.unplayed)).all()
    assert (deals.held[:, view.direction] & given == given).all()
    for trick in (*view.board.tricks, view.board.trick):
        for seat, card in trick.plays():
            if card.suit is not trick.suit:
                assert not (deals.held[:, (seat - view.seat) % 4] & bits.SUITS[trick.suit]).any()


@pytest.mark.parametrize(
    ("spades", "tried"),
    [
        ("7S 8S 9S", "7S"),
        ("7S 8S TS", "7S TS"),
        ("4S 8S 9S", "4S 8S"),
        ("JS QS KS", "JS QS"),
    ],
)
def test_the_search_tries_one_of_a_run_of_equal_cards(spades, tried):
    mine = f"{spades} 4C 5C 8C 3D 6D 9D TD 2H 5H 7H"
    view = position("AC 5S", "2C 6S", "3C 2S", mine, played="2C 3C 4C AC 5S 6S 2S").view(3)
    moves = shortlist(Batch.seen_from(view), [(card.number,) for card in view.legal_moves()])
    assert tuple(DECK[number] for (number,) in moves) == cards(tried)


def test_weighing_the_latest_plays_finds_the_hidden_cards_more_often(monkeypatch):
    def cards_misplaced():
        total, bot = 0, make_bot("normal")
        for seed in range(12):
            hand = random_hand(seed, 0)
            for _ in range(28):
                hand.play(bot.choose_play(hand.view(hand.turn)))
            held = [bits.mask(hand.view((hand.turn + offset) % 4).cards) for offset in range(4)]
            drawn = likely_deals(hand.view(hand.turn), shipped(), 64, np.random.default_rng(0))
            total += bits.count(drawn.held & ~np.array(held)).sum()
        return total

    weighed = cards_misplaced()
    monkeypatch.setattr("netcards.bots.deals._PLAYS_WEIGHED", 0)
    assert weighed < 0.95 * cards_misplaced()


def test_deals_are_drawn_in_exact_proportion():
    odds = np.array([[3.0, 1, 0], [1, 1, 1], [0, 1, 2]])
    drawn = draw_holders(odds, np.array([1, 1, 1]), 20_000, np.random.default_rng(0))
    shares = {deal: n / len(drawn) for deal, n in Counter(map(tuple, drawn.tolist())).items()}
    exact = {(0, 1, 2): 6 / 11, (0, 2, 1): 3 / 11, (1, 0, 2): 2 / 11}
    assert shares == pytest.approx(exact, abs=0.015)


def test_the_coach_finds_a_queen_taken_for_nothing():
    mine = "AS 4S 4C 5C 8C 3D 6D 9D TD 2H 5H 7H 8H"
    view = position("AC 5S", "2C QS", "3C 6S", mine, played="2C 3C 4C AC 5S QS 6S").view(3)
    [lesson] = coach.review([(view, Card.parse("AS")), (view, Card.parse("4S"))])
    assert (lesson.played, lesson.better) == cards("AS 4S")
    assert lesson.cost > 8


def test_the_weights_are_small_and_hold_only_numbers():
    file = resources.files("netcards.bots") / "weights.npz"
    assert len(file.read_bytes()) < 3_000_000
    with file.open("rb") as stream, np.load(stream, allow_pickle=False) as saved:
        assert {saved[name].dtype for name in saved} == {np.dtype("float16")}
