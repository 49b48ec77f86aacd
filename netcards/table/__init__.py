"""A game as a function of its signed log, with no I/O.

Each layer builds on the one before: `Log` (signatures, and who holds each seat), `Deal` (the
public steps of one hand), `Game` (scores and verdicts), and `Seat` (one player's own cards).
"""
