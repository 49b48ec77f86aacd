"""Members of a group, with the real client's code, at a lobby on the simulated network."""

import trio

from client.groups.kept import KeptGroup
from client.groups.visit import Visit
from client.text.problems import Problem
from netcards.groups.keys import GroupKey
from netcards.groups.messages import Attend, StartRound
from netcards.player.errors import LobbyFault, RefusedByLobby
from netcards.protocol.messages import SeatRequest
from tests.support.memory import until
from tests.support.seasons import member_id

FRIDAY = GroupKey("Friday", b"f" * 32)
SECRET_CLUB = GroupKey("Secret club", b"s" * 32, is_private=True)


class Laptop:
    def __init__(self, folder, name, key=FRIDAY):
        self.folder = folder / name
        self.name = name
        self.key = key
        self.error = None

    @property
    def evening(self):
        return self.visit.evening

    @property
    def here(self):
        return [person.name for person in self.evening.present]

    async def load(self, world, facts=()):
        self.kept = await KeptGroup.load(self.folder, self.key, world.network.offload)
        self.kept.add(*facts)
        return self.kept

    async def come(self, world, facts=(), *, may_give_secret=True, **wishes):
        """Returns once the member is in, or has been refused."""
        self.error = None
        await self.load(world, facts)
        self.visit = Visit(
            world.network.connector(self.name), self.kept, may_give_secret=may_give_secret
        )
        self.visit.attend(Attend(**{"member": member_id(self.name), "name": self.name} | wishes))
        self._scope = trio.CancelScope()
        world.nursery.start_soon(self._run)
        await until(lambda: self.error or (self.evening and self.visit.is_synced))
        return self

    async def go(self):
        self._scope.cancel()
        await trio.sleep(5)

    async def start(self):
        before = self.evening.round
        self.visit.send(StartRound("easy"))
        await until(lambda: self.evening.round and self.evening.round.number > _number(before))
        return self.evening.round

    def sit(self, world, **options):
        return world.sit(self.name, SeatRequest(self.visit.my_table.name), **options)

    async def _run(self):
        with self._scope:
            try:
                await self.visit.run()
            except (Problem, RefusedByLobby, LobbyFault) as error:
                self.error = getattr(error, "why", error)


def _number(this_round):
    return this_round.number if this_round else 0


async def crowd(world, folder, count, facts=()):
    return [await Laptop(folder, f"P{number}").come(world, facts) for number in range(count)]
