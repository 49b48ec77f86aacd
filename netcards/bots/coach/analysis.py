"""Replays a finished hand to list a seat's moves, and adjusts the verdicts on them for a review."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from netcards.bots.coach import reasons
from netcards.bots.coach.results import MoveVerdict
from netcards.cards import Cards
from netcards.hearts import Board, Hand, View
from netcards.hearts.rules import Scores


class Move(NamedTuple):
    view: View
    """What the player knew."""
    chosen: Cards


@dataclass(frozen=True, slots=True)
class PlayedHand:
    """A finished hand with every card known.

    `totals`, `dealt`, `passed` and `scores` are by seat.
    """

    number: int
    totals: Scores
    """The game's totals before the hand."""
    dealt: tuple[Cards, ...]
    passed: tuple[Cards, ...]
    board: Board
    scores: Scores
    is_last: bool = False
    """The players had agreed that this hand would end the game."""

    def after_the_pass(self) -> Hand:
        hand = self._as_dealt()
        for giver, cards in enumerate(self.passed):
            if cards:
                hand.pass_cards(giver, cards)
        return hand

    def moves(self, seat: int) -> dict[int, Move]:
        """The seat's moves by trick, with the pass as 0."""
        moves = {}
        if self.passed[seat]:
            moves[0] = Move(self._as_dealt().view(seat), self.passed[seat])
        hand = self.after_the_pass()
        for played, (player, card) in enumerate(self.board.plays()):
            if player == seat:
                moves[played // hand.rules.players + 1] = Move(hand.view(seat), (card,))
            hand.play(card)
        return moves

    def moves_that_matter(self, seat: int) -> list[Move]:
        """The moves at which the seat had a real choice."""
        return [move for move in self.moves(seat).values() if not reasons.why_no_choice(move.view)]

    def _as_dealt(self) -> Hand:
        rules = self.board.rules
        return Hand(rules, self.dealt, self.number, self.totals, is_agreed_last=self.is_last)


def capped_at_points_lost(
    verdicts: Sequence[MoveVerdict], scores: Scores, seat: int
) -> tuple[MoveVerdict, ...]:
    """Scale down the `points_lost` of one hand's verdicts, to add up to no more than the seat lost.

    Each cost is an average over the deals that were possible. So two mistakes can both be charged
    for taking the queen, and a mistake can be charged for a queen that the player never took.
    """
    # If some seat scored below zero, as with a bonus, the loss is measured from that score.
    lost = scores[seat] - min(0, *scores)
    costs = [0.0 if verdict.is_good else max(verdict.points_lost, 0.0) for verdict in verdicts]
    share = lost / sum(costs) if sum(costs) > lost else 1
    # Costs are shown to one decimal place. Round down, so that the figures shown do not add up to
    # more than the loss either.
    return tuple(
        replace(verdict, points_lost=int(10 * cost * share) / 10)
        for verdict, cost in zip(verdicts, costs, strict=True)
    )


def with_ideas(verdict: MoveVerdict, view: View) -> MoveVerdict:
    """Add the ideas and the fault to a verdict from a version 1 file, which stored neither."""
    if verdict.is_good:
        return verdict
    topics = [verdict.why.topic] if verdict.why else []
    return replace(
        verdict,
        ideas=reasons.ideas_behind(view, verdict.better, topics, worse=verdict.chosen),
        fault=reasons.fault_in(view, verdict.chosen, verdict.better, topics),
    )


def verdict_on_better_move(mistake: MoveVerdict) -> MoveVerdict:
    """The verdict that the coach's own move would have had."""
    return MoveVerdict(
        mistake.number,
        mistake.trick,
        chosen=mistake.better,
        better=mistake.better,
        why=mistake.why,
        ideas=mistake.ideas,
        instead_of=mistake.chosen,
    )
