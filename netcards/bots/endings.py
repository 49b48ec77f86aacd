"""Every way in which a hand may end for one seat, judging only by what that seat knows.

These functions may give an ending that cannot happen, but they never leave out one that can.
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
    """Another side shoots the moon, and the game goes on."""
    ORDINARY = 2
    """The game goes on, and no other side shoots the moon."""
    GAME_WON = 3


def endings(view: View, board: Board, holdings: Holdings, card: Card) -> Iterator[Ending]:
    """The endings that may follow this card, judged from which seats can still take a trick."""
    trick = board.trick.after(card)
    holdings = [cards - {card} for cards in holdings]
    for winner in possible_winners(trick, holdings):
        taken = _with_cards_taken(board.taken(), trick.cards, winner)
        # Partners score as one, so each side is represented by its first seat.
        takers = {view.rules.side_of(seat)[0] for seat in possible_takers(holdings, winner)}
        yield from _endings_with_moons(view, taken, board.unplayed - {card}, takers)


def played_out(view: View, board: Board, holdings: Holdings) -> Iterator[Ending]:
    """The ending of every line of play from this board.

    Along a line, each card played rules out the cards that would have made it illegal for its seat.
    """
    if board.over:
        yield from _endings_from_bounds(view, board.taken(), frozenset(), set())
        return
    seat = board.turn
    cards_left = view.rules.hand_size - len(board.tricks)
    for card in holdings[seat] & board.unplayed:
        held = (holdings[seat] & board.unplayed) - board.blockers(card)
        if len(held) >= cards_left:
            narrowed = [*holdings[:seat], held, *holdings[seat + 1 :]]
            yield from played_out(view, board.after(card), narrowed)


def _with_cards_taken(
    taken: Sequence[Cards], cards: Cards | frozenset[Card], taker: int
) -> list[Cards]:
    """A copy of the piles in `taken`, with `cards` added to the pile of `taker`."""
    return [(*pile, *cards) if seat == taker else pile for seat, pile in enumerate(taken)]


def _endings_with_moons(
    view: View, taken: Sequence[Cards], untaken: frozenset[Card], takers: set[int]
) -> Iterator[Ending]:
    """The endings, moons included, if the seats in `takers` share the `untaken` cards."""
    if len(takers) == 1:
        yield from _endings_from_bounds(
            view, _with_cards_taken(taken, untaken, min(takers)), frozenset(), set()
        )
        return
    yield from _endings_from_bounds(view, taken, untaken, takers)
    # Those bounds do not allow for a moon. So each seat that can still shoot is tried separately:
    # once taking every card that is left, which may be a sun, and once only the penalty cards.
    penalty_cards = view.rules.values.penalty_cards
    for seat in takers:
        with_moon = _with_cards_taken(taken, untaken & penalty_cards, seat)
        if seat in view.rules.shooters(with_moon):
            yield from _endings_from_bounds(
                view, _with_cards_taken(taken, untaken, seat), frozenset(), set()
            )
            yield from _endings_from_bounds(view, with_moon, untaken - penalty_cards, takers)


def _endings_from_bounds(
    view: View, taken: Sequence[Cards], untaken: frozenset[Card], takers: set[int]
) -> Iterator[Ending]:
    """The endings that fit the lowest and the highest total that each side can reach.

    The seats in `takers` share the `untaken` cards in any way.
    """
    rules = view.rules
    me = rules.side_of(view.seat)[0]
    rivals = [side[0] for side in rules.sides if side[0] != me]
    totals = add_scores(view.totals, rules.scores(taken, view.totals, is_last=view.is_last))
    low = list(totals[: len(rules.sides)])
    high = low.copy()
    penalties = rules.points(untaken & rules.values.penalty_cards)
    bonuses = rules.points(untaken) - penalties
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
        # For me to win, every rival must reach my total. A penalty card goes to only one of them,
        # so the points that they need between them must not be more than the points that are left.
        needed = sum(max(low[me] - high[rival] + penalties, 0) for rival in takers - {me})
        if needed <= penalties and all(low[me] <= high[rival] for rival in rivals):
            yield Ending.GAME_WON
