"""The network alone: one look at the position, and no search."""

import numpy as np

from netcards.bots.batch import Batch
from netcards.bots.easy import asked_to_pass, asked_to_play
from netcards.bots.network import Network
from netcards.cards import DECK, Card, Cards, in_order
from netcards.hearts import View
from netcards.hearts.rules import PASS_SIZE


class NormalBot:
    def __init__(self, network: Network) -> None:
        self._network = network

    def choose_pass(self, view: View) -> Cards:
        asked_to_pass(view)
        seen, chosen = Batch.seen_from(view), []
        for _ in range(PASS_SIZE):
            chosen.append(self._network.choose(seen))
            seen.apply(chosen[-1])
        return in_order(DECK[number] for number in np.concatenate(chosen))

    def choose_play(self, view: View) -> Card:
        asked_to_play(view)
        return DECK[int(self._network.choose(Batch.seen_from(view))[0])]
