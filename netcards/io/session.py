"""Does the I/O for a `PlayerMachine`.

It connects and reconnects, calls `tick` when the player's next timer is due, and saves and sends
the player's output.
"""

import random
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NoReturn

import trio

from netcards.game.audit import Findings
from netcards.game.game import Game
from netcards.io.connect import Connection, Connector, KeyChanged, Unreachable, receive_reply
from netcards.io.link import Link, LinkLost
from netcards.io.tasks import Notifier, background
from netcards.player.commands import Command
from netcards.player.errors import CannotCarryOn, RefusedByLobby
from netcards.player.journal import Save
from netcards.player.machine import PlayerMachine
from netcards.player.snapshot import Snapshot
from netcards.protocol import messages
from netcards.protocol.messages import Refusal

# The wait before reconnecting, in seconds. It doubles with each failure, up to the longest.
_FIRST_RETRY = 0.25
_LONGEST_RETRY = 4.0
# Redrawing after every shuffle message would slow the deal, so those redraws are grouped: there
# is one in this many seconds at most.
_REDRAW_DELAY = 0.25
# The refusals whose cause may pass by itself, such as a busy lobby, so the session connects again.
# Any other ends the session, apart from one case in `Session._connect_once`.
_WORTH_RETRYING = {
    Refusal.LOBBY_FULL,
    Refusal.ADDRESS_BUSY,
    Refusal.TOO_FAST,
    Refusal.TOO_SLOW,
    Refusal.UPLOADS_BUSY,
}

Auditor = Callable[[Game], Awaitable[Findings]]
"""Runs `Game.audit` without holding up the event loop."""


class Session:
    """Keeps one player connected to a lobby.

    Run `run` in a task, wait on `changed`, and read `snapshot`.

    `save` must block until its argument is on disk. With None, nothing is saved. Saves, and by
    default audits, run through the connector's `offload`, which uses a thread outside a simulation.
    """

    def __init__(
        self,
        connector: Connector,
        player: PlayerMachine,
        save: Callable[[Sequence[Save]], None] | None = None,
        auditor: Auditor | None = None,
    ) -> None:
        self.player = player
        self.happenings = player.happenings
        """The game's events and the remarks that a front has still to show, oldest first.

        This is the player's own queue. The reader removes what it takes.
        """
        self.changed = Notifier()
        self._connector = connector
        self._save = save
        self._auditor = auditor or self._audit
        self._link: Link | None = None
        self._deal_advanced = Notifier()
        self._has_input = trio.Event()
        """Set when the player has been given something, and so may have output or a new timer."""
        self._flushing = trio.StrictFIFOLock()
        self._has_save_failed = False
        player.tick(trio.current_time())

    @property
    def snapshot(self) -> Snapshot:
        return self.player.snapshot

    def send(self, command: Command) -> None:
        """Give the player a command. Raises as `PlayerMachine.command` does."""
        self.player.command(command, trio.current_time())
        self._report_change()

    async def run(self) -> NoReturn:
        """Stay connected until cancelled, or until an error that reconnecting would not mend."""
        try:
            async with background() as nursery:
                nursery.start_soon(self._send_output_and_keep_time)
                nursery.start_soon(self._report_dealing)
                while True:
                    await self._connect_once()
                    self._report_change()
                    await trio.sleep(self._retry_delay())
        finally:
            # The lines last read may prove why this player stops, or be needed to move the game.
            self.player.save_log()
            await self._flush()
        raise AssertionError("the loop above ends only by an exception")

    def _retry_delay(self) -> float:
        doublings = min(self.snapshot.failed_connections - 1, 10)
        delay: float = min(_FIRST_RETRY * 2**doublings, _LONGEST_RETRY)
        # Jitter, so that a restarted lobby is not met by every client at once.
        return delay * random.uniform(0.5, 1)

    async def _connect_once(self) -> None:
        has_lobby_key_changed = False
        try:
            async with self._connector.connect() as connection:
                await self._receive_until_lost(connection)
        except (LinkLost, Unreachable):
            pass
        except KeyChanged:
            # For a person in a game this is not fatal. The table stays on their screen, from where
            # they can host the game themselves, or follow it to another lobby.
            if not (self.player.role.attended and self.player.game):
                raise
            has_lobby_key_changed = True
        except RefusedByLobby as refusal:
            # A player who is already in the game has the right password, so the wrong guesses are
            # someone else's at this address. Keep trying.
            is_locked_out = refusal.why is Refusal.TOO_MANY_GUESSES and self.player.game
            if refusal.why not in _WORTH_RETRYING and not is_locked_out:
                raise
        finally:
            self._link = None
        self.player.disconnected(trio.current_time(), has_lobby_key_changed=has_lobby_key_changed)

    async def _receive_until_lost(self, connection: Connection) -> NoReturn:
        self._link = connection.link
        challenge = messages.challenge(connection.welcome.nonce, connection.lobby_key)
        self.player.connected(challenge, trio.current_time())
        self._report_change()
        try:
            while True:
                await self._receive(await receive_reply(connection.link))
        except (trio.Cancelled, CannotCarryOn):
            # Send what is pending, so that a last card is not lost. In a waiting room, also give up
            # the seat, so that no game starts with someone who has just gone.
            await self._flush()
            if self.player.game is None:
                connection.link.send(messages.Stand())
            raise

    async def _receive(self, message: messages.ToClient) -> None:
        player = self.player
        was_dealing = player.is_dealing
        player.receive(message, trio.current_time())
        if player.game and player.game.audit_due:
            # Shielded, so that the game is never left with a line that it has only half read.
            with trio.CancelScope(shield=True):
                findings = await self._auditor(player.game)
            player.conclude(findings, trio.current_time())
            self._report_change()
        elif isinstance(message, messages.Line) and was_dealing and player.is_dealing:
            self._has_input.set()
            self._deal_advanced.notify()
        else:
            self._report_change()

    async def _audit(self, game: Game) -> Findings:
        return await self._connector.offload(game.audit)

    def _report_change(self) -> None:
        self._has_input.set()
        self.changed.notify()

    async def _report_dealing(self) -> NoReturn:
        """Notify `changed` of a deal's automatic steps, grouped by `_REDRAW_DELAY`."""
        while True:
            await self._deal_advanced.wait()
            await trio.sleep(_REDRAW_DELAY)
            self.changed.notify()

    async def _send_output_and_keep_time(self) -> NoReturn:
        """Save and send the player's output after each input, and call `tick` at its `wake_at`."""
        while True:
            self._has_input = trio.Event()
            await self._flush()
            with trio.move_on_at(self.player.wake_at) as timer:
                await self._has_input.wait()
            if timer.cancelled_caught:
                self.player.tick(trio.current_time())
                self.changed.notify()

    async def _flush(self) -> None:
        """Save the player's output, and only then send it.

        It is shielded from cancellation, because output that was taken from the player would be
        lost.
        """
        with trio.CancelScope(shield=True):
            async with self._flushing:
                # After a failed save, more lines would leave a gap in the file.
                if self._has_save_failed:
                    return
                link = self._link
                saves, outgoing = self.player.take_output()
                if saves and self._save:
                    # This stays True if the save raises.
                    self._has_save_failed = True
                    await self._connector.offload(partial(self._save, saves))
                    self._has_save_failed = False
                if link:
                    for message in outgoing:
                        link.send(message)
