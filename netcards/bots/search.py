"""The moves that the policy network suggests, and playouts that try each on the same deals."""

from collections.abc import Sequence

import numpy as np

from netcards.bots.batch import Batch
from netcards.bots.blunders import sound_cards
from netcards.bots.easy import require_pass_is_due
from netcards.bots.equal_cards import natural_move
from netcards.bots.layers import log_chances
from netcards.bots.network import shipped
from netcards.bots.playouts import finish, make_pass
from netcards.cards import DECK, Cards, in_order
from netcards.hearts import View
from netcards.hearts.rules import PASS_SIZE

_BEAM_WIDTH = 13
"""How many partial passes the search for a pass keeps after each card."""


def rated_moves(view: View, position: Batch) -> dict[Cards, float]:
    """The network's moves with their logits, best first. A move is one card, or a pass.

    Cards that are certain blunders are left out, and so are all but the likeliest passes.
    `position` is `Batch.seen_from(view)`. Cards that have the same effect, such as a 7 and a 9 once
    the 8 has gone, make one move, which uses the card that a person would choose.
    """
    if view.board is None:
        require_pass_is_due(view)
        ratings = _rated_passes(position)
    else:
        cards = sound_cards(view)
        logits = shipped().logits(position)[0]
        ratings = {(card,): float(logits[card.number]) for card in cards}
    distinct: dict[Cards, float] = {}
    for move in sorted(ratings, key=ratings.__getitem__, reverse=True):
        distinct.setdefault(natural_move(view, move), ratings[move])
    return distinct


def _rated_passes(position: Batch) -> dict[Cards, float]:
    """The likeliest passes, with their log-chances: a beam search over one card at a time."""
    beam: dict[Cards, float] = {(): 0.0}
    for _ in range(PASS_SIZE):
        next_beam: dict[Cards, float] = {}
        rows = log_chances(shipped().logits(_with_own_moves(position, list(beam))))
        for (chosen, rating), row in zip(beam.items(), rows, strict=True):
            for number in np.flatnonzero(np.isfinite(row)):
                move = in_order((*chosen, DECK[number]))
                # The same cards can be chosen in several orders, whose chances add up.
                next_beam[move] = np.logaddexp(next_beam.get(move, -np.inf), rating + row[number])
        beam = dict(sorted(next_beam.items(), key=lambda item: -item[1])[:_BEAM_WIDTH])
    return beam


def play_out(deals: Batch, moves: Sequence[Cards]) -> Batch:
    """Every deal after every move, played to its end, in the order that `after` gives."""
    return finish(after(deals, moves), shipped())


def after(deals: Batch, moves: Sequence[Cards]) -> Batch:
    """A copy of the deals for each move, with that move made: the first move's copy comes first.

    If the moves are passes, the other seats pass too.
    """
    hands = _with_own_moves(deals, moves)
    if deals.is_passing:
        # A pass is secret, so the other seats choose theirs once for all of these moves.
        with_first_move = _with_own_moves(deals, moves[:1])
        make_pass(with_first_move, shipped(), {})
        passes_by_seat = dict(enumerate(np.tile(with_first_move.passed, len(moves))))
        make_pass(hands, shipped(), passes_by_seat)
    return hands


def _with_own_moves(deals: Batch, moves: Sequence[Cards]) -> Batch:
    """A copy of the deals for each move, in which only the seat on turn has made its move."""
    hands = deals.pick(np.tile(np.arange(len(deals)), len(moves)))
    for cards in zip(*moves, strict=True):
        hands.apply(np.repeat([card.number for card in cards], len(deals)))
    return hands
