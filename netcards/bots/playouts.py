"""Plays hands on, with the policy network in every seat, to learn what they are worth."""

from collections.abc import Mapping

import numpy as np

from netcards.bots import bits
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.forecast import Forecaster
from netcards.bots.network import Network
from netcards.bots.scoring import may_end_game

# With no more tricks left than this, playing them out costs little, and is exact.
_LAST_TRICKS = 3
# The forecast supposes that all points count alike, and the one that ends a game does not.
_LAST_TRICKS_OF_A_GAME = 7


def finish(hands: Batch, network: Network) -> Batch:
    while not hands.over:
        hands.apply(network.choose(hands))
    return hands


def make_pass(hands: Batch, network: Network, fixed: Mapping[int, Array]) -> None:
    """Pass the `fixed` cards from those seats, and the network's from the others."""
    while hands.move < 0:
        if (seat := int(hands.turn[0])) in fixed:
            hands.apply(bits.lowest(fixed[seat] & hands.held[seat]))
        else:
            hands.apply(network.choose(hands))


def finish_trick(hands: Batch, network: Network) -> None:
    while not hands.between_tricks:
        hands.apply(network.choose(hands))


def worth(hands: Batch, network: Network, forecaster: Forecaster) -> Array:
    """The payoff that each seat can expect from these hands, which are between two tricks."""
    tricks = hands.moves_left // hands.rules.players
    is_exact = tricks <= np.where(
        may_end_game(hands.rules, hands.totals), _LAST_TRICKS_OF_A_GAME, _LAST_TRICKS
    )
    payoff = np.empty(hands.held.shape)
    if is_exact.any():
        payoff[:, is_exact] = finish(hands.pick(np.flatnonzero(is_exact)), network).payoff()
    if not is_exact.all():
        early = hands.pick(np.flatnonzero(~is_exact))
        payoff[:, ~is_exact] = forecaster.forecast(early).payoff(early)
    return payoff
