"""Asking a lobby what became of a game, and telling it, without sitting down."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from itertools import islice

import trio

from netcards.io import connect
from netcards.io.connect import Connector
from netcards.io.disk import StorageError
from netcards.io.link import Link, LinkLost
from netcards.player.errors import LobbyFault, LobbyOffence, RefusedByLobby
from netcards.protocol import log, messages
from netcards.protocol.messages import Whereabouts

# In characters. It leaves room in one message for the escapes that JSON adds.
_LONGEST_BATCH = 24_000
_SECONDS_FOR_A_REPLY = 10


class Enquiry:
    """A connection for asking a lobby about games. Nothing that it returns has been checked."""

    def __init__(self, link: Link) -> None:
        self._link = link

    async def ask(self, game: bytes) -> Whereabouts:
        self._link.send(messages.Enquire(game))
        return _whereabouts(await self._reply())

    async def fetch(self, game: bytes, *, other_ending: bool = False) -> list[str]:
        """The lines of the lobby's copy of the log. Empty if it has none.

        With `other_ending`, fetch instead the finished copy that someone brought to the lobby, and
        that could not replace the lobby's own.
        """
        self._link.send(messages.Fetch(game, other_ending))
        length = _whereabouts(await self._reply()).length
        lines: list[str] = []
        size = 0
        while len(lines) < length:
            reply = await self._reply()
            if not isinstance(reply, messages.Line):
                raise LobbyFault(LobbyOffence.NONSENSE)
            lines.append(reply.text)
            size += len(reply.text)
            if len(lines) > log.MAX_ENTRIES or size > log.MAX_BYTES:
                raise LobbyFault(LobbyOffence.NONSENSE)
        return lines

    async def deliver(self, held: messages.HeldLog, lines: Sequence[str]) -> None:
        """Offer the lobby a log, and send whichever of its `lines` the lobby asks for."""
        self._link.send(messages.OfferLog(held, len(lines)))
        sent = 0
        reply = await self._reply()
        while isinstance(reply, messages.Upload):
            batch = _batch(lines, reply.start)
            # A lobby that asked for the same lines again could go on for ever.
            if reply.start < sent or not batch:
                raise LobbyFault(LobbyOffence.NONSENSE)
            self._link.send(messages.Lines(batch))
            sent = reply.start + len(batch)
            reply = await self._reply()

    async def _reply(self) -> messages.ToClient:
        with trio.fail_after(_SECONDS_FOR_A_REPLY):
            reply = await connect.receive_reply(self._link)
        if isinstance(reply, messages.Refused):
            raise RefusedByLobby(reply.why)
        return reply


FAILURES = (LinkLost, connect.Unreachable, RefusedByLobby, LobbyFault, trio.TooSlowError)
"""The errors that a caller ignores, because a failed enquiry must not keep anyone from a game.

If the cause lasts, the player is told of it when they try to sit down.
"""
FAILURES_AT_A_TABLE = (*FAILURES, connect.KeyChanged, connect.OtherVersion, StorageError)
"""The errors that are ignored while the player is seated.

If one of them matters, the seat's own connection or its next save will report it.
"""


@asynccontextmanager
async def opened(connector: Connector) -> AsyncIterator[Enquiry]:
    async with connector.connect() as connection:
        yield Enquiry(connection.link)


def _whereabouts(reply: messages.ToClient) -> Whereabouts:
    if not isinstance(reply, Whereabouts):
        raise LobbyFault(LobbyOffence.NONSENSE)
    return reply


def _batch(lines: Sequence[str], start: int) -> tuple[str, ...]:
    """As many lines from index `start` as fit in one message."""
    batch: list[str] = []
    size = 0
    for line in islice(lines, start, None):
        size += len(line)
        if batch and size > _LONGEST_BATCH:
            break
        batch.append(line)
    return tuple(batch)
