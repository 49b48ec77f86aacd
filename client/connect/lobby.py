"""A lobby that this client can reach, and sitting down at one of its tables."""

import os
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import trio

from client.connect import carrying_on, enquiry, invitation, returning
from client.connect.changed_key import note_changed_key
from client.connect.keeper import Keeper
from client.connect.returning import Resume as Resume
from client.connect.returning import SeatFinder
from client.controller import Controller, Venue
from client.storage.endings import State, StoredGame
from client.storage.seats import SeatFile, SeatFileOwner
from client.text.language import _
from client.user import User
from netcards.hearts import Rules
from netcards.io import connect
from netcards.io.address import Address
from netcards.io.connect import Connector
from netcards.io.link import LinkLost
from netcards.io.session import Session
from netcards.io.tasks import background
from netcards.player import terms
from netcards.player.errors import CannotCarryOn, RefusedByLobby
from netcards.player.role import Role
from netcards.protocol import messages
from netcards.protocol.charter import Level, TableOptions
from netcards.protocol.identity import Identity
from netcards.protocol.messages import Listed, Refusal, Room, SeatRequest, Setup

if TYPE_CHECKING:
    from client.connect.host import Host

_SECONDS_BETWEEN_TRIES = 2


@dataclass(frozen=True)
class LobbyAccess:
    """What is needed to connect to one lobby, and to invite friends to it."""

    connector: Connector
    key: bytes
    """The lobby's public key."""
    for_friends: str
    """The address at which other machines reach the lobby. Empty for a solo game."""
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

    def command_to_follow(self) -> str:
        """What the others type to follow a game that has moved here."""
        address = Address.parse(self.for_friends)
        return f"hearts-client {address.quoted} --resume" + self._password_flag()

    def _password_flag(self) -> str:
        return " --password " + _("PASSWORD") if self.connector.password else ""


async def list_tables(
    lobby: LobbyAccess, show: Callable[[tuple[Listed, ...] | None], None]
) -> NoReturn:
    """Call `show` with the lobby's tables at each change, and with None while it is unreachable."""
    while True:
        with suppress(LinkLost, connect.Unreachable):
            async with lobby.connector.connect() as connection:
                connection.link.send(messages.Browse())
                reply = await connect.receive_reply(connection.link)
                while isinstance(reply, messages.Tables):
                    show(reply.tables)
                    reply = await connect.receive_reply(connection.link)
        show(None)
        await trio.sleep(_SECONDS_BETWEEN_TRIES)


def request_from_flags(
    user: User, *, solo: bool = False, invited_to: str | None = None
) -> SeatRequest:
    """The request for a seat that the command line describes.

    `invited_to` is the table that an invitation names, and replaces --table. With `solo`, no table
    is named, and bots fill every other seat.
    """
    flags = user.options
    rules = flags.rules or Rules()
    table = None if solo else invited_to or flags.table
    bots = rules.players - 1 if solo else flags.bots
    has_setup_flags = flags.rules or flags.table_options or flags.private or bots is not None
    if not has_setup_flags or flags.watch or flags.take_seat:
        return SeatRequest(table, watch=flags.watch, knock=flags.take_seat)
    levels = (user.profile.bot_level,) * (bots or 0)
    setup = Setup(rules, levels, flags.private, flags.table_options or TableOptions())
    return SeatRequest(table, setup)


def resume_from_flags(user: User) -> Resume:
    """Which unfinished game, if any, the command line asks to go back to."""
    if user.options.resume:
        return Resume.FROM_ANY_LOBBY
    return Resume.NO if user.options.new_game else Resume.HERE


def has_seat(user: User, lobby: LobbyAccess) -> bool:
    """Whether one of `user.unfinished` is `State.LIVE`, and has been played at this lobby."""
    live = [game.seat for game in user.unfinished if game.state is State.LIVE]
    return any(seat and seat.was_at(lobby.key) for seat in live)


@asynccontextmanager
async def sit(
    user: User,
    lobby: LobbyAccess,
    request: SeatRequest,
    resume: Resume | StoredGame = Resume.HERE,
    *,
    attended: bool = True,
    autoplay: Level | None = None,
    name: str | None = None,
) -> AsyncIterator[Controller]:
    """Sit down at a table, or go back to a stored seat, and yield the running controller.

    `resume` is a rule for finding the seat, or the very game that the player chose. `attended` is
    False for a script. `autoplay` is the level at which the client plays by itself, if it does.
    `name` replaces the user's name at the table.

    However the block ends, the record of a game that has begun is saved, and the seat file is kept
    if the game can go on. Any news of the player's earlier games is passed to `user.tell`.
    """
    connector = lobby.connector
    asked_to_resume = resume not in (Resume.NO, Resume.HERE) and not request.watch
    role = Role(name or user.name, request, autoplay, attended, asked_to_resume=asked_to_resume)
    owner = SeatFileOwner(lobby.key, user.name, user.options.name)
    finder = SeatFinder(user, connector, owner, lobby.seats, role)
    file, survey = await finder.find_seat(resume)
    role = replace(role, seen=carrying_on.seen_games(survey.copies, user.name))
    if file is None:
        if request.setup:
            # Check again, because `find_seat` may have just learned that the game to be carried on
            # has ended.
            terms.check_carried_scores(request.setup, request.setup.seat, role.seen)
        file = SeatFile.create(lobby.seats, owner, request.table, os.urandom(32))
    player = await connector.offload(partial(returning.restore_player, file, role))
    keeper = Keeper(user, connector, file, player, is_hosting=lobby.hosting)
    session = Session(connector, player, keeper.save_seat)
    identity = Identity(file.journal.secret)
    refusal = None
    has_refused_carried_scores = False
    try:
        controller = Controller(session, user, keeper.keep_record, autoplay, lobby.venue, identity)
        async with background() as nursery:
            nursery.start_soon(session.run)
            nursery.start_soon(controller.run)
            nursery.start_soon(keeper.save_record_when_over, session.changed)
            nursery.start_soon(keeper.learn_other_endings, session.changed, controller.show_notices)
            nursery.start_soon(keeper.send_endings_to_earlier_lobbies)
            if not (player.game or lobby.solo or request.watch):
                nursery.start_soon(_catch_up_when_the_game_starts, finder, controller)
            yield controller
    except RefusedByLobby as error:
        refusal = error.why
        raise
    except CannotCarryOn:
        has_refused_carried_scores = True
        raise
    except connect.KeyChanged as error:
        raise await note_changed_key(user, error, lobby.for_friends) from None
    finally:
        with trio.CancelScope(shield=True):
            await keeper.save_on_leaving(
                refusal, has_refused_carried_scores=has_refused_carried_scores
            )
        if refusal is Refusal.WENT_ON_ELSEWHERE:
            await returning.learn_what_happened(user, connector, identity.key)


async def _catch_up_when_the_game_starts(finder: SeatFinder, controller: Controller) -> None:
    """Ask about earlier games again, since friends who arrived later may have brought endings."""
    await controller.changed.until(lambda: controller.snapshot.table)
    with suppress(*enquiry.FAILURES_AT_A_TABLE):
        await finder.exchange_endings_again()
    controller.show_notices()
