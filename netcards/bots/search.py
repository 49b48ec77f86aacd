"""Tries each candidate on the same likely deals, with the network playing all four seats."""

from collections.abc import Sequence

import numpy as np

from netcards.bots.batch import LAST_MOVE, Batch
from netcards.bots.bits import Array
from netcards.bots.deals import likely_deals
from netcards.bots.network import Network


def deals_within(budget: int, seen: Batch, candidates: int) -> int:
    """How many deals fit a budget of card plays. Work is counted, not timed, so seeds repeat."""
    return min(budget // (candidates * (LAST_MOVE - seen.move)), 256)


def play_out(
    network: Network, seen: Batch, candidates: Sequence[Sequence[int]], deals: int,
    rng: np.random.Generator,
) -> Batch:  # fmt: skip
    """Finished hands: `deals` rows for each candidate, which is one card or the three of a pass."""
    worlds = likely_deals(seen, network, deals, rng)
    hands = worlds.pick(np.tile(np.arange(deals), len(candidates)))
    for cards in np.repeat(candidates, deals, axis=0).T:
        hands.apply(cards)
    while not hands.over:
        hands.apply(network.choose(hands))
    return hands


def log_chances(logits: Array) -> Array:
    shifted = logits - logits.max(axis=-1, keepdims=True)
    chances: Array = shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return chances
