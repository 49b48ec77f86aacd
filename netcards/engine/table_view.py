"""An immutable picture of a table from one chair, which is all that a screen needs."""

from collections.abc import Mapping
from dataclasses import dataclass

from netcards.engine.deal import Step
from netcards.engine.events import GameOver, Scored
from netcards.engine.verdict import Verdict
from netcards.hearts import Board, Direction, Rules, View
from netcards.hearts.rules import Scores
from netcards.protocol.charter import Charter, Player
from netcards.protocol.moves import Vote


@dataclass(frozen=True, slots=True)
class TableView:
    charter: Charter
    holders: tuple[Player, ...]
    seat: int | None
    """None for a spectator."""
    in_control: bool
    """False for a spectator, and while a stand-in has this seat."""
    number: int
    step: Step
    due: frozenset[int]
    board: Board | None
    view: View | None
    """This seat's cards, once it has read them."""
    totals: Scores
    sheets: tuple[Scored, ...]
    halted: bool
    verdict: Verdict | None
    votes: Mapping[int, Vote]
    result: GameOver | None

    @property
    def rules(self) -> Rules:
        return self.charter.rules

    @property
    def direction(self) -> Direction:
        return self.rules.direction(self.number)
