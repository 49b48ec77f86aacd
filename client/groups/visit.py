"""A member's connection to the lobby where the group meets. It lasts through every round."""

import random
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

import trio
from msgspec.structs import replace

from client.groups import asking
from client.groups.kept import KeptGroup
from client.text.language import _
from client.text.problems import Problem
from netcards.codec import Malformed
from netcards.groups import messages
from netcards.groups.exchange import Exchange
from netcards.groups.group import GroupFull
from netcards.groups.messages import Attend, Evening, GroupRefused, RoundTable
from netcards.io.connect import Connector, KeyChanged, Unreachable
from netcards.io.link import Link, LinkLost
from netcards.io.tasks import background
from netcards.player.errors import LobbyFault, LobbyOffence, RefusedByLobby
from netcards.protocol.messages import Chat, Message, Refusal, Refused

_RETRY_SECONDS = 1.0
_FIRST_ATTEMPTS = 5
"""While the player is arriving, the client gives up after this many failed connections."""
_SECONDS_TO_ARRIVE = 120
_HEARD_KEPT = 100
# The refusals whose cause may pass by itself, so the client connects again.
_WORTH_RETRYING = (Refusal.LOBBY_FULL, Refusal.ADDRESS_BUSY, Refusal.TOO_SLOW)

Heard = Chat | Refused | GroupRefused
"""A chat message, or a refusal after which the connection stays open."""


class Visit:
    """Keeps a member connected to the lobby, and their copy of the group in sync with the lobby's.

    Run `run` in a task, and wait on `changed`.
    """

    def __init__(self, connector: Connector, kept: KeptGroup, *, may_give_secret: bool) -> None:
        """With `may_give_secret`, a lobby that does not know the group is given its key."""
        self.kept = kept
        self.changed = kept.changed
        self.evening: Evening | None = None
        """The evening as the lobby last described it. None until this member has been let in."""
        self.wishes: Attend | None = None
        """This member's name and whether they want to play. It is sent again when it changes."""
        self.is_online = False
        """Whether the lobby has described the evening on the current connection."""
        self.heard = deque[Heard](maxlen=_HEARD_KEPT)
        """The latest chat messages and notices."""
        self.heard_count = 0
        """How many have ever been added to `heard`, so that a reader can tell which are new."""
        self._connector = connector
        self._may_register = may_give_secret
        self._link: Link | None = None
        self._exchange: Exchange | None = None
        self._failures = 0
        self._batches_acknowledged = 0
        """How many of the `Facts` messages sent on this connection the lobby has acknowledged."""

    @property
    def is_synced(self) -> bool:
        """Whether this copy of the group and the lobby's copy have the same facts."""
        exchange = self._exchange
        if exchange is None or not (exchange.is_caught_up and exchange.has_sent_all):
            return False
        return self._batches_acknowledged == exchange.batches_sent

    @property
    def my_table(self) -> RoundTable | None:
        """This member's table in the latest round, finished or not."""
        if self.evening and self.evening.round and self.wishes:
            return self.evening.round.table_of(self.wishes.member)
        return None

    async def wait_until_synced(self) -> None:
        """Wait until `is_synced`, however long that takes."""
        await self.changed.until(lambda: self.is_synced)

    async def wait_for_first_sync(self) -> None:
        """Wait until `is_synced`. Raises `Problem` if the lobby does not answer."""
        await self._on_arrival(lambda: self.is_synced)

    async def wait_until_let_in(self) -> None:
        """Wait until this member is present. Raises `Problem` if the lobby does not answer."""
        await self._on_arrival(lambda: self.evening)

    def attend(self, wishes: Attend) -> None:
        self.wishes = wishes
        self.changed.notify()

    def change_wishes(self, **changes: object) -> None:
        assert self.wishes is not None
        self.attend(replace(self.wishes, **changes))

    def send(self, message: Message) -> None:
        """Send a message to the lobby. It is dropped unless `is_online`."""
        if self._link and self.is_online:
            self._link.send(message)

    async def run(self) -> NoReturn:
        try:
            async with background() as nursery:
                nursery.start_soon(self._keep_saved)
                while True:
                    await self._connect_once()
                    await trio.sleep(_RETRY_SECONDS * random.uniform(0.5, 1))
        finally:
            with trio.CancelScope(shield=True):
                await self.kept.save()
        raise AssertionError("the loop above ends only by an exception")

    async def _on_arrival(self, condition: Callable[[], object]) -> None:
        """Wait for `condition`.

        During arrival a lobby that does not answer is an error, whereas later this client keeps
        reconnecting.
        """
        with trio.move_on_after(_SECONDS_TO_ARRIVE):
            await self.changed.until(lambda: condition() or self._failures >= _FIRST_ATTEMPTS)
        if not condition():
            raise Problem(_("The lobby has stopped answering."))

    async def _keep_saved(self) -> NoReturn:
        """Save the group after each change, once the sync has finished or the link is lost."""
        while True:
            await self.changed.until(lambda: self.is_synced or self._link is None)
            with trio.CancelScope(shield=True):
                await self.kept.save()
            await self.changed.until(lambda: not self.kept.is_saved)

    async def _connect_once(self) -> None:
        try:
            async with asking.connect(self._connector) as connection, background() as nursery:
                await asking.prove(connection, self.kept.key, may_give_secret=self._may_register)
                exchange = Exchange(self.kept.group)
                self._link = connection.link
                self._exchange = exchange
                self._batches_acknowledged = 0
                nursery.start_soon(self._send_changes, connection.link, exchange)
                while True:
                    self._handle(await asking.receive(connection.link), exchange)
                    self.changed.notify()
        except (LinkLost, Unreachable, KeyChanged):
            pass
        except RefusedByLobby as refusal:
            if refusal.why not in _WORTH_RETRYING:
                raise
        finally:
            self._link = None
            self._exchange = None
            self.is_online = False
            self._failures += 1
            self.changed.notify()

    async def _send_changes(self, link: Link, exchange: Exchange) -> NoReturn:
        """Send new facts, and then changed `wishes`.

        Facts go first, so that the lobby knows this member before they attend.
        """
        sent_wishes = None
        while True:
            message: messages.ToLobby | None = exchange.next_message()
            if message is None and exchange.has_sent_all and self.wishes != sent_wishes:
                sent_wishes = self.wishes
                message = sent_wishes
            if message is None:
                await self.changed.wait()
            else:
                link.send(message)
                # The task that receives reports a lost link, with any refusal that explains it.
                with suppress(LinkLost):
                    await link.drain()

    def _handle(self, reply: messages.ToClient, exchange: Exchange) -> None:
        match reply:
            case messages.Have() | messages.Facts():
                _take_in(reply, exchange)
            case messages.Received(count):
                self._batches_acknowledged = count
            case Evening():
                self.evening = reply
                self.is_online = True
            case Chat() | Refused() | GroupRefused():
                self._hear(reply)
            case _:
                raise LobbyFault(LobbyOffence.NONSENSE)

    def _hear(self, heard: Heard) -> None:
        # The lobby repeats its recent chat at each connection.
        numbers = (message.number for message in self.heard if isinstance(message, Chat))
        if not (isinstance(heard, Chat) and heard.number in numbers):
            self.heard.append(heard)
            self.heard_count += 1


def _take_in(message: messages.Have | messages.Facts, exchange: Exchange) -> None:
    try:
        exchange.receive(message)
    except GroupFull:
        raise asking.RefusedForGroup(messages.GroupRefusal.GROUP_FULL) from None
    except Malformed:
        raise LobbyFault(LobbyOffence.NONSENSE) from None
