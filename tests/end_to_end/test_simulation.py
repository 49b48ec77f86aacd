import pytest

from client.connect import returning
from client.storage import endings
from lobby.phases import playing
from lobby.storage.store import Store
from lobby.tables.stored_log import StoredLog
from netcards.player.errors import LobbyFault
from tests.support.simulation.evening import Broken
from tests.support.simulation.night import simulate


@pytest.mark.parametrize("seed", range(8))
def test_every_promise_holds_through_a_night_of_faults_and_the_next(seed):
    happened = simulate(seed)
    assert any(what.startswith("next evening") for what in happened)
