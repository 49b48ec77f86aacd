"""Rules out the cards that are certain blunders, judging only by what the seat knows."""

from collections.abc import Iterator

from netcards.bots.endings import Ending, endings, played_out
from netcards.bots.equal_cards import touching
from netcards.bots.holdings import Holdings, possible_holdings, possible_winners
from netcards.cards import Card, Cards
from netcards.hearts import Board, IllegalMove, Reason, View

# Every line of play is tried once the other seats hold no more than this many cards between them.
# With one card more, that can take a third of a second.
_FEW_UNSEEN = 7


def sound_cards(view: View) -> Cards:
    """The legal cards that are not certain blunders. Raises `IllegalMove` out of turn.

    A card is a blunder in any of these cases:

    - It makes sure of losing the game, or of another side's moon, and another card does not.
    - Another card makes sure of winning the game, and this one does not.
    - It costs this seat's side points for nothing.
    """
    legal = view.legal_moves()
    board = view.board
    if board is None or not legal:
        raise IllegalMove(Reason.NOT_NOW)
    if len(legal) == 1:
        return legal
    holdings = possible_holdings(view, board)
    prospects = {card: _prospect(view, board, holdings, card) for card in legal}
    cards = tuple(card for card in legal if prospects[card] == max(prospects.values()))
    for wastes_points in (_burdens_partner, _has_better_neighbour):
        cards = tuple(
            card for card in cards if not wastes_points(view, board, holdings, card, cards)
        )
    return cards


def _prospect(view: View, board: Board, holdings: Holdings, card: Card) -> Ending:
    """The best ending that this card can lead to, where a win counts only if it is certain."""
    possible = endings(view, board, holdings, card)
    if len(board.unplayed) - len(view.cards) > _FEW_UNSEEN:
        return _best(possible)
    # `endings` is quick, but may list an ending that cannot happen. If it leaves any doubt, every
    # line of play is tried.
    candidates = set(possible)
    if len(candidates) == 1:
        return candidates.pop()
    return _best(played_out(view, board.after(card), holdings))


def _best(possible: Iterator[Ending]) -> Ending:
    """The best ending, except that a win counts only if it is certain."""
    found: set[Ending] = set()
    for ending in possible:
        found.add(ending)
        # No further ending could change the answer, so the rest need not be worked out.
        if min(found) <= Ending.ORDINARY <= max(found):
            return Ending.ORDINARY
    return max(found)


def _burdens_partner(
    view: View, board: Board, holdings: Holdings, card: Card, cards: Cards
) -> bool:
    """Whether `card` needlessly drops an honour on a trick that my partner is sure to take.

    An honour is a penalty card that is not a heart. Dropping one is not needless if our side is
    shooting the moon, or if it stops the other side's moon and nothing cheaper in `cards` does.
    """
    rules = view.rules
    penalty_cards = rules.values.penalty_cards
    honours = rules.values.honours
    ours = set(rules.side_of(view.seat))
    trick = board.trick
    if card not in honours or not trick.cards or trick.winner not in ours:
        return False
    if not ours.issuperset(possible_winners(trick.after(card), holdings)):
        return False
    penalised = _penalised_seats(board)
    if penalised == ours:
        return False
    cheaper = set(cards) - honours
    others_may_shoot = len(penalised) == len(ours) and penalty_cards.isdisjoint(trick.cards)
    return bool(cheaper & penalty_cards if others_may_shoot else cheaper)


def _has_better_neighbour(
    view: View, board: Board, holdings: Holdings, card: Card, cards: Cards
) -> bool:
    """Whether a neighbour of `card` in `cards` would give other sides more points, or ours fewer.

    Two cards are neighbours if no other seat has a card between them, so they win the same tricks.
    """
    rules = view.rules
    worst_totals = [total + rules.values.total for total in view.totals]
    if rules.winners(worst_totals, is_last=view.is_last):
        # This hand can end the game. Giving a rival more points may then be a mistake, because it
        # matters which rival takes them, and whether that rival reaches the target.
        return False
    neighbours = set(touching(view, card)).intersection(cards)
    ours = set(rules.side_of(view.seat))
    if len(neighbours) > 1 and len(_penalised_seats(board)) <= len(ours):
        # A moon is still possible, and may turn on whether this trick holds a penalty card.
        penalty_cards = rules.values.penalty_cards
        neighbours = neighbours & penalty_cards if card in penalty_cards else set()
    extra_points = [rules.points([other]) - rules.points([card]) for other in neighbours]
    if not any(extra_points):
        return False
    winners = possible_winners(board.trick.after(card), holdings)
    if ours.isdisjoint(winners):
        return max(extra_points) > 0
    return ours.issuperset(winners) and min(extra_points) < 0


def _penalised_seats(board: Board) -> set[int]:
    """The seats whose side has taken a penalty card."""
    penalty_cards = board.rules.values.penalty_cards
    piles = board.rules.pooled(board.taken())
    return {seat for seat, pile in enumerate(piles) if not penalty_cards.isdisjoint(pile)}
