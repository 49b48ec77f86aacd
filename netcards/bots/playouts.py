"""Simulates more of each hand in a batch, to estimate what the hands are worth to each seat."""

from collections.abc import Mapping
from typing import Protocol

import numpy as np

from netcards.bots import bits
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.forecast import Forecaster

# With no more tricks left than this, playing them out costs little, and needs no forecast.
_LAST_TRICKS = 3
# A hand that can end the game is played out from this many tricks instead. The forecast counts all
# points alike, which is wrong when one point can decide the game.
_LAST_TRICKS_OF_A_GAME = 5


class Player(Protocol):
    """Chooses for every seat. It is the policy network, or in training a mix of players."""

    def choose(self, batch: Batch) -> Array:
        """The number of a card for the seat on turn in each hand."""


def finish(hands: Batch, player: Player) -> Batch:
    """Play these hands to their end, in place, and return them."""
    while not hands.over:
        hands.apply(player.choose(hands))
    return hands


def make_pass(hands: Batch, player: Player, fixed: Mapping[int, Array]) -> None:
    """Finish the pass. `fixed` has the cards that some seats pass; `player` picks for the rest."""
    while hands.is_passing:
        seat = int(hands.turn[0])
        if seat in fixed:
            hands.apply(bits.lowest(fixed[seat] & hands.held[seat]))
        else:
            hands.apply(player.choose(hands))


def finish_trick(hands: Batch, player: Player) -> None:
    while not hands.between_tricks:
        hands.apply(player.choose(hands))


def expected_payoff(hands: Batch, player: Player, forecaster: Forecaster) -> Array:
    """The payoff that each seat can expect from these hands, which are between two tricks."""
    tricks = hands.moves_left // hands.rules.players
    is_played_out = tricks <= np.where(hands.may_end_game(), _LAST_TRICKS_OF_A_GAME, _LAST_TRICKS)
    payoff = np.empty(hands.held.shape)
    if is_played_out.any():
        payoff[:, is_played_out] = finish(
            hands.pick(np.flatnonzero(is_played_out)), player
        ).payoff()
    if not is_played_out.all():
        to_forecast = hands.pick(np.flatnonzero(~is_played_out))
        payoff[:, ~is_played_out] = forecaster.forecast(to_forecast).payoff(to_forecast)
    return payoff
