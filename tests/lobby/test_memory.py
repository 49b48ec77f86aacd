import gc
import weakref

import pytest
import trio

from lobby import gc_policy
from netcards.engine.game import Game
from tests.support.memory import until, with_bots, world


@pytest.fixture(autouse=True)
def _no_collection_unless_asked():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


class Knot:
    """Garbage that only a collection frees."""

    def __init__(self):
        self.itself = self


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


async def test_garbage_is_swept_once_more_have_left_than_remain(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        w.nursery.start_soon(gc_policy.sweep, w.lobby)
        players = [await w.seated(name) for name in ("Ann", "Bob", "Chloé")]
        knot = weakref.ref(Knot())
        is_swept = []
        for player in players[:2]:
            player.stop()
            await trio.sleep(60)
            is_swept.append(knot() is None)
        assert is_swept == [False, True]
