"""What one seat may know of a hand."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from netcards.cards import Card, Cards, in_order
from netcards.hearts.board import Board
from netcards.hearts.illegal import IllegalMove, Reason
from netcards.hearts.rules import PASS_SIZE, Direction, Rules, Scores


@dataclass(frozen=True, slots=True)
class View:
    rules: Rules
    number: int
    """The hand's number in the game, from 1."""
    totals: Scores
    """The game's scores before this hand."""
    seat: int
    cards: Cards
    """The cards still held, in order."""
    passed: Cards
    """Empty until this seat has passed, and in a hand with no pass."""
    received: Cards
    """Empty until the pass is over, and in a hand with no pass."""
    board: Board | None
    """None until the pass is over."""
    is_agreed_last: bool = False
    """The players have agreed that this hand ends the game."""

    @property
    def is_last(self) -> bool:
        """Whether the game ends with this hand, whatever the totals."""
        return self.is_agreed_last or self.rules.hands_after(self.number) == 0

    @property
    def direction(self) -> Direction:
        return self.rules.direction(self.number)

    @property
    def receiver(self) -> int:
        """The seat that this one passes to; itself in a hand with no pass."""
        return self.rules.receiver(self.number, self.seat)

    @property
    def giver(self) -> int:
        """The seat that passes to this one; itself in a hand with no pass."""
        return self.rules.giver(self.number, self.seat)

    def legal_moves(self) -> Cards:
        """The cards that this seat may play now: none unless it is its turn."""
        if self.board is None or self.board.over or self.board.turn != self.seat:
            return ()
        return self.board.legal(self.cards)


def checked_pass(cards: Iterable[Card], held: Collection[Card]) -> Cards:
    """The cards to pass, sorted. Raises `IllegalMove` unless they are three different held
    cards."""
    chosen = tuple(cards)
    if len(chosen) != PASS_SIZE:
        raise IllegalMove(Reason.PASS_THREE)
    if len(set(chosen)) != PASS_SIZE:
        raise IllegalMove(Reason.PASS_REPEATS)
    for card in chosen:
        if card not in held:
            raise IllegalMove(Reason.NOT_HELD, card)
    return in_order(chosen)
