"""What a seat can be sure of: which cards the others may hold, and so who may take a trick."""

from itertools import combinations

from netcards.cards import Card, Suit
from netcards.hearts import Board, Trick, View

Holdings = list[frozenset[Card]]
"""The cards that each seat may hold."""


def possible_holdings(view: View, board: Board) -> Holdings:
    rules = view.rules
    given = board.unplayed.intersection(view.passed)
    holdings = [board.unplayed.difference(view.cards, given)] * rules.players
    holdings[view.receiver] |= given
    holdings[view.seat] = frozenset(view.cards)
    sizes = [rules.hand_size] * rules.players
    replay = board.before(0)
    for seat, card in board.plays():
        holdings[seat] -= replay.blockers(card)
        sizes[seat] -= 1
        replay = replay.after(card)
    # Seats that have only just enough cards between them hold all of those cards.
    others = [seat for seat in rules.seats if seat != view.seat]
    for size in range(1, len(others)):
        for group in combinations(others, size):
            theirs = frozenset().union(*(holdings[seat] for seat in group))
            if len(theirs) == sum(sizes[seat] for seat in group):
                for seat in set(rules.seats).difference(group):
                    holdings[seat] -= theirs
    return holdings


def possible_winners(trick: Trick, holdings: Holdings) -> list[int]:
    """The seat that is winning this trick, and each seat still to play that may beat it."""
    places = range(len(trick.cards), trick.players)
    to_play = ((trick.leader + place) % trick.players for place in places)
    best = frozenset([trick.best])
    return [trick.winner, *(seat for seat in to_play if _may_beat(holdings[seat], best))]


def possible_takers(holdings: Holdings, leader: int) -> list[int]:
    """The leader, and every seat that the lead can still reach."""
    takers = [leader]
    for taker in takers:
        takers += [
            seat
            for seat, cards in enumerate(holdings)
            if seat not in takers and _may_beat(cards, holdings[taker])
        ]
    return takers


def _may_beat(cards: frozenset[Card], led: frozenset[Card]) -> bool:
    """Whether any of these cards is higher than any of `led` in the same suit."""
    lowest: dict[Suit, Card] = {card.suit: card for card in sorted(led, reverse=True)}
    return any(card > lowest.get(card.suit, card) for card in cards)
