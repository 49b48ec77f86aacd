"""Tries each candidate on the same likely deals, with the network playing all four seats."""

from collections.abc import Sequence

import numpy as np

from netcards.bots.batch import LAST_MOVE, Batch
from netcards.bots.deals import likely_deals
from netcards.bots.network import Network
from netcards.hearts import View


def deals_within(budget: int, seen: Batch, candidates: int) -> int:
    """How many deals fit a budget of card plays. Work is counted, not timed, so seeds repeat."""
    return min(budget // (candidates * (LAST_MOVE - seen.move)), 128)


def play_out(
    network: Network, view: View, candidates: Sequence[Sequence[int]], deals: int,
    rng: np.random.Generator,
) -> Batch:  # fmt: skip
    """Finished hands: `deals` rows for each candidate, which is one card or the three of a pass."""
    worlds = likely_deals(view, network, deals, rng)
    hands = worlds.pick(np.tile(np.arange(deals), len(candidates)))
    for cards in np.repeat(candidates, deals, axis=0).T:
        hands.apply(cards)
    while not hands.over:
        hands.apply(network.choose(hands))
    return hands
