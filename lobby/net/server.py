"""A running lobby: it admits connections, and nothing that one does can harm another."""

import logging
import os
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

import trio

from lobby.limits import BucketsByAddress, Limits, Refuse, TokenBucket
from lobby.net import handlers
from lobby.net.guesses import Guesses
from lobby.net.login import PasswordCheck
from lobby.net.pipe import pipe
from lobby.net.uploads import Uploads
from lobby.storage.bans import Bans
from lobby.storage.store import Store
from lobby.tables.hosted_bots import HostedBots
from lobby.tables.members import Member
from lobby.tables.registry import Registry
from lobby.tables.services import Services
from lobby.tables.table import Table
from netcards.codec import Malformed
from netcards.io.connect import Connector, OpenStream, OtherVersion
from netcards.io.disk import StorageError
from netcards.io.link import BROKEN, Link, LinkLost, open_link
from netcards.io.tasks import Offload, background
from netcards.player.follower import Entropy
from netcards.protocol import messages
from netcards.protocol.greeting import GREETING, WIRE_VERSION, version_in
from netcards.protocol.identity import is_signed
from netcards.protocol.messages import Refusal

_logger = logging.getLogger("lobby")
_TIME_TO_HANG_UP = 1.0
_TIDY_EVERY = 5.0
_TIDIES_A_CLEARING = 720
# Connections over the limit are told why, but only this many at a time.
_ROOM_TO_REFUSE = 8
_CLIENT_IS_OLDER = "it runs an older version of netcards, and its player must update"
_CLIENT_IS_NEWER = "it runs a newer version of netcards, so update this lobby"


@dataclass(frozen=True)
class Settings:
    key: bytes
    """The hash of the lobby's certificate."""
    secret: bytes
    """The hosted bots' keys come from this."""
    address: Callable[[], str] = str
    """Where friends can reach the lobby now."""
    password: str | None = None
    limits: Limits = Limits()
    hosts_address: str | None = None
    """Where the client that hosts this lobby connects from, if one does."""
    entropy: Entropy = os.urandom
    offload: Offload = trio.to_thread.run_sync
    """Runs the work of writing to disk and of thinking for the bots."""


class Lobby:
    def __init__(self, nursery: trio.Nursery, store: Store, settings: Settings) -> None:
        self._nursery, self._store, self._settings = nursery, store, settings
        self._limits = limits = settings.limits
        self._guesses = BucketsByAddress(limits.guesses, Refusal.TOO_MANY_GUESSES)
        self.password_guesses = Guesses(limits.guesses)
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
        self._by_address = Counter[str]()
        self.connections = 0
        self.bans = Bans(store, settings.hosts_address)
        self.closed_tables: set[int] = set()
        """A client that missed the closing would otherwise upload its game as it reconnects."""
        self._bots = HostedBots(nursery, self._connector_for_bots, settings.offload, limits)
        services = Services(
            store,
            limits,
            settings.entropy,
            self._call_later,
            self._bots.update,
            self._bots.has_room,
        )
        self.tables = Registry(services, self._guesses, settings.secret)
        self._uploads = Uploads(self.tables, limits)

    async def serve(self, stream: trio.abc.Stream, address: str) -> None:
        self._by_address[address] += 1
        self.connections += 1
        try:
            over_here = self._by_address[address] - self._limits.connections_per_address
            over_all = self.connections - self._limits.connections
            if max(over_here, over_all) > _ROOM_TO_REFUSE:
                await trio.aclose_forcefully(stream)
            elif over_here > 0:
                await self._converse(stream, address, Refusal.ADDRESS_BUSY)
            elif over_all > 0:
                await self._converse(stream, address, Refusal.LOBBY_FULL)
            elif address in self.bans:
                await self._converse(stream, address, Refusal.BANNED)
            else:
                await self._converse(stream, address)
        finally:
            self.connections -= 1
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]

    def pause_between_commits(self) -> float:
        """A crowd's moves are cheaper in larger groups. A few friends never wait."""
        return min(self.connections // 400 * 0.001, 0.01)

    async def tidy(self) -> NoReturn:
        while True:
            self.tables.clear_old()
            for _ in range(_TIDIES_A_CLEARING):
                await trio.sleep(_TIDY_EVERY)
                self.tables.free_dropped_seats()
                self._guesses.forget_old()
                self.password_guesses.forget_old()
                self._uploads.by_address.forget_old()

    def _call_later(self, seconds: float, callback: Callable[[], None]) -> None:
        async def wait() -> None:
            await trio.sleep(seconds)
            callback()

        self._nursery.start_soon(wait)

    async def _converse(
        self,
        stream: trio.abc.Stream,
        address: str,
        refusal: Refusal | None = None,
        bots_table: Table | None = None,
    ) -> None:
        async with open_link(stream) as link:
            try:
                await self._exchange_greetings(link)
                if refusal:
                    raise Refuse(refusal)
                await self._receive(link, address, bots_table)
            except OtherVersion as error:
                # Our greeting is the refusal: on reading it, every release says who must update.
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
        """On a TLS stream, the handshake happens here too."""
        link.send_frame(GREETING)
        with trio.move_on_after(self._limits.seconds_to_join):
            version = version_in(await link.receive())
            if version is None:
                raise Refuse(Refusal.BAD_MESSAGE)
            if version != WIRE_VERSION:
                raise OtherVersion(version)
            return
        raise LinkLost

    async def _receive(self, link: Link, address: str, bots_table: Table | None) -> None:
        nonce, limits = self._settings.entropy(32), self._limits
        request, bucket = None, TokenBucket(limits.messages)
        with trio.move_on_after(limits.seconds_to_join):
            ticket = await self._log_in(link, bucket, address, is_bot=bots_table is not None)
            link.send(messages.Welcome(nonce, self._settings.address(), ticket))
            request = await handlers.next_request(link, bucket)
        if request is None:
            raise Refuse(Refusal.TOO_SLOW)
        if isinstance(request, messages.Browse):
            await handlers.browse(link, self.tables, limits)
        if not isinstance(request, messages.Join) or request.player.hosted:
            raise Refuse(Refusal.BAD_MESSAGE)
        challenge = messages.challenge(nonce, self._settings.key)
        if not is_signed(request.player.key, request.proof, challenge):
            raise Refuse(Refusal.BAD_MESSAGE)
        if request.table_id in self.closed_tables:
            raise Refuse(Refusal.TABLE_CLOSED)
        member = Member(link, request.player, address, request.have, request.attended)
        member.is_bot = bots_table is not None
        table = bots_table or await self._uploads.table_for(link, request, address)
        table = table or self._choose(request, member)
        await handlers.attend(table, member, request.request, limits)

    def _choose(self, join: messages.Join, member: Member) -> Table:
        table = self.tables.choose(join, member)
        has_only_bots = table.players and not table.seating.people and not table.members
        if has_only_bots and not self._bots.has_room(member.address):
            self.tables.delete(table)
            raise Refuse(Refusal.TOO_MANY_BOTS)
        return table

    async def _log_in(
        self, link: Link, bucket: TokenBucket, address: str, *, is_bot: bool
    ) -> bytes | None:
        """Returns the ticket, if the client has proved a password."""
        login = await handlers.next_request(link, bucket)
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
            self._nursery.start_soon(self._converse, ours, "a hosted bot", None, table)
            return OpenStream(theirs, self._settings.key)

        return Connector(open_pipe)


async def _linger(stream: trio.abc.Stream) -> None:
    """Let the client hang up first: closing with its data unread could discard our refusal."""
    with trio.move_on_after(_TIME_TO_HANG_UP), suppress(*BROKEN):
        while await stream.receive_some():
            pass


@asynccontextmanager
async def open_lobby(database: Path, settings: Settings) -> AsyncIterator[Lobby]:
    with closing(Store(database, settings.offload)) as store:
        async with background() as nursery:
            lobby = Lobby(nursery, store, settings)
            nursery.start_soon(store.run, lobby.pause_between_commits)
            nursery.start_soon(lobby.tidy)
            yield lobby
