"""The real lobby and real sessions on the simulated network. Use with `autojump_clock`."""

import random
from contextlib import asynccontextmanager

import trio

from netcards.bots import make_bot
from netcards.hearts import Rules
from netcards.io import unattended
from netcards.io.connect import LobbyFault, RefusedByLobby, receive_reply
from netcards.io.session import Journal, Session
from netcards.io.tasks import background
from netcards.protocol import messages
from netcards.protocol.identity import Identity
from netcards.protocol.messages import SeatRequest, Setup
from scripts.simulation.network import KEY, Network

DEN = SeatRequest("den", Setup(Rules(target=50)))


def with_bots(count):
    return SeatRequest("den", Setup(Rules(target=50), ("easy",) * count))


class World:
    def __init__(self, network, nursery):
        self.network, self.nursery = network, nursery

    def sit(self, name, wish=DEN, plays=False, secret=None, password=None):
        """A running session. It gains `secret`, `stop`, and the `error` that ended it."""
        secret = secret or self.network.rng.randbytes(32)
        session = Session(self.network.connector(name, password), Journal(secret), name, wish)
        session.secret, session.error, scope = secret, None, trio.CancelScope()

        def stop():
            self.network.cut(name)
            scope.cancel()

        async def run():
            try:
                with scope:
                    async with background() as nursery:
                        if plays:
                            bot = make_bot("easy", 0)
                            nursery.start_soon(unattended.play, session, bot, self.network.offload)
                        await session.run()
            except (RefusedByLobby, LobbyFault) as error:
                session.error = error.args[0]

        session.stop = stop
        self.nursery.start_soon(run)
        return session

    async def seated(self, name, wish=DEN, **options):
        session = self.sit(name, wish, **options)
        await until(lambda: session.room or session.error)
        return session

    @asynccontextmanager
    async def raw(self, name, wish=DEN):
        """A link that has joined a table, for sending what no session would."""
        async with self.network.connector(name).connect() as visit:
            me = Identity(self.network.rng.randbytes(32))
            proof = me.sign(messages.challenge(visit.welcome.nonce, KEY))
            visit.link.send(messages.Join(me.player(name), proof, wish))
            yield visit.link

    async def tables(self):
        async with self.network.connector("browser").connect() as visit:
            visit.link.send(messages.Browse())
            return (await receive_reply(visit.link)).tables


@asynccontextmanager
async def world(folder, **settings):
    network = Network(random.Random(0))
    async with network.lobby(folder / "lobby.db", **settings) as lobby, background() as nursery:
        made = World(network, nursery)
        made.lobby = lobby
        yield made


async def until(condition, seconds=600):
    with trio.fail_after(seconds):
        while not (result := condition()):  # noqa: ASYNC110 (the clock is simulated)
            await trio.sleep(0.05)
    return result


async def refusal(link):
    while not isinstance(reply := await receive_reply(link), messages.Refused):
        pass
    return reply.why


def game(session):
    return session.seat.game if session.seat else None


async def hands_scored(session, count):
    await until(lambda: session.seat and len(session.seat.game.sheets) >= count)
