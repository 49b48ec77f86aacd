"""Simple players for the network to practise against, so that it does not only know itself."""

import numpy as np

from netcards.bots import bits
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.network import Network


def ducker(batch: Batch) -> Array:
    """A cautious beginner: leads low, ducks high, and throws its worst card."""
    danger = bits.RANK + 20 * (bits.CARD == bits.QUEEN) + 3 * (bits.SUIT_OF == bits.HEARTS)
    if not batch.place:
        return _favourite(batch, danger if batch.move < 0 else -danger)
    return _favourite(batch, np.where(bits.spread(bits.ABOVE[batch.best]), -danger - 1, danger))


def careless(batch: Batch) -> Array:
    """A ducker that often plays any card.

    Its slips depend only on the cards that it holds, so that two playouts of a deal differ by
    the move being tested and not by luck.
    """
    whim = batch.of_turn(batch.held) % 1009
    return np.where(whim % 5 < 2, _favourite(batch, whim[:, None] * bits.RANK % 53), ducker(batch))


def grabber(batch: Batch) -> Array:
    """Always goes for the moon, so that the network has moons to stop."""
    keep = bits.RANK + 4 * (bits.CARD & bits.PENALTY != 0)
    if not batch.place:
        return _favourite(batch, -keep if batch.move < 0 else bits.RANK)
    return _favourite(batch, np.where(bits.spread(bits.ABOVE[batch.best]), bits.RANK, -keep))


def _favourite(batch: Batch, liking: Array) -> Array:
    return np.where(bits.spread(batch.legal()), liking, -1000).argmax(axis=1)


_GUESTS = {ducker: 0.45, careless: 0.35, grabber: 0.2}
_TABLES_WITH_GUESTS, _GUESTS_AT_THOSE = 0.1, 0.55
NETWORK = -1


def seating(rng: np.random.Generator, players: int, tables: int) -> Array:
    """Who plays, by seat and table: `NETWORK`, or the number of a simple player."""
    kinds = rng.choice(len(_GUESTS), size=tables, p=list(_GUESTS.values()))
    has_guests = rng.random(tables) < _TABLES_WITH_GUESTS
    return np.where(has_guests & (rng.random((players, tables)) < _GUESTS_AT_THOSE), kinds, NETWORK)


def choose(network: Network, batch: Batch, player: Array, hands: Array | bool = True) -> Array:
    """The card of each `player` on turn, in these hands, and any legal card in the others."""
    cards = network.choose(batch, hands & (player == NETWORK))
    for kind, guest in enumerate(_GUESTS):
        if len(theirs := np.flatnonzero(hands & (player == kind))):
            cards[theirs] = guest(batch.pick(theirs))
    return cards
