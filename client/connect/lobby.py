"""A lobby that this client can reach, and sitting down at one of its tables."""

import os
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import trio

from client.connect import invitation
from client.controller import Controller, Venue
from client.storage import archive
from client.storage.seats import Owner, SeatFile
from client.text import problems
from client.text.language import _
from client.user import User
from netcards.hearts import Rules
from netcards.io import connect
from netcards.io.connect import Connector
from netcards.io.disk import StorageError, StorageFailure
from netcards.io.link import LinkLost
from netcards.io.session import Session
from netcards.io.tasks import background
from netcards.player.errors import RefusedByLobby
from netcards.player.intent import Role
from netcards.player.journal import DamagedJournal
from netcards.player.machine import PlayerMachine
from netcards.protocol import messages
from netcards.protocol.charter import Level, TableOptions
from netcards.protocol.messages import Listed, Room, SeatRequest, Setup

if TYPE_CHECKING:
    from client.connect.embedded import Host

_RETRY_LIST = 2


class Resume(Enum):
    NO = auto()
    HERE = auto()
    """Go back to this player's seat at this lobby, if there is one."""
    MOVE = auto()
    """Carry this player's latest unfinished game here, from any lobby."""


@dataclass(frozen=True)
class LobbyAccess:
    connector: Connector
    key: bytes
    for_friends: str
    seats: Path
    """The folder of this player's seat files."""
    solo: bool = False
    host: "Host | None" = None
    """The host's powers, if this client hosts the lobby for friends."""

    @property
    def hosting(self) -> bool:
        return self.host is not None

    @property
    def venue(self) -> Venue:
        if self.solo:
            return Venue.SOLO
        return Venue.HOSTED if self.hosting else Venue.VISITED

    def command(self, room: Room) -> str:
        """What a friend types to reach this table."""
        return invitation.write(self.for_friends, room.name) + self._password_flag()

    def moved_command(self) -> str:
        """What the others type to follow a game that has moved here."""
        return f"hearts-client {self.for_friends} --resume" + self._password_flag()

    def _password_flag(self) -> str:
        return " --password " + _("PASSWORD") if self.connector.password else ""


async def list_tables(
    lobby: LobbyAccess, show: Callable[[tuple[Listed, ...] | None], None]
) -> NoReturn:
    """Calls `show` at each change, and with None while the lobby cannot be reached."""
    while True:
        with suppress(LinkLost, connect.Unreachable):
            async with lobby.connector.connect() as connection:
                connection.link.send(messages.Browse())
                link = connection.link
                while isinstance(reply := await connect.receive_reply(link), messages.Tables):
                    show(reply.tables)
        show(None)
        await trio.sleep(_RETRY_LIST)


def first_request(user: User, solo: bool = False, invited_to: str | None = None) -> SeatRequest:
    """The table that the command line asks for, unless an invitation names one."""
    flags, rules = user.options, user.options.rules or Rules()
    table = None if solo else invited_to or flags.table
    bots = rules.players - 1 if solo else flags.bots
    is_plain = (flags.rules, flags.table_options, bots) == (None,) * 3 and not flags.private
    if is_plain or flags.watch or flags.take_seat:
        return SeatRequest(table, watch=flags.watch, knock=flags.take_seat)
    levels = (user.profile.bot_level,) * (bots or 0)
    return SeatRequest(
        table, Setup(rules, levels, flags.private, flags.table_options or TableOptions())
    )


def first_resume(user: User) -> Resume:
    flags = user.options
    return Resume.MOVE if flags.resume else Resume.NO if flags.new_game else Resume.HERE


def has_seat(user: User, lobby: LobbyAccess) -> bool:
    """Whether `Resume.HERE` would find a seat."""
    if file := SeatFile.find(lobby.seats, _owner(user, lobby), None):
        file.close()
    return file is not None


@asynccontextmanager
async def sit(
    user: User,
    lobby: LobbyAccess,
    request: SeatRequest,
    resume: Resume = Resume.HERE,
    attended: bool = True,
    autoplay: Level | None = None,
) -> AsyncIterator[Controller]:
    """A running controller. However it ends, the record is saved and an open seat is kept."""
    role = Role(user.name, request, autoplay, attended, moved=resume is Resume.MOVE)
    file, player = await trio.to_thread.run_sync(_take_up_seat, user, lobby, role, resume)
    session, never_seated = Session(lobby.connector, player, file.save), False
    try:
        keep_record = partial(_keep_record, user, player)
        controller = Controller(session, user, keep_record, autoplay, lobby.venue)
        async with background() as nursery:
            nursery.start_soon(session.run)
            nursery.start_soon(controller.run)
            yield controller
    except RefusedByLobby:
        # A refusal is unsigned, so it removes only a key that has never been at a table.
        never_seated = file.is_new and not player.room and not player.seat
        raise
    except connect.KeyChanged as error:
        raise problems.Problem(problems.describe(error, lobby.for_friends)) from None
    finally:
        with trio.CancelScope(shield=True):
            await trio.to_thread.run_sync(_put_away, user, file, player, never_seated)


def _owner(user: User, lobby: LobbyAccess) -> Owner:
    return Owner(lobby.key, user.name, user.options.name)


def _take_up_seat(
    user: User, lobby: LobbyAccess, role: Role, resume: Resume
) -> tuple[SeatFile, PlayerMachine]:
    owner, table, file = _owner(user, lobby), role.request.table, None
    if resume is not Resume.NO and not role.request.watch:
        file = SeatFile.find(lobby.seats, owner, table, anywhere=resume is Resume.MOVE)
        # Scripts that share a name may be playing several games at once.
        is_same_command = owner.name_flag and (role.attended or resume is Resume.MOVE)
        if file is None and is_same_command and SeatFile.is_in_use(lobby.seats, owner):
            sentence = _("Another window has the seat of {name}: play there, or add --new-game.")
            raise problems.Problem(sentence.format(name=user.name))
    if file is None and resume is Resume.MOVE:
        sentence = _("{name} has no unfinished game that can be moved: check --name and --data.")
        raise problems.Problem(sentence.format(name=user.name))
    file = file or SeatFile.create(lobby.seats, owner, table, os.urandom(32))
    try:
        return file, PlayerMachine(file.journal, role)
    except DamagedJournal:
        file.close()
        raise StorageError(StorageFailure.DAMAGED, file.path) from None


def _keep_record(user: User, player: PlayerMachine) -> Path | None:
    if player.seat is None:
        return None
    lines = list(player.seat.lines)
    path = archive.save(user.games, player.seat.table_view(), lines)
    if user.options.record:
        archive.export(user.options.record, lines)
    return path


def _put_away(user: User, file: SeatFile, player: PlayerMachine, never_seated: bool) -> None:
    try:
        _keep_record(user, player)
        is_spent = never_seated or player.is_done
        user.has_kept_seat = bool(player.seat and player.seat.number is not None and not is_spent)
        if is_spent:
            file.discard()
    finally:
        file.close()
