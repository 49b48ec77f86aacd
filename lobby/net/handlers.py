"""What a client can do once it has logged in: list the tables, ask about games, or join a table."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, NoReturn

import trio

from lobby.limits import BucketsByAddress, Refuse, TokenBucket
from lobby.net.requests import next_request
from lobby.net.speakers import Speakers
from lobby.net.table_connection import TableConnection
from lobby.net.uploads import Uploads
from lobby.phases.members import Member
from lobby.tables.choosing import TableChooser
from lobby.tables.copies import Copies, contains, whereabouts
from lobby.tables.registry import Registry
from lobby.tables.stored_log import Reader
from lobby.tables.table import Table
from netcards.io.link import Link, LinkLost
from netcards.io.tasks import background
from netcards.protocol import messages
from netcards.protocol.identity import is_signed
from netcards.protocol.messages import HeldLog, Refusal
from netcards.protocol.table_names import table_key

_SECONDS_BETWEEN_LISTS = 0.5
_MOST_ENQUIRIES = 30
"""How many `_Enquiry` requests one connection may make."""
_SECONDS_FOR_PLAYERS_TO_RESTORE = 300
"""For this long after the lobby starts, a game that it lacks may yet be uploaded by its players."""
_Enquiry = messages.Enquire | messages.Fetch | messages.OfferLog
"""A request about a game, from a client that is not joining its table."""


class Visitor(NamedTuple):
    """A connection that has logged in."""

    link: Link
    address: str
    challenge: bytes
    """The bytes that the client must sign with its player's key in order to join a table."""
    bot_table: Table | None = None
    """If the client is one of this lobby's own bots, the table at which it plays."""


class Handlers:
    """Answers the requests of all the clients that have logged in and are not yet at a table."""

    def __init__(self, tables: Registry, has_room_for_bots: Callable[[str], bool]) -> None:
        self._tables = tables
        self._limits = tables.services.limits
        self._has_room_for_bots = has_room_for_bots
        self._wrong_codes = BucketsByAddress(self._limits.guesses, Refusal.TOO_MANY_GUESSES)
        self._chooser = TableChooser(tables, self._wrong_codes)
        self._copies = Copies(tables)
        self._uploads = Uploads(tables.services)
        self._speakers = Speakers(self._limits, tables.services.entropy)

    def forget_old(self) -> None:
        self._wrong_codes.forget_old()
        self._uploads.forget_old()
        self._speakers.forget_old()

    async def serve(self, visitor: Visitor, request: messages.ToLobby) -> NoReturn:
        """Answer this request and the later ones, until the connection ends."""
        bucket = TokenBucket(self._limits.messages)
        for _ in range(_MOST_ENQUIRIES):
            if not isinstance(request, _Enquiry):
                break
            await self._answer_enquiry(visitor, request)
            with trio.move_on_after(self._limits.seconds_to_join) as waiting:
                request = await next_request(visitor.link, bucket)
            if waiting.cancelled_caught:
                raise LinkLost
        if isinstance(request, messages.Browse):
            await self._browse(visitor.link, bucket)
        if isinstance(request, messages.Join):
            await self._join(visitor, request, bucket)
        raise Refuse(Refusal.BAD_MESSAGE)

    async def _browse(self, link: Link, bucket: TokenBucket) -> None:
        """Send the list of tables, and again when it has changed, until the client makes another
        request or leaves."""

        async def show_each_change() -> NoReturn:
            last_sent = None
            while True:
                listing = self._tables.listing()
                if listing != last_sent:
                    link.send_frame(listing)
                    last_sent = listing
                await trio.sleep(_SECONDS_BETWEEN_LISTS)

        async with background() as nursery:
            nursery.start_soon(show_each_change)
            await next_request(link, bucket)

    async def _answer_enquiry(self, visitor: Visitor, request: _Enquiry) -> None:
        """Tell the client what has become of a game. A `Fetch` is also sent the game's lines.

        An offered log is first taken, if this lobby has the game and lacks some of the log's lines.
        """
        game = request.log.game if isinstance(request, messages.OfferLog) else request.game
        table = await self._copies.find(game)
        if table and isinstance(request, messages.OfferLog):
            await self._take_offered_log(visitor, request, table)
        table = await self._find_once_stored(game)
        if isinstance(request, messages.Fetch) and request.other_ending:
            await _send_other_ending(visitor.link, table.other_ending if table else ())
            return
        answer = whereabouts(table)
        visitor.link.send(answer)
        if table and isinstance(request, messages.Fetch):
            await table.log.catch_up(Reader(visitor.link, 0), answer.length)

    async def _take_offered_log(
        self, visitor: Visitor, offer: messages.OfferLog, table: Table
    ) -> None:
        if not contains(table, offer.log, offer.length):
            address = visitor.address
            game, lines = await self._uploads.receive(
                visitor.link, offer.log, offer.length, address
            )
            await self._copies.adopt(game, lines, address, code=None)

    async def _join(self, visitor: Visitor, join: messages.Join, bucket: TokenBucket) -> NoReturn:
        if join.player.hosted or not is_signed(join.player.key, join.proof, visitor.challenge):
            raise Refuse(Refusal.BAD_MESSAGE)
        member = Member(
            join.player,
            visitor.address,
            attended=join.attended,
            is_bot=visitor.bot_table is not None,
            came_to_play=not join.request.watch,
        )
        table = visitor.bot_table or await self._return_to_table(visitor, join)
        if table is None:
            table = await self._choose_table(join, member)
        await table.wait_until_ready()
        if table.is_damaged:
            raise Refuse(Refusal.GAME_GONE)
        if table not in self._tables:
            # It was deleted while it was being read. The client will ask again.
            raise LinkLost
        if table.seating.closed:
            self._reopen(table, join)
        with self._speakers.speaking(join.player, visitor.address) as speaker:
            reader = Reader(visitor.link, join.have)
            limit = None if member.is_bot else bucket
            connection = TableConnection(
                table, member, reader, speaker, limit, self._has_room_for_bots
            )
            await connection.run(join.request)

    async def _return_to_table(self, visitor: Visitor, join: messages.Join) -> Table | None:
        """The table to which this client is coming back, found by its log, its table's id or its
        key. None if there is none, so that a table must be chosen for it."""
        if self._tables.was_closed_room(join.table_id):
            raise Refuse(Refusal.TABLE_CLOSED)
        if join.log:
            return await self._table_with_log(visitor, join, join.log)
        # A client that has any lines must say which log they are from.
        if join.have:
            raise Refuse(Refusal.BAD_MESSAGE)
        watched = None if join.table_id is None else self._tables.get(join.table_id)
        if watched and (join.request.watch or watched.waiting):
            return watched
        return self._tables.table_of_person(join.player.key)

    async def _table_with_log(self, visitor: Visitor, join: messages.Join, held: HeldLog) -> Table:
        """The table of the game whose log this client holds.

        If the lobby lacks some of the client's lines, the client is asked to upload them.
        """
        table = await self._copies.find(held.game)
        if table and table.seating.closed and not join.resume:
            raise Refuse(Refusal.TABLE_CLOSED)
        if not contains(table, held, join.have):
            await self._take_upload(visitor, join, held)
        if (
            table is None
            or table.log.durable_length < join.have
            or not contains(table, held, join.have)
        ):
            # Wait until the lines are on disk. The client is next told the length of the lobby's
            # log, which must include the lines that the client has.
            table = await self._find_once_stored(held.game)
        if table is None or not contains(table, held, join.have):
            raise Refuse(Refusal.WENT_ON_ELSEWHERE)
        if not _may_enter(table, join):
            raise Refuse(Refusal.NO_SUCH_TABLE)
        return table

    async def _take_upload(self, visitor: Visitor, join: messages.Join, held: HeldLog) -> None:
        """Receive a client's log, and pass it to `Copies.adopt`, which decides whether to use it.

        Anyone may upload a game that this lobby has. Only a person who is in the game may bring one
        that the lobby does not have.
        """
        game, lines = await self._uploads.receive(visitor.link, held, join.have, visitor.address)
        uploader = game.roster.everyone.get(join.player.key)
        is_person = uploader is not None and not uploader.hosted
        if not is_person and self._tables.table_of_game(held.game) is None:
            if uploader or join.table_id is None:
                raise Refuse(Refusal.BAD_UPLOAD)
            # The client is a watcher. It retries after `UPLOADS_BUSY`, which gives the players time
            # to upload the game.
            uptime = trio.current_time() - self._tables.started_at
            may_yet_be_restored = uptime < _SECONDS_FOR_PLAYERS_TO_RESTORE
            raise Refuse(Refusal.UPLOADS_BUSY if may_yet_be_restored else Refusal.GAME_GONE)
        await self._copies.adopt(game, lines, visitor.address, join.request.table)

    async def _find_once_stored(self, game: bytes) -> Table | None:
        """This game's table, once all the writes queued so far are on disk."""
        await self._tables.wait_until_durable()
        return await self._copies.find(game)

    async def _choose_table(self, join: messages.Join, member: Member) -> Table:
        """Find or open a table. One that was just opened with bots is deleted again, and the client
        refused, if the limit on bots has been reached."""
        table = await self._chooser.choose(join.request, member)
        has_only_bots = table.players and not table.seating.people and not table.members
        is_new_with_bots = has_only_bots and not table.seating.is_drawn
        if is_new_with_bots and not self._has_room_for_bots(member.address):
            self._tables.delete(table)
            raise Refuse(Refusal.TOO_MANY_BOTS)
        return table

    def _reopen(self, table: Table, join: messages.Join) -> None:
        """Reopen a game that the host closed, if the client has a seat in it and asks to resume it.
        Otherwise raise `Refuse`."""
        if not join.resume or table.seat_of(join.player.key) is None:
            raise Refuse(Refusal.TABLE_CLOSED)
        table.note(f"resumed by {join.player.name}")
        self._tables.reopen(table)


async def _send_other_ending(link: Link, lines: Sequence[str]) -> None:
    """Send the copy of a game that was finished elsewhere. `lines` is empty if there is none."""
    link.send(messages.Whereabouts("over" if lines else "unknown", len(lines)))
    for line in lines:
        link.send(messages.Line(line))
        await link.drain()


def _may_enter(table: Table, join: messages.Join) -> bool:
    """Whether this client may join the table.

    Holding a private game's log is not enough. The client must also be named in it, or know the
    room's code, or know the table's id from an earlier visit.
    """
    is_in_the_game = table.game is not None and join.player.key in table.game.roster.everyone
    has_code = table_key(join.request.table or "") == table_key(table.seating.name)
    return not table.seating.private or is_in_the_game or has_code or join.table_id == table.id
