"""Reasons for a card of the suit led, the most important first.

Here `ducks` are my legal cards below the best card of the trick so far, and `winners` are those
above it. `coach.ideas` defines big spade and the other players' terms.
"""

from collections.abc import Iterator

from netcards.bots.coach.ideas import Idea, Theme
from netcards.bots.coach.position import Position
from netcards.bots.coach.reasons import shaping
from netcards.cards import Card, Cards

# A trick is cheap if it holds no more than this share of the hand's points.
_CHEAP_SHARE = 1 / 5


def reasons(position: Position, card: Card) -> Iterator[Idea]:
    best = position.trick.best
    ducks = tuple(other for other in position.legal if other < best)
    winners = tuple(other for other in position.legal if other > best)
    if card in ducks:
        yield from _ducking(position, card, ducks, winners)
    elif position.still_to_play:
        yield from _going_over(position, card, ducks)
    else:
        yield from _taking(position, card, ducks)


def _ducking(position: Position, card: Card, ducks: Cards, winners: Cards) -> Iterator[Idea]:
    best = position.trick.best
    caught = position.big_spade_caught_by(card)
    if position.is_big_spade(card) and not position.is_partner_winning:
        yield Idea(Theme.DROP_BIG, (card,), best)
    elif caught:
        yield Idea(Theme.SHED_CATCHER, (card,), caught)
    # Ducking under a partner leaves the trick, and its points, with one's own side.
    avoids_the_trick = winners and not position.is_partner_winning
    if avoids_the_trick:
        yield from _dangers_of_winning(position, winners)
    if _is_highest(position, card, ducks) and not position.are_alike(card, ducks[0]):
        yield Idea(Theme.DUCK_HIGH, (card,), best)
    may_cost = any(map(position.may_fall_in_this_trick, position.penalties_out))
    if avoids_the_trick and may_cost and not position.is_safe_first_trick:
        yield Idea(Theme.DUCK_RISK, other=best)
    if winners:
        yield from _holding_back(position, card)
        yield Idea(Theme.DUCK_LEAD, other=best)


def _dangers_of_winning(position: Position, winners: Cards) -> Iterator[Idea]:
    best = position.trick.best
    catchable_spade = position.may_fall_under(winners[0])
    void_seat = position.void_opponent(best.suit)
    if position.trick_points > 0:
        yield Idea(Theme.DUCK_POINTS, other=best, count=position.trick_points)
    if catchable_spade:
        yield Idea(Theme.DUCK_BIG, (catchable_spade,), best)
    if all(map(position.is_big_spade, winners)):
        yield Idea(Theme.HOLD_BIG, other=position.costliest_big_spade(winners))
    if void_seat is not None:
        yield Idea(Theme.DUCK_VOID, other=best, suit=best.suit, seats=(void_seat,))


def _going_over(position: Position, card: Card, ducks: Cards) -> Iterator[Idea]:
    """The card is winning the trick, with players still to come."""
    legal = position.legal
    if position.is_big_spade(card) and position.may_be_beaten(card):
        yield Idea(Theme.RISK_BIG, (card,))
    if position.is_safe_first_trick and not position.are_alike(card, legal[0]):
        yield Idea(Theme.FIRST_TRICK, (card,))
    yield from _holding_back(position, card)
    if not position.are_alike(card, legal[0]):
        yield from shaping.cashing_safely(position, card)
    if not ducks and position.are_alike(card, legal[0]) and position.may_be_beaten(card):
        yield Idea(Theme.CANNOT_DUCK_LOW, other=position.trick.best)
    if not ducks and _is_highest(position, card, legal):
        yield Idea(Theme.CANNOT_DUCK_HIGH, (card,), position.trick.best)
    if not ducks and not position.may_be_beaten(legal[0]):
        yield from _cheapest(position, card)
    yield from _paying_a_little(position, card, ducks)
    yield from shaping.keeping_an_exit(position, card)


def _taking(position: Position, card: Card, ducks: Cards) -> Iterator[Idea]:
    """The card is the last of the trick, and takes it."""
    cost = position.trick_points + position.points(card)
    caught = position.big_spade_caught_by(card)
    if position.is_partner_winning and position.points(card) <= 0:
        yield Idea(Theme.OVERTAKE_PARTNER, (card,))
    if cost == 0 and (ducks or caught):
        yield Idea(Theme.TAKE_LAST, (card,))
    if not ducks:
        yield from _holding_back(position, card)
        yield from _cheapest(position, card)
        if _is_highest(position, card, position.legal):
            yield Idea(Theme.WIN_ANYWAY, (card,))
    yield from _paying_a_little(position, card, ducks)
    if caught:
        yield Idea(Theme.SHED_CATCHER, (card,), caught)
    yield from shaping.keeping_an_exit(position, card)


def _paying_a_little(position: Position, card: Card, ducks: Cards) -> Iterator[Idea]:
    """The reason for taking a few points now: it keeps a low card for a costlier trick."""
    cost = position.trick_points + position.points(card)
    if ducks and 0 < cost <= _CHEAP_SHARE * position.rules.values.total:
        yield Idea(Theme.TAKE_CHEAPLY, (card,), ducks[0], count=cost)


def _holding_back(position: Position, card: Card) -> Iterator[Idea]:
    """Why a higher spade stays in the hand."""
    own_big = position.costliest_big_spade(filter(position.would_be_winning, position.legal))
    catchable_spade = position.may_fall_under(position.legal[-1])
    if own_big and not position.is_big_spade(card):
        yield Idea(Theme.HOLD_BIG, other=own_big)
    if catchable_spade and card < catchable_spade and position.would_be_winning(position.legal[-1]):
        yield Idea(Theme.STAY_BELOW_BIG, other=catchable_spade)


def _cheapest(position: Position, card: Card) -> Iterator[Idea]:
    """The reason for a penalty card that costs the least of my legal cards."""
    costs = [position.points(other) for other in position.legal]
    if 0 < position.points(card) == min(costs) < max(costs):
        yield Idea(Theme.CHEAPEST_WIN, (card,))


def _is_highest(position: Position, card: Card, cards: Cards) -> bool:
    """Whether `card` is the highest of `cards`, or has the same effect as the highest."""
    return position.are_alike(card, cards[-1])
