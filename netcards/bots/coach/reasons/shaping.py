"""Reasons to do with the cards that a play leaves in my hand.

Leading, following and discarding all use them. `coach.ideas` defines big spade, guard, exit and the
other Hearts terms.
"""

from collections.abc import Iterator

from netcards.bots.coach.ideas import Idea, Theme
from netcards.bots.coach.position import Position
from netcards.cards import Card, Suit

_SHORT_SUIT_LENGTH = 2


def voiding_for_big(position: Position, card: Card) -> Iterator[Idea]:
    """The reason for emptying a short suit: a dangerous spade can then be discarded on it."""
    danger = position.spade_to_guard(position.held)
    is_short = len(position.held_in(card.suit)) <= _SHORT_SUIT_LENGTH
    if danger and is_short and card.suit is not Suit.SPADES and _may_be_led(position, card.suit):
        yield Idea(Theme.VOID_FOR_BIG, other=danger, suit=card.suit)


def voiding(position: Position, card: Card) -> Iterator[Idea]:
    if len(position.held_in(card.suit)) == 1 and _may_be_led(position, card.suit):
        yield Idea(Theme.VOID_SUIT, suit=card.suit)


def shortening(position: Position, card: Card) -> Iterator[Idea]:
    if len(position.held_in(card.suit)) == _SHORT_SUIT_LENGTH and _may_be_led(position, card.suit):
        yield Idea(Theme.SHORTEN_SUIT, suit=card.suit)


def keeping_guards(position: Position, card: Card) -> Iterator[Idea]:
    danger = position.spade_to_guard(position.held)
    playable_guards = position.guards_in(position.legal)
    if danger and playable_guards and card.suit is not Suit.SPADES and position.out_in(danger.suit):
        yield Idea(Theme.KEEP_GUARDS, other=danger)


def keeping_an_exit(position: Position, card: Card) -> Iterator[Idea]:
    lowest = position.held_in(card.suit)[0]
    if position.is_low(lowest) and not position.are_alike(lowest, card):
        yield Idea(Theme.KEEP_EXIT, (card,), lowest)


def cashing_safely(position: Position, card: Card) -> Iterator[Idea]:
    """Reasons to get rid of a high card now, while the trick is unlikely to cost points.

    Call it for a card that would be winning the trick, with players still to come.
    """
    if position.is_penalty(card) or position.may_fall_under(card) or position.trick_points > 0:
        return
    under_it = (other for other in position.unplayed if other.suit is card.suit and other < card)
    big = position.costliest_big_spade(under_it)
    if big:
        yield Idea(Theme.SAFE_HIGH_SPADE, (card,), big)
    later = position.still_to_play
    out = len(position.out_in(card.suit))
    # The cards that are out are shared by all the other players, not only those still to come.
    is_plentiful = out >= position.rules.players
    is_followed = not any(position.has_shown_out(seat, card.suit) for seat in later)
    if position.is_high(card) and is_plentiful and is_followed:
        yield Idea(Theme.HIGH_WHILE_SAFE, (card,), suit=card.suit, count=out)


def _may_be_led(position: Position, suit: Suit) -> bool:
    """Whether having none of this suit could still be useful.

    Another player must have the suit to lead, and I must have at least two cards in other suits.
    """
    cards_after_the_void = len(position.held) - len(position.held_in(suit))
    return bool(position.out_in(suit)) and cards_after_the_void > 1
