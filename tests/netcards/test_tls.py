"""The TLS stream, with both its ends on loopback."""

import socket
import struct
import sys

import pytest
import trio
import trio.testing

from lobby.net import certificate
from netcards.io import connect
from netcards.io.address import Address
from netcards.io.link import BROKEN
from netcards.io.tls import TlsStream
from netcards.protocol.dialect import CURRENT


@pytest.fixture
async def ends(tmp_path):
    context, pair = certificate.load(tmp_path / "lobby.pem").context, {}

    async def dial():
        pair["client"] = (await connect.open_tls(Address(*listener.socket.getsockname()))).stream

    [listener] = await trio.open_tcp_listeners(0, host="127.0.0.1")
    async with listener, trio.open_nursery() as nursery:
        nursery.start_soon(dial)
        server = TlsStream(await listener.accept(), context)
        assert await server.shake_hands() is CURRENT
    yield server, pair["client"]
    await server.aclose()
    await trio.aclose_forcefully(pair["client"])


async def test_more_than_any_buffer_goes_both_ways_at_once(ends):
    data = bytes(range(256)) * 40_000

    async def receive(stream):
        received = bytearray()
        while len(received) < len(data):
            received += await stream.receive_some(5000)
        assert received == data

    async with trio.open_nursery() as nursery:
        for stream in ends:
            nursery.start_soon(stream.send_all, data)
            nursery.start_soon(receive, stream)


async def test_closing_wakes_a_reader_and_a_stalled_writer(ends):
    async def fails(operation, *arguments):
        with pytest.raises(trio.ClosedResourceError):
            await operation(*arguments)

    server, _ = ends
    async with trio.open_nursery() as nursery:
        nursery.start_soon(fails, server.receive_some)
        nursery.start_soon(fails, server.send_all, bytes(50_000_000))
        await trio.testing.wait_all_tasks_blocked()
        await server.aclose()
    await fails(server.receive_some)


async def test_what_is_not_tls_breaks_the_stream(ends):
    server, client = ends
    client._socket.send(b"GET / HTTP/1.1\r\n\r\n")
    with pytest.raises(BROKEN):
        await server.receive_some()


async def test_a_connection_that_is_reset_at_once_is_no_lobby(monkeypatch):
    async def reset(address):
        stream = await trio.open_tcp_stream(*address)
        async with await listener.accept() as other_end:
            no_linger = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)
            other_end.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_linger)
        await trio.lowlevel.wait_readable(stream.socket)
        return stream

    monkeypatch.setattr(connect, "_open_tcp", reset)
    [listener] = await trio.open_tcp_listeners(0, host="127.0.0.1")
    async with listener:
        with pytest.raises(connect.Unreachable):
            await connect.open_tls(Address(*listener.socket.getsockname()))
