"""The story of a hand: a moon on its way, and what the hand changed."""

from collections.abc import Iterator, Sequence

from client.text import narration, rules
from client.text.language import _
from netcards.cards import JACK_OF_DIAMONDS, QUEEN_OF_SPADES, Card, Cards
from netcards.hearts import Board, Rules
from netcards.hearts.rules import MOON_POINTS, PENALTY_CARDS, Scores, shooter

# The queen alone is half of a moon's points, and says nothing of her taker's plans.
_NEAR_A_MOON_IN_POINTS = 17
_NEAR_A_MOON_IN_CARDS = len(PENALTY_CARDS) // 2


def moon_warning(board: Board | None, names: Sequence[str]) -> str:
    """Empty unless one player holds every point so far, and many of them."""
    if board is None:
        return ""
    piles = [PENALTY_CARDS.intersection(cards) for cards in board.taken()]
    takers = [seat for seat, pile in enumerate(piles) if pile]
    if len(takers) != 1:
        return ""
    name, pile = names[takers[0]], piles[takers[0]]
    if pile == PENALTY_CARDS:
        return _("{name} shot the moon!").format(name=name)
    points = board.rules.points(pile)
    if points < _NEAR_A_MOON_IN_POINTS and len(pile) < _NEAR_A_MOON_IN_CARDS:
        return ""
    sentence = _("Moon warning: {name} has every point so far, {points} of {all}.")
    return sentence.format(name=name, points=points, all=MOON_POINTS)


def moon(board: Board, names: Sequence[str]) -> str:
    taken = board.taken()
    if (seat := shooter(taken)) is None:
        return ""
    if board.rules.sun and len(taken[seat]) == len(board.rules.deck):
        return _("{name} took every trick: a sun!").format(name=names[seat])
    return _("{name} shot the moon!").format(name=names[seat])


def of_the_cards(board: Board, names: Sequence[str]) -> Iterator[str]:
    """Who took what mattered in a finished hand, apart from a moon."""
    taken, table_rules = board.taken(), board.rules
    if shooter(taken) is None:
        yield _("{name} took the queen.").format(name=names[_taker(QUEEN_OF_SPADES, taken)])
    if table_rules.jack_of_diamonds:
        yield _("{name} took J♦.").format(name=names[_taker(JACK_OF_DIAMONDS, taken)])
    idle = [name for name, cards in zip(names, taken, strict=True) if not cards]
    if table_rules.zero_tricks_bonus and idle:
        yield _("No trick for {names}.").format(names=narration.listed(idle))


def of_the_totals(
    table_rules: Rules, points: Scores, totals: Scores, names: Sequence[str]
) -> Iterator[str]:
    """A change of leader, and an end that is near."""
    if table_rules.winners(totals):
        return
    before = [total - scored for total, scored in zip(totals, points, strict=True)]
    if (leaders := _lowest(totals)) != _lowest(before):
        listed = narration.listed(names[seat] for seat in leaders)
        shared = len(leaders) > 1
        sentence = _("{names} share the lead.") if shared else _("{names} takes the lead.")
        yield sentence.format(names=listed)
    if (left := table_rules.target - max(totals)) <= min(MOON_POINTS, table_rules.target // 4):
        sentence = _("{name} is {points} from the end.")
        yield sentence.format(name=names[totals.index(max(totals))], points=rules.points(left))


def _taker(card: Card, taken: Sequence[Cards]) -> int:
    return next(seat for seat, cards in enumerate(taken) if card in cards)


def _lowest(totals: Sequence[int]) -> list[int]:
    return [seat for seat, total in enumerate(totals) if total == min(totals)]
