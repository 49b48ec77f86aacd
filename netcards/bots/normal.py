"""The `normal` bot. It makes the move that the policy network rates highest, with no playouts.

Cards that are certain blunders are ruled out first.
"""

import numpy as np

from netcards.bots.batch import Batch
from netcards.bots.blunders import sound_cards
from netcards.bots.easy import require_pass_is_due
from netcards.bots.equal_cards import natural_move
from netcards.bots.network import shipped
from netcards.cards import DECK, Card, Cards
from netcards.hearts import View
from netcards.hearts.rules import PASS_SIZE


class NormalBot:
    def choose_pass(self, view: View) -> Cards:
        require_pass_is_due(view)
        position = Batch.seen_from(view)
        chosen = []
        for _ in range(PASS_SIZE):
            number = shipped().logits(position)[0].argmax()
            chosen.append(DECK[number])
            position.apply(np.array([number]))
        return natural_move(view, tuple(chosen))

    def choose_play(self, view: View) -> Card:
        cards = sound_cards(view)
        if len(cards) == 1:
            return cards[0]
        logits = shipped().logits(Batch.seen_from(view))[0]
        best = max(cards, key=lambda card: logits[card.number])
        return natural_move(view, (best,))[0]
