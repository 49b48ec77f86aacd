"""Short requests to a lobby about a group.

They list its groups, get a group's key, and prove that both sides have the group's secret.
"""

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
_SECONDS_TO_ANSWER = 20
_KEY_DECODER = msgspec.json.Decoder(GroupKey)


class RefusedForGroup(Problem):
    def __init__(self, why: GroupRefusal) -> None:
        super().__init__(group_problems.refusal(why))
        self.why = why


@asynccontextmanager
async def connect(connector: Connector) -> AsyncIterator[Connection]:
    """Connect to the lobby, and tell it that this connection is for a group."""
    async with connector.connect() as connection:
        connection.link.send(table_messages.ForGroup())
        yield connection


async def receive(link: Link) -> messages.ToClient:
    """The lobby's next message. A refusal that ends the connection is raised instead."""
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
    """The key of the lobby's open group that has the name in `proposed`.

    If the lobby has no such group, it makes one, and `proposed` is returned.
    """
    async with connect(connector) as connection:
        connection.link.send(messages.AskByName(proposed))
        return (await _expect(connection.link, messages.Introduction)).key


async def key_by_game(
    connector: Connector, game: bytes, player: Identity, proposed: GroupKey | None
) -> GroupKey:
    """The key of the group that was made from the people of this game.

    If there is none yet, the lobby makes one with `proposed`. If `proposed` is None, this waits
    until another player makes the group.
    """
    async with connect(connector) as connection:
        challenge = messages.keeping_challenge(connection.welcome.nonce, connection.lobby_key, game)
        connection.link.send(messages.AskByGame(game, player.key, player.sign(challenge), proposed))
        # There is no time limit, because another player may still be typing the group's name.
        reply = await receive(connection.link)
    if not isinstance(reply, messages.Introduction):
        raise LobbyFault(LobbyOffence.NONSENSE)
    return reply.key


async def key_by_code(connector: Connector, code: str) -> GroupKey:
    """The key of the private group that has this code.

    The lobby must prove first that it knows the code, so an impostor can test only one guess.
    """
    async with connect(connector) as connection:
        link = connection.link
        exchange = await connector.offload(
            partial(PasswordExchange, code, CODE_PURPOSE, connection.lobby_key, is_lobby=False)
        )
        link.send(messages.AskByCode(code_prefix(code), exchange.message))
        lobby_share = await _expect(link, messages.CodeShare)
        try:
            agreement = await connector.offload(partial(exchange.finish, lobby_share.share))
            if not agreement.is_confirmed_by(lobby_share.confirmation):
                raise Problem(group_problems.wrong_code())
            link.send(messages.ConfirmCode(agreement.confirmation))
            sealed = await _expect(link, messages.SealedIntroduction)
            return codec.decode(_KEY_DECODER, decrypt(agreement.key, sealed.box))
        except (Unreadable, Malformed):
            raise LobbyFault(LobbyOffence.NONSENSE) from None


async def who_is_there(connector: Connector, key: GroupKey) -> messages.Evening:
    """Ask who is at the group's evening, without joining it."""
    async with connect(connector) as connection:
        await prove(connection, key, may_give_secret=False, only_looks=True)
        return await _expect(connection.link, messages.Evening)


async def prove(
    connection: Connection,
    key: GroupKey,
    *,
    may_give_secret: bool,
    only_looks: bool = False,
) -> None:
    """Prove the group's secret, and return once the lobby has proved it too.

    With `may_give_secret`, a lobby that lacks the group is given its key. With `only_looks`,
    the lobby describes the evening, and this player does not join it.
    """
    link = connection.link
    nonce = os.urandom(32)
    proof = key.member_proof(connection.welcome.nonce, connection.lobby_key)
    link.send(messages.Prove(proof, nonce, only_looks))
    try:
        reply = await _expect(link, messages.Proved)
    except RefusedForGroup as refusal:
        if refusal.why is not GroupRefusal.UNKNOWN_GROUP or not may_give_secret:
            raise
        link.send(messages.Register(key))
        reply = await _expect(link, messages.Proved)
    if not constant_time.bytes_eq(reply.proof, key.lobby_proof(nonce, connection.lobby_key)):
        raise RefusedForGroup(GroupRefusal.UNKNOWN_GROUP)


async def _expect(link: Link, kind: type[Reply]) -> Reply:
    with trio.move_on_after(_SECONDS_TO_ANSWER):
        reply = await receive(link)
        if not isinstance(reply, kind):
            raise LobbyFault(LobbyOffence.NONSENSE)
        return reply
    raise Unreachable(ConnectFailure.NO_ANSWER)
