"""People who run the real client's `sit` from a data folder, on the simulated network."""

from contextlib import asynccontextmanager
from functools import partial

import trio

from client.connect.lobby import LobbyAccess, Resume, sit
from client.options import Options
from client.storage import endings
from client.user import User
from netcards.bots import make_bot
from netcards.io import turns
from netcards.io.tasks import background
from netcards.protocol.messages import SeatRequest

ANY_TABLE = SeatRequest()


class Visitor:
    def __init__(self, folder, name):
        self.name = name
        self.user = User(Options(folder / name, name=name, json=True))

    @property
    def games(self):
        return endings.survey(self.user.folder).games

    @property
    def has_seat_file(self):
        return any(self.user.folder.glob("seats/*.seat"))

    @asynccontextmanager
    async def at(self, world, request=ANY_TABLE, resume=Resume.HERE, *, attended=False):
        """One run of the client, from the moment that it is up to date with the lobby."""
        network = world.network
        lobby = LobbyAccess(
            network.connector(self.name), network.key, "den", self.user.folder / "seats"
        )
        async with (
            sit(self.user, lobby, request, resume, attended=attended) as controller,
            background() as nursery,
        ):
            nursery.start_soon(_read_updates, controller)
            await controller.changed.until(lambda: controller.is_ready and controller.snapshot.room)
            yield controller

    async def play(self, world, request=ANY_TABLE, resume=Resume.HERE):
        """As a script, which follows any vote that has a fair cause."""
        async with self.at(world, request, resume) as controller:
            await play_on(world, controller)


async def play_on(world, controller):
    bot = make_bot("easy", 0)

    def is_over():
        table = controller.snapshot.table
        return table and table.result

    async def choose(view):
        return await world.network.offload(partial(turns.choose, bot, view))

    with trio.fail_after(3600):
        async with background() as nursery:
            nursery.start_soon(turns.take_turns, controller, choose)
            await controller.changed.until(is_over)
    await controller.finish()


async def _read_updates(controller):
    while True:
        await controller.next_update()
