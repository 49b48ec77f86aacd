"""Positions written as text."""

from netcards.cards import DECK, Card
from netcards.hearts import Hand, Rules


def cards(text):
    return tuple(Card.parse(name) for name in text.split())


def deal(*hands):
    """The given cards by seat, each hand filled up with the lowest cards left."""
    dealt = [list(cards(text)) for text in hands] + [[] for _ in range(4 - len(hands))]
    rest = [card for card in DECK if not any(card in hand for hand in dealt)]
    for hand in dealt:
        while len(hand) < 13:
            hand.append(rest.pop(0))
    return dealt


def position(*hands, played="", **options):
    hand = Hand(Rules(passing="none", **options), deal(*hands))
    for card in cards(played):
        hand.play(card)
    return hand
