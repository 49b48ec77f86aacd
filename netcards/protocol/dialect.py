"""How one version of the protocol writes messages on a link."""

from collections.abc import Callable
from typing import NamedTuple

from netcards import codec
from netcards.protocol import messages
from netcards.protocol.charter import VERSION

ALPN = f"netcards/{VERSION}"
"""Offered in the TLS handshake. A peer that does not take it up speaks version 1."""


class Dialect(NamedTuple):
    version: int
    read_request: Callable[[bytes], messages.ToLobby]
    read_reply: Callable[[bytes], messages.ToClient]
    write: Callable[[messages.Message], bytes | None]
    """None for a message that this version lacks."""

    @property
    def greeting(self) -> bytes:
        """The first line each way. It is not JSON, so that every version can read every other's."""
        return f"netcards {self.version}".encode()


CURRENT = Dialect(VERSION, messages.read_request, messages.read_reply, codec.encode)
