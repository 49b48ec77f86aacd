"""Saves the record and the seat file while a player is at a table, and tidies up when they go.

It also exchanges the game's ending with lobbies, for a game that has been moved.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NoReturn

import trio

from client.connect import catching_up, enquiry, returning
from client.storage import archive, endings, summary
from client.storage.seats import SeatFile
from client.storage.summary import Summary
from client.text import endings as words
from client.user import Undelivered, User
from netcards.io import connect
from netcards.io.address import Address
from netcards.io.connect import Connector, OpenStream
from netcards.io.link import LinkLost
from netcards.io.tasks import Notifier
from netcards.player.journal import Save
from netcards.player.machine import PlayerMachine
from netcards.player.snapshot import Status
from netcards.protocol.identity import Identity
from netcards.protocol.messages import Refusal

_SECONDS_BETWEEN_TRIES = 10
_SECONDS_FOR_LAST_DELIVERY = 2


class Keeper:
    """Looks after one player's files for one stay at a table. `lobby.sit` runs its tasks."""

    def __init__(
        self,
        user: User,
        connector: Connector,
        file: SeatFile,
        player: PlayerMachine,
        *,
        is_hosting: bool,
    ) -> None:
        self._user = user
        self._connector = connector
        self._file = file
        self._player = player
        self._is_hosting = is_hosting
        self._key = Identity(file.journal.secret).key
        self._writing = trio.Lock()
        self._length_queued = 0
        """How long the log was when its ending was last queued for the earlier lobbies."""
        self._has_ended_elsewhere = False
        """Whether a finished copy was fetched while the game at this table was still unfinished."""

    def save_seat(self, saves: Sequence[Save]) -> None:
        room = self._player.room
        if room:
            self._file.note_table(room.name, self._connector.password, is_hosting=self._is_hosting)
        self._file.save(saves)

    async def keep_record(self) -> Path | None:
        """Save the game's record as it stands, and return its path. None if no game has begun."""
        async with self._writing:
            seat = self._player.seat
            if seat is None:
                return None
            # The summary is made here, because the game could change while a thread read it. If an
            # audit is due, `_write` makes it instead, from a replay of the lines.
            game_summary = None if seat.game.audit_due else summary.of_game(seat.game, self._key)
            return await self._connector.offload(
                partial(self._write, game_summary, list(seat.lines))
            )

    async def save_record_when_over(self, changed: Notifier) -> NoReturn:
        """Save the record when the game ends, and again for each late signature."""
        await changed.until(self._is_over)
        while True:
            await self._save_and_wait_for_more_lines(changed)

    async def learn_other_endings(
        self, changed: Notifier, show_notices: Callable[[], None]
    ) -> NoReturn:
        """Fetch any copy of this game that was finished elsewhere, and tell the player.

        The player stays at the table. The other copy may be one person's work, and that must not be
        enough to end this player's game.
        """
        length_tried = 0

        def is_announced() -> bool:
            return self._other_ending_length() not in (0, length_tried)

        while True:
            await changed.until(is_announced)
            length = self._other_ending_length()
            with suppress(*enquiry.FAILURES_AT_A_TABLE):
                await self._learn_other_ending()
                length_tried = length
                show_notices()
            await trio.sleep(_SECONDS_BETWEEN_TRIES)

    async def send_endings_to_earlier_lobbies(self) -> NoReturn:
        """Keep offering each moved game's ending to its earlier lobbies.

        That is how a host whose laptop slept learns the result.
        """
        while True:
            await self._deliver()
            await trio.sleep(_SECONDS_BETWEEN_TRIES)

    async def save_on_leaving(
        self, refusal: Refusal | None, *, has_refused_carried_scores: bool
    ) -> None:
        """Save the record as the player leaves, and then delete, set aside or keep the seat file.

        `refusal` is the lobby's reason, if it has sent this player away.
        `has_refused_carried_scores` means that this client left because the table's starting scores
        did not fit the earlier game as the player saw it.
        """
        file = self._file
        player = self._player
        try:
            await self.keep_record()
            # A lobby's refusal is not signed, so it removes the seat file only if that file's key
            # has never been at a table.
            was_never_seated = refusal and file.is_new and not player.room and not player.seat
            has_seat = player.seat is not None and player.seat.number is not None
            is_shut_out = refusal is Refusal.TABLE_CLOSED or player.snapshot.status is Status.BARRED
            cannot_play_on = is_shut_out or self._is_over() or self._has_ended_elsewhere
            self._user.has_kept_seat = has_seat and not (player.is_done or cannot_play_on)
            if player.is_done or was_never_seated or (has_refused_carried_scores and file.is_new):
                await self._connector.offload(file.discard)
            elif has_seat and cannot_play_on and not self._may_sign_result():
                await self._connector.offload(file.set_aside)
        finally:
            file.close()
        if self._is_over():
            self._queue_ending_for_earlier_lobbies()
            with trio.move_on_after(_SECONDS_FOR_LAST_DELIVERY):
                await self._deliver()

    def _other_ending_length(self) -> int:
        """The length of a log of this game that the lobby says was finished elsewhere.

        It is 0 if there is none, and for a watcher.
        """
        room = self._player.room
        return room.other_ending if room and self._player.seat and self._player.seat.me else 0

    async def _learn_other_ending(self) -> None:
        await self.keep_record()
        survey = await self._connector.offload(partial(endings.survey, self._user.folder))
        game = survey.game_played_with(self._key)
        fetched = await catching_up.take_other_ending(self._connector, game) if game else None
        if fetched and self._is_over():
            self._user.tell(returning.ending_notice(fetched))
        elif fetched:
            self._has_ended_elsewhere = True
            self._user.tell(words.ended_elsewhere_notice(fetched.copy))

    def _is_over(self) -> bool:
        seat = self._player.seat
        return seat is not None and seat.game.result is not None

    def _may_sign_result(self) -> bool:
        seat = self._player.seat
        return seat is not None and seat.holds_seat and self._is_over()

    async def _save_and_wait_for_more_lines(self, changed: Notifier) -> None:
        seat = self._player.seat
        assert seat is not None
        length = len(seat.lines)
        await self.keep_record()
        self._queue_ending_for_earlier_lobbies()
        await changed.until(lambda: len(seat.lines) > length)

    def _write(self, game_summary: Summary | None, lines: Sequence[str]) -> Path:
        if game_summary is None:
            # The last hand's audit was under way, and the summary must not lack its score.
            game_summary = summary.of_game(archive.replay(lines, self._file.path), self._key)
        path = archive.save(self._user.games, game_summary, lines)
        if self._user.options.record:
            archive.export(self._user.options.record, lines)
        return path

    def _queue_ending_for_earlier_lobbies(self) -> None:
        seat = self._player.seat
        assert seat is not None
        if len(seat.lines) == self._length_queued:
            return
        self._length_queued = len(seat.lines)
        held = catching_up.held_log(seat.game.log)
        queue = [ending for ending in self._user.undelivered if ending.held.game != held.game]
        # The first key is that of the present lobby.
        for key in self._file.header.lobbies[1:]:
            address = self._user.profile.address_of(key)
            if address:
                queue.append(
                    Undelivered(address, key, self._connector.password, held, [*seat.lines])
                )
        self._user.undelivered = queue

    async def _deliver(self) -> None:
        """Offer each queued ending once.

        It stays queued only if its lobby could not be reached, or the connection was lost.
        """
        for ending in list(self._user.undelivered):
            connector = Connector(partial(_open_same_lobby, ending), ending.key, ending.password)
            try:
                async with enquiry.opened(connector) as lobby:
                    await lobby.deliver(ending.held, ending.lines)
            except (connect.Unreachable, LinkLost):
                continue
            except (*enquiry.FAILURES, connect.OtherVersion, ValueError):
                pass
            with suppress(ValueError):
                self._user.undelivered.remove(ending)


async def _open_same_lobby(ending: Undelivered) -> OpenStream:
    """Connect to the address, but only if the lobby there still has the same key.

    Whatever else now answers at that address must not get to test a guess at the password.
    """
    opened = await connect.open_tls(Address.parse(ending.address))
    if opened.lobby_key != ending.key:
        await trio.aclose_forcefully(opened.stream)
        raise connect.Unreachable(connect.ConnectFailure.NOT_A_LOBBY)
    return opened
