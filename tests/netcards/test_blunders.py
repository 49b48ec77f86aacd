from collections import Counter
from dataclasses import replace

import pytest

from netcards.bots import LEVELS, make_bot
from netcards.bots.batch import Batch
from netcards.bots.blunders import sound_cards
from netcards.bots.endings import Ending, endings
from netcards.bots.holdings import possible_holdings
from netcards.cards import Card
from netcards.hearts.rules import add_scores
from tests.support.positions import cards, final_boards, position, possible_deals, random_hand

LOSING_QUEEN = """
    TC QC 2D 7D JD AD 4H 5H JH AH 7S JS AS / 2C 4C 6C 9C 3D 2H 3H 6H 7H 9H QH 4S KS /
    3C 5C 7C 8C JC AC 6D QD 8H TH 2S 3S 6S / KC 4D 5D 8D 9D TD KD KH 5S 8S 9S TS QS /
    2C AC KC QC 2S 5S 7S KS 3D 6D 5D AD 2D QH QD TD 3S 8S JS 4S 7D 9H TH 4D 5H 3H 8H KH
    8D JD 9C JC 4H 2H 8C"""
LAST_HEART = """
    3C JC 3D 9D TD KD 3H 8H 9H 4S 8S KS AS / 6C 7C TC QC KC AC 4D 5D QD JH KH 2S 5S /
    5C 7D 8D JD 4H 5H 7H AH 3S 6S 9S TS QS / 2C 4C 8C 9C 2D 6D AD 2H 6H TH QH 7S JS /
    2C JC 6C 5C 3C 7C QS 4C AC AH 9C AS KC JD 8C KS QC TS AD KD QD 8D 6D TD TC 7H QH 9H
    KH 5H TH 8H JH 4H 6H 3H 5D 7D 2D 9D 3D 4D 9S"""
# Seat 0 has taken every heart. The queen is in the trick, and its king of spades is winning.
DUCKING_A_MOON = """
    2C AC AH KH QH JH KS 2D 3D 4D 5D 6D 7D / 3C 4C 2H 3H 4H QS 8D 9D TD JD QD KD AD /
    5C 6C 5H 6H 7H 3S 4S 5S 6S 7S 8S 9S TS / 7C 8C 9C TC JC QC KC 8H 9H TH 2S JS AS /
    2C 3C 5C 7C 8C AC 4C 6C AH 2H 5H 8H KH 3H 6H 9H QH 4H 7H TH JH 8D 3S 9C KS QS 4S"""


def view_of(text, **options):
    *hands, played = text.split("/")
    hand = position(*hands, played=played, **options)
    return hand.view(hand.turn)


@pytest.mark.parametrize("level", LEVELS)
def test_no_bot_ends_a_game_that_it_is_sure_to_lose(level):
    view = view_of(LOSING_QUEEN, totals=(84, 20, 60, 21))
    assert make_bot(level, 1).choose_play(view) != Card.parse("QS")


def test_the_same_queen_is_the_only_sound_card_if_it_is_sure_to_win():
    assert sound_cards(view_of(LOSING_QUEEN, totals=(84, 50, 60, 21))) == cards("QS")


@pytest.mark.parametrize(("hands", "is_agreed"), [(1, False), (0, True)])
def test_the_last_hand_ends_in_a_win_or_a_loss(hands, is_agreed):
    view = view_of(LAST_HEART, totals=(20, 20, 20, 10), hands=hands)
    view = replace(view, is_agreed_last=is_agreed)
    holdings = possible_holdings(view, view.board)
    assert set(endings(view, view.board, holdings, Card.parse("2H"))) == {Ending.GAME_LOST}
    assert Ending.GAME_WON in endings(view, view.board, holdings, Card.parse("7S"))


def test_at_a_fixed_length_the_target_ends_nothing():
    assert len(sound_cards(view_of(LOSING_QUEEN, totals=(84, 50, 60, 21), hands=5))) > 1


@pytest.mark.parametrize("level", LEVELS)
def test_no_bot_gives_the_last_heart_to_a_player_on_25(level):
    assert make_bot(level, 1).choose_play(view_of(LAST_HEART)) != Card.parse("2H")


def test_another_players_moon_is_welcome_if_it_wins_me_the_game():
    assert sound_cards(view_of(LAST_HEART, totals=(80, 70, 40, 10))) == cards("2H")


@pytest.mark.parametrize("level", LEVELS)
def test_every_bot_takes_the_trick_when_ducking_hands_over_a_moon(level):
    view = view_of(DUCKING_A_MOON, must_break_hearts=False)
    assert make_bot(level, 1).choose_play(view) == Card.parse("AS")


def ending_of(view, board):
    rules = view.rules
    scores = rules.scores(board.taken(), view.totals, is_last=view.is_last)
    winners = rules.winners(add_scores(view.totals, scores), is_last=view.is_last)
    if winners:
        return Ending.GAME_WON if view.seat in winners else Ending.GAME_LOST
    shooters = rules.shooters(board.taken())
    return Ending.MOON_AGAINST if shooters and view.seat not in shooters else Ending.ORDINARY


@pytest.mark.parametrize(("players", "left"), [(3, 7), (4, 6), (5, 7), (6, 7)])
def test_no_ending_that_brute_force_finds_is_ever_ruled_out(players, left):
    found = Counter()
    for seed in range(40):
        hand = random_hand(seed, players, -left)
        view = hand.view(hand.turn)
        deals = list(possible_deals(view))
        holdings = possible_holdings(view, view.board)
        for card in view.legal_moves():
            boards = (b for held in deals for b in final_boards(view.board.after(card), held))
            real = {ending_of(view, board) for board in boards}
            assert real <= set(endings(view, view.board, holdings, card)), (seed, card)
            found.update(real)
    assert len(found) >= 3


@pytest.mark.parametrize(("players", "left"), [(3, 8), (4, 7)])
def test_in_the_last_tricks_no_certain_loss_is_missed(players, left):
    blunders = 0
    for seed in range(150):
        hand = random_hand(seed, players, -left, scoring="standard")
        view = hand.view(hand.turn)
        if len(view.legal_moves()) == 1 or not Batch.seen_from(view).may_end_game()[0]:
            continue
        deals = list(possible_deals(view))
        losing = set()
        for card in view.legal_moves():
            boards = (b for held in deals for b in final_boards(view.board.after(card), held))
            if all(ending_of(view, board) is Ending.GAME_LOST for board in boards):
                losing.add(card)
        if set() < losing < set(view.legal_moves()):
            assert losing.isdisjoint(sound_cards(view)), seed
            blunders += 1
    assert blunders
