"""Many tables playing whole hands at a card every two seconds, beside a rejoin and an upload.

Each table's moves are signed in advance, and the tables are spread evenly over a hand. The
generator uses asyncio's callbacks, which are lighter than the programs under test.
"""

import asyncio
import os
import ssl
import time
from pathlib import Path

from netcards import codec
from netcards.hearts import Rules
from netcards.protocol import entries, messages, moves
from netcards.protocol.greeting import GREETING
from netcards.protocol.identity import Identity
from netcards.protocol.log import Log
from scripts.benchmark.figures import cpu_seconds, mebibytes, spread
from scripts.benchmark.games import SignedGame, signed_game
from scripts.benchmark.history import long_game
from scripts.benchmark.relay import Relay, allow_many_sockets
from tests.support.programs import Lobby
from tests.support.seed_database import seed_lobby

_CARDS_EACH = 20
_SECONDS_PER_CARD = 2
_CARDS_PER_HAND = 52


class Table:
    def __init__(self, number: int, game: SignedGame, cards_before: int | None = None) -> None:
        """The lobby starts with the lines up to that many cards, or else with all of them."""
        self.number = number
        self.game = game
        self.log = Log(game.lines[0])
        self.bodies = [None]
        for line in game.lines[1:]:
            self.log.append(line)
            self.bodies.append(entries.parse(line, entries.BODY).body)
        cards = [place for place in range(1, len(game.lines)) if self._is_card(place)]
        self.stored = len(game.lines) if cards_before is None else cards[cards_before]
        self.chairs: dict[bytes, Chair] = {}
        self.unheard = 0
        self.heard = asyncio.Event()

    async def play(self, first_at: float, delays: list[float]) -> None:
        """Cards keep to the clock. The lines of a deal follow each other at once."""
        cards = 0
        for place in range(self.stored, len(self.game.lines)):
            if self._is_card(place):
                await asyncio.sleep(first_at + cards * _SECONDS_PER_CARD - time.perf_counter())
            self.unheard = len(self.chairs)
            self.heard.clear()
            sent_at = time.perf_counter()
            author = self.chairs[self.bodies[place].by[0]]
            author.send(codec.encode(messages.Line(self.game.lines[place])))
            await self.heard.wait()
            if self._is_card(place):
                delays.append(time.perf_counter() - sent_at)
                cards += 1

    def _is_card(self, place: int) -> bool:
        return isinstance(self.bodies[place].move, moves.Play)


class Chair(asyncio.Protocol):
    """One player's connection: to the lobby with that key, or else to the bare relay."""

    def __init__(self, table: Table, seat: int, lobby_key: bytes | None) -> None:
        self.joined = asyncio.Event()
        self._table = table
        self._seat = seat
        self._lobby_key = lobby_key
        self._rest = b""
        self._heartbeat = None

    def connection_made(self, transport) -> None:
        self.transport = transport
        login = GREETING + b"\n" + codec.encode(messages.Login())
        self.send(login if self._lobby_key else b"%d" % self._table.number)

    def connection_lost(self, _error) -> None:
        self._heartbeat.cancel()

    def send(self, frame: bytes) -> None:
        self.transport.write(frame + b"\n")
        if self._heartbeat:
            self._heartbeat.cancel()
        self._heartbeat = asyncio.get_running_loop().call_later(5, self.send, b"")

    def data_received(self, data: bytes) -> None:
        *frames, self._rest = (self._rest + data).split(b"\n")
        for frame in frames:
            if frame.startswith(b'{"type":"line"'):
                self._table.unheard -= 1
                if not self._table.unheard:
                    self._table.heard.set()
            elif b"joined" in frame[:20]:
                self.joined.set()
            elif frame.startswith(b"{"):
                self._answer(messages.read_reply(frame))

    def _answer(self, message: messages.ToClient) -> None:
        table = self._table
        match message:
            case messages.Welcome(nonce):
                me = Identity(table.game.secrets[self._seat])
                join = messages.Join(
                    table.game.charter.players[self._seat],
                    me.sign(messages.challenge(nonce, self._lobby_key)),
                    messages.SeatRequest(),
                    have=table.stored,
                    log=messages.HeldLog(table.log.game_id, table.log.head(table.stored)),
                    resume=True,
                )
                self.send(codec.encode(join))
            case messages.Upload(start):
                lines = tuple(table.game.lines[start : start + 6])
                self.send(codec.encode(messages.Lines(lines)))
            case messages.Refused(why):
                raise RuntimeError(f"the lobby said {why}")


async def _sit(server, table: Table, seat: int, lobby_key: bytes | None) -> None:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    # A loopback address for each table, as the lobby limits connections from one address.
    source = (f"127.0.{1 + table.number // 250}.{1 + table.number % 250}", 0)
    _, chair = await asyncio.get_running_loop().create_connection(
        lambda: Chair(table, seat, lobby_key),
        "127.0.0.1",
        server.port,
        ssl=context,
        local_addr=source,
    )
    table.chairs[table.game.charter.players[seat].key] = chair
    await asyncio.wait_for(chair.joined.wait(), 120)


async def _load(server, tables: list[Table], long_ones: list[Table], lobby_key) -> str:
    for table in tables:
        await asyncio.gather(*(_sit(server, table, seat, lobby_key) for seat in range(4)))

    async def arrive(table: Table) -> float:
        await asyncio.sleep(_SECONDS_PER_CARD)
        started = time.perf_counter()
        await _sit(server, table, 0, lobby_key)
        return time.perf_counter() - started

    delays = []
    cpu_before = cpu_seconds(server)
    begin = time.perf_counter() + 0.1
    gap = _SECONDS_PER_CARD / len(tables)
    playing = (table.play(begin + gap * table.number, delays) for table in tables)
    results = await asyncio.wait_for(asyncio.gather(*map(arrive, long_ones), *playing), 180)
    share = (cpu_seconds(server) - cpu_before) / (time.perf_counter() - begin)
    memory = mebibytes(server)
    for table in (*tables, *long_ones):
        for chair in table.chairs.values():
            chair.transport.abort()
    median, p99 = spread(delays)
    figures = f"median {median:.1f} ms, p99 {p99:.1f} ms, {memory:.0f} MiB, {share:.0%} of a core"
    if long_ones:
        figures += f"; the rejoin took {results[0]:.1f} s and the upload {results[1]:.1f} s"
    return figures


def _table(number: int) -> Table:
    # 31 has no factor in common with 52, so neighbours in time are far apart in their hands.
    cards_before = number * 31 % _CARDS_PER_HAND

    def has_enough_cards(game) -> bool:
        fallen = len(list(game.deal.board.plays())) if game.deal.board else 0
        return len(game.sheets) * _CARDS_PER_HAND + fallen == cards_before + _CARDS_EACH

    return Table(number, signed_game(f"table {number}", Rules(), has_enough_cards), cards_before)


def measure(folder: Path):
    """`TABLES=400` in the environment tries another count."""
    allow_many_sockets()
    count = int(os.environ.get("TABLES", 300))
    tables = [_table(number) for number in range(count)]
    rejoined = Table(count, long_game(100, players=4))
    uploaded = Table(count + 1, long_game(101, players=4))
    logs = (table.game.lines[: table.stored] for table in (*tables, rejoined))
    key = seed_lobby(folder / "lobby", logs)
    with Lobby(folder / "lobby") as lobby:
        yield f"{count} tables: {asyncio.run(_load(lobby, tables, [rejoined, uploaded], key))}"
    with Relay(folder) as relay:
        tables = [_table(number) for number in range(count)]
        yield f"{count} tables, bare relay: {asyncio.run(_load(relay, tables, [], None))}"
