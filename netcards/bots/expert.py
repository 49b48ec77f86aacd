"""The network, with a search to choose among the moves that it likes."""

from collections.abc import Iterable

import numpy as np

from netcards.bots import bits
from netcards.bots.batch import LAST_MOVE, Batch, worth
from netcards.bots.easy import asked_to_pass, asked_to_play
from netcards.bots.network import Network, log_chances
from netcards.bots.payoff import payoff
from netcards.bots.search import deals_within, play_out
from netcards.cards import DECK, Card, Cards
from netcards.hearts import View
from netcards.hearts.rules import PASS_SIZE

_Move = tuple[int, ...]

_BUDGET = 7_000
# The network's worst slips come late in a hand, when the budget allows many candidates.
_DEALS_A_CANDIDATE = 40
_FEWEST_CANDIDATES = 3
_BEAM = 13
# How far a move's rating counts against the noise of the search: points for each log-unit,
# for each unit of variance in the search's estimate.
_TRUST = 0.2


class ExpertBot:
    def __init__(self, network: Network, seed: int | None = None) -> None:
        self._network = network
        self._rng = np.random.default_rng(None if seed is None else abs(seed))

    def choose_pass(self, view: View) -> Cards:
        asked_to_pass(view)
        return self._best(view, PASS_SIZE)

    def choose_play(self, view: View) -> Card:
        _, legal = asked_to_play(view)
        return legal[0] if len(legal) == 1 else self._best(view, 1)[0]

    def _best(self, view: View, size: int) -> Cards:
        seen = Batch.seen_from(view)
        ratings = self._rated(seen, size)
        moves, choice = shortlist(seen, ratings), 0
        if len(moves) > 1 and seen.stakes()[0]:
            deals = deals_within(_BUDGET, seen, len(moves))
            hands = play_out(self._network, view, moves, deals, self._rng)
            results = payoff(hands)[:, 0].reshape(len(moves), deals)
            noise = (results[1:] - results[0]).var(axis=1).mean() / deals
            prior = (_TRUST * noise + 0.005) * np.array([ratings[move] for move in moves])
            choice = int((results.mean(axis=1) + prior).argmax())
        return tuple(DECK[number] for number in moves[choice])

    def _rated(self, seen: Batch, size: int) -> dict[_Move, float]:
        """The likeliest sets of `size` cards, best first, with their log-chances: a beam search."""
        beam: dict[_Move, float] = {(): 0.0}
        for _ in range(size):
            after = seen.pick(np.zeros(len(beam), int))
            for cards in np.array(list(beam), int).T:
                after.apply(cards)
            longer: dict[_Move, float] = {}
            rows = log_chances(self._network.logits(after))
            for (chosen, rating), row in zip(beam.items(), rows, strict=True):
                for card in np.flatnonzero(np.isfinite(row)).tolist():
                    move = tuple(sorted((*chosen, card)))
                    longer[move] = np.logaddexp(longer.get(move, -np.inf), rating + row[card])
            beam = dict(sorted(longer.items(), key=lambda item: -item[1])[:_BEAM])
        return beam


def shortlist(seen: Batch, ranked: Iterable[_Move]) -> list[_Move]:
    """The first moves that the budget can test well, with no two that come to the same."""
    moves: list[_Move] = []
    for move in ranked:
        if seen.move < 0 or not any(_are_equals(seen, move[0], other[0]) for other in moves):
            moves.append(move)
    most = _BUDGET // (_DEALS_A_CANDIDATE * (LAST_MOVE - seen.move))
    return moves[: max(most, _FEWEST_CANDIDATES)]


def _are_equals(seen: Batch, card: int, other: int) -> bool:
    """Two cards of one suit and worth, with nothing between them that could still meet them."""
    low, high = sorted((card, other))
    rivals = (bits.ALL & ~seen.held[0, 0] & ~seen.gone()[0]) | seen.trick[0]
    worths = worth(bits.CARD[[low, high]], seen.jack)
    is_alike = bits.SUIT_OF[low] == bits.SUIT_OF[high] and worths[0] == worths[1]
    return bool(is_alike and not rivals & bits.ABOVE[low] & bits.BELOW[high])
