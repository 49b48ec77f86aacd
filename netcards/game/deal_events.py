"""Builds the events that come from a deal: each card or claim, and the hand's score sheet."""

from netcards.cards import Card, in_order
from netcards.game import events
from netcards.game.audit import Findings
from netcards.game.deal import Deal, Entry
from netcards.hearts import Board
from netcards.hearts.rules import Scores, add_scores
from netcards.protocol import moves


def card_event(hand_number: int, entry: Entry, before: Board, after: Board) -> events.Event:
    """The event for a play or a claim, which took the board from `before` to `after`."""
    if isinstance(entry.move, moves.Claim):
        return events.Claimed(hand_number, entry.seat, in_order(map(Card.parse, entry.move.cards)))
    trick = after.trick if after.trick.cards else after.tricks[-1]
    breaks_hearts = after.hearts_broken and not before.hearts_broken
    return events.Played(hand_number, entry.seat, trick.cards[-1], breaks_hearts, trick)


def score_sheet(
    deal: Deal, findings: Findings, totals_before: Scores, *, is_last: bool
) -> events.Scored:
    """The score sheet of a deal that has passed its audit."""
    assert deal.board is not None
    seats = deal.rules.seats
    points = deal.rules.scores(deal.board.taken(), totals_before, is_last=is_last)
    played_by = {
        entry.seat: entry.signer
        for entry in deal.entries
        if isinstance(entry.move, moves.Play | moves.Claim)
    }
    return events.Scored(
        number=deal.number,
        dealt=findings.dealt,
        passed=findings.passed,
        board=deal.board,
        points=points,
        totals=add_scores(totals_before, points),
        commitments=tuple(deal.commits[seat].commitment for seat in seats),
        seeds=findings.seeds,
        players=tuple(played_by[seat] for seat in seats),
        is_last=is_last,
    )
