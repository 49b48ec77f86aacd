"""The rule-based bot: it ducks when it can, and sheds its most dangerous card when it cannot."""

import random

from netcards.bots.blunders import sound_cards
from netcards.cards import JACK_OF_DIAMONDS, QUEEN_OF_SPADES, SUITS, Card, Cards, Suit
from netcards.hearts import Board, IllegalMove, Reason, View
from netcards.hearts.rules import PASS_SIZE

_SPADES_THAT_GUARD_THE_QUEEN = 5


def asked_to_pass(view: View) -> None:
    if view.board is not None or view.passed:
        raise IllegalMove(Reason.NOT_NOW)


class EasyBot:
    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)

    def choose_pass(self, view: View) -> Cards:
        asked_to_pass(view)
        guarded = _length(view, Suit.SPADES) >= _SPADES_THAT_GUARD_THE_QUEEN
        spare = [card for card in view.cards if not (guarded and card.suit is Suit.SPADES)]
        pool = spare if len(spare) >= PASS_SIZE else view.cards
        return tuple(sorted(pool, key=lambda card: _danger(view, card))[-PASS_SIZE:])

    def choose_play(self, view: View) -> Card:
        board, sound = view.board, sound_cards(view)
        assert board is not None
        # Shuffled, so that the seed breaks ties between equal cards.
        cards = self._random.sample(sound, len(sound))
        if not board.trick.cards:
            return min(cards, key=lambda card: _risk_of_leading(view, board, card))
        if cards[0].suit is not board.trick.suit:
            return max(cards, key=lambda card: _danger(view, card))
        return _follow(view, board, cards)


def _follow(view: View, board: Board, cards: list[Card]) -> Card:
    trick = board.trick
    is_last = len(trick.cards) == trick.players - 1
    ducks = [card for card in cards if card < trick.best]
    wins = [card for card in cards if card > trick.best and card != QUEEN_OF_SPADES]
    if QUEEN_OF_SPADES in ducks:
        return QUEEN_OF_SPADES
    if is_last and wins and not (ducks and _keeps_bonus(view, board)):
        cheapest = min(wins, key=lambda card: (view.rules.points([card]), -card.rank))
        if view.rules.points([*trick.cards, cheapest]) <= 0:
            return cheapest
    elif wins and view.rules.points(trick.cards) < 0:
        return max(wins)
    if ducks:
        return max(ducks, key=lambda card: (view.rules.points([card]) >= 0, card))
    if not wins:
        return QUEEN_OF_SPADES
    return max(wins) if is_last or not board.tricks else min(wins)


def _keeps_bonus(view: View, board: Board) -> bool:
    return view.rules.zero_tricks_bonus and not board.taken()[view.seat]


def _risk_of_leading(view: View, board: Board, card: Card) -> float:
    others = (board.unplayed & SUITS[card.suit]).difference(view.cards)
    chance_to_win = sum(other < card for other in others) / len(others) if others else 2
    draws_queen = card >= QUEEN_OF_SPADES and QUEEN_OF_SPADES in board.unplayed
    gives_jack = view.rules.points([card]) < 0
    return chance_to_win + 2 * draws_queen + gives_jack + _length(view, card.suit) / 50


def _danger(view: View, card: Card) -> float:
    queen_is_out = view.board is None or QUEEN_OF_SPADES in view.board.unplayed
    if card == QUEEN_OF_SPADES:
        return 100
    if card.suit is Suit.SPADES and queen_is_out:
        return card.rank + 50 if card > QUEEN_OF_SPADES else card.rank / 4
    if card == JACK_OF_DIAMONDS and view.rules.jack_of_diamonds:
        return -10
    return card.rank + 2 * (card.suit is Suit.HEARTS) - _length(view, card.suit) / 2


def _length(view: View, suit: Suit) -> int:
    return sum(card.suit is suit for card in view.cards)
