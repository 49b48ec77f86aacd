"""A lobby is followed to a new address by its key. The network here is a dictionary."""

import pytest
import trio
from trio.testing import memory_stream_pair

from client.connect.roaming import Roaming
from netcards.io import connect, discovery
from netcards.io.address import Address

OURS, THEIRS = b"o" * 32, b"t" * 32
OLD, NEW, ELSEWHERE = (Address(f"192.0.2.{number}", 5213) for number in (1, 2, 3))


@pytest.fixture
def lan(monkeypatch):
    """The key that each address proves, and the key that each is announced with."""
    listening = {}
    announced = {}

    async def open_tls(address):
        await trio.lowlevel.checkpoint()
        if address not in listening:
            raise connect.Unreachable(connect.ConnectFailure.REFUSED)
        return connect.OpenStream(memory_stream_pair()[0], listening[address])

    async def browse(show):
        await trio.sleep(0.3)
        show(
            tuple(
                discovery.Nearby(at, key, "", (), has_password=False)
                for at, key in announced.items()
            )
        )
        await trio.sleep_forever()

    monkeypatch.setattr(connect, "open_tls", open_tls)
    monkeypatch.setattr(discovery, "browse", browse)
    monkeypatch.setattr(discovery, "is_enabled", lambda: True)
    return listening, announced


async def test_only_the_lobby_that_proves_the_key_is_followed(lan, autojump_clock):
    listening, announced = lan
    announced |= {ELSEWHERE: OURS, NEW: OURS}
    listening[ELSEWHERE] = THEIRS
    lobby = Roaming(OLD, OURS)
    with pytest.raises(connect.Unreachable):
        await lobby.open()
    assert lobby.address == OLD
    listening[NEW] = OURS
    assert ((await lobby.open())[1], lobby.address) == (OURS, NEW)


async def test_with_no_announcements_a_restarted_lobby_is_reached_as_soon(
    lan, nursery, autojump_clock
):
    async def restart():
        await trio.sleep(0.4)
        lan[0][OLD] = OURS

    nursery.start_soon(restart)
    await Roaming(OLD, OURS).open()
    assert trio.current_time() < 1


async def test_a_lobby_on_this_machine_is_not_looked_for(lan, autojump_clock):
    with pytest.raises(connect.Unreachable):
        await Roaming(Address("127.0.0.1", 5213), OURS).open()
    assert trio.current_time() == 0
