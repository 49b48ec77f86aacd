"""A TCP proxy on loopback that delays everything by the same time in each direction."""

import subprocess
import sys
from contextlib import suppress

import trio

from tests.support.programs import Program, command


class SlowLink(Program):
    def __init__(self, port: int, seconds: float) -> None:
        super().__init__(command(__name__, port, seconds), stdout=subprocess.PIPE)
        self.address = f"127.0.0.1:{int(self.process.stdout.readline())}"


async def _serve(port: int, seconds: float) -> None:
    async def take(source, on_the_way) -> None:
        with on_the_way:
            async for data in source:
                on_the_way.send_nowait((trio.current_time() + seconds, data))

    async def deliver(on_the_way, destination) -> None:
        async for due, data in on_the_way:
            await trio.sleep_until(due)
            await destination.send_all(data)
        await destination.send_eof()

    async def carry(near) -> None:
        with suppress(ExceptionGroup):
            far = await trio.open_tcp_stream("127.0.0.1", port)
            async with far, trio.open_nursery() as nursery:
                for source, destination in (near, far), (far, near):
                    sent, arriving = trio.open_memory_channel(10_000)
                    nursery.start_soon(take, source, sent)
                    nursery.start_soon(deliver, arriving, destination)

    [listener] = await trio.open_tcp_listeners(0, host="127.0.0.1")
    print(listener.socket.getsockname()[1], flush=True)
    await trio.serve_listeners(carry, [listener])


if __name__ == "__main__":
    trio.run(_serve, int(sys.argv[1]), float(sys.argv[2]))
