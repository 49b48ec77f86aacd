"""Hints and verdicts, from playouts of deals that fit what the player knew, never the real one."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from netcards.bots import bits, scoring
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.coach.results import Explanation, Grade, Hint, Topic, Verdict
from netcards.bots.expert import best_move
from netcards.bots.payoff import margins, winning_chances
from netcards.bots.sampling import likely_deals
from netcards.bots.search import distinct_cards, play_out, rated_moves, runs_of
from netcards.cards import Cards, in_order
from netcards.hearts import View

_HINT_DEALS, _VERDICT_DEALS = 128, 400
_ALTERNATIVES = 3
_GRADES = {Grade.BLUNDER: 5.0, Grade.MISTAKE: 2.0, Grade.INACCURACY: 0.75}
# A difference of fewer standard errors than this may be noise.
_CLEAR = 2.5
# Roughly what each topic is worth in points, to choose the one that explains most.
_WORTH = {
    Topic.WIN_GAME: 20,
    Topic.LOSE_GAME: -20,
    Topic.SHOOT_MOON: 26,
    Topic.MOON_AGAINST: -13,
    Topic.QUEEN: -13,
    Topic.HEARTS: -1,
    Topic.JACK: 10,
    Topic.NO_TRICK: 5,
    Topic.QUEEN_TO_RIVAL: 4,
}
_WORTH_TELLING = 0.5


class _Playouts(NamedTuple):
    """Each array is by move and deal."""

    payoff: Array
    chance: Array
    margin: Array
    topics: dict[Topic, Array]


def hint(view: View) -> Hint:
    """The move that `expert` would make, and why. The same view always gets the same hint."""
    best, seen = _best(view), Batch.seen_from(view)
    moves = list(rated_moves(view, seen))
    if view.board is not None:
        # A certain blunder is the easiest move to explain.
        moves += [(card,) for card in view.legal_moves()]
    others = [move for move in dict.fromkeys(moves) if not _is_same(seen, move, best)]
    if others := others[:_ALTERNATIVES]:
        playouts = _play_out(view, [best, *others], _HINT_DEALS)
        for index, other in enumerate(others, start=1):
            is_worse = playouts.payoff[index].mean() < playouts.payoff[0].mean()
            if is_worse and (why := _explain(view, playouts, index)):
                return Hint(best, other, why)
    return Hint(best)


def judge(view: View, chosen: Cards) -> Verdict:
    """Grade a legal pass or card against the hint, so that following a hint is never a mistake."""
    best, chosen = _best(view), in_order(chosen)
    trick = 0 if view.board is None else len(view.board.tricks) + 1
    if _is_same(Batch.seen_from(view), chosen, best):
        return Verdict(view.number, trick, chosen, chosen, Grade.GOOD, 0.0, 0.0, 0.0, None)
    playouts = _play_out(view, [best, chosen], _VERDICT_DEALS)
    cost, error = _difference(playouts.payoff, 1)
    grades = (grade for grade, least in _GRADES.items() if cost >= max(least, _CLEAR * error))
    grade = next(grades, Grade.GOOD)
    why = None if grade is Grade.GOOD else _explain(view, playouts, 1)
    chance_lost, _ = _difference(playouts.chance, 1)
    points_lost, _ = _difference(playouts.margin, 1)
    return Verdict(
        view.number, trick, chosen, best, grade, cost, error, chance_lost, why, points_lost
    )


def _best(view: View) -> Cards:
    return best_move(view, np.random.default_rng(0))


def _is_same(seen: Batch, move: Cards, other: Cards) -> bool:
    distinct = distinct_cards(seen)
    return runs_of(move, distinct) == runs_of(other, distinct)


def _play_out(view: View, moves: Sequence[Cards], deals: int) -> _Playouts:
    # The best of several noisy estimates flatters itself, so these are not the search's deals.
    hands = play_out(likely_deals(view, deals, np.random.default_rng(1)), moves)
    rules, mine = view.rules, hands.taken[0]
    totals, shot = hands.totals + hands.scores(), scoring.shot(hands.taken)
    no_moon, lost = ~shot.any(axis=0), scoring.losers(rules, totals)[0]
    rival = hands.taken[(_rival(view) - view.seat) % rules.players]
    topics = {
        Topic.WIN_GAME: (totals.max(axis=0) >= rules.target) & ~lost,
        Topic.LOSE_GAME: lost,
        Topic.SHOOT_MOON: shot[0],
        Topic.MOON_AGAINST: shot[1:].any(axis=0),
        Topic.QUEEN: no_moon & (mine & bits.QUEEN != 0),
        Topic.HEARTS: no_moon * bits.count(mine & bits.HEARTS),
        Topic.JACK: rules.jack_of_diamonds & (mine & bits.JACK != 0),
        Topic.NO_TRICK: rules.zero_tricks_bonus & (mine == 0),
        Topic.QUEEN_TO_RIVAL: any(view.totals) & no_moon & (rival & bits.QUEEN != 0),
    }
    return _Playouts(
        hands.payoff()[0].reshape(-1, deals),
        winning_chances(rules, totals)[0].reshape(-1, deals),
        margins(hands.scores())[0].reshape(-1, deals),
        {topic: values.reshape(-1, deals).astype(float) for topic, values in topics.items()},
    )


def _rival(view: View) -> int:
    return min((s for s in view.rules.seats if s != view.seat), key=view.totals.__getitem__)


def _difference(values: Array, other: int) -> tuple[float, float]:
    """How far the first move's values exceed another's on average, and the standard error."""
    gaps = values[0] - values[other]
    return float(gaps.mean()), float(gaps.std() / np.sqrt(len(gaps)))


def _explain(view: View, playouts: _Playouts, other: int) -> Explanation | None:
    """The topic that most clearly favours the first move over another."""
    gains: dict[Topic, float] = {}
    for topic, values in playouts.topics.items():
        gain, error = _difference(_WORTH[topic] * values, other)
        if gain >= max(_CLEAR * error, _WORTH_TELLING):
            gains[topic] = gain
    if not gains:
        return None
    topic = max(gains, key=gains.__getitem__)
    better, worse = playouts.topics[topic][[0, other]].mean(axis=1).tolist()
    return Explanation(
        topic, better, worse, _rival(view) if topic is Topic.QUEEN_TO_RIVAL else None
    )
