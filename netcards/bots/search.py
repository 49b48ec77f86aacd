"""The moves worth trying, and playouts that try them on the same deals."""

from collections.abc import Sequence

import numpy as np

from netcards.bots.batch import Batch
from netcards.bots.blunders import sound_cards
from netcards.bots.easy import asked_to_pass
from netcards.bots.equal_cards import natural_move
from netcards.bots.layers import log_chances
from netcards.bots.network import shipped
from netcards.bots.playouts import finish, make_pass
from netcards.cards import DECK, Cards, in_order
from netcards.hearts import View
from netcards.hearts.rules import PASS_SIZE

_BEAM = 13


def rated_moves(view: View, seen: Batch) -> dict[Cards, float]:
    """The network's moves with their logits, best first. A move is one card, or a pass.

    Moves that differ only by equal cards count once, as the one that a person would make.
    """
    if view.board is None:
        asked_to_pass(view)
        ratings = _rated_passes(seen)
    else:
        cards = sound_cards(view)
        logits = shipped().logits(seen)[0]
        ratings = {(card,): float(logits[card.number]) for card in cards}
    distinct: dict[Cards, float] = {}
    for move in sorted(ratings, key=ratings.__getitem__, reverse=True):
        distinct.setdefault(natural_move(view, move), ratings[move])
    return distinct


def _rated_passes(seen: Batch) -> dict[Cards, float]:
    """The likeliest passes, with their log-chances: a beam search over one card at a time."""
    beam: dict[Cards, float] = {(): 0.0}
    for _ in range(PASS_SIZE):
        longer: dict[Cards, float] = {}
        rows = log_chances(shipped().logits(_with_own(seen, list(beam))))
        for (chosen, rating), row in zip(beam.items(), rows, strict=True):
            for number in np.flatnonzero(np.isfinite(row)):
                move = in_order((*chosen, DECK[number]))
                longer[move] = np.logaddexp(longer.get(move, -np.inf), rating + row[number])
        beam = dict(sorted(longer.items(), key=lambda item: -item[1])[:_BEAM])
    return beam


def play_out(deals: Batch, moves: Sequence[Cards]) -> Batch:
    """Every deal after every move, played to its end, in the order that `after` gives."""
    return finish(after(deals, moves), shipped())


def after(deals: Batch, moves: Sequence[Cards]) -> Batch:
    """A copy of the deals for each move, with that move made: the first move's copy comes first.

    If the moves are passes, the other seats pass too.
    """
    hands = _with_own(deals, moves)
    if deals.move < 0:
        # A pass is secret, so the other seats choose theirs once for all of these moves.
        first = _with_own(deals, moves[:1])
        make_pass(first, shipped(), {})
        make_pass(hands, shipped(), dict(enumerate(np.tile(first.passed, len(moves)))))
    return hands


def _with_own(deals: Batch, moves: Sequence[Cards]) -> Batch:
    hands = deals.pick(np.tile(np.arange(len(deals)), len(moves)))
    for cards in zip(*moves, strict=True):
        hands.apply(np.repeat([card.number for card in cards], len(deals)))
    return hands
