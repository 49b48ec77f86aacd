"""Reasons for a discard, the weightiest first."""

from collections.abc import Iterator

from netcards.bots.coach.ideas import Idea, Theme
from netcards.bots.coach.position import Position
from netcards.bots.coach.reasons import shaping
from netcards.cards import Card, Suit


def reasons(position: Position, card: Card) -> Iterator[Idea]:
    caught = position.caught_by(card)
    is_heart = card.suit is Suit.HEARTS
    if position.is_big(card):
        yield Idea(Theme.DUMP_BIG, (card,), suit=position.trick.suit)
    elif caught:
        yield Idea(Theme.SHED_CATCHER, (card,), caught)
    if is_heart and position.is_high(card):
        yield Idea(Theme.DUMP_HIGH_HEART, (card,))
    yield from shaping.voiding_for_big(position, card)
    if not is_heart and position.is_high(card):
        yield Idea(Theme.DUMP_WINNER, (card,), suit=card.suit)
    yield from shaping.voiding(position, card)
    if position.points(card) > 0 and not position.is_partner_winning:
        yield Idea(Theme.GIVE_POINTS, count=position.points(card))
    if not position.out_in(card.suit):
        yield Idea(Theme.DUMP_DEAD_SUIT, (card,), suit=card.suit)
    yield from shaping.shortening(position, card)
    yield from shaping.keeping_an_exit(position, card)
    yield from shaping.keeping_guards(position, card)
