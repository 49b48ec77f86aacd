import gc
from functools import partial

import pytest
import trio

from lobby.net.listener import Publicity, listen
from netcards.game.game import Game
from netcards.io.address import Address
from netcards.io.connect import Connector, open_tls
from netcards.io.tls import TlsStream
from tests.support.memory import until, with_bots, world


@pytest.fixture(autouse=True)
def _no_collection_unless_asked():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


async def test_hosted_bots_free_their_games_as_they_stop(autojump_clock, tmp_path):
    def games():
        return sum(type(thing) is Game for thing in gc.get_objects())

    async with world(tmp_path) as w:
        ann = await w.seated("Ann", with_bots(3))
        await until(ann.question)
        while_playing = games()
        ann.stop()
        await trio.sleep(60)
        # The lobby follows the game too.
        assert games() == while_playing - 4


async def test_a_closed_connection_is_freed_at_once(tmp_path):
    def streams():
        return sum(type(thing) is TlsStream for thing in gc.get_objects())

    bind, unannounced = Address("127.0.0.1", 0), Publicity("", announce=False)
    async with listen(tmp_path, bind, None, unannounced) as listening:
        async with Connector(partial(open_tls, listening.local)).connect():
            assert streams() == 2
        await until(lambda: not listening.lobby.connections, seconds=60)
        assert streams() == 0
