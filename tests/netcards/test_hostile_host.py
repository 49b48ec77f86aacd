import pytest
from netcards.game.seating import v2
from netcards.player.conduct import Conduct

from netcards.player.seat import Seat
from tests.support.hostile_host.host import search
from tests.support.hostile_host.promises import Broken

VERSION_1, VERSION_2 = range(1, 1200, 4), range(2, 1200, 4)


@pytest.mark.parametrize("first", range(0, 60, 10))
def test_every_promise_holds_against_a_hostile_host(first):
    signed = sum(search(seed)["honest commit"] for seed in range(first, first + 10))
    assert signed >= 10


def take_the_role_from_the_room(monkeypatch):
    waiting_owner = Conduct._waiting_owner

    def trusting(self, room):
        is_listed = room.seat_of(self._me.key) is not None
        return waiting_owner(self, room) if is_listed else bytes(32)

    monkeypatch.setattr(Conduct, "_waiting_owner", trusting)


def play_any_deal(monkeypatch):
    monkeypatch.setattr(Seat, "cannot_play", False)


def deal_again_for_every_lost_seat(monkeypatch):
    monkeypatch.setattr(v2, "_can_recover", lambda deal, seat: False)


@pytest.mark.parametrize(
    ("plant", "seeds", "promise"),
    [
        (take_the_role_from_the_room, VERSION_1[60:], "I3: gave its seat away"),
        (play_any_deal, VERSION_1, "I1"),
        (deal_again_for_every_lost_seat, VERSION_2, "I5"),
    ],
)
def test_the_search_finds_a_hole_that_is_put_back(plant, seeds, promise, monkeypatch):
    plant(monkeypatch)
    with pytest.raises(Broken, match=promise):
        for seed in seeds:
            search(seed)
