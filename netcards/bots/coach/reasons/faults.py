"""What is wrong with a move, compared with a better one. The most important fault comes first.

`coach.ideas` defines big spade, guard, flush and the other players' terms.
"""

from collections.abc import Collection, Iterator

from netcards.bots.coach.ideas import Idea, Theme
from netcards.bots.coach.position import FEW_GUARDS, Position
from netcards.bots.coach.reasons.leading import big_spade_flushed_by
from netcards.bots.coach.reasons.passing import suits_emptied
from netcards.bots.coach.results import Topic
from netcards.cards import JACK_OF_DIAMONDS, Card, Cards, Suit


def faults(
    position: Position, chosen: Cards, better: Cards, topics: Collection[Topic]
) -> Iterator[Idea]:
    """`topics` are those in which the playouts show the better move to gain."""
    if Topic.SHOOT_MOON in topics and position.can_shoot:
        yield Idea(Theme.MISSED_MOON)
    if Topic.MOON_AGAINST in topics and position.possible_shooters:
        yield Idea(Theme.ALLOWED_MOON, seats=position.possible_shooters)
    is_jack_in_play = JACK_OF_DIAMONDS in (*position.unplayed, *position.trick.cards)
    if Topic.JACK in topics and position.rules.jack_of_diamonds and is_jack_in_play:
        yield Idea(Theme.MISSED_JACK, other=JACK_OF_DIAMONDS)
    if position.view.board is None:
        yield from _faults_in_passing(position, chosen, better)
        return
    [card] = chosen
    [better_card] = better
    yield from _faults_with_spades(position, card, better_card)
    if position.trick.cards:
        yield from _faults_after_the_lead(position, card, better_card)
    else:
        yield from _faults_in_leading(position, card, better_card)


def _faults_in_passing(position: Position, chosen: Cards, better: Cards) -> Iterator[Idea]:
    kept = tuple(card for card in position.held if card not in chosen)
    better_kept = tuple(card for card in position.held if card not in better)
    should_go = tuple(card for card in better if card not in chosen)
    should_stay = tuple(card for card in chosen if card not in better)
    guards = len(position.guards_in(kept))
    danger = position.spade_to_guard(should_go)
    if danger and guards <= FEW_GUARDS:
        yield Idea(Theme.KEPT_UNGUARDED, other=danger, count=guards)
    if position.guards_in(should_stay):
        yield Idea(Theme.GAVE_UP_GUARD, position.guards_in(should_stay))
    big = position.costliest_big_spade(should_stay)
    if big and guards >= FEW_GUARDS:
        yield Idea(Theme.PASSED_GUARDED, other=big, count=guards)
    highest = max(should_go, key=lambda card: card.rank)
    lowest = min(should_stay, key=lambda card: card.rank)
    if position.is_high(highest) and position.is_low(lowest):
        yield Idea(Theme.KEPT_HIGH, (lowest,), highest)
    better_voids = suits_emptied(better, better_kept)
    if better_voids and not suits_emptied(chosen, kept):
        yield Idea(Theme.MISSED_VOID, suit=better_voids[0])


def _faults_with_spades(position: Position, card: Card, better: Card) -> Iterator[Idea]:
    is_winning = position.would_be_winning(card)
    catchable_spade = position.may_fall_under(card)
    guards = position.guards_in(position.held)
    if (
        is_winning
        and position.is_big_spade(card)
        and position.points(better) < position.points(card)
    ):
        yield Idea(Theme.PLAYED_BIG_TO_WIN, other=card)
    if is_winning and catchable_spade and not position.may_fall_under(better):
        yield Idea(Theme.RISKED_CATCHING, (card,), catchable_spade)
    goes_to_opponent = not (position.would_be_winning(better) or position.is_partner_winning)
    if position.is_big_spade(better) and goes_to_opponent:
        yield Idea(Theme.HELD_BIG, other=better)
    guards_left = len(set(guards) - {card})
    if (
        position.big_spade_caught_by(better)
        and not position.big_spade_caught_by(card)
        and guards_left <= FEW_GUARDS
    ):
        yield Idea(Theme.KEPT_UNGUARDED, other=better, count=guards_left)
    if card in guards and better.suit is not Suit.SPADES and position.spade_to_guard(position.held):
        yield Idea(Theme.GAVE_UP_GUARD, (card,))


def _faults_after_the_lead(position: Position, card: Card, better: Card) -> Iterator[Idea]:
    is_winning = position.would_be_winning(card)
    is_better_winning = position.would_be_winning(better)
    adds_points = position.points(card) > max(position.points(better), 0)
    if position.is_partner_winning and adds_points and not is_winning:
        yield Idea(Theme.HIT_PARTNER, seats=(position.trick.winner,))
    if is_winning and not is_better_winning and not position.is_partner_winning:
        if position.trick_points > 0:
            yield Idea(Theme.TOOK_POINTS, count=position.trick_points + position.points(card))
        else:
            yield Idea(Theme.DID_NOT_DUCK, other=position.trick.best)
    is_free = not position.still_to_play and position.trick_points + position.points(better) == 0
    if is_better_winning and not is_winning and is_free:
        yield Idea(Theme.MISSED_FREE_TRICK, other=better)
    if _keeps_the_higher(position, card, better):
        yield Idea(Theme.KEPT_HIGH, (card,), better)
    is_discard = position.is_discard(better)
    if is_discard and _is_singleton(position, better) and not _is_singleton(position, card):
        yield Idea(Theme.MISSED_VOID, suit=better.suit)


def _faults_in_leading(position: Position, card: Card, better: Card) -> Iterator[Idea]:
    void_seat = position.void_opponent(card.suit)
    flushed = big_spade_flushed_by(position, better)
    if void_seat is not None and position.out_below(card) and card.suit is not better.suit:
        yield Idea(Theme.LED_INTO_VOID, suit=card.suit, seats=(void_seat,))
    if not position.is_low(card) and position.is_low(better):
        yield Idea(Theme.LED_HIGH, (card,))
    if flushed and card.suit is not Suit.SPADES:
        yield Idea(Theme.MISSED_FLUSH, other=flushed)
    if _is_singleton(position, better) and not _is_singleton(position, card):
        yield Idea(Theme.MISSED_VOID, suit=better.suit)
    if _keeps_the_higher(position, card, better):
        yield Idea(Theme.KEPT_HIGH, (card,), better)


def _keeps_the_higher(position: Position, card: Card, better: Card) -> bool:
    """Whether playing `card` spends a lower card, and keeps the high card `better` in my hand."""
    is_lower = card < better if card.suit is better.suit else position.is_low(card)
    return is_lower and position.is_high(better)


def _is_singleton(position: Position, card: Card) -> bool:
    """Whether it is my last card of a suit that others can still lead."""
    return len(position.held_in(card.suit)) == 1 and bool(position.out_in(card.suit))
