"""How hosted bots take turns to think."""

import trio
import trio.testing

from lobby.tables.thinking import Thinking


async def a_second_each(work):
    await trio.sleep(1)
    return work()


async def test_eight_tables_of_experts_hold_up_no_quick_bot_and_others_only_once(
    autojump_clock, nursery
):
    thinking = Thinking(a_second_each)
    for _ in range(8):
        nursery.start_soon(thinking.run, int, "expert", "crowded")
    await trio.testing.wait_all_tasks_blocked()
    assert await thinking.run(trio.current_time, "normal", "crowded") == 1
    assert await thinking.run(trio.current_time, "expert", "elsewhere") <= 3
