from contextlib import AsyncExitStack

import pytest
import trio
from trio.testing import MemoryReceiveStream, MemorySendStream, wait_all_tasks_blocked

from netcards.io.link import open_link


def recording(name, sent):
    async def note():
        sent.append(name)

    return trio.StapledStream(MemorySendStream(note), MemoryReceiveStream())


@pytest.mark.parametrize("due", range(4))
async def test_a_line_that_can_wait_leaves_after_one_that_cannot(due):
    sent = []
    async with AsyncExitStack() as stack:
        links = [await stack.enter_async_context(open_link(recording(n, sent))) for n in range(4)]
        for _ in range(10):
            await wait_all_tasks_blocked()
            for number, link in enumerate(links):
                link.send_frame(b"line", can_wait=number != due)
    assert sent[::4] == [due] * 10
    assert sorted(sent) == sorted(10 * [0, 1, 2, 3])
