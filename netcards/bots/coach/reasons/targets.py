"""Reasons that lie in who is winning the trick: a partner, the main rival, or the likely loser."""

from collections.abc import Iterator

from netcards.bots.coach.ideas import Idea, Theme
from netcards.bots.coach.position import Position
from netcards.cards import Card, Cards


def sparing_partner(position: Position, card: Card) -> Iterator[Idea]:
    if position.is_partner_winning and _kept_back(position, card) and position.points(card) <= 0:
        yield Idea(Theme.SPARE_PARTNER, seats=(position.trick.winner,))


def aiming_at_rival(position: Position, move: Cards) -> Iterator[Idea]:
    rivals = position.rivals
    if not rivals or not position.trick.cards or position.would_be_winning(move[0]):
        return
    winner = position.trick.winner
    kept = _kept_back(position, move[0])
    if winner in rivals and position.points(move[0]) > 0 and not kept:
        yield Idea(Theme.HIT_RIVAL, move, seats=(winner,))
    elif winner not in rivals and kept and position.is_big(kept):
        yield Idea(Theme.WAIT_FOR_RIVAL, other=kept, seats=rivals)


def ending_the_game(position: Position, move: Cards) -> Iterator[Idea]:
    """Only a game that is played to a target can be ended, or kept going, by a card."""
    rules = position.rules
    card = move[0]
    if rules.hands or position.view.is_last or not position.trick.cards:
        return
    if position.would_be_winning(card) or position.is_partner_winning:
        return
    winner = position.trick.winner
    totals = position.running_totals
    is_ahead = all(totals[position.view.seat] < totals[seat] for seat in position.opponents)
    is_behind = min(totals) < totals[position.view.seat]
    room = rules.target - totals[winner] - position.trick_points
    kept = _kept_back(position, card)
    if is_ahead and 0 < room <= position.points(card):
        yield Idea(Theme.END_GAME, move, seats=(winner,), count=rules.target)
    elif is_behind and kept and position.points(card) < room <= position.points(kept):
        yield Idea(Theme.KEEP_GAME_GOING, other=kept, seats=(winner,), count=rules.target)


def _kept_back(position: Position, card: Card) -> Card | None:
    """The costliest card that I could have added to another's trick, if I added less."""
    if position.would_be_winning(card):
        return None
    losers = [other for other in position.legal if not position.would_be_winning(other)]
    costliest = max(losers, key=position.points)
    return costliest if position.points(costliest) > max(position.points(card), 0) else None
