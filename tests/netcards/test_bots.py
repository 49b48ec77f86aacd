import random
from importlib import resources
from itertools import pairwise

import numpy as np
import pytest

from netcards.bots import LEVELS, bits, expert, make_bot
from netcards.bots.batch import Batch
from netcards.bots.equal_cards import equals
from netcards.bots.network import POINTS_PER_LOGIT
from netcards.bots.payoff import winning_chances
from netcards.bots.search import rated_moves
from netcards.cards import DECK, Card
from netcards.hearts import Hand, IllegalMove, Rules
from netcards.hearts.rules import SIZES
from scripts.arena.duel import duel
from scripts.arena.match import Match, play_hand
from scripts.arena.seating import seatings
from tests.support.positions import cards, position, random_hand
from tests.support.referee.trials import random_rules, random_totals


@pytest.mark.parametrize(("level", "hands"), [("easy", 6), ("normal", 6), ("expert", 1)])
@pytest.mark.parametrize("players", SIZES)
def test_a_bot_always_has_a_legal_move(level, hands, players):
    bots = [make_bot(level, 1), *(make_bot("easy", seat) for seat in range(1, players))]
    for seed in range(hands):
        rng = random.Random(10 * seed + players)
        rules = random_rules(rng, players)
        times = [[] for _ in bots]
        hand = play_hand(bots, rules, rng, seed + 1, random_totals(rng, rules), times)
        assert len(hand.view(0).board.tricks) == rules.hand_size


@pytest.mark.parametrize("is_alone", [False, True])
@pytest.mark.parametrize("rules", [Rules(players=5), Rules(players=6, partners=True)])
def test_the_arena_cancels_the_luck_of_the_cards(rules, is_alone):
    match = Match(("ducker", "ducker"), rules, is_alone=is_alone)
    assert match.sample(0).result == pytest.approx(0)


def test_the_duel_gives_the_better_player_a_positive_margin():
    is_first = seatings(Rules(), is_alone=True)
    assert duel(["ducker", "aimless"], Rules(), is_first, 200, seed=0).margins.mean() > 3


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


@pytest.mark.parametrize("points_behind", [1, 5, 20])
def test_expert_overrules_a_network_that_is_sure_and_wrong(monkeypatch, points_behind):
    mine = "AS 4S 4C 5C 8C 3D 6D 9D TD 2H 5H 7H 8H"
    hand = position("AC 5S", "2C QS", "3C 6S", mine, played="2C 3C 4C AC 5S QS 6S")
    ratings = {cards("AS"): 0.0, cards("4S"): -points_behind / POINTS_PER_LOGIT}
    monkeypatch.setattr(expert, "rated_moves", lambda *_: ratings)
    assert make_bot("expert", 1).choose_play(hand.view(3)) == Card.parse("4S")


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_a_bot_shoots_the_moon_with_the_cards_for_it(level):
    hand = position("AC KC QC AD KD AS KS QS AH KH QH JH TH")
    bots = [make_bot(level, 1), *(make_bot("easy", seat) for seat in (1, 2, 3))]
    while not hand.over:
        hand.play(bots[hand.turn].choose_play(hand.view(hand.turn)))
    assert hand.scores() == (0, 26, 26, 26)


def moons_against(level):
    """Seat 0 is dealt high cards, and always plays its highest."""
    moons = 0
    bot = make_bot(level, 1)
    for seed in range(24):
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


def worth_of_hitting(victim, totals):
    """What seat 0 gains if the victim takes the queen."""
    hand = Batch.dealt(Rules(), 1, np.zeros((4, 1), int), np.array(totals)[:, None])
    hand.taken[victim] = bits.QUEEN
    return hand.payoff()[0, 0]


def test_a_bot_wants_to_end_a_game_only_if_it_would_win():
    assert worth_of_hitting(1, (20, 95, 30, 60)) > worth_of_hitting(3, (20, 95, 30, 60))
    assert worth_of_hitting(1, (30, 95, 20, 60)) < worth_of_hitting(3, (30, 95, 20, 60))


def test_a_bot_aims_at_the_leader_long_before_the_end():
    assert worth_of_hitting(2, (9, 25, 2, 16)) > worth_of_hitting(1, (9, 25, 2, 16)) + 1


@pytest.mark.parametrize("players", SIZES)
def test_a_lead_counts_for_more_as_the_target_nears(players):
    totals = np.array([5, *[20] * (players - 1)])[:, None]
    games = [Rules(target, players=players) for target in (500, 100, 30)]
    chances = [winning_chances(rules, totals, np.array([299]))[0, 0] for rules in games]
    assert 1 / players < chances[0] < chances[1] < chances[2] < 1


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_whose_last_card_is_the_queen_plays_it(level):
    hands = (random_hand(seed, plays=-1) for seed in range(300))
    hand = next(hand for hand in hands if hand.legal_moves() == cards("QS"))
    assert make_bot(level).choose_play(hand.view(hand.turn)) == Card.parse("QS")


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_asked_out_of_turn_says_so(level):
    hand = position("2C")
    for ask in (make_bot(level).choose_play, make_bot(level).choose_pass):
        with pytest.raises(IllegalMove):
            ask(hand.view(1))


@pytest.mark.parametrize(
    ("spades", "runs"),
    [("7S 8S 9S", 1), ("7S 8S TS", 2), ("4S 8S 9S", 2), ("JS QS KS", 3)],
)
def test_the_search_tries_one_of_a_run_of_equal_cards(spades, runs):
    mine = f"{spades} 4C 5C 8C 3D 6D 9D TD 2H 5H 7H"
    view = position("AC 5S", "2C 6S", "3C 2S", mine, played="2C 3C 4C AC 5S 6S 2S").view(3)
    assert len(rated_moves(view, Batch.seen_from(view))) == runs


@pytest.mark.parametrize("players", SIZES)
def test_cards_are_equal_when_only_finished_tricks_lie_between(players):
    for seed in range(40):
        hand = random_hand(seed, players, seed)
        view = hand.view(hand.turn)
        legal = hand.legal_moves()
        live = sorted({*view.board.unplayed, *view.board.trick.cards})
        repeats = {
            high
            for low, high in pairwise(live)
            if low in legal and low.suit is high.suit
            if view.rules.points([low]) == view.rules.points([high])
        }
        seen = Batch.seen_from(view)
        kept = bits.mask(set(legal) - repeats)
        assert seen.distinct(seen.legal())[0] == kept, seed
        assert {equals(view, card)[0] for card in legal} == set(legal) - repeats, seed


def test_the_weights_are_small_and_hold_only_numbers():
    files = list((resources.files("netcards.bots") / "weights").iterdir())
    assert sum(len(file.read_bytes()) for file in files) < 4_000_000
    for file in files:
        with file.open("rb") as stream, np.load(stream, allow_pickle=False) as saved:
            assert {saved[name].dtype for name in saved} == {np.dtype("float16")}
