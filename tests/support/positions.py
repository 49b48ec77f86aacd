"""Positions written as text, and random ones."""

import random
from dataclasses import replace
from itertools import combinations

from netcards.cards import Card
from netcards.hearts import Hand, Rules
from tests.support.referee.trials import random_deal, random_number, random_rules, random_totals


def cards(text):
    return tuple(Card.parse(name) for name in text.split())


def deal(*hands, rules=Rules()):
    """The given cards by seat, each hand filled up with the lowest cards left."""
    dealt = [list(cards(text)) for text in hands] + [[] for _ in range(rules.players - len(hands))]
    rest = [card for card in rules.deck if not any(card in hand for hand in dealt)]
    for hand in dealt:
        while len(hand) < rules.hand_size:
            hand.append(rest.pop(0))
    return dealt


def position(*hands, played="", totals=None, **options):
    rules = Rules(passing="none", **options)
    hand = Hand(rules, deal(*hands, rules=rules), totals=totals)
    for card in cards(played):
        hand.play(card)
    return hand


def random_hand(seed, players=4, plays=0, **fixed_rules):
    """Random rules, totals, passes and plays. A negative `plays` counts from the end."""
    rng = random.Random(seed)
    rules = replace(random_rules(rng, players), **fixed_rules)
    dealt = random_deal(rng, rules, lopsided=seed % 2 == 0)
    number = random_number(rng, rules)
    totals = random_totals(rng, rules)
    hand = Hand(rules, dealt, number, totals, is_agreed_last=rng.random() < 0.1)
    for seat in rules.seats if hand.turn is None else ():
        hand.pass_cards(seat, rng.sample(dealt[seat], 3))
    for _ in range(plays % len(rules.deck)):
        hand.play(rng.choice(hand.legal_moves()))
    return hand


def holdings(hand):
    return [frozenset(hand.view(seat).cards) for seat in hand.rules.seats]


def final_boards(board, held):
    """The end of every legal line of play, for these cards by seat."""
    if board.over:
        yield board
    else:
        for card in board.legal(held[board.turn] & board.unplayed):
            yield from final_boards(board.after(card), held)


def possible_deals(view):
    """Every way in which the unplayed cards may lie, for all that this seat has seen."""
    board = view.board
    played = [set() for _ in view.rules.seats]
    for seat, card in board.plays():
        played[seat].add(card)

    def shares(seat, cards):
        if seat == view.rules.players:
            yield []
            return
        size = view.rules.hand_size - len(played[seat])
        for own in [view.cards] if seat == view.seat else combinations(sorted(cards), size):
            if fits(seat, played[seat].union(own)):
                yield from ([frozenset(own), *rest] for rest in shares(seat + 1, cards - set(own)))

    def fits(seat, cards):
        if seat == view.receiver and not cards.issuperset(view.passed):
            return False
        return all(card in was.legal(cards & was.unplayed) for was, card in turns[seat])

    turns = [[] for _ in view.rules.seats]
    for move, (seat, card) in enumerate(board.plays()):
        turns[seat].append((board.before(move), card))
    return shares(0, board.unplayed.difference(view.cards))
