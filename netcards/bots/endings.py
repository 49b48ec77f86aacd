"""Every way in which a hand may end for one seat, judging only by what that seat knows.

The list may hold an ending that cannot happen, but never lacks one that can.
"""

from collections.abc import Iterator, Sequence
from enum import IntEnum

from netcards.bots.holdings import Holdings, possible_takers, possible_winners
from netcards.cards import Card, Cards
from netcards.hearts import Board, View
from netcards.hearts.rules import ZERO_TRICKS_POINTS, add_scores


class Ending(IntEnum):
    """How a hand ends for one seat, from worst to best."""

    GAME_LOST = 0
    MOON_AGAINST = 1
    ORDINARY = 2
    GAME_WON = 3


def endings(view: View, board: Board, holdings: Holdings, card: Card) -> Iterator[Ending]:
    """The endings that may follow this card, judged from which seats can still take a trick."""
    trick = board.trick.after(card)
    holdings = [cards - {card} for cards in holdings]
    for winner in possible_winners(trick, holdings):
        taken = _giving(board.taken(), trick.cards, winner)
        # Partners score as one, so the first seat of each side stands for it.
        takers = {view.rules.side_of(seat)[0] for seat in possible_takers(holdings, winner)}
        yield from _endings_with_moons(view, taken, board.unplayed - {card}, takers)


def played_out(view: View, board: Board, holdings: Holdings) -> Iterator[Ending]:
    """The ending of every line of play. Each card played shows what its seat does not hold."""
    if board.over:
        yield from _endings_within(view, board.taken(), frozenset(), set())
        return
    seat = board.turn
    cards_left = view.rules.hand_size - len(board.tricks)
    for card in holdings[seat] & board.unplayed:
        held = (holdings[seat] & board.unplayed) - board.blockers(card)
        if len(held) >= cards_left:
            narrowed = [*holdings[:seat], held, *holdings[seat + 1 :]]
            yield from played_out(view, board.after(card), narrowed)


def _giving(taken: Sequence[Cards], cards: Cards | frozenset[Card], taker: int) -> list[Cards]:
    return [(*pile, *cards) if seat == taker else pile for seat, pile in enumerate(taken)]


def _endings_with_moons(
    view: View, taken: Sequence[Cards], rest: frozenset[Card], takers: set[int]
) -> Iterator[Ending]:
    if len(takers) == 1:
        yield from _endings_within(view, _giving(taken, rest, min(takers)), frozenset(), set())
        return
    yield from _endings_within(view, taken, rest, takers)
    # Sharing out the points misses a moon, so each possible one is tried apart, and its sun.
    penalty_cards = view.rules.values.penalty_cards
    for seat in takers:
        with_moon = _giving(taken, rest & penalty_cards, seat)
        if seat in view.rules.shooters(with_moon):
            yield from _endings_within(view, _giving(taken, rest, seat), frozenset(), set())
            yield from _endings_within(view, with_moon, rest - penalty_cards, takers)


def _endings_within(
    view: View, taken: Sequence[Cards], rest: frozenset[Card], takers: set[int]
) -> Iterator[Ending]:
    """The endings that fit each side's lowest and highest total, if `takers` share `rest`."""
    rules = view.rules
    me = rules.side_of(view.seat)[0]
    rivals = [side[0] for side in rules.sides if side[0] != me]
    totals = add_scores(view.totals, rules.scores(taken, view.totals, is_last=view.is_last))
    low = list(totals[: len(rules.sides)])
    high = low.copy()
    penalties = rules.points(rest & rules.values.penalty_cards)
    bonuses = rules.points(rest) - penalties
    for seat in takers:
        has_trick = any(taken[member] for member in rules.side_of(seat))
        low[seat] += bonuses
        high[seat] += penalties - ZERO_TRICKS_POINTS * (rules.zero_tricks_bonus and not has_trick)

    if not rules.winners(low, is_last=view.is_last):
        shooters = rules.shooters(taken)
        yield Ending.MOON_AGAINST if shooters and me not in shooters else Ending.ORDINARY
    if rules.winners(high, is_last=view.is_last):
        if any(low[rival] < high[me] for rival in rivals):
            yield Ending.GAME_LOST
        # The same points cannot lift two sides above me.
        needed = sum(max(low[me] - high[rival] + penalties, 0) for rival in takers - {me})
        if needed <= penalties and all(low[me] <= high[rival] for rival in rivals):
            yield Ending.GAME_WON
