"""Sealed hands, with which a seat proves card by card what it does and does not hold.

Each pair of seats shares a secret random *pad* for each card. For each card, a seat's seal has one
bit: "I hold this card", XORed with the low bit of each of the seat's pads for that card. Every pad
is used by two seats, so the pads cancel when all the seats' bits for a card are XORed. The result
must be 1 for each card in play, since one seat holds it.

A card's *opening* is the seat's pads for that card. With it, anyone can read that one bit.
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
_BYTES_PER_PAIR = len(DECK) * PAD_SIZE
_PAD_LABEL = labelled("pad")


class SealedHand(NamedTuple):
    """One seat's seal."""

    bits: int
    """Bit n hides whether the seat holds the card whose `number` is n."""
    hashes: bytes
    """For each other seat, lowest first, the hashes of the 52 pads that are shared with it."""

    def cards_shown_held(self, cards: Sequence[Card], openings: bytes) -> set[Card] | None:
        """Which of `cards` this hand holds. None if `openings` are not the true pads for
        `cards`."""
        opening_size = len(self.hashes) // len(DECK)
        if len(openings) != len(cards) * opening_size:
            return None
        held = set()
        for card, opening in zip(cards, split(openings, opening_size), strict=True):
            pads = split(opening, PAD_SIZE)
            for pair, pad in enumerate(pads):
                start = pair * _BYTES_PER_PAIR + card.number * PAD_SIZE
                if self.hashes[start : start + PAD_SIZE] != _hash(pad):
                    return None
            hidden_bit = self.bits >> card.number & 1
            if reduce(xor, map(_low_bit, pads), hidden_bit):
                held.add(card)
        return held


class Pads:
    """One seat's pads. `pair_keys` are the keys that it shares with each other seat, lowest
    first."""

    def __init__(self, pair_keys: Iterable[bytes]) -> None:
        self._pairs = [_pair_pads(key) for key in pair_keys]

    def seal(self, held: Collection[Card]) -> SealedHand:
        bits = reduce(xor, (pair.low_bits for pair in self._pairs), _bits(held))
        return SealedHand(bits, b"".join(pair.hashes for pair in self._pairs))

    def open(self, cards: Iterable[Card]) -> bytes:
        """The openings of these cards, joined together."""
        return b"".join(pair.pads[card.number] for card in cards for pair in self._pairs)


class _PairPads(NamedTuple):
    """The pads that two seats share, one for each card."""

    pads: tuple[bytes, ...]
    low_bits: int
    """Bit n is the low bit of the pad of the card whose `number` is n."""
    hashes: bytes


def _pair_pads(key: bytes) -> _PairPads:
    pads = split(derive(key, "pads", size=_BYTES_PER_PAIR), PAD_SIZE)
    low_bits = sum(_low_bit(pad) << number for number, pad in enumerate(pads))
    return _PairPads(pads, low_bits, b"".join(map(_hash, pads)))


def seals_fit(hands: Mapping[int, SealedHand], deck: Iterable[Card]) -> bool:
    """Whether each pair of seats used the same pads, and each card of `deck` has a holder.

    XOR shows only that the number of a card's holders is odd, or even for a card that is not in
    `deck`. The audit checks the seals exactly.
    """
    pairs = {seat: split(hand.hashes, _BYTES_PER_PAIR) for seat, hand in hands.items()}
    # A seat's list skips the seat itself, so the higher seat b is at b - 1 in the list of seat a.
    same_pads = all(pairs[a][b - 1] == pairs[b][a] for a, b in combinations(sorted(hands), 2))
    return same_pads and reduce(xor, (hand.bits for hand in hands.values())) == _bits(deck)


def _bits(cards: Iterable[Card]) -> int:
    return sum(1 << card.number for card in cards)


def _hash(pad: bytes) -> bytes:
    return sha256(_PAD_LABEL + pad)[:PAD_SIZE]


def _low_bit(pad: bytes) -> int:
    return pad[-1] & 1
