"""Masks: an encryption of cards whose layers can be removed in any order.

A card is a point on the curve P-256. To mask it is to multiply it by a secret number.
"""

from collections.abc import Iterable
from functools import cache
from itertools import count

from cryptography.hazmat.primitives.asymmetric import ec

from netcards.cards import DECK, Card, Cards
from netcards.crypto.primitives import Unreadable, labelled, sha256

ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551
"""The number of points on P-256."""
POINT_SIZE = 32

Points = tuple[bytes, ...]
"""Cards, masked or not, as points on the curve. Each is given by its x-coordinate alone. The two
points with one x-coordinate still share an x-coordinate after masking, so y is not needed."""


def split(packed: bytes, size: int = POINT_SIZE) -> tuple[bytes, ...]:
    return tuple(packed[start : start + size] for start in range(0, len(packed), size))


@cache
def unmasked_deck(cards: Cards = DECK) -> Points:
    """The unmasked point of each card.

    The points come from a hash, so nobody knows a number that multiplies one into another.
    """
    return tuple(map(_point_of, cards))


def mask(points: Points, scalar: int) -> Points:
    key = ec.derive_private_key(scalar, ec.SECP256R1())
    # ECDH multiplies a point by the private key, and returns the x-coordinate of the result.
    return tuple(key.exchange(ec.ECDH(), _on_curve(point)) for point in points)


def unmask(points: Points, scalar: int) -> Points:
    return mask(points, pow(scalar, -1, ORDER))


def read(points: Iterable[bytes]) -> Cards:
    """The cards of points that have no mask left."""
    cards = dict(zip(unmasked_deck(), DECK, strict=True))
    try:
        return tuple(cards[point] for point in points)
    except KeyError:
        raise Unreadable("a point that is no card") from None


def _on_curve(point: bytes) -> ec.EllipticCurvePublicKey:
    try:
        # The prefix 2 marks a compressed point: an x-coordinate, taken with its even y.
        return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), b"\x02" + point)
    except ValueError:
        raise Unreadable("a point that is not on the curve") from None


def _point_of(card: Card) -> bytes:
    """The first of a series of hashes of the card's name that is an x-coordinate on the curve."""
    counter = count()
    while True:
        point = sha256(labelled("card", str(card).encode(), next(counter)))
        try:
            _on_curve(point)
        except Unreadable:
            continue
        return point
