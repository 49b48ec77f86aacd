"""What a seat can be sure of: which cards the others may hold, and so who may take a trick."""

from itertools import combinations

from netcards.cards import Card, Suit
from netcards.hearts import Board, Trick, View

Holdings = list[frozenset[Card]]
"""The cards that each seat may hold."""


def possible_holdings(view: View, board: Board) -> Holdings:
    """The cards that each seat may hold, judging by the viewer's pass and the cards played."""
    rules = view.rules
    passed_on = board.unplayed.intersection(view.passed)
    holdings = [board.unplayed.difference(view.cards, passed_on)] * rules.players
    holdings[view.receiver] |= passed_on
    holdings[view.seat] = frozenset(view.cards)
    cards_left = [rules.hand_size] * rules.players
    replay = board.before(0)
    for seat, card in board.plays():
        # The seat cannot hold any card that would have made this play illegal.
        holdings[seat] -= replay.blockers(card)
        cards_left[seat] -= 1
        replay = replay.after(card)
    # If some seats may hold only as many cards between them as they have left, then they hold all
    # of those cards, and no other seat holds any.
    others = [seat for seat in rules.seats if seat != view.seat]
    for size in range(1, len(others)):
        for group in combinations(others, size):
            theirs = frozenset().union(*(holdings[seat] for seat in group))
            if len(theirs) == sum(cards_left[seat] for seat in group):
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
    """The seats that may take a trick from now on, if `leader` leads next.

    They are the leader, and any seat that may beat a card led by a seat already in the list.
    """
    takers = [leader]
    # The list grows during the loop, so each seat that is added gets its turn as `taker`.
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
