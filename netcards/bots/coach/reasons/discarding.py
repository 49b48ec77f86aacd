"""Reasons for a card played by a seat that has none of the suit led, the most important first.

`coach.ideas` defines big spade, guard, exit and the other Hearts terms.
"""

from collections.abc import Iterator

from netcards.bots.coach.ideas import Idea, Theme
from netcards.bots.coach.position import FEW_GUARDS, Position
from netcards.bots.coach.reasons import shaping
from netcards.cards import Card, Suit


def reasons(position: Position, card: Card) -> Iterator[Idea]:
    caught = position.big_spade_caught_by(card)
    is_heart = card.suit is Suit.HEARTS
    if position.is_big_spade(card):
        yield Idea(Theme.DUMP_BIG, (card,), suit=position.trick.suit)
    elif caught:
        yield Idea(Theme.SHED_CATCHER, (card,), caught)
    if is_heart and position.is_high(card):
        yield Idea(Theme.DUMP_HIGH_HEART, (card,))
    # There is no need to void a suit for a spade that can be discarded now.
    if position.spade_to_guard(position.held) not in position.legal:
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
    if _is_riskiest(position, card):
        yield Idea(Theme.DUMP_RISKIEST, (card,))
    yield from _keeping_safe_spades(position, card)


def keeping_a_high_spade(position: Position, card: Card) -> Iterator[Idea]:
    """Why a dangerous spade need not be discarded yet: it has enough low spades to guard it."""
    danger = position.spade_to_guard(position.legal)
    guards = [guard for guard in position.guards_in(position.held) if guard != card]
    if danger and not position.spade_to_guard((card,)) and len(guards) >= FEW_GUARDS:
        yield Idea(Theme.KEEP_GUARDED, other=danger, count=len(guards))


def _keeping_safe_spades(position: Position, card: Card) -> Iterator[Idea]:
    spades = position.held_in(Suit.SPADES)
    big = position.costliest_big_spade(position.out)
    if big and spades and card not in spades and position.guards_in(spades) == spades:
        yield Idea(Theme.KEEP_SAFE_SPADES, other=big)


def _is_riskiest(position: Position, card: Card) -> bool:
    """Whether no card of mine beats a larger share of the cards that are out in its suit."""

    def share_beaten(mine: Card) -> float:
        out = position.out_in(mine.suit)
        return len(position.out_below(mine)) / len(out) if out else 1

    return share_beaten(card) == max(map(share_beaten, position.held)) > 0
