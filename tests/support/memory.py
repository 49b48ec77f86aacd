"""The real lobby and real sessions on the simulated network. Use with `autojump_clock`."""

import random
import sqlite3
from contextlib import asynccontextmanager, closing
from functools import partial

import trio

from netcards.bots import make_bot
from netcards.game.events import Proposal
from netcards.hearts import Rules
from netcards.io import turns
from netcards.io.connect import receive_reply
from netcards.io.session import Session
from netcards.io.tasks import background
from netcards.player.commands import Agree, Leave
from netcards.player.errors import LobbyFault, RefusedByLobby
from netcards.player.journal import Journal
from netcards.player.machine import PlayerMachine
from netcards.player.role import Role
from netcards.player.snapshot import Status
from netcards.protocol import messages
from netcards.protocol.identity import Identity
from netcards.protocol.messages import SeatRequest, Setup
from tests.support.simulation.network import Network

DEN = SeatRequest("den", Setup(Rules(target=50)))


def with_bots(count, **rules):
    return SeatRequest("den", Setup(Rules(**{"target": 50} | rules), ("easy",) * count))


class Client(Session):
    """A session whose journal is kept in memory, and which a test can stop and look into."""

    def __init__(self, network, connector, role, journal):
        self.journal, self.secret, self.error = journal, journal.secret, None
        self._network, self._scope = network, trio.CancelScope()
        player = PlayerMachine(journal, role, network.rng.randbytes)
        super().__init__(connector, player, self._keep)

    def __getattr__(self, name):
        """The snapshot's fields, such as `online` and `room`."""
        return getattr(self.snapshot, name)

    @property
    def seat(self):
        return self.player.seat

    @property
    def is_settled(self):
        return self.player.is_settled

    @property
    def remarks(self):
        return [remark.message for remark in self.snapshot.remarks]

    @property
    def events(self):
        return [(it.event, it.table) for it in self.happenings if it.table]

    def question(self):
        return self.snapshot.question

    def agree(self, *out, **more):
        self.send(Agree(Proposal(out, **more)))

    def submit(self, move):
        """Sign what no honest client would."""
        self.player._own_log.submit(move)
        self.player.tick(trio.current_time())
        self.changed.notify()

    def tell(self, message):
        self._link.send(message)

    async def leave(self):
        self.send(Leave())
        await until(lambda: self.status is Status.LEFT)

    def stop(self):
        self._network.cut(self.player.role.name)
        self._scope.cancel()

    async def live(self, plays):
        try:
            with self._scope:
                async with background() as self.tasks:
                    if plays:
                        self.start_playing()
                    await self.run()
        except (RefusedByLobby, LobbyFault) as error:
            self.error = error.args[0]

    def start_playing(self):
        bot, offload = make_bot("easy", 0), self._network.offload
        self.tasks.start_soon(
            turns.take_turns, self, lambda view: offload(partial(turns.choose, bot, view))
        )

    def _keep(self, saves):
        for save in saves:
            self.journal.add(save)


class World:
    def __init__(self, network, nursery):
        self.network = network
        self.nursery = nursery

    def sit(
        self,
        name,
        request=DEN,
        *,
        plays=False,
        secret=None,
        journal=None,
        password=None,
        **role,
    ):
        """A running client."""
        journal = journal or Journal(secret or self.network.rng.randbytes(32))
        connector = self.network.connector(name, password)
        client = Client(self.network, connector, Role(name, request, **role), journal)
        self.nursery.start_soon(client.live, plays)
        return client

    async def seated(self, name, request=DEN, **options):
        client = self.sit(name, request, **options)
        await until(lambda: client.room or client.error)
        return client

    @asynccontextmanager
    async def raw(self, name, request=DEN, me=None, **join):
        """A link that has asked to join a table, for sending what no session would."""
        async with self.network.connector(name).connect() as connection:
            me = me or Identity(self.network.rng.randbytes(32))
            proof = me.sign(messages.challenge(connection.welcome.nonce, self.network.key))
            connection.link.send(messages.Join(me.player(name), proof, request, **join))
            yield connection.link

    async def tables(self):
        async with self.network.connector("browser").connect() as connection:
            connection.link.send(messages.Browse())
            return (await receive_reply(connection.link)).tables


@asynccontextmanager
async def world(folder, machine=0, **settings):
    """Each `machine` has its own lobby key and secret."""
    network = Network(random.Random(machine))
    network.key = network.secret = bytes([machine]) * 32
    folder.mkdir(exist_ok=True)
    # The lobby stops before the clients, as in a restart. If they went first, it might see them go,
    # and delete their waiting room.
    async with background() as nursery, network.lobby(folder / "lobby.db", **settings) as lobby:
        made = World(network, nursery)
        made.lobby = lobby
        yield made


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


async def until(condition, seconds=600, every=0.05):
    with trio.fail_after(seconds):
        while not (result := condition()):  # noqa: ASYNC110 (the clock is simulated)
            await trio.sleep(every)
    return result


async def refusal(link):
    while not isinstance(reply := await receive_reply(link), messages.Refused):
        pass
    return reply.why


def game(client):
    return client.seat.game if client.seat else None


def names(client):
    return [player and player.name for player in client.room.players]


async def hands_scored(client, count):
    await until(lambda: client.seat and len(client.seat.game.sheets) >= count)
