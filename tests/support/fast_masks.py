"""Masks that commute like the real ones but hide nothing, for long runs that test other things."""

from contextlib import AbstractContextManager
from unittest import mock

from netcards.crypto import masks


def fast_masks() -> AbstractContextManager:
    """The curve's multiplications are otherwise most of the cost of a simulated hand."""

    def multiply(points: masks.Points, scalar: int) -> masks.Points:
        products = (int.from_bytes(point) * scalar % masks.ORDER for point in points)
        return tuple(product.to_bytes(masks.POINT_SIZE) for product in products)

    return mock.patch.multiple(masks, mask=multiply, prepare=lambda points: None)
