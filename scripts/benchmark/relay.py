"""The baseline: a trio TLS relay that checks nothing and stores nothing.

A connection's first line names its table. Each later line goes to everyone at that table.
"""

import resource
import subprocess
import sys
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import trio

from lobby.net import certificate
from tests.support.programs import Program, command


class Relay(Program):
    def __init__(self, folder: Path) -> None:
        super().__init__(command(__name__, folder / "relay.pem"), stdout=subprocess.PIPE)
        self.port = int(self.process.stdout.readline())


def allow_many_sockets() -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)


async def _serve(context) -> None:
    tables = defaultdict(list)

    async def write(stream, queue) -> None:
        async for line in queue:
            await stream.send_all(line)

    async def attend(stream) -> None:
        outbox, queue = trio.open_memory_channel(64)
        table = None
        rest = b""
        with suppress(trio.BrokenResourceError, ExceptionGroup):
            async with trio.open_nursery() as nursery:
                nursery.start_soon(write, stream, queue)
                async for data in stream:
                    *lines, rest = (rest + data).split(b"\n")
                    for line in filter(None, lines):
                        if table is None:
                            table = tables[line]
                            table.append(outbox)
                            outbox.send_nowait(b"joined\n")
                        else:
                            for peer in table:
                                peer.send_nowait(line + b"\n")
                nursery.cancel_scope.cancel()
        if table:
            table.remove(outbox)

    [listener] = await trio.open_ssl_over_tcp_listeners(0, context, host="127.0.0.1")
    print(listener.transport_listener.socket.getsockname()[1], flush=True)
    await trio.serve_listeners(attend, [listener])


if __name__ == "__main__":
    allow_many_sockets()
    trio.run(_serve, certificate.load(Path(sys.argv[1])).context)
