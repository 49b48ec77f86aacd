"""Gives hints, and grades moves.

The `expert` bot chooses the best move. Playouts, which simulate the rest of the hand, measure how
much worse another move is. `reasons` then finds the ideas that explain the difference. A *move* is
a tuple of cards: one to play, or three to pass.
"""

from dataclasses import replace
from functools import lru_cache
from itertools import combinations

import numpy as np

from netcards.bots.batch import Batch
from netcards.bots.coach import reasons
from netcards.bots.coach.playouts import Gap, Playouts
from netcards.bots.coach.position import Position
from netcards.bots.coach.results import Grade, Hint, MoveVerdict, SecondTry, Topic
from netcards.bots.expert import best_move
from netcards.bots.search import rated_moves
from netcards.cards import Cards, in_order
from netcards.hearts import IllegalMove, Reason, View
from netcards.hearts.rules import PASS_SIZE
from netcards.hearts.view import checked_pass

# How many random deals each move is played out on, for a hint and for a grade.
_HINT_DEALS = 128
_VERDICT_DEALS = 400
# How many other moves a hint is compared with.
_ALTERNATIVES = 3
# The least cost of each grade, in points of the standard game.
_GRADES = {Grade.BLUNDER: 5.0, Grade.MISTAKE: 2.0, Grade.INACCURACY: 0.75}
# The most that a hint may give up, in the same points, to offer a move that can be explained.
_NEGLIGIBLE_COST = 0.2
# A move is taken to be a try for the moon if this share of its playouts ends in the player's moon.
_PLAYING_FOR_THE_MOON = 0.3


def hint(view: View) -> Hint:
    """The best move, and why. The same view always gets the same hint."""
    best = _best(view)
    no_choice = reasons.why_no_choice(view)
    if no_choice:
        return Hint(best, (no_choice,))
    others = _alternatives(view, best)
    playouts = Playouts(view, [best, *others], _HINT_DEALS)
    advice = _explained(view, playouts, best, others)
    if view.board is None:
        return advice
    good_moves = [best, *(other for other in others if _is_about_as_good(playouts, best, other))]
    other_cards = [card for card in view.legal_moves() if (card,) != best]
    as_good = [
        card
        for card in other_cards
        if any(_has_same_effect(view, (card,), move) for move in good_moves)
    ]
    is_toss_up = as_good == other_cards
    if is_toss_up and (playouts.payoff == playouts.payoff[0]).all():
        return Hint(best, is_toss_up=True, makes_no_difference=True)
    # If the hint's idea is to keep a card, do not also offer that card as just as good.
    cards_to_keep = {idea.other for idea in advice.ideas}
    offered = tuple(card for card in as_good if card not in cards_to_keep)
    return replace(advice, as_good=offered, is_toss_up=is_toss_up)


def judge(view: View, chosen: Cards) -> MoveVerdict:
    """Grade a legal pass or card against the hint, so that following a hint is never a mistake.

    Only a move that is not good is explained.
    """
    chosen = in_order(chosen)
    trick = 0 if view.board is None else len(view.board.tricks) + 1
    if reasons.why_no_choice(view) or _has_same_effect(view, chosen, _best(view)):
        return MoveVerdict(view.number, trick, chosen, better=chosen)
    best = _best(view)
    playouts = Playouts(view, [best, chosen], _VERDICT_DEALS)
    cost = playouts.gap(playouts.payoff, best, chosen)
    verdict = MoveVerdict(
        view.number,
        trick,
        chosen,
        best,
        grade(cost),
        cost.mean,
        cost.error,
        chance_lost=playouts.gap(playouts.chance, best, chosen).mean,
        points_lost=playouts.gap(playouts.margin, best, chosen).mean,
    )
    if verdict.is_good:
        return verdict
    advice = _explained(view, playouts, best, [chosen])
    fault = reasons.fault_in(view, chosen, best, playouts.topics(best, chosen))
    return replace(verdict, why=advice.why, ideas=advice.ideas, fault=fault)


def why(view: View, cards: Cards) -> MoveVerdict:
    """Grade and explain any move, good or bad. A pass of one or two cards is first completed."""
    verdict = judge(view, _completed_move(view, cards))
    if not verdict.is_good:
        return verdict
    no_choice = reasons.why_no_choice(view)
    if no_choice:
        return replace(verdict, ideas=(no_choice,))
    others = _alternatives(view, verdict.chosen)
    playouts = Playouts(view, [verdict.chosen, *others], _HINT_DEALS)
    advice = _explained(view, playouts, verdict.chosen, others)
    return replace(verdict, ideas=advice.ideas, why=advice.why, instead_of=advice.instead_of)


def second_try(view: View, mistake: MoveVerdict, tried: Cards) -> SecondTry:
    """How another move compares with a mistake, and with the move that the coach preferred."""
    tried = in_order(tried)
    if _has_same_effect(view, tried, mistake.better):
        return SecondTry.GOOD
    if _has_same_effect(view, tried, mistake.chosen):
        return SecondTry.NO_BETTER
    playouts = Playouts(view, [mistake.better, mistake.chosen, tried], _VERDICT_DEALS)
    if not playouts.gap(playouts.payoff, tried, mistake.chosen).is_clear:
        return SecondTry.NO_BETTER
    is_good = grade(playouts.gap(playouts.payoff, mistake.better, tried)) is Grade.GOOD
    return SecondTry.GOOD if is_good else SecondTry.BETTER


def grade(cost: Gap) -> Grade:
    """The grade for a move that costs this much. A cost that may be only noise is graded good."""
    if not cost.is_clear:
        return Grade.GOOD
    reached = (candidate for candidate, least_cost in _GRADES.items() if cost.mean >= least_cost)
    return next(reached, Grade.GOOD)


# A hint, and then a "why?" for each of several cards, all start from the same search.
@lru_cache(maxsize=8)
def _best(view: View) -> Cards:
    """The move that the `expert` bot would make.

    If no idea explains that move, an equally good move that has an explanation is preferred.
    """
    move = in_order(best_move(view, np.random.default_rng(0)))
    if reasons.why_no_choice(view) or reasons.ideas_behind(view, move):
        return move
    others = _alternatives(view, move)
    playouts = Playouts(view, [move, *others], _HINT_DEALS)
    if _explained(view, playouts, move, others).ideas:
        return move
    for other in others:
        is_as_good = playouts.gap(playouts.payoff, move, other).mean <= _NEGLIGIBLE_COST
        if is_as_good and reasons.ideas_behind(view, other):
            return other
    return move


def _completed_move(view: View, cards: Cards) -> Cards:
    """The legal move that these cards stand for. Raises `IllegalMove` if there is none.

    A pass of one or two cards is completed with cards from the best pass.
    """
    if view.board is not None:
        if len(cards) != 1 or not view.legal_moves():
            raise IllegalMove(Reason.NOT_NOW)
        view.board.check(cards[0], view.cards)
        return cards
    if not 0 < len(cards) < PASS_SIZE:
        return checked_pass(cards, view.cards)
    spare = [card for card in _best(view) if card not in cards]
    additions = combinations(spare, PASS_SIZE - len(cards))
    passes = [checked_pass((*cards, *added), view.cards) for added in additions]
    if len(passes) == 1:
        return passes[0]
    payoffs = Playouts(view, passes, _HINT_DEALS).payoff.mean(axis=1)
    return passes[int(payoffs.argmax())]


def _alternatives(view: View, move: Cards) -> list[Cards]:
    """The likeliest other moves, no two of which have the same effect."""
    # `rated_moves` omits moves that are sure to be blunders. Every legal card is added after them,
    # because a comparison with a blunder is the easiest to explain.
    candidates = [*rated_moves(view, Batch.seen_from(view))]
    candidates += [(card,) for card in view.legal_moves()]
    others: list[Cards] = []
    for candidate in map(in_order, candidates):
        if not any(_has_same_effect(view, candidate, known) for known in [move, *others]):
            others.append(candidate)
    return others[:_ALTERNATIVES]


def _explained(view: View, playouts: Playouts, move: Cards, others: list[Cards]) -> Hint:
    """A hint for `move`, with its ideas.

    It includes a comparison with the first of `others` that is clearly worse, if there is one.
    """
    is_shooting = playouts.average(Topic.SHOOT_MOON, move) >= _PLAYING_FOR_THE_MOON
    plan = [Topic.SHOOT_MOON] if is_shooting else []
    for other in others:
        topics = playouts.topics(move, other)
        is_worse = playouts.gap(playouts.payoff, move, other).is_clear
        if topics and is_worse and not _is_about_as_good(playouts, move, other):
            ideas = reasons.ideas_behind(view, move, plan + topics, worse=other)
            return Hint(move, ideas, other, playouts.figure(topics[0], move, other))
    return Hint(move, reasons.ideas_behind(view, move, plan))


def _is_about_as_good(playouts: Playouts, move: Cards, other: Cards) -> bool:
    """Whether the playouts show the two moves to be closer than the cost of an inaccuracy."""
    gap = playouts.gap(playouts.payoff, move, other)
    return abs(gap.mean) + 2 * gap.error < _GRADES[Grade.INACCURACY]


def _has_same_effect(view: View, move: Cards, other: Cards) -> bool:
    """Whether the moves differ only by equal cards. Both must have their cards in order."""
    return all(map(Position(view).are_alike, move, other))
