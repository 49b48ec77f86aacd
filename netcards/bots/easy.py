"""The rule-based bot: it ducks when it can, and sheds its most dangerous card when it cannot."""

import random

from netcards.bots.blunders import sound_cards
from netcards.bots.equal_cards import natural_move
from netcards.cards import SUITS, Card, Cards, Suit
from netcards.hearts import Board, IllegalMove, Reason, View
from netcards.hearts.rules import PASS_SIZE

# With this many cards of its suit, an honour is unlikely to be forced out.
_LONG_SUIT = 5


def asked_to_pass(view: View) -> None:
    if view.board is not None or view.passed:
        raise IllegalMove(Reason.NOT_NOW)


class EasyBot:
    """An honour is a penalty card that is not a heart, such as the queen of spades."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)

    def choose_pass(self, view: View) -> Cards:
        asked_to_pass(view)
        suits = {honour.suit for honour in view.rules.values.honours}
        guarded = {suit for suit in suits if _length(view, suit) >= _LONG_SUIT}
        spare = [card for card in view.cards if card.suit not in guarded]
        pool = spare if len(spare) >= PASS_SIZE else view.cards
        by_danger = sorted(pool, key=lambda card: _danger(view, card))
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
    rules = view.rules
    trick = board.trick
    honours = rules.values.honours
    is_last = len(trick.cards) == trick.players - 1
    ducks = [card for card in cards if card < trick.best]
    wins = [card for card in cards if card > trick.best and card not in honours]

    def worth(card: Card) -> int:
        return rules.points([card])

    if honours.intersection(ducks):
        return max(ducks, key=worth)
    if is_last and wins and not (ducks and _keeps_bonus(view, board)):
        cheapest = min(wins, key=lambda card: (worth(card), -card.rank))
        if rules.points([*trick.cards, cheapest]) <= 0:
            return cheapest
    elif wins and rules.points(trick.cards) < 0:
        return max(wins)
    if ducks:
        return max(ducks, key=lambda card: (worth(card) >= 0, card))
    if not wins:
        return min(cards, key=worth) if is_last else min(cards)
    return max(wins) if is_last or not board.tricks else min(wins)


def _keeps_bonus(view: View, board: Board) -> bool:
    return view.rules.zero_tricks_bonus and not view.rules.pooled(board.taken())[view.seat]


def _risk_of_leading(view: View, board: Board, card: Card) -> float:
    others = (board.unplayed & SUITS[card.suit]).difference(view.cards)
    chance_to_win = sum(other < card for other in others) / len(others) if others else 2
    draws_honour = any(card >= honour for honour in _honours_out(view, card.suit))
    gives_bonus = view.rules.points([card]) < 0
    return chance_to_win + 2 * draws_honour + gives_bonus + _length(view, card.suit) / 50


def _danger(view: View, card: Card) -> float:
    """Honours come first, then the cards that would catch one, then high cards in short suits."""
    worth = view.rules.points([card])
    honours_out = _honours_out(view, card.suit)
    if card in honours_out:
        return 100 + worth
    if honours_out:
        return card.rank + 50 if card > min(honours_out) else card.rank / 4
    if worth < 0:
        return worth
    return card.rank + (worth > 0) + worth - _length(view, card.suit) / 2


def _honours_out(view: View, suit: Suit) -> frozenset[Card]:
    honours = view.rules.values.honours & SUITS[suit]
    return honours if view.board is None else honours & view.board.unplayed


def _length(view: View, suit: Suit) -> int:
    return sum(card.suit is suit for card in view.cards)
