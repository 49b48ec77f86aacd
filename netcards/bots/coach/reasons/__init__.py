"""Finds the ideas behind a move. Each is true of the position, whatever the hidden cards are.

Several ideas are usually true at once, so the playouts (simulations of the rest of the hand) help
to choose among them. A *plan*, such as shooting the moon, is given only if the playouts show that
it matters. An *everyday reason* needs no such evidence, but one that would also recommend a clearly
worse move is given only if there is no other.

A *topic* is an outcome that the playouts measure, such as who takes the queen. `_PLANS` says which
plan to look for when a move gains in a topic. The one exception to the rule for plans is stopping a
moon: it is also the last resort, without evidence, for a card that has no other reason.

The modules of this package use the players' terms that `coach.ideas` defines.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from netcards.bots.coach.ideas import Idea, Theme
from netcards.bots.coach.position import Position
from netcards.bots.coach.reasons import (
    bonuses,
    discarding,
    faults,
    following,
    leading,
    moon,
    passing,
    targets,
)
from netcards.bots.coach.results import Topic
from netcards.cards import Card, Cards
from netcards.hearts import View

_PLANS: dict[Topic, Callable[[Position, Cards], Iterator[Idea]]] = {
    Topic.SHOOT_MOON: moon.shooting,
    Topic.MOON_AGAINST: moon.stopping,
    Topic.JACK: bonuses.jack_to_come,
    Topic.NO_TRICK: bonuses.no_trick,
    Topic.QUEEN_TO_RIVAL: targets.aiming_at_rival,
    Topic.WIN_GAME: targets.ending_the_game,
    Topic.LOSE_GAME: targets.ending_the_game,
}
_IDEAS_FOR_A_PASS = 2


def why_no_choice(view: View) -> Idea | None:
    """Why it makes no difference which card is played. None if there is a real choice."""
    if view.board is None:
        return None
    position = Position(view)
    first, *others = position.legal
    if not others:
        return Idea(Theme.ONLY_CARD)
    if not view.rules.can_still_score(position.taken, (*position.unplayed, *position.trick.cards)):
        return Idea(Theme.NOTHING_AT_STAKE)
    if view.board.can_claim(view.cards):
        return Idea(Theme.ALL_WINNERS)
    if all(position.are_alike(first, other) for other in others):
        return Idea(Theme.ALL_ALIKE, position.legal)
    return None


def ideas_behind(
    view: View, move: Cards, topics: Sequence[Topic] = (), worse: Cards = ()
) -> tuple[Idea, ...]:
    """The one or two ideas behind a card or a pass.

    `topics` are the outcomes in which the playouts show the move to do better than another, the
    largest gain first. `worse` is a move that they show to be clearly worse.
    """
    position = Position(view)
    plans = list(plans_behind(position, move, topics))
    ideas = list(everyday_reasons(position, move))
    if view.board is None:
        if plans and plans[0].theme is Theme.PASS_FOR_MOON:
            return (plans[0],)
        return tuple([*ideas[:1], *plans, *ideas[1:]][:_IDEAS_FOR_A_PASS])
    if plans:
        return (plans[0],)
    if not ideas:
        # As a last resort, say how the card guards against a moon, if it does, even though the
        # playouts did not show that to matter.
        return tuple(islice(moon.stopping(position, move), 1))
    [card] = move
    idea = _most_telling(position, ideas, card, worse[0]) if worse else ideas[0]
    if position.is_discard(card) and idea.theme is not Theme.SPARE_PARTNER:
        return (idea, *discarding.keeping_a_high_spade(position, card))
    return (idea,)


def fault_in(view: View, chosen: Cards, better: Cards, topics: Sequence[Topic]) -> Idea | None:
    """What is wrong with `chosen`. None if the fault has no name.

    `topics` are the outcomes in which `better` does better, the largest gain first. Only the first
    is used.
    """
    return next(faults.faults(Position(view), chosen, better, topics[:1]), None)


def plans_behind(position: Position, move: Cards, topics: Sequence[Topic]) -> Iterator[Idea]:
    for topic in topics:
        if topic in _PLANS:
            yield from _PLANS[topic](position, move)


def everyday_reasons(position: Position, move: Cards) -> Iterator[Idea]:
    if position.view.board is None:
        yield from passing.reasons(position, move)
        return
    [card] = move
    yield from bonuses.jack_in_the_trick(position, card)
    yield from targets.sparing_partner(position, card)
    if not position.trick.cards:
        yield from leading.reasons(position, card)
    elif position.is_discard(card):
        yield from discarding.reasons(position, card)
    else:
        yield from following.reasons(position, card)


def _most_telling(position: Position, ideas: list[Idea], card: Card, worse: Card) -> Idea:
    """The first of `ideas` that says why `card` is better than `worse`, or else `ideas[0]`."""
    for idea in ideas:
        if idea.other == worse and position.is_big_spade(worse):
            return idea
    if worse.suit is not card.suit:
        return ideas[0]
    shared = {idea.theme for idea in everyday_reasons(position, (worse,))}
    return next((idea for idea in ideas if idea.theme not in shared), ideas[0])
