"""A game as one player or spectator sees it at one moment. All of it comes from the signed log."""

from dataclasses import dataclass

from netcards.game.deal import Step
from netcards.game.events import GameOver, Scored
from netcards.game.verdict import Verdict
from netcards.hearts import Board, Direction, Rules, View
from netcards.hearts.rules import Scores
from netcards.protocol.charter import Charter, Player


@dataclass(frozen=True, slots=True)
class TableView:
    charter: Charter
    holders: tuple[Player, ...]
    """Who signs each seat's moves."""
    players: tuple[Player, ...]
    """Whose name goes on each seat's score: the last person who held the seat, or else its bot."""
    seat: int | None
    """None for a spectator."""
    holds_seat: bool
    """False for a spectator, and while a bot has this seat."""
    number: int
    """The number of the current hand."""
    step: Step
    due: frozenset[int]
    """The seats whose moves the table is waiting for."""
    board: Board | None
    """The cards played so far in this hand. None until play begins."""
    view: View | None
    """This seat's cards, once it has decrypted them."""
    totals: Scores
    sheets: tuple[Scored, ...]
    """The score sheet of each finished hand."""
    halted: bool
    """Whether the deal was stopped before its end, so that the seats must reveal their seeds."""
    verdict: Verdict | None
    """Why the deal cannot be scored, if its audit found that it cannot."""
    result: GameOver | None
    unconfirmed: tuple[Player, ...]
    """Once there is a result: the people who have played, and have not signed it."""
    is_last: bool = False
    """This hand ends the game, whatever the totals."""
    admitted: frozenset[bytes] = frozenset()
    """The keys of the people who were voted in after the game began."""

    @property
    def rules(self) -> Rules:
        return self.charter.rules

    @property
    def direction(self) -> Direction:
        return self.rules.direction(self.number)
