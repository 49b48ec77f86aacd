"""Drives a `PlayerMachine`: connects and reconnects, keeps its time, saves, and sends."""

import random
from collections.abc import Callable, Sequence
from typing import NoReturn

import trio

from netcards.io.connect import (
    Connection,
    Connector,
    KeyChanged,
    Unreachable,
    receive_reply,
)
from netcards.io.link import Link, LinkLost
from netcards.io.tasks import Notifier, background
from netcards.player.commands import Command
from netcards.player.errors import RefusedByLobby
from netcards.player.journal import Save
from netcards.player.machine import PlayerMachine
from netcards.player.snapshot import Snapshot
from netcards.protocol import messages
from netcards.protocol.charter import VERSION
from netcards.protocol.messages import Refusal

_FIRST_RETRY, _LONGEST_RETRY = 0.25, 4.0
# A deal is some twenty lines that ask nothing of anyone. Showing each of them would slow it.
_REPORT_DEALING = 0.25
_WORTH_RETRYING = {
    Refusal.LOBBY_FULL,
    Refusal.ADDRESS_BUSY,
    Refusal.TOO_FAST,
    Refusal.TOO_SLOW,
    Refusal.UPLOADS_BUSY,
}


class Session:
    """Run `run` in a task, wait on `changed`, and read `snapshot`.

    `save` blocks until its argument is durable. It gets no thread: the table is waiting for the
    move that follows, and a redraw would take the chance to run first.
    """

    def __init__(
        self,
        connector: Connector,
        player: PlayerMachine,
        save: Callable[[Sequence[Save]], None] | None = None,
    ) -> None:
        self.player, self.happenings = player, player.happenings
        self.changed, self._deal_advanced = Notifier(), Notifier()
        self._connector, self._save = connector, save
        self._link: Link | None = None
        player.tick(trio.current_time())

    @property
    def snapshot(self) -> Snapshot:
        return self.player.snapshot

    def send(self, command: Command) -> None:
        self.player.command(command, trio.current_time())
        self.changed.notify()

    async def run(self) -> NoReturn:
        async with background() as nursery:
            nursery.start_soon(self._keep_up)
            nursery.start_soon(self._report_dealing)
            while True:
                await self._connect_once()
                self._link = None
                self.player.disconnected(trio.current_time())
                self.changed.notify()
                # Jitter, so that a restarted lobby is not met by every client at once.
                delay = min(_FIRST_RETRY * 2 ** min(self.snapshot.retries - 1, 10), _LONGEST_RETRY)
                await trio.sleep(delay * random.uniform(0.5, 1))
        raise AssertionError("the loop above ends only by an exception")

    async def _connect_once(self) -> None:
        try:
            async with self._connector.connect() as connection:
                await self._attend(connection)
        except (LinkLost, Unreachable):
            pass
        except KeyChanged:
            # Someone in a game stays at it, and can then host it or follow it elsewhere.
            if not (self.player.role.attended and self.player.seat):
                raise
        except RefusedByLobby as refusal:
            # A seated player's password is right: someone else at this address is guessing.
            is_locked_out = refusal.why is Refusal.TOO_MANY_GUESSES and self.player.seat
            if refusal.why not in _WORTH_RETRYING and not is_locked_out:
                raise

    async def _attend(self, connection: Connection) -> NoReturn:
        player = self.player
        link = connection.link
        self._link = link
        challenge = messages.challenge(connection.welcome.nonce, connection.lobby_key)
        player.connected(challenge, VERSION, trio.current_time())
        self.changed.notify()
        try:
            while True:
                self._receive(await receive_reply(link))
        except trio.Cancelled:
            # So that no game starts with someone who has just quit, and a last card is not lost.
            if player.seat is None:
                link.send(messages.Stand())
            self._flush()
            raise

    def _receive(self, message: messages.ToClient) -> None:
        was_dealing = self.player.is_dealing
        self.player.receive(message, trio.current_time())
        # The table waits for a move that this made due, so it leaves before any redraw.
        self._flush()
        if isinstance(message, messages.Line) and was_dealing and self.player.is_dealing:
            self._deal_advanced.notify()
        else:
            self.changed.notify()

    async def _report_dealing(self) -> NoReturn:
        while True:
            await self._deal_advanced.wait()
            await trio.sleep(_REPORT_DEALING)
            self.changed.notify()

    async def _keep_up(self) -> NoReturn:
        while True:
            self._flush()
            with trio.move_on_at(self.player.wake_at) as timer:
                await self.changed.wait()
            if timer.cancelled_caught:
                self.player.tick(trio.current_time())
                self.changed.notify()

    def _flush(self) -> None:
        link, (saves, outgoing) = self._link, self.player.take_output()
        if saves and self._save:
            self._save(saves)
        for message in outgoing if link else ():
            assert link is not None
            link.send(message)
