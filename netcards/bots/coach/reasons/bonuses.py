"""Reasons to do with the jack of diamonds, and with the bonus for taking no trick."""

from collections.abc import Iterator

from netcards.bots.coach.ideas import Idea, Theme
from netcards.bots.coach.position import Position
from netcards.cards import JACK_OF_DIAMONDS as JACK
from netcards.cards import Card, Cards, Suit


def jack_in_the_trick(position: Position, card: Card) -> Iterator[Idea]:
    if not position.rules.jack_of_diamonds or JACK not in (*position.trick.cards, card):
        return
    if card == JACK and position.is_partner_winning and not position.would_be_winning(card):
        yield Idea(Theme.JACK_TO_PARTNER, other=JACK)
    elif position.would_be_winning(card):
        yield Idea(Theme.WIN_JACK, other=JACK, count=-position.points(JACK))


def jack_to_come(position: Position, move: Cards) -> Iterator[Idea]:
    """Reasons that prepare to win the jack of diamonds, for a move that does not play it."""
    if not position.rules.jack_of_diamonds or JACK in move:
        return
    card = move[0]
    is_diamond_played = position.view.board is not None and card.suit is Suit.DIAMONDS
    is_winning_diamond = is_diamond_played and position.would_be_winning(card)
    if JACK in position.held:
        if is_diamond_played and not position.trick.cards and position.out_above(JACK):
            yield Idea(Theme.CLEAR_FOR_JACK, other=JACK)
        elif JACK in position.legal:
            yield Idea(Theme.KEEP_JACK, other=JACK)
    elif is_winning_diamond and card > JACK and position.may_fall_in_this_trick(JACK):
        yield Idea(Theme.CATCH_JACK, move, JACK)
    elif JACK in position.out:
        diamonds = [held for held in position.legal if held.suit is Suit.DIAMONDS and held > JACK]
        if diamonds and not set(diamonds).intersection(move):
            yield Idea(Theme.KEEP_JACK_CATCHER, (diamonds[-1],), JACK)


def no_trick(position: Position, move: Cards) -> Iterator[Idea]:
    has_no_trick = not any(position.taken[seat] for seat in position.side)
    if position.rules.zero_tricks_bonus and has_no_trick and position.trick.cards:
        could_win = any(map(position.would_be_winning, position.legal))
        if could_win and not position.would_be_winning(move[0]):
            yield Idea(Theme.NO_TRICK)
