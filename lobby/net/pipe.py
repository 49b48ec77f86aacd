"""A stream between two tasks of one process, over which hosted bots reach their lobby."""

import trio


class _End(trio.abc.Stream):
    def __init__(
        self, outgoing: trio.MemorySendChannel[bytes], incoming: trio.MemoryReceiveChannel[bytes]
    ) -> None:
        self._outgoing, self._incoming = outgoing, incoming
        self._unread = b""

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        await self._outgoing.send(bytes(data))

    async def wait_send_all_might_not_block(self) -> None:
        await trio.lowlevel.checkpoint()

    async def receive_some(self, max_bytes: int | None = None) -> bytes:
        if not self._unread:
            self._unread = await anext(self._incoming, b"")
        size = max_bytes or len(self._unread)
        data, self._unread = self._unread[:size], self._unread[size:]
        return data

    async def aclose(self) -> None:
        self._outgoing.close()
        await self._incoming.aclose()


def pipe() -> tuple[trio.abc.Stream, trio.abc.Stream]:
    here, there = trio.open_memory_channel[bytes](8), trio.open_memory_channel[bytes](8)
    return _End(here[0], there[1]), _End(there[0], here[1])
