"""Hosted bots. Each is an ordinary player of the protocol, on a pipe instead of a socket."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NoReturn, TypeVar

import trio

from lobby.limits import Limits
from lobby.tables.table import Table
from lobby.tables.thinking import Thinking
from netcards.bots import make_bot
from netcards.crypto.primitives import derive
from netcards.io import turns
from netcards.io.connect import Connector
from netcards.io.session import Session
from netcards.io.tasks import Offload, background
from netcards.player.intent import Role
from netcards.player.journal import Journal
from netcards.player.machine import PlayerMachine
from netcards.protocol.charter import Player
from netcards.protocol.messages import SeatRequest

_logger = logging.getLogger("lobby")
_RESTART = 10
T = TypeVar("T")


class HostedBots:
    """A bot runs while it holds a seat and a person is there. It resumes from the log alone."""

    def __init__(
        self,
        nursery: trio.Nursery,
        connector_to: Callable[[Table], Connector],
        offload: Offload,
        limits: Limits,
    ) -> None:
        self._nursery, self._connector_to, self._limits = nursery, connector_to, limits
        self._thinking = Thinking(offload)
        self._running: dict[Table, dict[Player, trio.CancelScope]] = {}

    def has_room(self, address: str) -> bool:
        sizes = [(len(bots), _address(table)) for table, bots in self._running.items()]
        in_all, theirs = sum(n for n, _ in sizes), sum(n for n, at in sizes if at == address)
        return in_all < self._limits.bots and theirs < self._limits.bots_per_address

    def update(self, table: Table) -> None:
        referee, running = table.referee, self._running.pop(table, {})
        has_company = any(not member.is_bot for member in table.members)
        secrets = referee.secrets if referee and has_company and not table.finished else {}
        needed = [holder for holder in table.players if holder.key in secrets]
        for bot in running.keys() - needed:
            running.pop(bot).cancel()
        for bot in needed:
            if bot not in running:
                running[bot] = trio.CancelScope()
                self._nursery.start_soon(self._run, running[bot], table, bot, secrets[bot.key])
        if running:
            self._running[table] = running

    async def _run(self, scope: trio.CancelScope, table: Table, bot: Player, secret: bytes) -> None:
        with scope:
            while True:
                try:
                    await self._play(table, bot, secret)
                except Exception:
                    _logger.exception("The bot %s stopped, and will start again.", bot.name)
                await trio.sleep(_RESTART)

    async def _play(self, table: Table, bot: Player, secret: bytes) -> NoReturn:
        def think(work: Callable[[], T]) -> Awaitable[T]:
            return self._thinking.run(work, bot.bot == "expert", _address(table))

        seed = int.from_bytes(derive(secret, "choices"))
        brain = await think(partial(make_bot, bot.bot or "normal", seed))
        role = Role(bot.name, SeatRequest(), bot.bot, hosted=True)
        session = Session(self._connector_to(table), PlayerMachine(Journal(secret), role))
        async with background() as nursery:
            nursery.start_soon(session.run)
            await turns.take_turns(session, lambda view: think(partial(turns.choose, brain, view)))
        raise AssertionError("taking turns ends only by an exception")


def _address(table: Table) -> str:
    """That of the person who has been connected longest, to whom the table's bots are counted."""
    return next((member.address for member in table.members if not member.is_bot), "")
