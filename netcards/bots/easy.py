"""The rule-based bot: it mostly ducks, and when it must discard it sheds its riskiest card.

To duck is to follow suit with a card that does not win. An honour is a penalty card that is not a
heart, such as the queen of spades.
"""

import random

from netcards.bots.blunders import sound_cards
from netcards.bots.equal_cards import natural_move
from netcards.cards import SUITS, Card, Cards, Suit
from netcards.hearts import Board, IllegalMove, Reason, View
from netcards.hearts.rules import PASS_SIZE

# With this many cards of its suit, an honour is unlikely to be forced out.
_LONG_SUIT = 5


def require_pass_is_due(view: View) -> None:
    """Raise `IllegalMove` unless this seat still has to pass."""
    if view.board is not None or view.passed:
        raise IllegalMove(Reason.NOT_NOW)


class EasyBot:
    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)

    def choose_pass(self, view: View) -> Cards:
        require_pass_is_due(view)
        honour_suits = {honour.suit for honour in view.rules.values.honours}
        suits_to_keep = {suit for suit in honour_suits if _length(view, suit) >= _LONG_SUIT}
        spare = [card for card in view.cards if card.suit not in suits_to_keep]
        candidates = spare if len(spare) >= PASS_SIZE else view.cards
        by_danger = sorted(candidates, key=lambda card: _danger(view, card))
        return natural_move(view, tuple(by_danger[-PASS_SIZE:]))

    def choose_play(self, view: View) -> Card:
        sound = sound_cards(view)
        assert view.board is not None
        # Shuffled, so that the seed breaks ties.
        cards = self._random.sample(sound, len(sound))
        return natural_move(view, (_choose(view, view.board, cards),))[0]


def _choose(view: View, board: Board, cards: list[Card]) -> Card:
    trick = board.trick
    if not trick.cards:
        return min(cards, key=lambda card: _risk_of_leading(view, board, card))
    if trick.winner in view.rules.side_of(view.seat):
        # My partner is winning, so any points that I add are likely to be ours.
        least = max(min(view.rules.points([card]) for card in cards), 0)
        cards = [card for card in cards if view.rules.points([card]) <= least]
    if cards[0].suit is not trick.suit:
        return max(cards, key=lambda card: _danger(view, card))
    return _follow(view, board, cards)


def _follow(view: View, board: Board, cards: list[Card]) -> Card:
    """The card to play among `cards`, which are all of the suit that was led."""
    rules = view.rules
    trick = board.trick
    honours = rules.values.honours
    plays_last = len(trick.cards) == trick.players - 1
    ducks = [card for card in cards if card < trick.best]
    winners = [card for card in cards if card > trick.best and card not in honours]

    def points(card: Card) -> int:
        return rules.points([card])

    if honours.intersection(ducks):
        return max(ducks, key=points)
    if plays_last and winners and not (ducks and _may_get_zero_tricks_bonus(view, board)):
        # A trick without points is a free chance to get rid of a high card.
        cheapest = min(winners, key=lambda card: (points(card), -card.rank))
        if rules.points([*trick.cards, cheapest]) <= 0:
            return cheapest
    elif winners and rules.points(trick.cards) < 0:
        # The trick holds the jack of diamonds, so it is worth winning.
        return max(winners)
    if ducks:
        # Duck as high as possible, but do not give away the jack of diamonds.
        return max(ducks, key=lambda card: (points(card) >= 0, card))
    if not winners:
        return min(cards, key=points) if plays_last else min(cards)
    return max(winners) if plays_last or not board.tricks else min(winners)


def _may_get_zero_tricks_bonus(view: View, board: Board) -> bool:
    return view.rules.zero_tricks_bonus and not view.rules.pooled(board.taken())[view.seat]


def _risk_of_leading(view: View, board: Board, card: Card) -> float:
    """A rough score, of which the lowest is led. A shorter suit breaks a tie."""
    others = (board.unplayed & SUITS[card.suit]).difference(view.cards)
    # Leading a suit that nobody else holds counts double: it wins, and everyone can discard on it.
    risk_of_winning = sum(other < card for other in others) / len(others) if others else 2
    draws_honour = any(card >= honour for honour in _unplayed_honours(view, card.suit))
    gives_bonus = view.rules.points([card]) < 0
    return risk_of_winning + 2 * draws_honour + gives_bonus + _length(view, card.suit) / 50


def _danger(view: View, card: Card) -> float:
    """How dangerous a card is to keep.

    Honours score highest. Next are the cards that would win a trick with an honour of their suit
    in it, and then high cards in short suits.
    """
    points = view.rules.points([card])
    unplayed_honours = _unplayed_honours(view, card.suit)
    if card in unplayed_honours:
        return 100 + points
    if unplayed_honours:
        return card.rank + 50 if card > min(unplayed_honours) else card.rank / 4
    if points < 0:
        return points
    return card.rank + (points > 0) + points - _length(view, card.suit) / 2


def _unplayed_honours(view: View, suit: Suit) -> frozenset[Card]:
    honours = view.rules.values.honours & SUITS[suit]
    return honours if view.board is None else honours & view.board.unplayed


def _length(view: View, suit: Suit) -> int:
    """How many cards of this suit the seat holds."""
    return sum(card.suit is suit for card in view.cards)
