"""One hand with every player's cards known, from the deal to the score."""

from collections.abc import Iterable, Sequence

from netcards.cards import Card, Cards, in_order
from netcards.hearts.board import Board
from netcards.hearts.illegal import IllegalMove, Reason
from netcards.hearts.rules import Rules, Scores
from netcards.hearts.view import View, checked_pass


class Hand:
    """One hand of Hearts, which changes as its seats pass and play.

    `deal` has the cards of each seat. `number` counts the game's hands from 1, and decides the
    direction of the pass. `totals` is the game's score so far. `is_agreed_last` says that the
    players have agreed to end the game with this hand.
    """

    def __init__(
        self,
        rules: Rules,
        deal: Iterable[Iterable[Card]],
        number: int = 1,
        totals: Sequence[int] | None = None,
        *,
        is_agreed_last: bool = False,
    ) -> None:
        dealt = [list(cards) for cards in deal]
        is_even = [len(cards) for cards in dealt] == [rules.hand_size] * rules.players
        if not is_even or set().union(*dealt) != set(rules.deck):
            raise ValueError(
                f"a deal is {rules.players} hands of {rules.hand_size} cards from the rules' deck,"
                " with each card once"
            )
        self._totals = rules.no_score if totals is None else tuple(totals)
        if len(self._totals) != rules.players:
            raise ValueError(f"{rules.players} players need as many totals, not {self._totals}")
        if number < 1:
            raise ValueError(f"hands are numbered from 1, not {number}")
        self.rules = rules
        self.number = number
        self._is_agreed_last = is_agreed_last
        self._held = [set(cards) for cards in dealt]
        self._passed: list[Cards] = [() for _ in rules.seats]
        self._board: Board | None = None
        if not rules.direction(number):
            self._start_play()

    @property
    def over(self) -> bool:
        return self._board is not None and self._board.over

    @property
    def turn(self) -> int | None:
        """The seat to play: None during the pass and once the hand is over."""
        return None if self._board is None or self._board.over else self._board.turn

    def pass_cards(self, seat: int, cards: Iterable[Card]) -> None:
        if self._board is not None or self._passed[self._checked_seat(seat)]:
            raise IllegalMove(Reason.NOT_NOW)
        self._passed[seat] = checked_pass(cards, self._held[seat])
        self._held[seat].difference_update(self._passed[seat])
        if all(self._passed):
            for giver in self.rules.seats:
                self._held[self.rules.receiver(self.number, giver)].update(self._passed[giver])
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
        """Each seat's score for the tricks taken so far, with any moon and bonuses."""
        if self._board is None:
            return self.rules.no_score
        is_last = self._is_agreed_last or self.rules.hands_after(self.number) == 0
        return self.rules.scores(self._board.taken(), self._totals, is_last=is_last)

    def view(self, seat: int) -> View:
        cards = in_order(self._held[self._checked_seat(seat)])
        giver = self.rules.giver(self.number, seat)
        received = () if self._board is None else self._passed[giver]
        passed = self._passed[seat]
        return View(
            self.rules,
            self.number,
            self._totals,
            seat,
            cards,
            passed,
            received,
            self._board,
            self._is_agreed_last,
        )

    def _start_play(self) -> None:
        leader = next(s for s, held in enumerate(self._held) if self.rules.first_lead in held)
        self._board = Board.start(self.rules, leader)

    def _checked_seat(self, seat: int) -> int:
        if seat not in self.rules.seats:
            raise ValueError(f"seats are 0 to {self.rules.players - 1}, not {seat!r}")
        return seat
