import pytest

from client.connect.keeper import Keeper
from client.connect.returning import SeatFinder
from lobby.tables import copies
from lobby.tables.registry import Registry
from tests.support.simulation.evening import Broken
from tests.support.simulation.faults import NOT_FAULTS
from tests.support.simulation.night import simulate


@pytest.mark.parametrize(
    ("seed", "plan"),
    list(
        enumerate(
            [
                [(5, "client crash"), (20, "lobby crash"), (30, "silence"), (45, "database lost")],
                [(10, "backup"), (30, "gone for good"), (55, "backup restored")],
                [(20, "late friend"), (30, "last hand"), (50, "lobby moved")],
                [(35, "host sleeps")],
                [(10, "watcher"), (25, "leaves early"), (40, "reset")],
                [(45, "bedtime")],
            ]
        )
    ),
)
def test_every_promise_holds_through_these_faults_and_the_next_evening(seed, plan):
    happened = simulate(seed, plan)
    assert happened["all faults"] == sum(fault not in NOT_FAULTS for _length, fault in plan)
    assert any(what.startswith("next evening") for what in happened)


def test_a_seed_replays_exactly():
    first = simulate(7)
    assert first["all faults"] > 0
    assert simulate(7) == first


@pytest.mark.parametrize(
    ("owner", "name", "bug", "plan"),
    [
        (SeatFinder, "_open_seat", lambda *_: None, [(30, "lobby moved")]),
        (copies, "outweighs", lambda *_: False, [(10, "backup"), (30, "backup restored")]),
        (Registry, "table_of_game", lambda *_: None, [(30, "reset")]),
        (Keeper, "_queue_ending_for_earlier_lobbies", lambda _: None, [(35, "host sleeps")]),
    ],
    ids=[
        "the seat is forgotten",
        "an older copy wins",
        "the game is not found",
        "the host is not told",
    ],
)
def test_it_catches_a_planted_bug(monkeypatch, owner, name, bug, plan):
    monkeypatch.setattr(owner, name, bug)
    with pytest.raises(Broken):
        simulate(1, plan)
