"""A link over real TLS on loopback, facing a peer that misbehaves."""

import socket
import struct
import sys
import tracemalloc
from contextlib import asynccontextmanager, suppress

import pytest
import trio
import trio.testing

from lobby.net import certificate
from netcards.codec import Malformed
from netcards.io import connect
from netcards.io import link as link_module
from netcards.io.address import Address
from netcards.io.link import BROKEN, MAX_FRAME, LinkLost, open_link
from netcards.io.tasks import background


@pytest.fixture
def context(tmp_path):
    return certificate.load(tmp_path / "lobby.pem").context


@asynccontextmanager
async def connected(context):
    """The lobby's end and the client's, with hands shaken."""
    [listener] = await trio.open_tcp_listeners(0, host="127.0.0.1")
    accepted = []

    async def accept():
        accepted.append(trio.SSLStream(await listener.accept(), context, server_side=True))
        await accepted[0].do_handshake()

    async with listener, trio.open_nursery() as nursery:
        nursery.start_soon(accept)
        opened = await connect.open_tls(Address(*listener.socket.getsockname()))
    try:
        yield accepted[0], opened.stream
    finally:
        await trio.aclose_forcefully(accepted[0])
        await trio.aclose_forcefully(opened.stream)


async def test_lines_keep_their_order_when_the_socket_is_full(context):
    sent = [b"%d" % number * 300 for number in range(200)]
    async with connected(context) as (server, client):
        server.transport_stream.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        async with open_link(server) as writer, open_link(client) as reader:
            for line in sent:
                writer.send_frame(line)
                await trio.lowlevel.checkpoint()
            assert [await reader.receive_message() for _ in sent] == sent
            await writer.drain()


async def test_what_is_queued_leaves_though_the_sender_is_cancelled(context):
    async with connected(context) as (server, client):
        with trio.CancelScope() as scope:
            async with open_link(server) as link:
                link.send_frame(b"last words")
                scope.cancel()
                await trio.sleep_forever()
        assert await client.receive_some() == b"last words\n"


async def test_a_peer_that_does_not_read_is_dropped(context):
    async with connected(context) as (server, _), open_link(server) as link:
        with pytest.raises(LinkLost):
            for _ in range(10_000):
                link.send_frame(bytes(MAX_FRAME))
                await trio.lowlevel.checkpoint()
            await link.drain()


async def test_an_endless_line_is_refused_before_it_piles_up(context):
    async with connected(context) as (server, client), background() as nursery:
        nursery.start_soon(send_for_ever, client, b"x" * 4096)
        async with open_link(server) as link:
            with pytest.raises(Malformed):
                await link.receive()
            assert len(link._inbox) <= 2 * MAX_FRAME
            nursery.cancel_scope.cancel()


async def test_what_follows_a_tls_goodbye_is_not_kept(context):
    async with connected(context) as (server, client), background() as nursery:
        transport = client.transport_stream
        nursery.start_soon(client.unwrap)
        await trio.testing.wait_all_tasks_blocked()
        nursery.start_soon(send_for_ever, transport, bytes(4096))
        async with open_link(server) as link:
            tracemalloc.start()
            with pytest.raises(LinkLost):
                await link.receive()
            for _ in range(500):
                assert await server.receive_some() == b""
            _, peak = tracemalloc.get_traced_memory()
            tracemalloc.stop()
            assert server._incoming.pending + peak < 1024 * 1024
            nursery.cancel_scope.cancel()


async def test_a_flood_of_tls_tickets_is_only_silence(context, monkeypatch):
    """They carry no data, so a reader that waited for some could be kept for ever."""
    monkeypatch.setattr(link_module, "SILENCE", 0.05)
    context.num_tickets = 3000
    async with connected(context) as (server, client), background() as nursery:
        nursery.start_soon(send_for_ever, server, b"x")
        async with open_link(client) as link:
            with pytest.raises(LinkLost):
                await link.receive()
            nursery.cancel_scope.cancel()


async def test_what_is_not_tls_loses_the_link(context):
    async with connected(context) as (server, client), open_link(server) as link:
        await client.transport_stream.send_all(b"GET / HTTP/1.1\r\n\r\n")
        with pytest.raises(LinkLost):
            await link.receive()


async def test_a_greeting_is_read_though_the_lobby_has_already_hung_up(context):
    async with connected(context) as (server, client):
        await server.send_all(b"netcards 4\n")
        await server.transport_stream.send_eof()

        async def opened():
            return connect.OpenStream(client, b"key")

        with pytest.raises(connect.OtherVersion):
            async with connect.Connector(opened).connect():
                pass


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


async def send_for_ever(stream, data):
    with suppress(*BROKEN):
        while True:
            await stream.send_all(data)
