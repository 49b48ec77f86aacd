"""A client's connection about a group.

The client asks which groups are meeting, or asks for a group's key (by its name, its code or a
finished game), or proves that it has the key and attends the group's evening.
"""

from contextlib import suppress
from functools import partial
from typing import NoReturn

import trio

from lobby.groups.directory import Directory
from lobby.groups.meeting import Meeting
from lobby.groups.services import RefuseMember
from lobby.limits import Refuse, TokenBucket
from netcards import codec
from netcards.crypto.pake import Agreement, PasswordExchange
from netcards.crypto.primitives import Unreadable, encrypt
from netcards.groups import messages
from netcards.groups.exchange import Exchange
from netcards.groups.group import GroupFull
from netcards.groups.keys import CODE_PURPOSE, SECRET_SIZE, GroupKey
from netcards.groups.messages import GroupRefusal
from netcards.io.link import Link, LinkLost
from netcards.io.tasks import background
from netcards.protocol.identity import is_signed
from netcards.protocol.messages import Refusal, Refused, Say


class GroupConnection:
    def __init__(self, directory: Directory, link: Link, nonce: bytes, address: str) -> None:
        """`nonce` is the random value that the lobby sent this client in its `Welcome`."""
        self._directory = directory
        self._services = directory.services
        self._link = link
        self._nonce = nonce
        self._address = address
        limits = self._services.limits
        self._message_limit = TokenBucket(limits.messages)
        self._change_limit = TokenBucket(limits.table_changes)
        self._member: bytes | None = None
        """The member's id, once the client has said who it is."""

    async def serve(self) -> None:
        try:
            await self._answer(await self._request_in_time())
        except RefuseMember as refusal:
            self._link.send(messages.GroupRefused(refusal.why))
        except GroupFull:
            self._link.send(messages.GroupRefused(GroupRefusal.GROUP_FULL))

    async def _answer(self, request: messages.ToLobby) -> None:
        directory = self._directory
        match request:
            case messages.ListGroups():
                has_tables = any(not table.has_ended for table in self._services.tables.public())
                listed = messages.GroupList(directory.open_names(), directory.tags(), has_tables)
                self._link.send(listed)
            case messages.AskByName(proposed) if not proposed.is_private:
                key = await directory.find_or_make(proposed, self._address)
                self._link.send(messages.Introduction(key))
            case messages.AskByGame():
                await self._check_has_played(request)
                if request.key:
                    await directory.make_from_game(request.game, request.key, self._address)
                await self._introduce_once_made(request.game)
            case messages.AskByCode():
                async with self._services.guess(self._address):
                    await self._introduce_by_code(request)
            case messages.Prove():
                await self._admit(request)
            case _:
                raise Refuse(Refusal.BAD_MESSAGE)

    async def _check_has_played(self, request: messages.AskByGame) -> None:
        """Raise `Refuse` unless the client proves that it played this finished game.

        Knowing the game's id proves nothing: anyone who watched it or saw its record knows it.
        """
        challenge = messages.keeping_challenge(self._nonce, self._services.lobby_key, request.game)
        if not is_signed(request.player, request.proof, challenge):
            raise Refuse(Refusal.BAD_MESSAGE)
        table = self._services.tables.table_of_game(request.game)
        if table:
            # A player may have finished checking the last hand before the lobby has.
            await table.wait_until_ready()
            if table.is_over and table.game and request.player in table.game.roster.have_played:
                return
        raise Refuse(Refusal.NO_SUCH_TABLE)

    async def _introduce_once_made(self, game: bytes) -> None:
        """Send the key of the group made from this game's people, once one of them has made it."""

        async def notice_hanging_up() -> NoReturn:
            await self._next_request()
            raise Refuse(Refusal.BAD_MESSAGE)

        async with background() as nursery:
            nursery.start_soon(notice_hanging_up)
            self._link.send(
                messages.Introduction(await self._directory.wait_for_group_made_from(game))
            )

    async def _introduce_by_code(self, request: messages.AskByCode) -> None:
        """Run a password exchange on a private group's code, and then send the group's key."""
        # If there is no such group, the exchange runs with a random key and fails like any wrong
        # code. So the client cannot learn which groups exist.
        decoy = GroupKey("?", self._services.entropy(SECRET_SIZE))
        key = self._directory.with_code_prefix(request.prefix) or decoy
        try:
            share, agreement = await self._services.offload(partial(self._agree, key, request))
        except Unreadable:
            raise Refuse(Refusal.BAD_MESSAGE) from None
        self._link.send(messages.CodeShare(share, agreement.confirmation))
        reply = await self._request_in_time()
        if not isinstance(reply, messages.ConfirmCode):
            raise Refuse(Refusal.BAD_MESSAGE)
        if not agreement.is_confirmed_by(reply.confirmation):
            raise RefuseMember(GroupRefusal.UNKNOWN_GROUP)
        self._link.send(messages.SealedIntroduction(encrypt(agreement.key, codec.encode(key))))

    def _agree(self, key: GroupKey, request: messages.AskByCode) -> tuple[bytes, Agreement]:
        services = self._services
        exchange = PasswordExchange(
            key.code, CODE_PURPOSE, services.lobby_key, is_lobby=True, entropy=services.entropy
        )
        return exchange.message, exchange.finish(request.share)

    async def _admit(self, request: messages.Prove) -> None:
        """Check that the client has a group's key, and then serve it until it leaves.

        If the lobby does not know the group, the client may register it. A client that `only_looks`
        is sent one description of the evening, and nothing more.
        """
        key = self._directory.proved_by(request.proof, self._nonce)
        if key is None:
            self._link.send(messages.GroupRefused(GroupRefusal.UNKNOWN_GROUP))
            key = await self._register()
        self._link.send(messages.Proved(key.lobby_proof(request.nonce, self._services.lobby_key)))
        if request.only_looks:
            self._link.send(self._directory.describe(key))
            return
        async with self._directory.visit(key) as meeting, background() as nursery:
            fact_exchange = Exchange(meeting.group)
            nursery.start_soon(self._keep_up_to_date, meeting, fact_exchange)
            try:
                while True:
                    await self._handle(await self._next_request(), meeting, fact_exchange)
            finally:
                meeting.depart(self._link)

    async def _register(self) -> GroupKey:
        """Store the group whose key the client sends next, and return that key."""
        request = await self._request_in_time()
        if not isinstance(request, messages.Register):
            raise Refuse(Refusal.BAD_MESSAGE)
        await self._directory.register(request.key, self._address)
        return request.key

    async def _keep_up_to_date(self, meeting: Meeting, fact_exchange: Exchange) -> NoReturn:
        """Send the member each new fact, and each change to the evening.

        Facts go first, because the evening's description refers to them.
        """
        last_sent = None
        while True:
            message: messages.ToClient | None = fact_exchange.next_message()
            if message is None and self._member and meeting.describe() != last_sent:
                last_sent = meeting.describe()
                message = last_sent
            if message is None:
                await meeting.changed.wait()
            else:
                self._link.send(message)
                # A lost link is ignored here, because the task that reads requests reports it.
                with suppress(LinkLost):
                    await self._link.drain()

    async def _handle(
        self, request: messages.ToLobby, meeting: Meeting, fact_exchange: Exchange
    ) -> None:
        match request:
            case messages.Have() | messages.Facts():
                fact_exchange.receive(request)
                self._link.send(messages.Received(fact_exchange.batches_received))
                meeting.changed.notify()
            case Say() if self._member:
                if not meeting.say(self._member, request.text):
                    self._link.send(Refused(Refusal.CHAT_TOO_FAST))
            case _ if not self._change_limit.spend():
                raise Refuse(Refusal.TOO_FAST)
            case messages.Attend() if self._member in (None, request.member):
                self._attend(meeting, request)
            case messages.StartRound() if self._member:
                await self._start_round(meeting, request)
            case _:
                raise Refuse(Refusal.BAD_MESSAGE)

    def _attend(self, meeting: Meeting, wishes: messages.Attend) -> None:
        meeting.attend(self._link, self._address, wishes)
        if self._member is None:
            self._member = wishes.member
            for chat in meeting.chat.recent():
                self._link.send(chat)
            self._directory.redirect_early_newcomers(meeting.stored.key.name)

    async def _start_round(self, meeting: Meeting, request: messages.StartRound) -> None:
        """If the round cannot start, the member is told why and stays connected."""
        try:
            refusal = await meeting.start_round(request.level, self._address)
        except Refuse:
            refusal = GroupRefusal.NO_ROOM_FOR_TABLES
        if refusal:
            self._link.send(messages.GroupRefused(refusal))

    async def _request_in_time(self) -> messages.ToLobby:
        with trio.move_on_after(self._services.limits.seconds_to_join):
            return await self._next_request()
        raise Refuse(Refusal.TOO_SLOW)

    async def _next_request(self) -> messages.ToLobby:
        while True:
            frame = await self._link.receive()
            if not self._message_limit.spend():
                raise Refuse(Refusal.TOO_FAST)
            if frame:
                return messages.read_request(frame)
