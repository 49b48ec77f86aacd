"""A stream between two tasks of one process, over which hosted bots reach their lobby."""

import trio

_WRITES_IN_FLIGHT = 8


class _End(trio.abc.Stream):
    def __init__(
        self, outgoing: trio.MemorySendChannel[bytes], incoming: trio.MemoryReceiveChannel[bytes]
    ) -> None:
        self._outgoing = outgoing
        self._incoming = incoming
        self._unread = b""

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        await self._outgoing.send(bytes(data))

    async def wait_send_all_might_not_block(self) -> None:
        await trio.lowlevel.checkpoint()

    async def receive_some(self, max_bytes: int | None = None) -> bytes:
        if not self._unread:
            self._unread = await anext(self._incoming, b"")
        size = max_bytes or len(self._unread)
        data = self._unread[:size]
        self._unread = self._unread[size:]
        return data

    async def aclose(self) -> None:
        self._outgoing.close()
        await self._incoming.aclose()


def pipe() -> tuple[trio.abc.Stream, trio.abc.Stream]:
    send_east, receive_east = trio.open_memory_channel[bytes](_WRITES_IN_FLIGHT)
    send_west, receive_west = trio.open_memory_channel[bytes](_WRITES_IN_FLIGHT)
    return _End(send_east, receive_west), _End(send_west, receive_east)
