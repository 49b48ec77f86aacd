"""Sealed hands, with which a seat proves card by card what it does and does not hold.

Each pair of seats shares a secret pad for each card. A seal hides "I hold this card" under the
seat's pads. Over the table every pad enters twice, so the seats' bits for a card XOR to 1.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import reduce
from itertools import combinations
from operator import xor
from typing import NamedTuple

from netcards.cards import DECK, Card
from netcards.crypto.masks import split
from netcards.crypto.primitives import derive, labelled, sha256

PAD_SIZE = 16
_PAIR_SIZE = len(DECK) * PAD_SIZE
_PAD_LABEL = labelled("pad")


class SealedHand(NamedTuple):
    bits: int
    """Bit n is for the card numbered n."""
    hashes: bytes
    """The 52 pad hashes for each of the other seats, lowest seat first."""

    def opened(self, cards: Sequence[Card], openings: bytes) -> set[Card] | None:
        """Which of `cards` this hand holds; None if `openings` are not their pads."""
        size = len(self.hashes) // len(DECK)
        if len(openings) != len(cards) * size:
            return None
        held = set()
        for card, opening in zip(cards, split(openings, size), strict=True):
            pads = split(opening, PAD_SIZE)
            for pair, pad in enumerate(pads):
                start = pair * _PAIR_SIZE + card.number * PAD_SIZE
                if self.hashes[start : start + PAD_SIZE] != _hash(pad):
                    return None
            if reduce(xor, map(_low_bit, pads), self.bits >> card.number & 1):
                held.add(card)
        return held


class Pads:
    """One seat's pads, from its pair keys with the others, lowest seat first."""

    def __init__(self, pair_keys: Iterable[bytes]) -> None:
        self._pairs = [_pair(key) for key in pair_keys]

    def seal(self, held: Collection[Card]) -> SealedHand:
        bits = reduce(xor, (pair.low_bits for pair in self._pairs), _bits(held))
        return SealedHand(bits, b"".join(pair.hashes for pair in self._pairs))

    def open(self, cards: Iterable[Card]) -> bytes:
        return b"".join(pair.pads[card.number] for card in cards for pair in self._pairs)


class _Pair(NamedTuple):
    pads: tuple[bytes, ...]
    low_bits: int
    hashes: bytes


def _pair(key: bytes) -> _Pair:
    pads = split(derive(key, "pads", size=_PAIR_SIZE), PAD_SIZE)
    low_bits = sum(_low_bit(pad) << number for number, pad in enumerate(pads))
    return _Pair(pads, low_bits, b"".join(map(_hash, pads)))


def seals_fit(hands: Mapping[int, SealedHand], deck: Iterable[Card]) -> bool:
    """Whether each pair of seats used the same pads, and each card has a holder."""
    pairs = {seat: split(hand.hashes, _PAIR_SIZE) for seat, hand in hands.items()}
    same_pads = all(pairs[a][b - 1] == pairs[b][a] for a, b in combinations(sorted(hands), 2))
    return same_pads and reduce(xor, (hand.bits for hand in hands.values())) == _bits(deck)


def _bits(cards: Iterable[Card]) -> int:
    return sum(1 << card.number for card in cards)


def _hash(pad: bytes) -> bytes:
    return sha256(_PAD_LABEL + pad)[:PAD_SIZE]


def _low_bit(pad: bytes) -> int:
    return pad[-1] & 1
