"""Plain ways to play, as most people do. Each gives the card of the seat on turn in every hand.

The network practises against `PRACTISED`. It never meets the others, so they can judge it.
"""

from collections.abc import Callable

import numpy as np

from netcards.bots import bits, scoring
from netcards.bots.batch import Batch
from netcards.bots.bits import Array

Style = Callable[[Batch], Array]

_IS_HEART = bits.SUIT_OF == bits.HEARTS
_IS_ABOVE_QUEEN = bits.CARD & bits.ABOVE_QUEEN != 0
_IS_BELOW_QUEEN = bits.CARD & bits.BELOW_QUEEN != 0
_ALWAYS = 100
"""More than any rank or danger, so that adding it puts a card first."""


def ducker(batch: Batch) -> Array:
    """Leads low, ducks as high as it can, and dumps the queen, high spades and hearts."""
    danger = bits.RANK + 30 * _is_honour(batch) + 15 * _IS_ABOVE_QUEEN
    if batch.is_passing:
        return _favourite(batch, danger + 2 * _IS_HEART)
    if not batch.place:
        return _favourite(batch, -danger)
    forced = np.where(_is_last(batch), bits.RANK, -bits.RANK) - 30 * _is_honour(batch)
    return _favourite(batch, np.where(_beats(batch), forced - _ALWAYS, danger + 13 * _IS_HEART))


def beginner(batch: Batch) -> Array:
    """A ducker that sees no danger in high spades, and plays low even when it must win."""
    danger = bits.RANK + 20 * _is_honour(batch) + 3 * _IS_HEART
    if not batch.place:
        return _favourite(batch, danger if batch.is_passing else -danger)
    return _favourite(batch, np.where(_beats(batch), -danger - 1, danger))


def voider(batch: Batch) -> Array:
    """Empties its short suits, leads spades at the queen, and takes clean tricks when last."""
    held = batch.for_seat_on_turn(batch.held)
    length = bits.count(held[:, None] & bits.SUIT_OF).astype(int)
    danger = bits.RANK - 1.5 * length + 30 * _is_honour(batch) + 15 * _IS_ABOVE_QUEEN
    danger -= 8 * _IS_BELOW_QUEEN
    if batch.is_passing:
        return _favourite(batch, danger)
    if not batch.place:
        can_hunt = (batch.unplayed() & ~held & bits.QUEEN != 0) & (held & bits.ABOVE_QUEEN == 0)
        hunts = can_hunt[:, None] & _IS_BELOW_QUEEN
        is_risky = _is_honour(batch) | _IS_ABOVE_QUEEN
        return _favourite(batch, 10 * hunts - bits.RANK - length - 30 * is_risky)
    is_safe = _is_clean(batch) & (_is_last(batch) or batch.move < batch.rules.players)
    winning = np.where(is_safe & ~_is_penalty(batch), _ALWAYS, -_ALWAYS) + bits.RANK
    return _favourite(batch, np.where(_beats(batch), winning - 30 * _is_honour(batch), danger))


def careless(batch: Batch) -> Array:
    """A beginner that plays any card two times in five."""
    return np.where(_whim(batch) % 5 < 2, aimless(batch), beginner(batch))


def grabber(batch: Batch) -> Array:
    """Always goes for the moon."""
    keep = bits.RANK + 4 * _is_penalty(batch)
    if not batch.place:
        return _favourite(batch, -keep if batch.is_passing else bits.RANK)
    return _favourite(batch, np.where(_beats(batch), bits.RANK, -keep))


def dumper(batch: Batch) -> Array:
    """Passes by rank, plays high while a suit is fresh, then ducks, and dumps the most points."""
    if batch.is_passing:
        return _favourite(batch, bits.RANK + 5 * _is_honour(batch))
    gone = bits.count(bits.union(batch.played)[:, None] & bits.SUIT_OF)
    is_fresh = (gone < batch.rules.players) & (bits.SUIT_OF & bits.HEARTS == 0)
    is_fresh &= bits.SUIT_OF & bits.QUEEN == 0
    costs = 13 * scoring.standard_points(batch.rules, bits.CARD)
    if not batch.place:
        return _favourite(batch, np.where(is_fresh, bits.RANK, -bits.RANK - costs))
    winning = np.where(is_fresh & _is_clean(batch), bits.RANK, -_ALWAYS - bits.RANK - costs)
    return _favourite(batch, np.where(_beats(batch), winning, bits.RANK + costs))


def lowest(batch: Batch) -> Array:
    """Plays its lowest card, except that it passes and discards its highest."""
    is_discard = (batch.place > 0) & (bits.SUIT[batch.best][:, None] != bits.SUIT)
    sheds = is_discard | (batch.is_passing)
    return _favourite(batch, np.where(sheds, bits.RANK + 20 * _is_honour(batch), -bits.RANK))


def aimless(batch: Batch) -> Array:
    """Plays any card."""
    return _favourite(batch, _whim(batch)[:, None] * (1 + np.arange(52)) ** 3 % 1013)


PRACTISED: dict[Style, float] = {
    ducker: 0.38,
    beginner: 0.2,
    voider: 0.25,
    careless: 0.1,
    grabber: 0.07,
}
"""With each one's share of the practice. Their order gives `Batch.style`, from 1."""
STYLES = {style.__name__: style for style in (*PRACTISED, dumper, lowest, aimless)}


def _favourite(batch: Batch, liking: Array) -> Array:
    return np.where(bits.spread(batch.legal()), liking, -np.inf).argmax(axis=1)


def _beats(batch: Batch) -> Array:
    return bits.spread(bits.ABOVE[batch.best])


def _is_last(batch: Batch) -> bool:
    return batch.place == batch.rules.players - 1


def _is_clean(batch: Batch) -> Array:
    return batch.trick[:, None] & scoring.penalty_cards(batch.rules) == 0


def _is_penalty(batch: Batch) -> Array:
    return bits.CARD & scoring.penalty_cards(batch.rules) != 0


def _is_honour(batch: Batch) -> Array:
    return bits.CARD & scoring.honours(batch.rules) != 0


def _whim(batch: Batch) -> Array:
    """A number that seems random, but depends only on the cards held.

    Two playouts of a deal then differ by the move being tested, and not by luck.
    """
    return batch.for_seat_on_turn(batch.held) % 1009
