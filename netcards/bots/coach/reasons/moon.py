"""Reasons for a move that tries to shoot the moon, or to stop an opponent from shooting it."""

from collections.abc import Iterator

from netcards.bots.coach.ideas import Idea, Theme
from netcards.bots.coach.position import Position
from netcards.cards import Card, Cards, Suit


def shooting(position: Position, move: Cards) -> Iterator[Idea]:
    if not position.can_shoot:
        return
    if position.view.board is None:
        kept = [card for card in position.held if card not in move]
        if any(map(position.out_above, move)) and any(map(position.is_high, kept)):
            yield Idea(Theme.PASS_FOR_MOON)
        return
    [card] = move
    has_points = any(map(position.is_penalty, (*position.trick.cards, card)))
    is_winning = position.would_be_winning(card)
    is_discard = position.is_discard(card)
    if is_winning and not position.out_above(card):
        yield Idea(Theme.MOON_WINNER, move)
    elif is_winning and (has_points or not position.still_to_play):
        yield Idea(Theme.MOON_TAKE)
    elif is_discard and _withholds_points(position, card):
        yield Idea(Theme.MOON_KEEP_POINTS)
    elif not has_points and position.out_above(card):
        yield Idea(Theme.MOON_LOSER, move)


def stopping(position: Position, move: Cards) -> Iterator[Idea]:
    shooters = position.possible_shooters
    stopper = _stopper_kept(position, move)
    if not shooters:
        if stopper and stopper.suit is Suit.HEARTS and not position.seats_with_penalties:
            yield Idea(Theme.KEEP_STOPPER_IN_CASE, other=stopper)
        return
    [card] = move
    trick = position.trick
    has_points = any(map(position.is_penalty, (*trick.cards, card)))
    if not trick.cards:
        if has_points:
            theme = Theme.SPLIT_POINTS if position.is_low(card) else Theme.STOP_MOON
            yield Idea(theme, seats=shooters)
    elif position.would_be_winning(card):
        if has_points:
            yield Idea(Theme.STOP_MOON, seats=shooters)
    elif position.is_penalty(card) and trick.winner not in shooters:
        yield Idea(Theme.SPLIT_POINTS, seats=shooters)
    if stopper:
        yield Idea(Theme.KEEP_STOPPER, other=stopper, seats=shooters)
    is_shooter_winning = not position.would_be_winning(card) and trick.winner in shooters
    if is_shooter_winning and _withholds_points(position, card):
        yield Idea(Theme.DENY_MOON, seats=shooters)


def _withholds_points(position: Position, card: Card) -> bool:
    """Whether `card` is no penalty card, although I could have played one."""
    return not position.is_penalty(card) and any(map(position.is_penalty, position.legal))


def _stopper_kept(position: Position, move: Cards) -> Card | None:
    """A card that this move keeps in hand, and that could later take a trick from the shooter.

    Only cards that could have been played now are considered.
    """
    tops = [position.held_in(suit)[-1] for suit in {card.suit for card in position.legal}]
    stoppers = [
        top
        for top in tops
        if top in position.legal
        and position.out_below(top)
        and not any(position.are_alike(top, card) for card in move)
        and (top.suit is Suit.HEARTS or position.is_high(top))
    ]
    return max(stoppers, key=lambda top: (top.suit is Suit.HEARTS, top), default=None)
