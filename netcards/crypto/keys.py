"""Everything secret that one seat uses in one deal. All of it comes from one seed."""

from functools import cached_property

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from netcards.cards import DECK
from netcards.crypto import masks
from netcards.crypto.masks import Points
from netcards.crypto.primitives import agree, derive, labelled, sha256


class DealKeys:
    """One seat's keys for one deal.

    `game` is the game's id. `serial` counts the game's deals from 1, including those that were
    dropped. `cards` is the size of the deck.
    """

    def __init__(
        self, seed: bytes, game: bytes, serial: int, seat: int, cards: int = len(DECK)
    ) -> None:
        self._deck_size = cards
        self.seed = seed
        self.seat = seat
        self._deal_id = (game, serial)

    @cached_property
    def commitment(self) -> bytes:
        """A hash that binds this seat to its seed without revealing it."""
        return sha256(labelled("commitment", *self._deal_id, self.seat, self.seed))

    @cached_property
    def public_key(self) -> bytes:
        """This seat's public X25519 key for this deal, which goes into its `Commit`."""
        return self._private_key.public_key().public_bytes_raw()

    @cached_property
    def pass_key(self) -> bytes:
        """The key that encrypts the three cards which this seat passes."""
        return self._derive("pass")

    @cached_property
    def permutation(self) -> tuple[int, ...]:
        """This seat's shuffle: for each position in the deck, the position that its card comes
        from.

        It is a 512-bit number read in mixed radix. 52! has 226 bits, so the bias is below 2^-286.
        """
        number = int.from_bytes(self._derive("permutation", size=64))
        remaining = list(range(self._deck_size))
        order = []
        while remaining:
            number, place = divmod(number, len(remaining))
            order.append(remaining.pop(place))
        return tuple(order)

    def shuffle(self, deck: Points) -> Points:
        """The deck with this seat's mask added to every card, in this seat's secret order."""
        masked = masks.mask(deck, self._scalar)
        return tuple(masked[place] for place in self.permutation)

    def unmask(self, points: Points) -> Points:
        """These masked cards with this seat's mask removed. Other seats' masks stay on."""
        return masks.unmask(points, self._scalar)

    def pair_key(self, other: int, their_key: bytes) -> bytes:
        """The key that this seat shares with the seat `other`, whose public key is `their_key`.

        Both seat numbers and both public keys go into it. Without them, a seat that copied
        another's public key would give a third seat the same pair key twice. The pads from those
        two keys, which are meant to hide the third seat's cards, would then cancel each other in
        its seal.
        """
        first, second = sorted([(self.seat, self.public_key), (other, their_key)])
        return derive(agree(self._private_key, their_key), "pair", *self._deal_id, *first, *second)

    def secret_shared_with(self, box: bytes) -> bytes:
        """The X25519 secret between this seat and the bot whose public X25519 key is `box`.

        It comes from the seed, so the audit can recompute it.
        """
        return agree(self._private_key, box)

    @cached_property
    def _scalar(self) -> int:
        """The secret number by which this seat's mask multiplies each card's point."""
        return int.from_bytes(self._derive("mask", size=64)) % (masks.ORDER - 1) + 1

    @cached_property
    def _private_key(self) -> X25519PrivateKey:
        return X25519PrivateKey.from_private_bytes(self._derive("exchange"))

    def _derive(self, label: str, size: int = 32) -> bytes:
        return derive(self.seed, label, *self._deal_id, self.seat, size=size)
