"""A thousand tables, each playing a card every two seconds, while players drop and come back.

The moves are one real hand's, signed again in advance for each table. The generator uses asyncio's
callbacks, which are lighter than the programs under test.
"""

import asyncio
import gc
import ssl
import statistics
import time
from pathlib import Path

from msgspec.structs import replace

from netcards import codec
from netcards.game.stored import replay
from netcards.protocol import entries, log, messages, moves
from netcards.protocol.greeting import GREETING
from netcards.protocol.identity import Identity
from scripts.benchmark.figures import cpu_seconds, mebibytes, spread
from scripts.benchmark.relay import Relay, allow_many_sockets
from tests.support.memory_game import MemoryGame
from tests.support.programs import Lobby
from tests.support.seed_database import seed_lobby

_TABLES, _RUNS, _CARDS_A_RUN, _SECONDS_A_CARD = 1000, 3, 5, 2
_FIRST_CARD = 24
# After one card in this many, a player hangs up and joins again: 20 a second.
_CARDS_A_DEPARTURE = 25


class Table:
    def __init__(self, number: int, model: MemoryGame, bodies: list[entries.Body]) -> None:
        self.number, self.chairs = number, []
        self.identities = [Identity(f"{number} {seat}".encode().ljust(32)) for seat in range(4)]
        self.players = tuple(me.player(f"P{seat}") for seat, me in enumerate(self.identities))
        charter = replace(model.charter, name=f"table {number}", players=self.players)
        self.lines = [log.write_charter(charter)]
        self.log, self.seats = log.Log(self.lines[0]), [None]
        for body in bodies:
            seat, length = model.game.roster.seat_of(body.by[0]), len(self.log)
            me = self.identities[seat]
            ours = entries.Body((me.key,), length, self.log.head(length), body.move)
            self.lines.append(entries.write(ours, [me.sign(entries.to_sign(ours))]))
            self.log.append(self.lines[-1])
            self.seats.append(seat)
        self.stored = len(self.lines) - _RUNS * _CARDS_A_RUN
        self.sent, self.unheard, self.heard = self.stored, 0, asyncio.Event()

    async def play(self, first_at: float, join, delays: list[float]) -> None:
        for turn in range(_CARDS_A_RUN):
            frame = codec.encode(messages.Line(self.lines[self.sent]))
            await asyncio.sleep(first_at + turn * _SECONDS_A_CARD - time.perf_counter())
            self.unheard, self.heard, sent_at = 4, asyncio.Event(), time.perf_counter()
            self.chairs[self.seats[self.sent]].send(frame)
            await self.heard.wait()
            delays.append(time.perf_counter() - sent_at)
            self.sent += 1
            if (self.number + self.sent) % _CARDS_A_DEPARTURE == 0:
                self.chairs[turn % 4].transport.abort()
                await asyncio.sleep(_SECONDS_A_CARD / 4)
                self.chairs[turn % 4] = await join(self, turn % 4)


class Chair(asyncio.Protocol):
    def __init__(self, table: Table, seat: int, lobby_key: bytes | None) -> None:
        self._table, self._seat, self._key, self._rest = table, seat, lobby_key, b""
        self.joined = asyncio.Event()
        self._heartbeat = None

    def connection_made(self, transport) -> None:
        self.transport = transport
        login = GREETING + b"\n" + codec.encode(messages.Login(None))
        self.send(login if self._key else b"%d" % self._table.number)

    def connection_lost(self, _error) -> None:
        self._heartbeat.cancel()

    def send(self, frame: bytes) -> None:
        self.transport.write(frame + b"\n")
        if self._heartbeat:
            self._heartbeat.cancel()
        self._heartbeat = asyncio.get_running_loop().call_later(5, self.send, b"")

    def data_received(self, data: bytes) -> None:
        *lines, self._rest = (self._rest + data).split(b"\n")
        for line in lines:
            if line.startswith(b'{"type":"line"'):
                self._table.unheard -= 1
                if not self._table.unheard:
                    self._table.heard.set()
            elif line.startswith(b'{"type":"welcome"'):
                self._join(messages.read_reply(line).nonce)
            elif line.startswith(b'{"type":"refused"'):
                raise RuntimeError(f"the lobby said {line}")
            elif b"joined" in line[:20]:
                self.joined.set()

    def _join(self, nonce: bytes) -> None:
        table, seat = self._table, self._seat
        proof = table.identities[seat].sign(messages.challenge(nonce, self._key))
        held = messages.HeldLog(table.log.game, table.log.head(table.sent))
        request = messages.SeatRequest()
        join = messages.Join(table.players[seat], proof, request, have=table.sent, log=held)
        self.send(codec.encode(join))


async def _load(server, tables: list[Table], lobby_key: bytes | None) -> tuple[float, str]:
    """The CPU time for a card, and all the figures in words."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE

    async def join(table: Table, seat: int) -> Chair:
        # A loopback address for each table, as the lobby limits connections from one address.
        source = (f"127.0.{1 + table.number // 250}.{1 + table.number % 250}", 0)
        _, chair = await asyncio.get_running_loop().create_connection(
            lambda: Chair(table, seat, lobby_key),
            "127.0.0.1",
            server.port,
            ssl=context,
            local_addr=source,
        )
        await asyncio.wait_for(chair.joined.wait(), 30)
        return chair

    for table in tables:
        table.sent = table.stored
        table.chairs = await asyncio.gather(*(join(table, seat) for seat in range(4)))
    gc.disable()
    runs = []
    for _ in range(_RUNS):
        before, begin, delays = cpu_seconds(server), time.perf_counter() + 0.1, []
        gap = _SECONDS_A_CARD / len(tables)
        playing = (table.play(begin + gap * table.number, join, delays) for table in tables)
        await asyncio.wait_for(asyncio.gather(*playing), 60)
        runs.append((1e6 * (cpu_seconds(server) - before) / len(delays), *spread(delays)))
    memory = mebibytes(server)
    gc.enable()
    for chair in (chair for table in tables for chair in table.chairs):
        chair.transport.abort()
    cpu, median, p99 = map(statistics.median, zip(*runs, strict=True))
    each = ", ".join(f"{run[2]:.0f}" for run in runs)
    return cpu, (
        f"{cpu:.0f} µs of CPU a card, median {median:.1f} ms, p99 {p99:.1f} ms ({each}),"
        f" {memory:.0f} MiB"
    )


def _tables(count: int) -> list[Table]:
    model = MemoryGame()
    model.run(until=lambda: model.game.sheets)
    bodies = [entries.parse(line, entries.BODY).body for line in model.lines[1:]]
    first = next(at for at, body in enumerate(bodies) if isinstance(body.move, moves.Play))
    wanted = bodies[: first + _FIRST_CARD + _RUNS * _CARDS_A_RUN]
    tables = [Table(number, model, wanted) for number in range(count)]
    if replay(tables[0].lines).deal.halted:
        raise RuntimeError("the lobby would not check these cards")
    return tables


def measure(folder: Path):
    allow_many_sockets()
    tables = _tables(_TABLES)
    key = seed_lobby(folder / "lobby", (table.lines[: table.stored] for table in tables))
    with Lobby(folder / "lobby") as lobby:
        ours, figures = asyncio.run(_load(lobby, tables, key))
        yield f"{_TABLES} tables, lobby: {figures}"
    with Relay(folder) as relay:
        bare, figures = asyncio.run(_load(relay, tables, None))
        yield f"{_TABLES} tables, bare relay: {figures}; the lobby's CPU is {ours / bare:.2f}x"
