"""The TLS stream, with both its ends on loopback."""

import select
import socket
import ssl
import struct
import sys

import pytest
import trio
import trio.testing

from lobby.net import certificate
from netcards.io import connect
from netcards.io.address import Address
from netcards.io.link import BROKEN, MAX_FRAME, LinkLost, open_link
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


async def test_a_line_leaves_before_any_other_task_runs(ends):
    server, client = ends
    async with open_link(server) as link:
        link.send_frame(b"line")
        assert select.select([client._socket], [], [], 10)[0]
        assert await client.receive_some() == b"line\n"


async def test_lines_keep_their_order_when_the_socket_is_full(ends):
    server, client = ends
    server._socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    sent = []
    async with open_link(server) as link, open_link(client) as reader:
        for _ in range(3):
            first, queued = len(sent), 0
            while queued < 5:
                sent.append(b"%d" % len(sent) * 300)
                link.send_frame(sent[-1])
                queued += link._is_behind
            assert [await reader.receive_message() for _ in sent[first:]] == sent[first:]
            await link.drain()


async def test_a_line_that_cannot_be_encrypted_loses_the_link(ends, monkeypatch):
    def fail(*_):
        raise ssl.SSLWantReadError

    async with open_link(ends[0]) as link:
        with monkeypatch.context() as patch:
            patch.setattr(ssl.SSLObject, "write", fail)
            link.send_frame(b"line")
        with pytest.raises(LinkLost):
            await link.drain()


async def test_an_answer_is_read_though_the_peer_has_already_hung_up(ends):
    server, client = ends
    await server.send_all(b"netcards 3\n")
    await server.aclose()

    async def opened():
        return connect.OpenStream(client, b"key")

    with pytest.raises(connect.OtherVersion):
        async with connect.Connector(opened).connect():
            pass


async def test_a_peer_that_does_not_read_is_dropped(ends):
    async with open_link(ends[0]) as link:
        for _ in range(1000):
            link.send_frame(bytes(MAX_FRAME))
        with pytest.raises(LinkLost):
            await link.drain()


async def test_a_line_to_a_closed_socket_loses_the_link_and_raises_nothing(ends):
    async with open_link(ends[0]) as link:
        await ends[0].aclose()
        link.send_frame(b"line")
        with pytest.raises(LinkLost):
            await link.drain()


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
