"""Positions written as text."""

from netcards.cards import Card
from netcards.hearts import Hand, Rules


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
