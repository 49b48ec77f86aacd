"""The network, with a search to choose among the moves that it likes."""

import numpy as np

from netcards.bots.batch import Batch
from netcards.bots.easy import asked_to_pass, asked_to_play
from netcards.bots.network import Network
from netcards.bots.payoff import payoff
from netcards.bots.search import deals_within, log_chances, play_out
from netcards.cards import DECK, Card, Cards
from netcards.hearts import View
from netcards.hearts.rules import PASS_SIZE

_BUDGET = 9_000
_CANDIDATES = 5
# Moves that the network rates less than e^-11 as likely as its favourite are not tried.
_WIDTH = 11.0
# How far a move's rating counts against the noise of the search: points for each log-unit,
# for each unit of variance in the search's estimate.
_TRUST = 0.2


class ExpertBot:
    def __init__(self, network: Network, seed: int | None = None) -> None:
        self._network = network
        self._rng = np.random.default_rng(None if seed is None else abs(seed))

    def choose_pass(self, view: View) -> Cards:
        asked_to_pass(view)
        return self._best(Batch.seen_from(view), PASS_SIZE)

    def choose_play(self, view: View) -> Card:
        _, legal = asked_to_play(view)
        return legal[0] if len(legal) == 1 else self._best(Batch.seen_from(view), 1)[0]

    def _best(self, seen: Batch, size: int) -> Cards:
        ratings = self._shortlist(seen, size)
        moves, choice = list(ratings), 0
        if len(moves) > 1:
            deals = deals_within(_BUDGET, seen, len(moves))
            hands = play_out(self._network, seen, moves, deals, self._rng)
            results = payoff(hands)[:, 0].reshape(len(moves), deals)
            noise = (results[1:] - results[0]).var(axis=1).mean() / deals
            prior = (_TRUST * noise + 0.005) * np.array(list(ratings.values()))
            choice = int((results.mean(axis=1) + prior).argmax())
        return tuple(DECK[number] for number in moves[choice])

    def _shortlist(self, seen: Batch, size: int) -> dict[tuple[int, ...], float]:
        """The likeliest sets of `size` cards, best first, with their log-chances: a beam search."""
        beam: dict[tuple[int, ...], float] = {(): 0.0}
        for _ in range(size):
            after = seen.pick(np.zeros(len(beam), int))
            for cards in np.array(list(beam), int).T:
                after.apply(cards)
            longer: dict[tuple[int, ...], float] = {}
            rows = log_chances(self._network.logits(after))
            for (chosen, rating), row in zip(beam.items(), rows, strict=True):
                for card in np.flatnonzero(np.isfinite(row)).tolist():
                    move = tuple(sorted((*chosen, card)))
                    longer[move] = np.logaddexp(longer.get(move, -np.inf), rating + row[card])
            beam = dict(sorted(longer.items(), key=lambda item: -item[1])[: 2 * _CANDIDATES])
        floor = max(beam.values()) - _WIDTH
        return {move: rating for move, rating in list(beam.items())[:_CANDIDATES] if rating > floor}
