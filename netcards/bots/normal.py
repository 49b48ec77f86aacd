"""The network alone: one look at the position, and no search."""

import numpy as np

from netcards.bots.batch import Batch
from netcards.bots.blunders import sound_cards
from netcards.bots.easy import asked_to_pass
from netcards.bots.network import shipped
from netcards.cards import DECK, Card, Cards, in_order
from netcards.hearts import View
from netcards.hearts.rules import PASS_SIZE


class NormalBot:
    def choose_pass(self, view: View) -> Cards:
        asked_to_pass(view)
        seen, chosen = Batch.seen_from(view), []
        for _ in range(PASS_SIZE):
            chosen.append(shipped().logits(seen).argmax(axis=1))
            seen.apply(chosen[-1])
        return in_order(DECK[number] for number in np.concatenate(chosen))

    def choose_play(self, view: View) -> Card:
        cards = sound_cards(view)
        if len(cards) == 1:
            return cards[0]
        logits = shipped().logits(Batch.seen_from(view))[0]
        return max(cards, key=lambda card: logits[card.number])
