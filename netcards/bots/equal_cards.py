"""Cards that have the same effect, such as a 7 and a 9 once the 8 has gone, and which to pick."""

from itertools import groupby

from netcards.cards import SUITS, Card, Cards, in_order
from netcards.hearts import View


def touching(view: View, card: Card) -> Cards:
    """The run of held cards that `card` is in, from the lowest up.

    A run is of one suit. It is broken by a card that another seat holds, or that is in the trick.
    """
    runs = (
        tuple(run) for _, run in groupby(_suit_in_play(view, card), key=view.cards.__contains__)
    )
    return next(run for run in runs if card in run)


def equals(view: View, card: Card) -> Cards:
    """The held cards that have the same effect as `card`, itself included, from the lowest up."""
    rules = view.rules

    def effect(card: Card) -> tuple[int, bool]:
        return rules.points([card]), card == rules.first_lead

    runs = (tuple(run) for _, run in groupby(touching(view, card), key=effect))
    return next(run for run in runs if card in run)


def natural_move(view: View, move: Cards) -> Cards:
    """A pass or a play, with each card swapped for the equal card that a person would choose."""
    chosen: list[Card] = []
    for card in move:
        unchosen = [equal for equal in equals(view, card) if equal not in chosen]
        chosen.append(unchosen[0] if _plays_low(view, unchosen[-1]) else unchosen[-1])
    return in_order(chosen)


def _plays_low(view: View, card: Card) -> bool:
    """Whether a person would play the lowest of some equal cards, of which `card` is the highest.

    People get rid of their highest card, unless they hope that a later player will beat it.
    """
    if view.board is None:
        return False
    trick = view.board.trick
    if trick.cards:
        plays_last = len(trick.cards) == trick.players - 1
        is_winning = card.suit is trick.suit and card > trick.best
        if plays_last or not is_winning or not view.board.tricks:
            return False
    return any(other > card and other not in view.cards for other in _suit_in_play(view, card))


def _suit_in_play(view: View, card: Card) -> list[Card]:
    """The cards of this card's suit that are not in a finished trick, from the lowest up."""
    board = view.board
    cards = view.rules.deck if board is None else (*board.unplayed, *board.trick.cards)
    return sorted(SUITS[card.suit].intersection(cards))
