from dataclasses import replace

import numpy as np
import pytest

from netcards.bots import bits, forecast, network, playouts, scoring
from netcards.bots.batch import Batch
from netcards.hearts import Rules
from netcards.hearts.rules import SIZES
from scripts.training.tables import deal

HOUSE = {"jack_of_diamonds": True, "zero_tricks_bonus": True, "moon": "new"}
NEW_GAMES = [
    {"scoring": "black-maria"},
    {"scoring": "spot", "target": 500},
    {"partners": True, "sun": True, "target": 200},
]


def after(tricks, rules, hands=200, total=0):
    held = deal(np.random.default_rng(tricks), rules, hands)
    batch = Batch.dealt(rules, 1, held, np.full_like(held, total))
    while batch.move < tricks * rules.players:
        batch.apply(network.shipped().choose(batch))
    return batch


def finished(batch):
    return playouts.finish(batch.pick(np.arange(len(batch))), network.shipped())


@pytest.mark.parametrize("players", SIZES)
def test_a_forecast_keeps_what_was_taken_and_shares_out_the_rest(players):
    batch = after(4, Rules(players=players))
    foreseen = forecast.shipped().forecast(batch)
    assert np.allclose(foreseen.hearts.sum(axis=0), 13, atol=1e-3)
    assert np.allclose(foreseen.honours.sum(axis=0), 13, atol=1e-3)
    assert (foreseen.hearts >= bits.count(batch.taken & bits.HEARTS)).all()
    assert (foreseen.honours[batch.taken & bits.QUEEN != 0] == 13).all()
    is_split = (batch.taken & scoring.penalty_cards(batch.rules) != 0).sum(axis=0) > 1
    assert is_split.any() and not foreseen.moon[:, is_split].any()
    assert not foreseen.no_trick[batch.taken != 0].any()


@pytest.mark.parametrize("house", [{}, HOUSE, *NEW_GAMES])
def test_the_forecast_of_a_finished_hand_is_its_result(house):
    end = finished(after(0, Rules(**house), hands=400))
    foreseen = forecast.Forecast.of(end.rules, end.taken, np.zeros((6, *end.held.shape)))
    assert scoring.shot(end.rules, end.taken).any()
    assert np.array_equal(foreseen.moon, scoring.shot(end.rules, end.taken))
    assert np.abs(foreseen.payoff(end) - end.payoff() + end.payoff().mean(axis=0)).mean() < 1


@pytest.mark.parametrize("house", [{}, HOUSE])
@pytest.mark.parametrize("players", SIZES)
def test_a_forecast_beats_sharing_the_rest_equally(players, house):
    batch = after(2, Rules(players=players, **house))
    real = finished(batch).payoff()
    equal = forecast.Forecast.of(batch.rules, batch.taken, np.zeros((6, *batch.held.shape)))
    equal = equal._replace(moon=0 * equal.moon, sun=0 * equal.sun)

    def error(foreseen):
        return (foreseen.payoff(batch) - real).var(axis=0).mean()

    assert error(forecast.shipped().forecast(batch)) < 0.85 * error(equal)


@pytest.mark.parametrize("players", SIZES)
def test_turning_the_table_turns_the_forecast(players):
    batch = after(3, Rules(players=players), hands=20)
    names = ("held", "passed", "played", "led", "taken", "lacks")
    by_seat = {name: np.roll(getattr(batch, name), 1, axis=0) for name in names}
    turned = replace(batch, turn=(batch.turn + 1) % players, **by_seat)
    before, now = map(forecast.shipped().forecast, (batch, turned))
    assert np.allclose(np.roll(before, 1, axis=1), now, atol=1e-3)


@pytest.mark.parametrize(
    ("tricks", "total", "is_exact"), [(10, 0, True), (8, 0, False), (8, 90, True), (2, 90, False)]
)
def test_the_last_tricks_are_played_out_and_more_of_them_if_the_game_may_end(
    tricks, total, is_exact
):
    batch = after(tricks, Rules(), hands=30, total=total)
    worth = playouts.expected_payoff(batch, network.shipped(), forecast.shipped())
    assert np.allclose(worth, finished(batch).payoff()) == is_exact
