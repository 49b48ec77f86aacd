"""Sealed hands, with which a seat proves card by card what it does and does not hold.

Each pair of seats shares a secret pad for each card. A seal hides "I hold this card" under the
seat's three pads. Over the table every pad enters twice, so the four bits of a card XOR to 1.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import reduce
from itertools import combinations
from operator import xor
from typing import NamedTuple

from netcards.cards import DECK, Card
from netcards.deal.masks import split
from netcards.deal.primitives import derive, labelled, sha256

PAD_SIZE = 16
OPENING_SIZE = 3 * PAD_SIZE
_PAIR_SIZE = len(DECK) * PAD_SIZE
HASHES_SIZE = 3 * _PAIR_SIZE
EVERY_CARD = (1 << len(DECK)) - 1
_PAD_LABEL = labelled("pad")


class SealedHand(NamedTuple):
    bits: int
    """Bit n is for the card numbered n."""
    hashes: bytes
    """The 52 pad hashes for each of the other seats, lowest seat first."""

    def opened(self, cards: Sequence[Card], openings: bytes) -> set[Card] | None:
        """Which of `cards` this hand holds; None if `openings` are not their pads."""
        if len(openings) != len(cards) * OPENING_SIZE:
            return None
        held = set()
        for card, opening in zip(cards, split(openings, OPENING_SIZE), strict=True):
            pads = split(opening, PAD_SIZE)
            for pair, pad in enumerate(pads):
                if not self.hashes.startswith(_hash(pad), (pair * 52 + card.number) * PAD_SIZE):
                    return None
            if (self.bits >> card.number & 1) ^ _low_bits(pads):
                held.add(card)
        return held


class Pads:
    """One seat's pads, from its pair keys with the three others, lowest seat first."""

    def __init__(self, pair_keys: Iterable[bytes]) -> None:
        self._pairs = [split(derive(key, "pads", size=_PAIR_SIZE), PAD_SIZE) for key in pair_keys]

    def seal(self, held: Collection[Card]) -> SealedHand:
        bits = sum(((card in held) ^ _low_bits(self._of(card))) << card.number for card in DECK)
        return SealedHand(bits, b"".join(_hash(pad) for pair in self._pairs for pad in pair))

    def open(self, cards: Iterable[Card]) -> bytes:
        return b"".join(pad for card in cards for pad in self._of(card))

    def _of(self, card: Card) -> list[bytes]:
        return [pair[card.number] for pair in self._pairs]


def seals_fit(hands: Mapping[int, SealedHand]) -> bool:
    """Whether each pair of seats used the same pads, and each card has a holder."""
    pairs = {seat: split(hand.hashes, _PAIR_SIZE) for seat, hand in hands.items()}
    same_pads = all(pairs[a][b - 1] == pairs[b][a] for a, b in combinations(range(4), 2))
    return same_pads and reduce(xor, (hand.bits for hand in hands.values())) == EVERY_CARD


def _hash(pad: bytes) -> bytes:
    return sha256(_PAD_LABEL + pad)[:PAD_SIZE]


def _low_bits(pads: Sequence[bytes]) -> int:
    return (pads[0][-1] ^ pads[1][-1] ^ pads[2][-1]) & 1
