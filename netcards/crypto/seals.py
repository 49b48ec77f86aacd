"""Sealed hands, with which a seat proves card by card what it does and does not hold.

Each pair of seats shares a secret pad for each card. A seal hides "I hold this card" under the
seat's three pads. Over the table every pad enters twice, so the four bits of a card XOR to 1.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import combinations
from operator import xor
from typing import NamedTuple

from netcards.cards import DECK, Card
from netcards.crypto.masks import split
from netcards.crypto.primitives import derive, labelled, sha256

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
            if reduce(xor, map(_low_bit, pads), self.bits >> card.number & 1):
                held.add(card)
        return held


class Pads:
    """One seat's pads, from its pair keys with the three others, lowest seat first."""

    def __init__(self, pair_keys: Iterable[bytes]) -> None:
        self._pairs = [_pair(key) for key in pair_keys]

    def seal(self, held: Collection[Card]) -> SealedHand:
        bits = sum(1 << card.number for card in held)
        bits = reduce(xor, (pair.low_bits for pair in self._pairs), bits)
        return SealedHand(bits, b"".join(pair.hashes for pair in self._pairs))

    def open(self, cards: Iterable[Card]) -> bytes:
        return b"".join(pair.pads[card.number] for card in cards for pair in self._pairs)


class _Pair(NamedTuple):
    pads: tuple[bytes, ...]
    low_bits: int
    hashes: bytes


# The audit meets each of a deal's six pairs twice, and three of them are its own seat's.
@lru_cache(maxsize=16)
def _pair(key: bytes) -> _Pair:
    pads = split(derive(key, "pads", size=_PAIR_SIZE), PAD_SIZE)
    low_bits = sum(_low_bit(pad) << number for number, pad in enumerate(pads))
    return _Pair(pads, low_bits, b"".join(map(_hash, pads)))


def seals_fit(hands: Mapping[int, SealedHand]) -> bool:
    """Whether each pair of seats used the same pads, and each card has a holder."""
    pairs = {seat: split(hand.hashes, _PAIR_SIZE) for seat, hand in hands.items()}
    same_pads = all(pairs[a][b - 1] == pairs[b][a] for a, b in combinations(range(4), 2))
    return same_pads and reduce(xor, (hand.bits for hand in hands.values())) == EVERY_CARD


def _hash(pad: bytes) -> bytes:
    return sha256(_PAD_LABEL + pad)[:PAD_SIZE]


def _low_bit(pad: bytes) -> int:
    return pad[-1] & 1
