"""Commutative encryption on P-256: a card is a point, and masking it is multiplying it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import count

from cryptography.hazmat.primitives.asymmetric import ec

from netcards.cards import DECK, Card, Cards
from netcards.crypto.primitives import Unreadable, labelled, sha256

ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551
POINT_SIZE = 32
_CURVE, _EXCHANGE = ec.SECP256R1(), ec.ECDH()

Points = tuple[bytes, ...]
"""Each point is its x-coordinate. A point and its negative mask alike, so y is not needed."""


def split(packed: bytes, size: int = POINT_SIZE) -> tuple[bytes, ...]:
    return tuple(packed[start : start + size] for start in range(0, len(packed), size))


class Decks:
    """A list of decks. Each is kept as one string, because a lobby holds thousands."""

    def __init__(self, first: Points) -> None:
        self._packed = [b"".join(first)]

    def __len__(self) -> int:
        return len(self._packed)

    def __getitem__(self, index: int) -> Points:
        return split(self._packed[index])

    def __iter__(self) -> Iterator[Points]:
        return map(split, self._packed)

    def append(self, deck: Points) -> None:
        self._packed.append(b"".join(deck))


@cache
def open_deck(cards: Cards = DECK) -> Points:
    """The point of each card. They come from a hash, so nobody knows how two are related."""
    return tuple(map(_point_of, cards))


def mask(points: Points, scalar: int) -> Points:
    return tuple(_masked(point, scalar) for point in points)


def unmask(points: Points, scalar: int) -> Points:
    return mask(points, pow(scalar, -1, ORDER))


def read(points: Iterable[bytes]) -> Cards:
    """The cards of points that have no mask left."""
    cards = dict(zip(open_deck(), DECK, strict=True))
    try:
        return tuple(cards[point] for point in points)
    except KeyError:
        raise Unreadable("a point that is no card") from None


def prepare(points: Iterable[bytes]) -> None:
    """Find each point's y ahead of time, which is a third of the work of masking it."""
    with suppress(Unreadable):
        for point in points:
            _on_curve(point)


# A seat masks some points ahead of its turn, and the audit repeats this process's own moves.
@lru_cache(maxsize=3072)
def _masked(point: bytes, scalar: int) -> bytes:
    return _key(scalar).exchange(_EXCHANGE, _on_curve(point))


@lru_cache(maxsize=16)
def _key(scalar: int) -> ec.EllipticCurvePrivateKey:
    return ec.derive_private_key(scalar, _CURVE)


# Room for the points of two deals at six seats.
@lru_cache(maxsize=1280)
def _on_curve(point: bytes) -> ec.EllipticCurvePublicKey:
    try:
        return ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, b"\x02" + point)
    except ValueError:
        raise Unreadable("a point that is not on the curve") from None


def _point_of(card: Card) -> bytes:
    counter = count()
    while True:
        point = sha256(labelled("card", str(card).encode(), next(counter)))
        try:
            _on_curve(point)
        except Unreadable:
            continue
        return point
