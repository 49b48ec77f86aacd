"""A running lobby. It admits each connection, logs it in, and passes it to a table or a group.

An error on one connection ends only that connection. A failure of the disk stops the whole lobby.
"""

import logging
import os
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

import trio

from lobby.groups.connection import GroupConnection
from lobby.groups.directory import Directory
from lobby.groups.services import GroupServices
from lobby.limits import Limits, Refuse, TokenBucket
from lobby.net.guesses import Guesses
from lobby.net.handlers import Handlers, Visitor
from lobby.net.login import PasswordCheck
from lobby.net.pipe import pipe
from lobby.net.requests import next_request
from lobby.storage.backup import GROUPS
from lobby.storage.bans import Bans
from lobby.storage.store import Store, open_store
from lobby.tables.hosted_bots import HostedBots
from lobby.tables.registry import Registry
from lobby.tables.services import Services
from lobby.tables.table import Table
from netcards.codec import Malformed
from netcards.io.connect import Connector, OpenStream, OtherVersion
from netcards.io.disk import StorageError
from netcards.io.link import BROKEN, Link, LinkLost, open_link
from netcards.io.tasks import Offload, background
from netcards.protocol import messages
from netcards.protocol.greeting import GREETING, WIRE_VERSION, version_in
from netcards.protocol.messages import Refusal

_logger = logging.getLogger("lobby")
_SECONDS_TO_HANG_UP = 1.0
_REPLAYS_AT_ONCE = 2
_SECONDS_BETWEEN_TIDIES = 5.0
_TIDIES_BETWEEN_DELETIONS = 720
"""With a tidy every five seconds, expired games are deleted once an hour."""
# A connection over the limit is told why, unless this many are being told already. Then it is
# simply closed.
_MOST_REFUSALS_AT_ONCE = 8
_CLIENT_IS_OLDER = "it runs an older version of netcards, and its player must update"
_CLIENT_IS_NEWER = "it runs a newer version of netcards, so update this lobby"


@dataclass(frozen=True)
class Settings:
    key: bytes
    """The hash of the lobby's certificate."""
    secret: bytes
    """The secret from which the hosted bots' keys and the login tickets are derived."""
    address: Callable[[], str] = str
    """Returns the address at which friends can reach the lobby now. The default returns ""."""
    password: str | None = None
    limits: Limits = Limits()
    hosts_address: str | None = None
    """If a client is hosting this lobby, the address from which that client connects."""
    host_name: str = ""
    """If a client is hosting this lobby, its player's name."""
    entropy: Callable[[int], bytes] = os.urandom
    """Returns this many random bytes."""
    offload: Offload = trio.to_thread.run_sync
    """Runs slow work in a thread, such as writing to disk or a bot's thinking."""


class Lobby:
    def __init__(
        self, nursery: trio.Nursery, store: Store, folder: Path, settings: Settings
    ) -> None:
        self._nursery = nursery
        self._settings = settings
        limits = settings.limits
        self._limits = limits
        self.password_guesses = Guesses(limits.guesses)
        """Counts wrong guesses at the password, and also at groups' codes."""
        self._password = None
        if settings.password is not None:
            self._password = PasswordCheck(
                settings.password,
                settings.key,
                settings.secret,
                self.password_guesses,
                settings.offload,
                settings.entropy,
            )
        self._connections_by_address = Counter[str]()
        self.connections = 0
        self.bans = Bans(store, settings.hosts_address)
        replays = trio.CapacityLimiter(_REPLAYS_AT_ONCE)
        services = Services(nursery, store, limits, settings.entropy, settings.offload, replays)
        self.tables = Registry(services, settings.secret)
        bots = HostedBots(services, self._connector_for_bots)
        self.tables.listeners.append(bots.update)
        self._handlers = Handlers(self.tables, bots.has_room)
        for_groups = GroupServices(
            self.tables,
            limits,
            settings.key,
            settings.host_name,
            settings.entropy,
            settings.offload,
            self.password_guesses.attempt,
            bots.has_room,
        )
        self.groups = Directory(folder / GROUPS, for_groups, nursery)

    async def serve(self, stream: trio.abc.Stream, address: str) -> None:
        """Serve a new connection until it ends, or refuse it if it is banned or over a limit."""
        self._connections_by_address[address] += 1
        self.connections += 1
        try:
            excess_at_address = (
                self._connections_by_address[address] - self._limits.connections_per_address
            )
            excess_in_all = self.connections - self._limits.connections
            if max(excess_at_address, excess_in_all) > _MOST_REFUSALS_AT_ONCE:
                await trio.aclose_forcefully(stream)
            elif excess_at_address > 0:
                await self._run_connection(stream, address, Refusal.ADDRESS_BUSY)
            elif excess_in_all > 0:
                await self._run_connection(stream, address, Refusal.LOBBY_FULL)
            elif address in self.bans:
                await self._run_connection(stream, address, Refusal.BANNED)
            else:
                await self._run_connection(stream, address)
        finally:
            self.connections -= 1
            self._connections_by_address[address] -= 1
            if not self._connections_by_address[address]:
                del self._connections_by_address[address]

    async def tidy(self) -> NoReturn:
        """Regularly free the memory of unused tables and rate limits, and delete expired games."""
        while True:
            self.tables.delete_expired()
            for _ in range(_TIDIES_BETWEEN_DELETIONS):
                await trio.sleep(_SECONDS_BETWEEN_TIDIES)
                self.tables.tidy()
                self._handlers.forget_old()
                self.password_guesses.forget_old()
                self.groups.new_groups.forget_old()

    async def _run_connection(
        self,
        stream: trio.abc.Stream,
        address: str,
        refusal: Refusal | None = None,
        bot_table: Table | None = None,
    ) -> None:
        """Serve one connection until it ends. Given a `refusal`, only greet the client and refuse.

        `bot_table` is given if the client is one of this lobby's own bots, and is where it plays.
        """
        async with open_link(stream) as link:
            try:
                await self._exchange_greetings(link)
                if refusal:
                    raise Refuse(refusal)
                await self._log_in_and_serve(link, address, bot_table)
            except OtherVersion as error:
                # No refusal is sent. From the version in our greeting, a client of any release
                # tells its user which end must update.
                advice = _CLIENT_IS_NEWER if error.is_newer else _CLIENT_IS_OLDER
                _logger.info("Refused %s: %s", address, advice)
                await _linger(stream)
            except LinkLost:
                await _linger(stream)
            except (Refuse, Malformed) as error:
                why = error.why if isinstance(error, Refuse) else Refusal.BAD_MESSAGE
                _logger.info("Refused %s: %s", address, why.replace("_", " "))
                link.send(messages.Refused(why))
                await _linger(stream)
            except StorageError:
                raise
            except Exception:
                _logger.exception("Dropped %s after an error in the lobby", address)

    async def _exchange_greetings(self, link: Link) -> None:
        """Check that the client speaks this lobby's version of the protocol, or raise
        `OtherVersion`.

        On a TLS stream, the handshake happens here too.
        """
        link.send_frame(GREETING)
        with trio.move_on_after(self._limits.seconds_to_join):
            version = version_in(await link.receive())
            if version is None:
                raise Refuse(Refusal.BAD_MESSAGE)
            if version != WIRE_VERSION:
                raise OtherVersion(version)
            return
        raise LinkLost

    async def _log_in_and_serve(self, link: Link, address: str, bot_table: Table | None) -> None:
        nonce = self._settings.entropy(32)
        bucket = TokenBucket(self._limits.messages)
        request = None
        with trio.move_on_after(self._limits.seconds_to_join):
            ticket = await self._log_in(link, bucket, address, is_bot=bot_table is not None)
            link.send(messages.Welcome(nonce, self._settings.address(), ticket))
            request = await next_request(link, bucket)
        if request is None:
            raise Refuse(Refusal.TOO_SLOW)
        if isinstance(request, messages.ForGroup):
            await GroupConnection(self.groups, link, nonce, address).serve()
            raise LinkLost
        challenge = messages.challenge(nonce, self._settings.key)
        await self._handlers.serve(Visitor(link, address, challenge, bot_table), request)

    async def _log_in(
        self, link: Link, bucket: TokenBucket, address: str, *, is_bot: bool
    ) -> bytes | None:
        """Check the password, if the lobby has one and the client is not one of its own bots.

        Returns `PasswordCheck.ticket` for the client's later logins, or None if there was no check.
        """
        login = await next_request(link, bucket)
        if not isinstance(login, messages.Login):
            raise Refuse(Refusal.BAD_MESSAGE)
        if self._password is None or is_bot:
            if login.exchange:
                raise Refuse(Refusal.HAS_NO_PASSWORD)
            return None
        await self._password.admit(link, bucket, login, address)
        return self._password.ticket

    def _connector_for_bots(self, table: Table) -> Connector:
        async def open_pipe() -> OpenStream:
            ours, theirs = pipe()
            self._nursery.start_soon(self._run_connection, ours, "a hosted bot", None, table)
            return OpenStream(theirs, self._settings.key)

        return Connector(open_pipe, offload=self._settings.offload)


async def _linger(stream: trio.abc.Stream) -> None:
    """Let the client hang up first: closing with its data unread could discard our refusal."""
    with trio.move_on_after(_SECONDS_TO_HANG_UP), suppress(*BROKEN):
        while await stream.receive_some():
            pass


@asynccontextmanager
async def open_lobby(database: Path, settings: Settings) -> AsyncIterator[Lobby]:
    async with open_store(database, settings.offload) as store, background() as nursery:
        lobby = Lobby(nursery, store, database.parent, settings)
        nursery.start_soon(lobby.tidy)
        yield lobby
