"""Cheaper cryptography, for runs in which one process plays every seat."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from unittest import mock

from netcards.crypto import masks, seals
from netcards.game import game
from netcards.protocol import entries


def share_results() -> None:
    """Every seat audits the same deal and checks the same signatures, so work each out once."""
    masks.mask = lru_cache(maxsize=256)(masks.mask)
    seals._pair_pads = lru_cache(maxsize=64)(seals._pair_pads)
    seals._hash = lru_cache(maxsize=1024)(seals._hash)
    entries.parse = lru_cache(maxsize=512)(entries.parse)
    game.is_signed = lru_cache(maxsize=1024)(game.is_signed)


@contextmanager
def fast_masks() -> Iterator[None]:
    """Masks that commute like the real ones but hide nothing, for runs that test other things."""

    @lru_cache(maxsize=64)
    def multiply(points: masks.Points, scalar: int) -> masks.Points:
        products = (int.from_bytes(point) * scalar % masks.ORDER for point in points)
        return tuple(product.to_bytes(masks.POINT_SIZE) for product in products)

    with mock.patch.object(masks, "mask", multiply):
        yield
