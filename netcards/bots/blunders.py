"""Rules out the cards that are certain blunders, judging only by what the seat knows."""

from collections.abc import Iterator

from netcards.bots.endings import Ending, endings, played_out
from netcards.bots.equal_cards import touching
from netcards.bots.holdings import Holdings, possible_holdings, possible_winners
from netcards.cards import Card, Cards
from netcards.hearts import Board, IllegalMove, Reason, View

# With one more unseen card, trying every line can take a third of a second.
_FEW_UNSEEN = 7


def sound_cards(view: View) -> Cards:
    """The legal cards that are no certain blunder, or `IllegalMove` if it is not this seat's turn.

    A blunder makes sure of losing the game, or of another side's moon, when some card does not; or
    it passes up a certain win; or it costs this seat's side points for nothing.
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
    for is_waste in (_burdens_partner, _has_better_neighbour):
        cards = tuple(card for card in cards if not is_waste(view, board, holdings, card, cards))
    return cards


def _prospect(view: View, board: Board, holdings: Holdings, card: Card) -> Ending:
    """The best that this card can lead to. In the last tricks, every line of play is tried."""
    possible = endings(view, board, holdings, card)
    if len(board.unplayed) - len(view.cards) > _FEW_UNSEEN:
        return _best(possible)
    few = set(possible)
    return few.pop() if len(few) == 1 else _best(played_out(view, board.after(card), holdings))


def _best(possible: Iterator[Ending]) -> Ending:
    """The best ending, except that a win counts only if it is certain."""
    seen: set[Ending] = set()
    for ending in possible:
        seen.add(ending)
        if min(seen) <= Ending.ORDINARY <= max(seen):
            return Ending.ORDINARY
    return max(seen)


def _burdens_partner(
    view: View, board: Board, holdings: Holdings, card: Card, cards: Cards
) -> bool:
    """Whether this drops the queen, or a card like it, on a trick that my partner is sure to take.

    That is no blunder if we are shooting the moon, or if no cheaper card stops the others' moon.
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
    is_moon_against = len(penalised) == len(ours) and penalty_cards.isdisjoint(trick.cards)
    return bool(cheaper & penalty_cards if is_moon_against else cheaper)


def _has_better_neighbour(
    view: View, board: Board, holdings: Holdings, card: Card, cards: Cards
) -> bool:
    """Whether a card that plays just like this one gives the others more points, or us fewer."""
    rules = view.rules
    worst_totals = [total + rules.values.total for total in view.totals]
    if rules.winners(worst_totals, is_last=view.is_last):
        # Then it matters which rival takes the points, and whether they end the game.
        return False
    neighbours = set(touching(view, card)).intersection(cards)
    ours = set(rules.side_of(view.seat))
    if len(neighbours) > 1 and len(_penalised_seats(board)) <= len(ours):
        # A moon is still possible, and may turn on whether this trick holds a penalty card.
        penalty_cards = rules.values.penalty_cards
        neighbours = neighbours & penalty_cards if card in penalty_cards else set()
    gaps = [rules.points([other]) - rules.points([card]) for other in neighbours]
    if not any(gaps):
        return False
    winners = possible_winners(board.trick.after(card), holdings)
    if ours.isdisjoint(winners):
        return max(gaps) > 0
    return ours.issuperset(winners) and min(gaps) < 0


def _penalised_seats(board: Board) -> set[int]:
    """The seats whose side has taken a penalty card."""
    penalty_cards = board.rules.values.penalty_cards
    piles = board.rules.pooled(board.taken())
    return {seat for seat, pile in enumerate(piles) if not penalty_cards.isdisjoint(pile)}
