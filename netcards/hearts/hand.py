"""One hand with all four players' cards known, from the deal to the score."""

from collections.abc import Iterable, Sequence

from netcards.cards import DECK, TWO_OF_CLUBS, Card, Cards, in_order
from netcards.hearts.board import Board, Trick
from netcards.hearts.illegal import IllegalMove, Reason
from netcards.hearts.rules import HAND_SIZE, NO_SCORE, SEATS, Rules, Scores
from netcards.hearts.view import View, checked_pass


class Hand:
    """`deal` is four collections of 13 cards, by seat; `totals` is the game's score so far."""

    def __init__(
        self,
        rules: Rules,
        deal: Iterable[Iterable[Card]],
        number: int = 1,
        totals: Sequence[int] = NO_SCORE,
    ) -> None:
        dealt = [list(cards) for cards in deal]
        if [len(cards) for cards in dealt] != [HAND_SIZE] * 4 or set().union(*dealt) != set(DECK):
            raise ValueError("a deal is four hands of 13 cards, with each card once")
        if number < 1:
            raise ValueError(f"hands are numbered from 1, not {number}")
        self.rules = rules
        self.number = number
        self._totals = tuple(totals)
        self._direction = rules.direction(number)
        self._held = [set(cards) for cards in dealt]
        self._passed: list[Cards] = [() for _ in SEATS]
        self._board: Board | None = None
        if not self._direction:
            self._start_play()

    @property
    def over(self) -> bool:
        return self._board is not None and self._board.over

    @property
    def turn(self) -> int | None:
        """The seat to play: None during the pass and once the hand is over."""
        return None if self._board is None or self._board.over else self._board.turn

    def pass_cards(self, seat: int, cards: Iterable[Card]) -> None:
        if self._board is not None or self._passed[_checked_seat(seat)]:
            raise IllegalMove(Reason.NOT_NOW)
        self._passed[seat] = checked_pass(cards, self._held[seat])
        self._held[seat].difference_update(self._passed[seat])
        if all(self._passed):
            for giver in SEATS:
                self._held[self._direction.receiver(giver)].update(self._passed[giver])
            self._start_play()

    def legal_moves(self) -> Cards:
        if self._board is None or self._board.over:
            return ()
        return self._board.legal(self._held[self._board.turn])

    def play(self, card: Card) -> None:
        if self._board is None or self._board.over:
            raise IllegalMove(Reason.NOT_NOW)
        held = self._held[self._board.turn]
        self._board.check(card, held)
        held.remove(card)
        self._board = self._board.after(card)

    def scores(self) -> Scores:
        """Each seat's score for the tricks taken so far, moon and jack applied."""
        return NO_SCORE if self._board is None else self.rules.scores(self._board.taken())

    def view(self, seat: int) -> View:
        cards = in_order(self._held[_checked_seat(seat)])
        received = () if self._board is None else self._passed[self._direction.giver(seat)]
        passed = self._passed[seat]
        return View(
            self.rules, self.number, self._totals, seat, cards, passed, received, self._board
        )

    def _start_play(self) -> None:
        self._board = Board(Trick(next(s for s in SEATS if TWO_OF_CLUBS in self._held[s])))


def _checked_seat(seat: int) -> int:
    if seat not in SEATS:
        raise ValueError(f"seats are 0 to 3, not {seat!r}")
    return seat
