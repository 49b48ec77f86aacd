"""The expert bot: the policy network rates the moves, and playouts choose among the best.

Work is counted and not timed, so the same random seed always gives the same choices.
"""

import numpy as np

from netcards.bots import forecast, network
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.easy import require_pass_is_due
from netcards.bots.knowledge import Knowledge
from netcards.bots.playouts import expected_payoff, finish_trick
from netcards.bots.sampling import likely_deals
from netcards.bots.search import after, play_out, rated_moves
from netcards.cards import Card, Cards
from netcards.hearts import IllegalMove, Reason, View

# In standard points. A move that the network rates further behind than this is not tried,
# unless a moon or the end of the game is still possible.
_HOPELESS = 3.0
# The standard errors, in points, of the network's rating of a move and of the forecast.
_RATING_ERROR = 1.0
_FORECAST_ERROR = 0.5
# A rating's error is taken to be larger when the playouts' results vary more, or when the move is
# rated far behind the best.
_ERROR_FROM_STAKES = 0.02
_ERROR_FROM_GAP = 0.5

# How many random deals each move is tried on.
_DEALS = 48
# Once one side has taken every penalty card so far, one card can decide a moon. Most of what the
# search gains over the network is gained there.
_DEALS_IF_MOON_THREATENS = 96
_MOST_MOVES_TO_FORECAST = 6
_ROUNDS = ((1.0, 4), (0.6, 3), (0.0, 1))
"""A (margin, most) pair for each further trick that the search plays.

A move stays in the search if it is within `margin` points of the best, and among the `most` best.
"""

# With no more tricks left than this, the deals are played to the end.
_FEW_TRICKS = 5
# When deals are played to the end, only as many moves are tried as fit in this many cards played.
# But `_FEWEST_MOVES` are tried even if they exceed it.
_MOST_CARDS_PLAYED_OUT = 6000
_FEWEST_MOVES = 3


class ExpertBot:
    def __init__(self, seed: int | None = None) -> None:
        self._rng = np.random.default_rng(None if seed is None else abs(seed))

    def choose_pass(self, view: View) -> Cards:
        require_pass_is_due(view)
        return best_move(view, self._rng)

    def choose_play(self, view: View) -> Card:
        legal = view.legal_moves()
        if not legal:
            raise IllegalMove(Reason.NOT_NOW)
        return legal[0] if len(legal) == 1 else best_move(view, self._rng)[0]


def best_move(view: View, rng: np.random.Generator) -> Cards:
    """The pass, or the one card, that does best on deals drawn to fit what this seat has seen."""
    costs = move_costs(view, rng)
    return min(costs, key=costs.__getitem__)


def move_costs(view: View, rng: np.random.Generator) -> dict[Cards, float]:
    """Each move that the search tried, and how many standard points worse than the best it is."""
    seen = Batch.seen_from(view)
    ratings = rated_moves(view, seen)
    rated_points = network.POINTS_PER_LOGIT * np.array(list(ratings.values()))
    may_end = seen.may_end_game()[0]
    penalised_sides = Knowledge(seen).penalised_sides[0]
    # The network can be sure, and wrong, about a moon or the end of the game.
    tries_all = may_end or penalised_sides <= 1
    is_tried = tries_all | (rated_points >= rated_points[0] - _HOPELESS)
    moves = list(ratings)[: np.count_nonzero(is_tried)]
    if len(moves) == 1 or not seen.undecided()[0]:
        return {moves[0]: 0.0}
    # The forecast is too rough to tell whether a hand ends the game, which can depend on one point.
    # So such a hand is played out to its end.
    search = _by_results if may_end or len(view.cards) <= _FEW_TRICKS else _by_forecasts
    count = _DEALS_IF_MOON_THREATENS if penalised_sides == 1 and not may_end else _DEALS
    costs = search(likely_deals(view, count, rng), moves, rated_points)
    return dict(zip(moves, costs.tolist(), strict=False))


def _by_results(drawn: Batch, moves: list[Cards], rated_points: Array) -> Array:
    """The costs of the first few moves, judged by playing the hand to its end.

    `moves` has the best-rated first. As many are tried as the limit on work allows.
    """
    deals, shares = _distinct(drawn)
    count = max(_MOST_CARDS_PLAYED_OUT // (len(deals) * deals.moves_left), _FEWEST_MOVES)
    results = play_out(deals, moves[:count]).payoff()[0].reshape(-1, len(deals))
    return _costs(results, shares, rated_points[: len(results)], 0)


def _by_forecasts(drawn: Batch, moves: list[Cards], rated_points: Array) -> Array:
    """The costs of the first few moves, judged by the mean of a forecast after each further trick.

    The worst moves are dropped after each trick. A forecast has far less luck in it than a hand's
    result, and a later forecast catches what an earlier one missed.
    """
    deals, shares = _distinct(drawn)
    moves = moves[:_MOST_MOVES_TO_FORECAST]
    hands = after(deals, moves)
    costs = np.zeros(len(moves))
    # The indices of the moves that are still in the search.
    candidates = np.arange(len(moves))
    total = np.zeros((len(moves), len(deals)))
    for forecasts_made, (margin, most) in enumerate(_ROUNDS, start=1):
        finish_trick(hands, network.shipped())
        total += expected_payoff(hands, network.shipped(), forecast.shipped())[0].reshape(
            total.shape
        )
        latest = _costs(total / forecasts_made, shares, rated_points[candidates], _FORECAST_ERROR)
        costs[candidates] = latest
        kept = np.argsort(latest)[: min(np.count_nonzero(latest <= margin), most)]
        if len(kept) == 1:
            break
        hands = hands.pick(np.arange(len(hands)).reshape(total.shape)[kept].ravel())
        candidates = candidates[kept]
        total = total[kept]
        hands.apply(network.shipped().choose(hands))
    return costs


def _distinct(deals: Batch) -> tuple[Batch, Array]:
    """The different deals, and the share of the draws that each had.

    Playing out a deal twice would only give the same result twice.
    """
    _, firsts, counts = np.unique(deals.held, axis=1, return_index=True, return_counts=True)
    return deals.pick(firsts), counts / len(deals)


def _costs(results: Array, shares: Array, rated_points: Array, error: float) -> Array:
    """How many points worse than the best move each move is estimated to be.

    `results` is by move and deal, and `rated_points` are the network's ratings. The estimate is a
    mean of the two, each weighted by the inverse of its variance. `error` is the standard error
    that the results would have even with endless deals.
    """
    gains = results - results[0]
    expected = rated_points - rated_points[0]
    means = gains @ shares
    variances = np.square(gains - means[:, None]) @ shares
    # A few deals can miss a rare disaster, so each move's noise is pooled with the others'.
    pooled = (variances + variances[1:].mean()) / 2
    noise = pooled * (shares @ shares) + error**2
    rating_noise = (
        _RATING_ERROR**2 + _ERROR_FROM_STAKES * pooled + (_ERROR_FROM_GAP * expected) ** 2
    )
    values = expected + (means - expected) * rating_noise / (rating_noise + noise)
    costs: Array = values.max() - values
    return costs
