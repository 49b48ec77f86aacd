"""Someone who runs the same command again each time that the client dies, and answers its votes."""

from functools import partial
from typing import TYPE_CHECKING

import trio

from client.storage.seats import Owner, SeatFile
from netcards.bots import make_bot
from netcards.game import events
from netcards.io import turns
from netcards.io.session import Session
from netcards.io.tasks import background
from netcards.player import commands
from netcards.player.errors import RefusedByLobby
from netcards.player.intent import Role
from netcards.player.machine import PlayerMachine
from netcards.player.snapshot import Status
from netcards.protocol.messages import Refusal, SeatRequest

if TYPE_CHECKING:
    from tests.support.simulation.night import Night

_TIME_TO_LEAVE = 6


class Person:
    def __init__(self, night: "Night", name: str, request: SeatRequest) -> None:
        self.night, self.name, self._request = night, name, request
        self.session: Session | None = None
        self.is_gone = self.came_too_late = False
        self._run = trio.CancelScope()
        self._wants_to_leave = trio.Event()
        self._bot = make_bot("easy", night.rng.getrandbits(32))

    @property
    def seat(self):
        return self.session.player.seat if self.session else None

    def crash(self) -> None:
        self.night.network.cut(self.name, silently=self.night.rng.random() < 0.3)
        self._run.cancel()

    def leave(self) -> None:
        if self.seat:
            self._wants_to_leave.set()

    async def live(self) -> None:
        while not self.is_gone:
            self._wants_to_leave = trio.Event()
            with trio.CancelScope() as self._run:
                await self._run_client()
            self.session = None
            await trio.sleep(self.night.rng.uniform(0.1, 8))

    async def _run_client(self) -> None:
        night, network = self.night, self.night.network
        where = night.folder, Owner(network.key, self.name, self.name), None
        file = SeatFile.find(*where, anywhere=True) or SeatFile.find(*where)
        file = file or SeatFile.create(*where, night.rng.randbytes(32))
        role = Role(self.name, self._request, attended=True)
        player = PlayerMachine(file.journal, role, night.rng.randbytes)
        session = Session(network.connector(self.name), player, file.save)
        self.session = session
        try:
            async with background() as nursery:
                nursery.start_soon(session.run)
                nursery.start_soon(turns.take_turns, session, self._choose)
                nursery.start_soon(self._watch, session)
                await self._wants_to_leave.wait()
                session.send(commands.Leave())
                with trio.move_on_after(_TIME_TO_LEAVE):
                    await session.changed.until(lambda: session.snapshot.status is Status.LEFT)
        except RefusedByLobby as refusal:
            if refusal.why is not Refusal.NO_SUCH_TABLE or not self._request.knock:
                raise
            self.is_gone = self.came_too_late = True
            night.changed.notify()
        finally:
            night.seen.append(list(player.seat.lines) if player.seat else [])
            file.close()

    async def _choose(self, view):
        return await self.night.network.offload(partial(turns.choose, self._bot, view))

    async def _watch(self, session: Session) -> None:
        night, voided = self.night, 0
        while True:
            while session.happenings:
                event = session.happenings.popleft().event
                voided += isinstance(event, events.Carried) and event.voids_hand
                if isinstance(event, events.Dealt) and event.cards:
                    night.dealt.add((self.name, event.number, voided, event.cards))
            night.changed.notify()
            now = session.snapshot
            if now.vote:
                session.send(commands.Agree(now.vote.proposal))
            elif now.status is Status.REPLACED:
                session.send(commands.Sit())
            else:
                await session.changed.wait()
