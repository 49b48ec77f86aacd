"""Many tables at once, each playing a card every two seconds.

The cards are one real hand's, signed again in advance for each table. The generator uses asyncio's
callbacks, which are lighter than the programs under test.
"""

import asyncio
import gc
import ssl
import time
from pathlib import Path

from netcards import codec
from netcards.protocol import log, messages, moves
from scripts.benchmark.figures import cpu_seconds, mebibytes, spread
from scripts.benchmark.relay import Relay, allow_many_sockets
from scripts.memory_game import MemoryGame
from scripts.programs import Lobby
from scripts.seed_database import seed_lobby

_CARDS = 10
_SECONDS_A_CARD = 2


class Table:
    def __init__(self, number: int, plays: list[log.Body]) -> None:
        self.number, self.table = number, MemoryGame(number, name=f"table {number}")
        self.seats: list[Chair] = []
        self.frames, self.delays, self.heard, self.sent_at = [], [], 0, 0.0
        game = log.Log(self.table.lines[0])
        for play in plays:
            body = log.Body(play.seat, len(game), game.head(len(game)), play.move)
            game.add(line := log.sign(self.table.identities[play.seat], body), body)
            self.frames.append((play.seat, codec.encode(messages.Line(line)) + b"\n"))

    async def play(self, first_at: float) -> None:
        for turn, (seat, frame) in enumerate(self.frames):
            await asyncio.sleep(first_at + turn * _SECONDS_A_CARD - time.perf_counter())
            self.sent_at = time.perf_counter()
            self.seats[seat].send(frame)


class Chair(asyncio.Protocol):
    def __init__(self, table: Table, seat: int, lobby_key: bytes | None) -> None:
        self._table, self._seat, self._key, self._rest = table, seat, lobby_key, b""
        self.joined = asyncio.Event()
        self._heartbeat = None

    def connection_made(self, transport) -> None:
        self.transport = transport
        login = messages.GREETING + b"\n" + codec.encode(messages.Login(None))
        self.send((login if self._key else b"%d" % self._table.number) + b"\n")

    def connection_lost(self, _error) -> None:
        self._heartbeat.cancel()

    def send(self, data: bytes) -> None:
        self.transport.write(data)
        if self._heartbeat:
            self._heartbeat.cancel()
        self._heartbeat = asyncio.get_running_loop().call_later(5, self.send, b"\n")

    def data_received(self, data: bytes) -> None:
        *lines, self._rest = (self._rest + data).split(b"\n")
        for line in lines:
            if line.startswith(b'{"type":"line"'):
                self._table.heard += 1
                if self._table.heard % 4 == 0:
                    self._table.delays.append(time.perf_counter() - self._table.sent_at)
            elif line.startswith(b'{"type":"welcome"'):
                me, table = self._table.table.identities[self._seat], self._table.table
                proof = me.sign(messages.challenge(messages.read_reply(line).nonce, self._key))
                player = table.charter.players[self._seat]
                self.send(
                    codec.encode(messages.Join(player, proof, messages.SeatRequest(), have=1))
                    + b"\n"
                )
            elif b"joined" in line[:20]:
                self.joined.set()


async def _load(server, tables: list[Table], lobby_key: bytes | None) -> str:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    loop = asyncio.get_running_loop()
    for table in tables:
        table.seats, table.delays = [Chair(table, seat, lobby_key) for seat in range(4)], []
        # A loopback address for each table, as the lobby limits connections from one address.
        source = (f"127.0.{1 + table.number // 250}.{1 + table.number % 250}", 0)
        for chair in table.seats:
            await loop.create_connection(
                lambda chair=chair: chair, "127.0.0.1", server.port, ssl=context, local_addr=source
            )
            await asyncio.wait_for(chair.joined.wait(), 30)
    gc.disable()
    before, begin = cpu_seconds(server), time.perf_counter() + 0.5
    await asyncio.gather(
        *(table.play(begin + _SECONDS_A_CARD * table.number / len(tables)) for table in tables)
    )
    await asyncio.sleep(0.5)
    used, memory = cpu_seconds(server) - before, mebibytes(server)
    gc.enable()
    for chair in (chair for table in tables for chair in table.seats):
        chair.transport.abort()
    delays = [delay for table in tables for delay in table.delays]
    if len(delays) != _CARDS * len(tables):
        raise RuntimeError(f"only {len(delays)} cards came through")
    median, p99 = spread(delays)
    return (
        f"{1e6 * used / len(delays):.0f} µs of CPU a card, median {median:.1f} ms,"
        f" p99 {p99:.1f} ms, {memory:.0f} MiB"
    )


def measure(folder: Path):
    allow_many_sockets()
    table = MemoryGame()
    table.run(until=lambda: table.game.sheets)
    bodies = (log.parse(line)[2] for line in table.lines[1:])
    plays = [body for body in bodies if isinstance(body.move, moves.Play)][16 : 16 + _CARDS]
    for size in (100, 1000):
        tables = [Table(number, plays) for number in range(size)]
        key = seed_lobby(folder / str(size), (table.table.lines for table in tables))
        with Lobby(folder / str(size)) as lobby:
            yield f"{size} tables, lobby: {asyncio.run(_load(lobby, tables, key))}"
        with Relay(folder) as relay:
            yield f"{size} tables, bare relay: {asyncio.run(_load(relay, tables, None))}"
