import numpy as np
import pytest

from netcards.bots import forecast, network, playouts
from netcards.bots.batch import Batch
from netcards.bots.sampling import likely_deals
from netcards.bots.search import after, rated_moves
from netcards.hearts import Hand, Rules
from netcards.hearts.rules import SIZES
from scripts.training.practice import practise
from scripts.training.tables import deal


@pytest.mark.parametrize("players", [3, 6])
def test_practice_finds_the_networks_own_card_the_best_on_average(players):
    rules = Rules(players=players)
    rng = np.random.default_rng(players)
    held = deal(rng, rules, 40)
    table = Batch.dealt(rules, 1, held, np.zeros_like(held))
    lessons, history = practise(network.shipped(), forecast.shipped(), table, rng)
    assert [hands.move for hands in history] == list(range(0, len(rules.deck) + 1, players))
    assert (lessons.cards[:, 0] != lessons.cards[:, 1]).all()
    assert (lessons.worth[:, 0] - lessons.worth[:, 1]).mean() > 0.2


@pytest.mark.parametrize("players", SIZES)
def test_sharing_the_other_seats_passes_between_moves_changes_nothing(players):
    rules = Rules(players=players)
    view = Hand(rules, [rules.deck[seat::players] for seat in rules.seats]).view(1)
    deals = likely_deals(view, 5, np.random.default_rng(0))
    moves = list(rated_moves(view, Batch.seen_from(view)))[:3]
    one_by_one = []
    for move in moves:
        hands = deals.pick(np.arange(len(deals)))
        for card in move:
            hands.apply(np.full(len(deals), card.number))
        playouts.finish_trick(hands, network.shipped())
        one_by_one.append(hands.held)
    assert np.array_equal(after(deals, moves).held, np.hstack(one_by_one))
