"""Hosted bots. Each is an ordinary player of the protocol, on a pipe instead of a socket."""

import logging
from collections.abc import Callable
from functools import partial
from typing import NoReturn

import trio

from lobby.tables.seating import bot_secret
from lobby.tables.table import Table
from netcards.bots import make_bot
from netcards.crypto.primitives import derive
from netcards.io import unattended
from netcards.io.connect import Connector
from netcards.io.session import Journal, Session
from netcards.io.tasks import Offload, background
from netcards.protocol.charter import Player
from netcards.protocol.messages import SeatRequest

_logger = logging.getLogger("lobby")
_RESTART = 10


class HostedBots:
    """A bot runs while it holds a seat and a person is there. It resumes from the log alone."""

    def __init__(
        self, nursery: trio.Nursery, connector_to: Callable[[Table], Connector], think: Offload
    ) -> None:
        self._nursery, self._connector_to, self._think = nursery, connector_to, think
        self._running: dict[bytes, trio.CancelScope] = {}

    def update(self, table: Table) -> None:
        has_company = any(not member.player.hosted for member in table.members)
        needed = has_company and table.has_begun and not table.finished
        holders = table.log.holders if table.log and needed else []
        for place, bot in enumerate(table.seating.players + table.seating.stand_ins):
            if bot is None or not bot.hosted:
                continue
            if bot in holders and bot.key not in self._running:
                secret = bot_secret(table.seating.secret, place % 4, stand_in=place >= 4)
                scope = self._running[bot.key] = trio.CancelScope()
                self._nursery.start_soon(self._run, scope, table, bot, secret)
            elif bot not in holders and bot.key in self._running:
                self._running.pop(bot.key).cancel()

    async def _run(self, scope: trio.CancelScope, table: Table, bot: Player, secret: bytes) -> None:
        with scope:
            while True:
                try:
                    await self._play(table, bot, secret)
                except Exception:
                    _logger.exception("The bot %s stopped, and will start again.", bot.name)
                await trio.sleep(_RESTART)

    async def _play(self, table: Table, bot: Player, secret: bytes) -> NoReturn:
        assert bot.bot is not None
        seed = int.from_bytes(derive(secret, "choices"))
        brain = await self._think(partial(make_bot, bot.bot, seed))
        session = Session(
            self._connector_to(table),
            Journal(secret),
            bot.name,
            SeatRequest(),
            bot.bot,
            hosted=True,
        )
        async with background() as nursery:
            nursery.start_soon(session.run)
            nursery.start_soon(unattended.vote, session)
            nursery.start_soon(unattended.play, session, brain, self._think)
            while True:
                await session.changed.wait()
                session.events.clear()
