"""The messages that open a connection, in which each end proves any password."""

from typing import Annotated

from msgspec import Meta

from netcards.codec import Bytes32
from netcards.crypto.pake import MESSAGE_SIZE
from netcards.protocol.messages.base import Message

PakeMessage = Annotated[bytes, Meta(min_length=MESSAGE_SIZE, max_length=MESSAGE_SIZE)]
"""One end's half of the password exchange, which is SPAKE2."""


class Login(Message, frozen=True, tag="login"):
    """From a client: its first message. The answer is `LobbyProof` if it starts a password
    exchange, and otherwise `Welcome`, unless the lobby refuses it."""

    exchange: PakeMessage | None = None
    """The client's half of the password exchange. None if the client has no password."""
    ticket: Bytes32 | None = None
    """The ticket from this lobby's last `Welcome` to this client."""


class LobbyProof(Message, frozen=True, tag="lobbyproof"):
    """From a lobby: its half of the password exchange, and its proof that it knows the password."""

    exchange: PakeMessage
    confirmation: Bytes32


class ClientProof(Message, frozen=True, tag="clientproof"):
    """From a client: its proof that it knows the password. It is sent only after the `LobbyProof`
    has been found right."""

    confirmation: Bytes32


class Welcome(Message, frozen=True, tag="welcome"):
    """From a lobby: the client has logged in."""

    nonce: Bytes32
    """Random bytes for this connection, which the client signs when it joins a table."""
    address: Annotated[str, Meta(pattern=r"\A[0-9A-Za-z.:\[\]-]{0,100}\Z")]
    """Where friends can reach this lobby."""
    ticket: Bytes32 | None = None
    """A login that shows this ticket is exempt from the limit on wrong passwords."""


class ForGroup(Message, frozen=True, tag="group"):
    """From a client, straight after `Welcome`: from here on, the connection carries the messages of
    `netcards.groups`."""
