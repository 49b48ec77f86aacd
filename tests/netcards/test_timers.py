import math
from contextlib import ExitStack

import pytest
import trio

from netcards.io.timers import Timers


@pytest.fixture
async def timers(nursery):
    nursery.start_soon((timers := Timers()).run)
    return timers


def every(seconds, calls):
    def timer(now):
        calls.append(now)
        return now + seconds

    return timer


async def test_a_timer_is_called_when_it_asks_until_its_block_ends(timers, autojump_clock):
    slow, quick, once = [], [], []
    with timers.running(every(10, slow)), timers.running(every(math.inf, once)):
        await trio.sleep(1)
        with timers.running(every(2, quick)):
            await trio.sleep(5)
        await trio.sleep(15)
    await trio.sleep(100)
    assert (slow, quick, once) == ([0, 10, 20], [1, 3, 5], [0])


async def test_timers_that_are_close_together_share_a_wake_up(timers, autojump_clock):
    calls = [[] for _ in range(100)]
    with ExitStack() as stack:
        for number, its_calls in enumerate(calls):
            stack.enter_context(timers.running(every(5 + number / 1000, its_calls)))
        await trio.sleep(6)
    lateness = [second - 5 - number / 1000 for number, (_, second) in enumerate(calls)]
    assert -1e-9 < min(lateness) <= max(lateness) < 0.021
    assert len({second for _, second in calls}) < 10
