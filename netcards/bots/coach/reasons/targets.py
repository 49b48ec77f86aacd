"""Reasons that depend on who is winning the trick.

That may be my partner, the opponent with the lowest total, or an opponent whose points could end
the game.
"""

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
    withheld = _kept_back(position, move[0])
    if winner in rivals and position.points(move[0]) > 0 and not withheld:
        yield Idea(Theme.HIT_RIVAL, move, seats=(winner,))
    elif winner not in rivals and withheld and position.is_big_spade(withheld):
        yield Idea(Theme.WAIT_FOR_RIVAL, other=withheld, seats=rivals)


def ending_the_game(position: Position, move: Cards) -> Iterator[Idea]:
    """Reasons to bring an opponent to the target while I lead, or to avoid it while I trail.

    There are none if the game has a fixed number of hands, or if this hand is its last anyway.
    """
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
    points_to_target = rules.target - totals[winner] - position.trick_points
    withheld = _kept_back(position, card)
    if is_ahead and 0 < points_to_target <= position.points(card):
        yield Idea(Theme.END_GAME, move, seats=(winner,), count=rules.target)
    elif (
        is_behind
        and withheld
        and position.points(card) < points_to_target <= position.points(withheld)
    ):
        yield Idea(Theme.KEEP_GAME_GOING, other=withheld, seats=(winner,), count=rules.target)


def _kept_back(position: Position, card: Card) -> Card | None:
    """The costliest card that I could have put on another player's trick instead of `card`.

    None if `card` would be winning the trick, or if no such card costs more than `card` does.
    """
    if position.would_be_winning(card):
        return None
    losers = [other for other in position.legal if not position.would_be_winning(other)]
    costliest = max(losers, key=position.points)
    return costliest if position.points(costliest) > max(position.points(card), 0) else None
