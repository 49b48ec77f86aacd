"""Rules out the cards that are certain blunders, judging only by what the seat knows.

For each legal card it works out who can still take a trick, and from that every way in which the
hand can end. The list may hold an ending that cannot happen, but never lacks one that can. So a
card whose best ending is a loss is certain to lose. In the last tricks, every line of play is
tried, which leaves only the endings that can happen.
"""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import combinations

from netcards.cards import Card, Cards, Suit
from netcards.hearts import Board, IllegalMove, Reason, View
from netcards.hearts.rules import PENALTY_CARDS, ZERO_TRICKS_POINTS, shooter

_CardSet = frozenset[Card]
# With one more unseen card, trying every line can take a third of a second.
_FEW_UNSEEN = 7


class Ending(IntEnum):
    """How a hand ends for one seat, from worst to best."""

    GAME_LOST = 0
    MOON_AGAINST = 1
    ORDINARY = 2
    GAME_WON = 3


def sound_cards(view: View) -> Cards:
    """The legal cards that are no certain blunder, or `IllegalMove` if it is not this seat's turn.

    A blunder makes sure of losing the game, or of another's moon, when some card does not; or it
    passes up a certain win.
    """
    legal = view.legal_moves()
    if view.board is None or not legal:
        raise IllegalMove(Reason.NOT_NOW)
    if len(legal) == 1:
        return legal
    holdings = possible_holdings(view, view.board)
    prospects = [_prospect(view, view.board, holdings, card) for card in legal]
    return tuple(card for card, p in zip(legal, prospects, strict=True) if p == max(prospects))


def _prospect(view: View, board: Board, holdings: list[_CardSet], card: Card) -> Ending:
    possible = endings(view, board, holdings, card)
    if len(board.unplayed) - len(view.cards) > _FEW_UNSEEN:
        return _best(possible)
    few = set(possible)
    return few.pop() if len(few) == 1 else _best(_played_out(view, board.after(card), holdings))


def _best(possible: Iterator[Ending]) -> Ending:
    """The best ending, except that a win counts only if it is certain."""
    seen: set[Ending] = set()
    for ending in possible:
        seen.add(ending)
        if min(seen) <= Ending.ORDINARY <= max(seen):
            return Ending.ORDINARY
    return max(seen)


def possible_holdings(view: View, board: Board) -> list[_CardSet]:
    """The cards that each seat may still hold."""
    rules, given = view.rules, board.unplayed.intersection(view.passed)
    holdings = [board.unplayed.difference(view.cards, given)] * rules.players
    holdings[view.receiver] |= given
    holdings[view.seat] = frozenset(view.cards)
    sizes, replay = [rules.hand_size] * rules.players, board.before(0)
    for seat, card in board.plays():
        holdings[seat] -= replay.blockers(card)
        sizes[seat] -= 1
        replay = replay.after(card)
    # Seats that have only just enough cards between them hold all of those cards.
    others = [seat for seat in rules.seats if seat != view.seat]
    for group in (g for size in range(1, len(others)) for g in combinations(others, size)):
        theirs = frozenset().union(*(holdings[seat] for seat in group))
        if len(theirs) == sum(sizes[seat] for seat in group):
            holdings = [h if seat in group else h - theirs for seat, h in enumerate(holdings)]
    return holdings


def endings(view: View, board: Board, holdings: list[_CardSet], card: Card) -> Iterator[Ending]:
    """Every way in which the hand may end after this card."""
    after = board.after(card)
    trick = after.trick if after.trick.cards else after.tricks[-1]
    holdings = [cards - {card} for cards in holdings]
    to_play = (s % trick.players for s in range(view.seat + 1, view.seat + trick.players))
    rivals = list(to_play)[: trick.players - len(trick.cards)]
    winners = [trick.winner, *(s for s in rivals if _beats(holdings[s], frozenset([trick.best])))]
    for winner in winners:
        taken = list(board.taken())
        taken[winner] += trick.cards
        yield from _endings_from(view, taken, after.unplayed, _takers(holdings, winner))


def _played_out(view: View, board: Board, holdings: list[_CardSet]) -> Iterator[Ending]:
    """The ending of every line of play. Each card played shows what its seat does not hold."""
    if board.over:
        yield from _endings_within(view, board.taken(), frozenset(), [])
        return
    seat, cards_left = board.turn, view.rules.hand_size - len(board.tricks)
    for card in holdings[seat] & board.unplayed:
        held = (holdings[seat] & board.unplayed) - board.blockers(card)
        if len(held) >= cards_left:
            narrowed = [*holdings[:seat], held, *holdings[seat + 1 :]]
            yield from _played_out(view, board.after(card), narrowed)


def _beats(cards: _CardSet, led: _CardSet) -> bool:
    """Whether any of these cards is higher than any of `led` in the same suit."""
    lowest: dict[Suit, Card] = {card.suit: card for card in sorted(led, reverse=True)}
    return any(card > lowest.get(card.suit, card) for card in cards)


def _takers(holdings: list[_CardSet], leader: int) -> list[int]:
    """The leader, and every seat that the lead can still reach."""
    takers = [leader]
    for taker in takers:
        takers += [
            seat
            for seat, cards in enumerate(holdings)
            if seat not in takers and _beats(cards, holdings[taker])
        ]
    return takers


def _endings_from(
    view: View, taken: Sequence[Cards], rest: _CardSet, takers: list[int]
) -> Iterator[Ending]:
    def giving(cards: _CardSet, seat: int) -> list[Cards]:
        return [(*pile, *cards) if s == seat else pile for s, pile in enumerate(taken)]

    if len(takers) > 1:
        yield from _endings_within(view, taken, rest, takers)
    for seat in takers:
        # Sharing out the points misses a moon, so each possible one is tried apart, and its sun.
        if len(takers) == 1 or shooter(giving(rest, seat)) == seat:
            yield from _endings_within(view, giving(rest, seat), frozenset(), [])
        if len(takers) > 1 and shooter(piles := giving(rest & PENALTY_CARDS, seat)) == seat:
            yield from _endings_within(view, piles, rest - PENALTY_CARDS, takers)


def _endings_within(
    view: View, taken: Sequence[Cards], rest: _CardSet, takers: list[int]
) -> Iterator[Ending]:
    """The endings that fit each seat's lowest and highest total, if `takers` share `rest`."""
    rules, me = view.rules, view.seat
    scores = rules.scores(taken, view.totals)
    low = [total + score for total, score in zip(view.totals, scores, strict=True)]
    high = low.copy()
    penalties, bonuses = rules.points(rest & PENALTY_CARDS), rules.points(rest - PENALTY_CARDS)
    for seat in takers:
        low[seat] += bonuses
        high[seat] += penalties - ZERO_TRICKS_POINTS * (rules.zero_tricks_bonus and not taken[seat])
    if max(low) < rules.target:
        yield Ending.ORDINARY if shooter(taken) in (None, me) else Ending.MOON_AGAINST
    if max(high) >= rules.target:
        others = [seat for seat in rules.seats if seat != me]
        if any(low[seat] < high[me] for seat in others):
            yield Ending.GAME_LOST
        # The same points cannot lift two seats above me.
        needed = sum(max(low[me] - high[seat] + penalties, 0) for seat in others if seat in takers)
        if needed <= penalties and all(low[me] <= high[seat] for seat in others):
            yield Ending.GAME_WON
