"""Short conversations with a lobby about a group: finding its key, and proving it both ways."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar

import msgspec
import trio
from cryptography.hazmat.primitives import constant_time

from client.text import group_problems
from client.text.problems import Problem
from netcards import codec
from netcards.codec import Malformed
from netcards.crypto.pake import PasswordExchange
from netcards.crypto.primitives import Unreadable, decrypt
from netcards.groups import messages
from netcards.groups.keys import CODE_PURPOSE, GroupKey, code_prefix
from netcards.groups.messages import NOTICES, GroupRefusal
from netcards.io.connect import ConnectFailure, Connection, Connector, Unreachable
from netcards.io.link import Link
from netcards.player.errors import LobbyFault, LobbyOffence, RefusedByLobby
from netcards.protocol import messages as table_messages
from netcards.protocol.identity import Identity

Reply = TypeVar("Reply")
_TIME_TO_ANSWER = 20
_KEY = msgspec.json.Decoder(GroupKey)


class RefusedForGroup(Problem):
    def __init__(self, why: GroupRefusal) -> None:
        super().__init__(group_problems.refusal(why))
        self.why = why


@asynccontextmanager
async def connect(connector: Connector) -> AsyncIterator[Connection]:
    async with connector.connect() as connection:
        connection.link.send(table_messages.ForGroup())
        yield connection


async def receive(link: Link) -> messages.ToClient:
    """A refusal that ends the connection is raised."""
    try:
        reply = messages.read_reply(await link.receive_message())
    except Malformed:
        raise LobbyFault(LobbyOffence.NONSENSE) from None
    if isinstance(reply, table_messages.Refused) and reply.why not in table_messages.NOTICES:
        raise RefusedByLobby(reply.why)
    if isinstance(reply, messages.GroupRefused) and reply.why not in NOTICES:
        raise RefusedForGroup(reply.why)
    return reply


async def list_groups(connector: Connector) -> messages.GroupList:
    async with connect(connector) as connection:
        connection.link.send(messages.ListGroups())
        return await _expect(connection.link, messages.GroupList)


async def key_by_name(connector: Connector, proposed: GroupKey) -> GroupKey:
    """The lobby's open group with this name, or `proposed` if it has none."""
    async with connect(connector) as connection:
        connection.link.send(messages.AskByName(proposed))
        return (await _expect(connection.link, messages.Introduction)).key


async def key_by_game(
    connector: Connector, game: bytes, player: Identity, proposed: GroupKey | None
) -> GroupKey:
    """The group that this game's people were kept as. With none `proposed`, it waits for one."""
    async with connect(connector) as connection:
        challenge = messages.keeping_challenge(connection.welcome.nonce, connection.lobby_key, game)
        connection.link.send(messages.AskByGame(game, player.key, player.sign(challenge), proposed))
        reply = await receive(connection.link)
    if not isinstance(reply, messages.Introduction):
        raise LobbyFault(LobbyOffence.NONSENSE)
    return reply.key


async def key_by_code(connector: Connector, code: str) -> GroupKey:
    """The lobby proves the code first, so an impostor can test only this one guess."""
    async with connect(connector) as connection:
        link = connection.link
        exchange = await connector.offload(
            partial(PasswordExchange, code, CODE_PURPOSE, connection.lobby_key, is_lobby=False)
        )
        link.send(messages.AskByCode(code_prefix(code), exchange.message))
        theirs = await _expect(link, messages.CodeShare)
        try:
            agreement = await connector.offload(partial(exchange.finish, theirs.share))
            if not agreement.is_confirmed_by(theirs.confirmation):
                raise Problem(group_problems.wrong_code())
            link.send(messages.ConfirmCode(agreement.confirmation))
            sealed = await _expect(link, messages.SealedIntroduction)
            return codec.decode(_KEY, decrypt(agreement.key, sealed.box))
        except (Unreadable, Malformed):
            raise LobbyFault(LobbyOffence.NONSENSE) from None


async def look(connector: Connector, key: GroupKey) -> messages.Evening:
    """Who is there, without joining them."""
    async with connect(connector) as connection:
        await prove(connection, key, may_register=False, only_looks=True)
        return await _expect(connection.link, messages.Evening)


async def prove(
    connection: Connection,
    key: GroupKey,
    *,
    may_register: bool,
    only_looks: bool = False,
) -> None:
    """Prove the group's secret, and return once the lobby has proved it too.

    With `may_register`, a lobby that does not know the group is given its key.
    """
    link = connection.link
    nonce = os.urandom(32)
    proof = key.member_proof(connection.welcome.nonce, connection.lobby_key)
    link.send(messages.Prove(proof, nonce, only_looks))
    try:
        reply = await _expect(link, messages.Proved)
    except RefusedForGroup as refusal:
        if refusal.why is not GroupRefusal.UNKNOWN_GROUP or not may_register:
            raise
        link.send(messages.Register(key))
        reply = await _expect(link, messages.Proved)
    if not constant_time.bytes_eq(reply.proof, key.lobby_proof(nonce, connection.lobby_key)):
        raise RefusedForGroup(GroupRefusal.UNKNOWN_GROUP)


async def _expect(link: Link, kind: type[Reply]) -> Reply:
    with trio.move_on_after(_TIME_TO_ANSWER):
        reply = await receive(link)
        if not isinstance(reply, kind):
            raise LobbyFault(LobbyOffence.NONSENSE)
        return reply
    raise Unreachable(ConnectFailure.NO_ANSWER)
