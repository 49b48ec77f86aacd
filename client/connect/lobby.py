"""A lobby that this client can enter, and sitting down at one of its tables."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from client.connect import invitation
from client.storage import archive
from client.storage.seats import Owner, SeatFile
from client.text import problems
from client.text.language import _
from client.user import User
from netcards.hearts import Rules
from netcards.io import connect
from netcards.io.address import Address
from netcards.io.connect import Connector
from netcards.io.session import Journal, Session
from netcards.io.tasks import background
from netcards.protocol.charter import Level
from netcards.protocol.messages import Room, SeatRequest, Setup


@dataclass(frozen=True)
class LobbyAccess:
    connector: Connector
    key: bytes
    for_friends: str
    seats: Path
    """The folder of this player's seat files."""
    solo: bool = False
    hosting: bool = False

    def command(self, room: Room) -> str:
        """What a friend types to reach this table."""
        command = invitation.write(self.for_friends, room.name)
        return command + (" --password " + _("PASSWORD") if self.connector.password else "")


async def reach(user: User, address: Address, password: str | None) -> LobbyAccess:
    """Check a lobby's key against the pinned one, or pin it if this is the first visit."""
    pinned = None if user.options.trust_new_key else user.profile.key_of(str(address))
    connector = Connector(partial(connect.open_tls, address), pinned, password)
    try:
        async with connector.connect() as visit:
            key, suggested = visit.lobby_key, visit.welcome.address
    except (connect.Unreachable, connect.KeyChanged) as error:
        raise problems.Problem(problems.describe(error, address)) from None
    user.pin(str(address), key)
    for_friends = suggested if address.is_local and suggested else str(address)
    return LobbyAccess(replace(connector, pinned=key), key, for_friends, user.folder / "seats")


def first_request(user: User, solo: bool = False, invited_to: str | None = None) -> SeatRequest:
    """The table that the command line asks for, unless an invitation names one."""
    flags = user.options
    table = None if solo else invited_to or flags.table
    bots = 3 if solo else flags.bots
    if flags.rules is None and bots is None and not flags.private:
        return SeatRequest(table, watch=flags.watch)
    setup = Setup(flags.rules or Rules(), (user.profile.bot_level,) * (bots or 0), flags.private)
    return SeatRequest(table, setup, flags.watch)


def keep_record(user: User, session: Session) -> Path | None:
    if session.seat is None:
        return None
    path = archive.save(user.games, session.seat)
    if user.options.record:
        archive.export(user.options.record, session.seat.lines)
    return path


@asynccontextmanager
async def sit(
    user: User, lobby: LobbyAccess, wish: SeatRequest, resume: bool, bot: Level | None = None
) -> AsyncIterator[Session]:
    """A running session. However it ends, the record is saved, and the seat is kept if needed."""
    file = None if wish.watch else _seat_file(user, lobby, wish, resume)
    session = Session(lobby.connector, file or Journal(os.urandom(32)), user.name, wish, bot)
    seat_is_spent = False
    try:
        async with background() as nursery:
            nursery.start_soon(session.run)
            yield session
    except connect.RefusedByLobby:
        # A refusal is unsigned, so it removes only a key that has never had a seat.
        seat_is_spent = bool(file and file.is_new and not session.room and not session.seat)
        raise
    except connect.KeyChanged as error:
        raise problems.Problem(problems.describe(error, lobby.for_friends)) from None
    finally:
        try:
            keep_record(user, session)
            seat_is_spent = seat_is_spent or session.is_done
            user.has_kept_seat = bool(file and session.seat and not seat_is_spent)
            if file and seat_is_spent:
                file.discard()
        finally:
            if file:
                file.close()


def _seat_file(user: User, lobby: LobbyAccess, wish: SeatRequest, resume: bool) -> SeatFile:
    where = lobby.seats, Owner(lobby.key, user.name, user.options.name), wish.table
    found = SeatFile.find(*where) if resume else None
    return found or SeatFile.create(*where, secret=os.urandom(32))
