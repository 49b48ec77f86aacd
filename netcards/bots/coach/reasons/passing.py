"""Reasons for a pass, the most important first.

`coach.ideas` defines big spade, catcher, guard and the other players' terms.
"""

from collections.abc import Iterator

from netcards.bots.coach.ideas import Idea, Theme
from netcards.bots.coach.position import FEW_GUARDS, Position
from netcards.cards import SUITS, Cards, Suit


def reasons(position: Position, passed: Cards) -> Iterator[Idea]:
    kept = tuple(card for card in position.held if card not in passed)
    yield from _high_spades(position, passed)
    yield from _voids(position, passed, kept)
    danger = position.spade_to_guard(kept)
    guards = position.guards_in(kept)
    keeps_guards = danger and guards and not position.guards_in(passed)
    if keeps_guards and len(guards) >= FEW_GUARDS:
        yield Idea(Theme.KEEP_GUARDED, other=danger, count=len(guards))
    yield from _high_cards(position, passed)
    for suit in (Suit.CLUBS, Suit.DIAMONDS):
        if SUITS[suit].intersection(passed) and len(SUITS[suit].intersection(kept)) == 1:
            yield Idea(Theme.SHORTEN_SUIT, suit=suit)
    if keeps_guards and len(guards) < FEW_GUARDS:
        yield Idea(Theme.KEEP_GUARDS, other=danger)


def _high_spades(position: Position, passed: Cards) -> Iterator[Idea]:
    guards = len(position.guards_in(position.held))
    big = tuple(filter(position.is_big_spade, passed))
    catchers = tuple(filter(position.big_spade_caught_by, passed))
    if big and guards <= FEW_GUARDS:
        # Once the queen has been passed, the ace and the king could catch her.
        high = tuple(card for card in passed if card >= big[0])
        yield Idea(Theme.PASS_UNGUARDED, high, count=guards)
    elif big:
        yield Idea(Theme.PASS_BIG, big, count=position.rules.points(big))
    elif catchers:
        yield Idea(Theme.PASS_CATCHERS, catchers, position.big_spade_caught_by(catchers[0]))


def _voids(position: Position, passed: Cards, kept: Cards) -> Iterator[Idea]:
    danger = position.spade_to_guard(kept)
    for suit in suits_emptied(passed, kept)[:1]:
        if danger:
            yield Idea(Theme.VOID_FOR_BIG, other=danger, suit=suit)
        else:
            yield Idea(Theme.VOID_SUIT, suit=suit)


def suits_emptied(passed: Cards, kept: Cards) -> list[Suit]:
    """The suits that a pass empties.

    Spades do not count, because the player may be passed the queen and would then have no guard.
    """
    emptied = {card.suit for card in passed} - {card.suit for card in kept}
    return sorted(emptied - {Suit.SPADES})


def _high_cards(position: Position, passed: Cards) -> Iterator[Idea]:
    high = [card for card in passed if position.is_high(card)]
    hearts = tuple(card for card in high if card.suit is Suit.HEARTS)
    others = tuple(card for card in high if card.suit in (Suit.CLUBS, Suit.DIAMONDS))
    if hearts:
        yield Idea(Theme.PASS_HIGH_HEARTS, hearts)
    if others:
        yield Idea(Theme.PASS_HIGH_CARDS, others)
