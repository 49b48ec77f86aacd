"""Cards that have the same effect, such as a 7 and a 9 once the 8 has gone, and which to pick."""

from itertools import groupby

from netcards.cards import SUITS, Card, Cards, in_order
from netcards.hearts import View


def touching(view: View, card: Card) -> Cards:
    """This held card, and those held with it that no other seat's card lies between."""
    runs = (tuple(run) for _, run in groupby(_live(view, card), key=view.cards.__contains__))
    return next(run for run in runs if card in run)


def equals(view: View, card: Card) -> Cards:
    """This held card, and those that touch it and count the same, from the lowest up."""
    rules = view.rules

    def effect(card: Card) -> tuple[int, bool]:
        return rules.points([card]), card == rules.first_lead

    runs = (tuple(run) for _, run in groupby(touching(view, card), key=effect))
    return next(run for run in runs if card in run)


def natural_move(view: View, move: Cards) -> Cards:
    """The pass or card with the same effect as this one that a person would choose."""
    chosen: list[Card] = []
    for card in move:
        spare = [equal for equal in equals(view, card) if equal not in chosen]
        chosen.append(spare[0] if _plays_low(view, spare[-1]) else spare[-1])
    return in_order(chosen)


def _plays_low(view: View, card: Card) -> bool:
    """Whether a person would play the lowest of these equal cards.

    People get rid of their highest card, unless they hope that a later player will beat it.
    """
    if view.board is None:
        return False
    trick = view.board.trick
    if trick.cards:
        is_last = len(trick.cards) == trick.players - 1
        is_winning = card.suit is trick.suit and card > trick.best
        if is_last or not is_winning or not view.board.tricks:
            return False
    return any(other > card and other not in view.cards for other in _live(view, card))


def _live(view: View, card: Card) -> list[Card]:
    """The cards of this one's suit that are not in a finished trick, from the lowest up."""
    board = view.board
    cards = view.rules.deck if board is None else (*board.unplayed, *board.trick.cards)
    return sorted(SUITS[card.suit].intersection(cards))
