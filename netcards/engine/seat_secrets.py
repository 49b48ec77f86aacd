"""What a seat's seed unlocks in a deal: its cards, and its one honest move at each step.

A player makes its moves with this, and the audit checks them with this.
"""

from functools import cached_property

from netcards.cards import DECK, TWO_OF_CLUBS, Card, Cards, in_order
from netcards.crypto import masks
from netcards.crypto.keys import DealKeys
from netcards.crypto.primitives import Unreadable, decrypt, derive, encrypt
from netcards.crypto.seals import Pads
from netcards.engine.deal import Deal, cards_to_open, dealt_to_others
from netcards.hearts import Board
from netcards.hearts.rules import PASS_SIZE, SEATS
from netcards.protocol import moves


class SeatSecrets:
    """Each member needs the deal to have reached its step, and may raise `Unreadable`."""

    def __init__(self, deal: Deal, seat: int, seed: bytes) -> None:
        self.deal = deal
        self.seat = seat
        self.keys = DealKeys(seed, deal.game, deal.serial, seat)

    @classmethod
    def committed(cls, deal: Deal, seat: int, seed: bytes | None) -> "SeatSecrets | None":
        """The holding, if `seed` is the one that this seat committed to."""
        if seed is None or seat not in deal.commits:
            return None
        secrets = cls(deal, seat, seed)
        return secrets if secrets.keys.commitment == deal.commits[seat].commitment else None

    @cached_property
    def dealt(self) -> Cards:
        return in_order(masks.read(self.keys.unmask(self.deal.decks[8][self.seat :: 4])))

    @cached_property
    def passed(self) -> Cards:
        cards = _read_pass(self.keys.pass_key, self.deal.passes[self.seat])
        if not set(cards) <= set(self.dealt):
            raise Unreadable("a pass of cards that were not held")
        return cards

    @cached_property
    def received(self) -> Cards:
        giver = self.deal.direction.giver(self.seat)
        key = decrypt(self._delivery_key(giver, giver), self.deal.deliveries[giver].box)
        cards = _read_pass(key, self.deal.passes[giver])
        if not set(cards).isdisjoint(self.dealt):
            raise Unreadable("a pass of the receiver's own cards")
        return cards

    @cached_property
    def cards(self) -> frozenset[Card]:
        """The hand after the pass."""
        if not self.deal.direction:
            return frozenset(self.dealt)
        return frozenset(self.dealt).difference(self.passed).union(self.received)

    def commit(self) -> moves.Commit:
        return moves.Commit(self.keys.commitment, self.keys.public_key)

    def shuffle(self) -> moves.Shuffle:
        return moves.Shuffle(b"".join(self.keys.shuffle(self.deal.decks[self.seat])))

    def unmask(self) -> moves.Unmask:
        points = dealt_to_others(self.deal.decks[4 + self.seat], self.seat)
        return moves.Unmask(b"".join(self.keys.unmask(points)))

    def pass_cards(self, cards: Cards) -> moves.Pass:
        return moves.Pass(encrypt(self.keys.pass_key, bytes(card.number for card in cards)))

    def deliver(self) -> moves.Deliver:
        key = self._delivery_key(self.deal.direction.receiver(self.seat), self.seat)
        return moves.Deliver(encrypt(key, self.keys.pass_key))

    @cached_property
    def seal(self) -> moves.Seal:
        return moves.Seal(*self.pads.seal(self.cards), self.pads.open([TWO_OF_CLUBS]))

    def play(self, board: Board, card: Card) -> moves.Play:
        return moves.Play(str(card), self.pads.open(cards_to_open(board, card)))

    def claim(self, cards: Cards) -> moves.Claim:
        return moves.Claim(tuple(map(str, cards)), self.pads.open(cards))

    @cached_property
    def pads(self) -> Pads:
        return Pads(self._pair_key(other) for other in SEATS if other != self.seat)

    def _pair_key(self, other: int) -> bytes:
        return self.keys.pair_key(other, self.deal.commits[other].key)

    def _delivery_key(self, other: int, giver: int) -> bytes:
        # Two seats that pass across share one pair key, so each direction needs its own.
        return derive(self._pair_key(other), "delivery", giver)


def _read_pass(key: bytes, sealed: moves.Pass) -> Cards:
    numbers = set(decrypt(key, sealed.box))
    if len(numbers) != PASS_SIZE or max(numbers) >= len(DECK):
        raise Unreadable("a pass that is not three cards")
    return in_order(DECK[number] for number in numbers)
