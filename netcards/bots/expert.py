"""The network, with playouts to choose among the moves that it likes."""

import numpy as np

from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.easy import asked_to_pass
from netcards.bots.sampling import likely_deals
from netcards.bots.search import play_out, rated_moves
from netcards.cards import Card, Cards
from netcards.hearts import IllegalMove, Reason, View

# Work is counted in cards played, and not timed, so that a seed repeats its choices.
_BUDGET = 9_500
_COST_OF_A_STEP = 50
"""Each move of a batch costs as much as this many cards, however few hands are in it."""
_FIRST_DEALS = 32
_MOST_DEALS = 256
_FEWEST_CANDIDATES = 3
# Before any playout, a move is expected to be worth this many points a logit, give or take.
_POINTS_A_LOGIT = 0.1
_DOUBT = 1.5
# A move that trails by more standard errors than this gets no more playouts.
_HOPELESS = 1.5


class ExpertBot:
    def __init__(self, seed: int | None = None) -> None:
        self._rng = np.random.default_rng(None if seed is None else abs(seed))

    def choose_pass(self, view: View) -> Cards:
        asked_to_pass(view)
        return best_move(view, self._rng)

    def choose_play(self, view: View) -> Card:
        if not (legal := view.legal_moves()):
            raise IllegalMove(Reason.NOT_NOW)
        return legal[0] if len(legal) == 1 else best_move(view, self._rng)[0]


def best_move(view: View, rng: np.random.Generator) -> Cards:
    """Try many moves on a few deals, then spend what is left on those still in the running."""
    seen = Batch.seen_from(view)
    ratings = rated_moves(view, seen)
    playouts = _BUDGET // seen.moves_left - _COST_OF_A_STEP
    moves = list(ratings)[: max(playouts // (2 * _FIRST_DEALS), _FEWEST_CANDIDATES)]
    if len(moves) == 1 or not seen.undecided()[0]:
        return moves[0]
    # Early in a hand the budget allows only one round.
    is_early = playouts < len(moves) * _FIRST_DEALS + 3 * _COST_OF_A_STEP
    first = playouts // len(moves) if is_early else max(_FIRST_DEALS, playouts // (3 * len(moves)))
    first = min(first, _MOST_DEALS // 4)
    left = 0 if is_early else playouts - first * len(moves) - _COST_OF_A_STEP
    deals = likely_deals(view, min(first + left // 2, _MOST_DEALS), rng)

    priors = _POINTS_A_LOGIT * np.array([ratings[move] for move in moves])
    results = _results(deals.pick(np.arange(first)), moves)
    values, errors = _estimates(results, priors)
    running = np.flatnonzero(values + _HOPELESS * errors >= values.max())
    more = np.arange(first, min(first + left // len(running), len(deals)))
    if len(running) == 1 or not len(more):
        return moves[values.argmax()]
    moves = [moves[index] for index in running]
    results = np.hstack([results[running], _results(deals.pick(more), moves)])
    return moves[_estimates(results, priors[running])[0].argmax()]


def _results(deals: Batch, moves: list[Cards]) -> Array:
    results: Array = play_out(deals, moves).payoff()[0].reshape(len(moves), -1)
    return results


def _estimates(results: Array, priors: Array) -> tuple[Array, Array]:
    """Each move's value against the first, weighing playouts against the prior, and its error."""
    gains, expected = results - results[0], priors - priors[0]
    # A few deals can miss a rare disaster, so each move's noise is pooled with the others'.
    variances = gains.var(axis=1)
    noise = (variances + variances[1:].mean()) / (2 * gains.shape[1]) + 0.01
    trust = _DOUBT**2 / (_DOUBT**2 + noise)
    return expected + trust * (gains.mean(axis=1) - expected), np.sqrt(trust * noise)
