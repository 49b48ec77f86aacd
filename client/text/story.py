"""Commentary on a hand: a warning that someone may shoot the moon, and what the hand changed."""

from collections.abc import Iterable, Iterator, Sequence

from client.text import rules
from client.text.cards import label
from client.text.language import _
from netcards.cards import QUEEN_OF_SPADES, Suit, in_order
from netcards.game.events import Scored
from netcards.hearts import Board, Rules

# Taking one costly card, such as the queen, does not show that a player is trying for the moon. So
# a warning needs this share of the points, or else half of the penalty cards.
_SHARE_OF_POINTS_NEAR_A_MOON = 0.65


def moon_warning(board: Board | None, names: Sequence[str]) -> str:
    """A warning if one player or pair has taken every point so far, and many of them. Else empty.

    Once they have every penalty card, it says instead that they shot the moon.
    """
    if board is None:
        return ""
    values = board.rules.values
    piles = [values.penalty_cards.intersection(pile) for pile in board.rules.pooled(board.taken())]
    sides = [side for side in board.rules.sides if piles[side[0]]]
    if len(sides) != 1:
        return ""
    side = sides[0]
    pile = piles[side[0]]
    if pile == values.penalty_cards:
        return _shot_the_moon(side, names)
    points = board.rules.points(pile)
    has_most_points = points >= _SHARE_OF_POINTS_NEAR_A_MOON * values.total
    has_half_the_cards = len(pile) >= len(values.penalty_cards) // 2
    if not (has_most_points or has_half_the_cards):
        return ""
    if len(side) > 1:
        sentence = _("Moon warning: {name} have every point so far, {points} of {all}.")
    else:
        sentence = _("Moon warning: {name} has every point so far, {points} of {all}.")
    return sentence.format(name=_named(side, names), points=points, all=values.total)


def moon(board: Board, names: Sequence[str]) -> str:
    """Empty unless the finished hand had a moon or a sun."""
    shooters = board.rules.shooters(board.taken())
    if not shooters:
        return ""
    cards = board.rules.pooled(board.taken())[shooters[0]]
    if not board.rules.sun or len(cards) < len(board.rules.deck):
        return _shot_the_moon(shooters, names)
    if len(shooters) > 1:
        sentence = _("{name} took every trick together: a sun!")
    else:
        sentence = _("{name} took every trick: a sun!")
    return sentence.format(name=_named(shooters, names))


def of_the_cards(board: Board, names: Sequence[str]) -> Iterator[str]:
    """Who took the scoring cards other than hearts in a finished hand.

    The cards that made up a moon are left out, because `moon` tells of them. If taking no trick
    earns a bonus, it also says who took none.
    """
    table_rules = board.rules
    taken = board.taken()
    in_the_moon = table_rules.values.penalty_cards if table_rules.shooters(taken) else frozenset()
    for name, pile in zip(names, taken, strict=True):
        counted = [card for card in in_order(pile) if table_rules.points([card])]
        cards = [
            card for card in counted if card.suit is not Suit.HEARTS and card not in in_the_moon
        ]
        if cards == [QUEEN_OF_SPADES]:
            yield _("{name} took the queen.").format(name=name)
        elif cards:
            yield _("{name} took {cards}.").format(name=name, cards=rules.listed(map(label, cards)))
    without_a_trick = [seat for seat, pile in enumerate(table_rules.pooled(taken)) if not pile]
    if table_rules.zero_tricks_bonus and without_a_trick:
        yield _("No trick for {names}.").format(names=_named(without_a_trick, names))


def of_the_totals(sheet: Scored, names: Sequence[str]) -> Iterator[str]:
    """Sentences on a change of leader, and on a game near its end. Nothing once it is over."""
    table_rules = sheet.board.rules
    totals = sheet.totals
    if table_rules.winners(totals, is_last=sheet.is_last):
        return
    before = [total - points for total, points in zip(totals, sheet.points, strict=True)]
    leaders = _lowest(totals)
    if leaders != _lowest(before):
        yield _new_lead(table_rules, leaders).format(names=_named(leaders, names))
    if sheet.number + 1 == table_rules.last_hand:
        yield _("The next hand is the last.")
    elif not table_rules.hands:
        yield from _near_the_target(table_rules, totals, names)


def _new_lead(table_rules: Rules, leaders: tuple[int, ...]) -> str:
    if len(leaders) == 1:
        return _("{names} takes the lead.")
    if leaders in table_rules.sides:
        return _("{names} take the lead.")
    return _("{names} share the lead.")


def _near_the_target(
    table_rules: Rules, totals: Sequence[int], names: Sequence[str]
) -> Iterator[str]:
    points_to_go = table_rules.target - max(totals)
    if points_to_go > min(table_rules.values.total, table_rules.target // 4):
        return
    side = table_rules.side_of(totals.index(max(totals)))
    if len(side) > 1:
        sentence = _("{name} are {points} from the end.")
    else:
        sentence = _("{name} is {points} from the end.")
    yield sentence.format(name=_named(side, names), points=rules.points(points_to_go))


def _shot_the_moon(side: Sequence[int], names: Sequence[str]) -> str:
    sentence = _("{name} shot the moon together!") if len(side) > 1 else _("{name} shot the moon!")
    return sentence.format(name=_named(side, names))


def _named(seats: Iterable[int], names: Sequence[str]) -> str:
    return rules.listed(names[seat] for seat in seats)


def _lowest(totals: Sequence[int]) -> tuple[int, ...]:
    return tuple(seat for seat, total in enumerate(totals) if total == min(totals))
