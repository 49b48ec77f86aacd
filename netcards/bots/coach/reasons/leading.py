"""Reasons for a lead, the most important first.

`coach.ideas` defines big spade, guard, exit and the other players' terms.
"""

from collections.abc import Iterator

from netcards.bots.coach.ideas import Idea, Theme
from netcards.bots.coach.position import Position
from netcards.bots.coach.reasons import shaping
from netcards.cards import Card, Suit


def reasons(position: Position, card: Card) -> Iterator[Idea]:
    if not position.out_in(card.suit):
        return
    is_sure_to_lose = not position.out_below(card)
    if position.is_big_spade(card):
        if is_sure_to_lose:
            yield Idea(Theme.LEAD_BIG, (card,))
        elif position.may_be_beaten(card):
            yield Idea(Theme.RISK_BIG, (card,))
        return
    flushed = big_spade_flushed_by(position, card)
    if flushed:
        yield Idea(Theme.FLUSH, (card,), flushed)
    yield from shaping.voiding_for_big(position, card)
    if is_sure_to_lose:
        yield Idea(Theme.EXIT, (card,), suit=card.suit)
    yield from shaping.cashing_safely(position, card)
    yield from shaping.voiding(position, card)
    if position.is_low(card) and not is_sure_to_lose:
        yield Idea(Theme.LEAD_LOW, (card,), suit=card.suit)
    yield from shaping.keeping_guards(position, card)
    yield from _avoided_suits(position, card)
    yield from shaping.shortening(position, card)
    yield from shaping.keeping_an_exit(position, card)
    if _has_most_above_it(position, card):
        yield Idea(Theme.BEST_CHANCE_TO_LOSE, (card,))
    elif position.out_above(card) and not position.is_low(card):
        yield Idea(Theme.LEAD_WHILE_BEATABLE, (card,), position.out_above(card)[0])


def big_spade_flushed_by(position: Position, card: Card) -> Card | None:
    """The big spade that this lead may force out of an opponent's hand."""
    big = position.costliest_big_spade(position.out_above(card))
    if big is None or position.big_spade_caught_by(card) or position.is_big_spade(card):
        return None
    return big if any(position.may_hold(seat, big) for seat in position.opponents) else None


def _avoided_suits(position: Position, card: Card) -> Iterator[Idea]:
    """Why each of the other suits would be a worse lead."""
    for suit in sorted({other.suit for other in position.legal} - {card.suit}):
        lowest = position.held_in(suit)[0]
        void_seat = position.void_opponent(suit)
        caught = position.big_spade_caught_by(lowest)
        if not position.out_in(suit):
            yield Idea(Theme.AVOID_DEAD_SUIT, suit=suit)
        elif caught:
            yield Idea(Theme.AVOID_CATCHING, (lowest,), caught)
        elif suit is Suit.HEARTS and position.is_high(lowest):
            yield Idea(Theme.AVOID_HEARTS)
        elif void_seat is not None and position.void_opponent(card.suit) is None:
            yield Idea(Theme.AVOID_VOID, suit=suit, seats=(void_seat,))


def _has_most_above_it(position: Position, card: Card) -> bool:
    """Whether no other lead of mine can be beaten by more of the cards that others hold."""
    most = max(len(position.out_above(other)) for other in position.legal)
    return len(position.out_above(card)) == most > 0
