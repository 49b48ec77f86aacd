import pytest

from client.storage.seats import SeatFile
from lobby.tables.stored_log import StoredLog
from netcards.io.link import Link
from netcards.player.errors import LobbyFault, RefusedByLobby
from netcards.protocol.messages import Line
from tests.support.simulation.night import Broken, simulate


@pytest.mark.parametrize("seed", range(40))
def test_every_promise_holds_through_a_night_of_faults(seed):
    lines, _faults = simulate(seed)
    assert len(lines) >= 5


def test_a_seed_replays_exactly():
    first = simulate(7)
    assert first[1].total() > 0
    assert simulate(7) == first


def relay_before_it_is_durable(monkeypatch):
    def append(self, place, line):
        self._store.append(self._table_id, place, line)
        self._relay(place, line)

    monkeypatch.setattr(StoredLog, "append", append)


def never_resend(monkeypatch):
    send, sent = Link.send, set()

    def send_once(self, message):
        if not isinstance(message, Line) or message not in sent:
            sent.add(message)
            send(self, message)

    monkeypatch.setattr(Link, "send", send_once)


def forget_the_seat(monkeypatch):
    monkeypatch.setattr(SeatFile, "find", lambda *where, **how: None)


@pytest.mark.parametrize("plant", [relay_before_it_is_durable, never_resend, forget_the_seat])
def test_it_catches_a_planted_bug(plant, monkeypatch):
    plant(monkeypatch)
    with pytest.raises((Broken, LobbyFault, RefusedByLobby)):
        for seed in range(1, 100):
            simulate(seed)
