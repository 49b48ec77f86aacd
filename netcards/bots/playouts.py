"""Plays hands on, with the policy network in every seat, to learn what they are worth."""

from collections.abc import Mapping
from typing import Protocol

import numpy as np

from netcards.bots import bits
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.forecast import Forecaster

# With no more tricks left than this, playing them out costs little, and is exact.
_LAST_TRICKS = 3
# The forecast counts all points alike, which is wrong when one point can end the game.
_LAST_TRICKS_OF_A_GAME = 5


class Player(Protocol):
    """The policy network, or in training a mix of it and rule-based players (`Batch.style`)."""

    def choose(self, batch: Batch) -> Array:
        """The number of a card for the seat on turn in each hand."""


def finish(hands: Batch, player: Player) -> Batch:
    while not hands.over:
        hands.apply(player.choose(hands))
    return hands


def make_pass(hands: Batch, player: Player, fixed: Mapping[int, Array]) -> None:
    """Pass the `fixed` cards from those seats, and the network's from the others."""
    while hands.move < 0:
        seat = int(hands.turn[0])
        if seat in fixed:
            hands.apply(bits.lowest(fixed[seat] & hands.held[seat]))
        else:
            hands.apply(player.choose(hands))


def finish_trick(hands: Batch, player: Player) -> None:
    while not hands.between_tricks:
        hands.apply(player.choose(hands))


def worth(hands: Batch, player: Player, forecaster: Forecaster) -> Array:
    """The payoff that each seat can expect from these hands, which are between two tricks."""
    tricks = hands.moves_left // hands.rules.players
    is_exact = tricks <= np.where(hands.may_end_game(), _LAST_TRICKS_OF_A_GAME, _LAST_TRICKS)
    payoff = np.empty(hands.held.shape)
    if is_exact.any():
        payoff[:, is_exact] = finish(hands.pick(np.flatnonzero(is_exact)), player).payoff()
    if not is_exact.all():
        early = hands.pick(np.flatnonzero(~is_exact))
        payoff[:, ~is_exact] = forecaster.forecast(early).payoff(early)
    return payoff
