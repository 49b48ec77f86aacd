"""Runs the lobby's bots. Each plays like any client, but over a pipe instead of a socket."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NoReturn, TypeVar

import trio

from lobby.tables.services import Services
from lobby.tables.table import Table
from lobby.tables.thinking import Thinking
from netcards.bots import make_bot
from netcards.crypto.primitives import derive
from netcards.io import turns
from netcards.io.connect import Connector
from netcards.io.session import Session
from netcards.io.tasks import background
from netcards.player.journal import Journal
from netcards.player.machine import PlayerMachine
from netcards.player.role import Role
from netcards.protocol.charter import Player
from netcards.protocol.messages import SeatRequest

_logger = logging.getLogger("lobby")
_SECONDS_BEFORE_A_RESTART = 10
T = TypeVar("T")


class HostedBots:
    """A bot runs while it holds a seat in a game that has not ended, and some person is connected
    to its table.

    A bot saves nothing. When it starts again, it recovers its state from its secret and the log.
    """

    def __init__(self, services: Services, connector_to: Callable[[Table], Connector]) -> None:
        self._services = services
        self._connector_to = connector_to
        self._thinking = Thinking(services.offload)
        self._running: dict[Table, dict[Player, trio.CancelScope]] = {}

    def has_room(self, address: str) -> bool:
        """Whether someone at this address may seat more bots."""
        limits = self._services.limits
        in_all = sum(len(bots) for bots in self._running.values())
        theirs = sum(
            len(bots) for table, bots in self._running.items() if _address(table) == address
        )
        return in_all < limits.bots and theirs < limits.bots_per_address

    def update(self, table: Table) -> None:
        """Start and stop this table's bots, after a change to its seats or its members."""
        running = self._running.pop(table, {})
        needed = _needed(table)
        for bot in running.keys() - needed.keys():
            running.pop(bot).cancel()
        for bot, secret in needed.items():
            if bot not in running:
                running[bot] = trio.CancelScope()
                self._services.nursery.start_soon(self._run, running[bot], table, bot, secret)
        if running:
            self._running[table] = running

    async def _run(self, scope: trio.CancelScope, table: Table, bot: Player, secret: bytes) -> None:
        with scope:
            while True:
                try:
                    await self._play(table, bot, secret)
                except Exception:
                    _logger.exception("The bot %s stopped, and will start again.", bot.name)
                await trio.sleep(_SECONDS_BEFORE_A_RESTART)

    async def _play(self, table: Table, bot: Player, secret: bytes) -> NoReturn:
        level = bot.bot or "normal"

        def think(work: Callable[[], T]) -> Awaitable[T]:
            return self._thinking.run(work, level, _address(table))

        def read_the_log() -> PlayerMachine:
            role = Role(bot.name, SeatRequest(), bot.bot, hosted=True)
            return PlayerMachine(Journal(secret, table.log.read_all()), role)

        seed = int.from_bytes(derive(secret, "choices"))
        brain = await think(partial(make_bot, level, seed))
        async with self._services.replays:
            player = await self._services.offload(read_the_log)
        session = Session(self._connector_to(table), player, auditor=table.audits.audit)
        async with background() as nursery:
            nursery.start_soon(session.run)
            await turns.take_turns(session, lambda view: think(partial(turns.choose, brain, view)))
        raise AssertionError("taking turns ends only by an exception")


def _needed(table: Table) -> dict[Player, bytes]:
    """The bots that should be running, each with its secret."""
    playing = table.playing
    if playing is None or table.has_ended or not table.members.people:
        return {}
    secrets = playing.referee.bots.secrets
    return {holder: secrets[holder.key] for holder in playing.players if holder.key in secrets}


def _address(table: Table) -> str:
    """The address whose limit this table's bots count against: that of the person who has been
    connected longest."""
    return next((member.address for member in table.members.people), "")
