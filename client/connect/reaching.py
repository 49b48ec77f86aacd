"""The first connection to a lobby: its key is checked or pinned, and its password proved."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import Protocol

import trio

from client.connect.changed_key import UnknownKey, note_changed_key
from client.connect.lobby import LobbyAccess
from client.connect.roaming import Roaming
from client.text import problems
from client.text.language import _
from client.user import User
from netcards.io.address import Address
from netcards.io.connect import Connector, KeyChanged, Unreachable
from netcards.player.errors import RefusedByLobby
from netcards.protocol.lobby_key import key_words
from netcards.protocol.messages import Refusal

Tell = Callable[[str], None]
"""Shows a sentence that needs no answer. It may be called again at any later reconnection."""


class Questions(Protocol):
    """How to ask the player, on the screen or line by line."""

    async def password(self, why: str) -> str | None:
        """Ask for the lobby's password, showing the sentence `why`. None if the player gives up."""

    async def agrees(self, question: str) -> bool: ...

    def connecting(self, address: Address) -> AbstractAsyncContextManager[None]:
        """A context entered for each attempt to connect, so that a front can show the wait."""


async def reach(
    user: User, address: Address, password: str | None, tell: Tell, trusted: bytes | None = None
) -> LobbyAccess:
    """Connect once without asking the player anything, and raise if that fails.

    `trusted` is a changed key that the player has just accepted.
    """
    if trusted is None and user.options.trust_new_key:
        trusted = user.profile.shown_key_of(str(address))
    try:
        return await _reach(user, address, password, tell, trusted)
    except Unreachable as error:
        raise problems.Problem(problems.describe(error, address)) from None
    except KeyChanged as change:
        raise await note_changed_key(user, change, address) from None


async def reach_asking(
    user: User, address: Address, password: str | None, tell: Tell, questions: Questions
) -> LobbyAccess | None:
    """Connect, asking the player for a password or about a changed key as needed.

    Returns None if the player gives no password, or will not trust the lobby.
    """
    trusted = None
    while True:
        try:
            async with questions.connecting(address):
                return await reach(user, address, password, tell, trusted)
        except UnknownKey as unknown:
            if not await questions.agrees(_key_question(unknown.change, address)):
                return None
            trusted = unknown.change.key
        except RefusedByLobby as refusal:
            if refusal.why is Refusal.HAS_NO_PASSWORD:
                if not await questions.agrees(_no_password_question()):
                    return None
                password = None
            else:
                password = await questions.password(_why_ask_for_password(refusal))
                if not password:
                    return None


async def _reach(
    user: User, address: Address, password: str | None, tell: Tell, trusted: bytes | None
) -> LobbyAccess:
    pinned = user.profile.key_of(str(address))
    roaming = Roaming(address, pinned)

    async def pin(key: bytes) -> None:
        roaming.key = key
        await trio.to_thread.run_sync(user.pin, str(address), key)

    async def accept_proved_key(key: bytes) -> None:
        await pin(key)
        sentence = _("The lobby at {address} has a new key, and has proved the password: {key}.")
        tell(sentence.format(address=address, key=key_words(key)))

    connector = Connector(roaming.open, pinned, password, accept_proved_key)
    try:
        advertised = await _visit(connector)
    except KeyChanged as change:
        if change.key != trusted:
            raise
        connector.pinned = trusted
        advertised = await _visit(connector)
    assert connector.pinned is not None
    await pin(connector.pinned)
    for_friends = (
        advertised if address.is_local and advertised else str(roaming.address.without_zone)
    )
    return LobbyAccess(connector, connector.pinned, for_friends, user.folder / "seats")


async def _visit(connector: Connector) -> str:
    """Connect and hang up. Returns the address at which the lobby says friends can reach it."""
    async with connector.connect() as connection:
        return connection.welcome.address


def _why_ask_for_password(refusal: RefusedByLobby) -> str:
    """The sentence for the password prompt. If a password would not help, it raises `refusal`."""
    if refusal.why is Refusal.PASSWORD_NEEDED:
        return _("This lobby needs a password.")
    if refusal.why is Refusal.WRONG_PASSWORD:
        return problems.describe(refusal)
    raise refusal


def _no_password_question() -> str:
    return _("This lobby has no password, so it may not be the one you expect. Join it anyway?")


def _key_question(change: KeyChanged, address: Address) -> str:
    question = _("Does its host see the new key too? Only then should you trust it.")
    return problems.changed_key(change, address) + "\n" + question
