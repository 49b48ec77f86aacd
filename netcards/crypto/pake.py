"""Proving a shared password without sending it: SPAKE2, then a confirmation each way.

Someone who lacks the password can test one guess by taking part, and none by listening. The lobby's
key, which is the hash of its certificate, goes into the exchange. So the exchange fails if an
impostor with another certificate relays it.
"""

import secrets
from collections.abc import Callable
from typing import NamedTuple

from cryptography.hazmat.primitives import constant_time

from netcards.crypto.primitives import Unreadable, derive, labelled

MESSAGE_SIZE = 33
"""The bytes in the one SPAKE2 message that each end sends."""


class Agreement(NamedTuple):
    """What one end has after the exchange."""

    key: bytes
    """Both ends have the same key if they have the same password."""
    confirmation: bytes
    """To send to the other end, as proof that this end has the key."""
    expected: bytes
    """The confirmation that the other end must send."""

    def is_confirmed_by(self, theirs: bytes) -> bool:
        return constant_time.bytes_eq(theirs, self.expected)


class PasswordExchange:
    """One end of one exchange.

    The constructor and `finish` each take milliseconds, so call them in a thread.
    """

    def __init__(
        self,
        password: str,
        purpose: str,
        lobby_key: bytes,
        *,
        is_lobby: bool,
        entropy: Callable[[int], bytes] = secrets.token_bytes,
    ) -> None:
        # Imported here, because it is slow to load and most lobbies have no password.
        import spake2  # type: ignore[import-untyped]

        side = spake2.SPAKE2_B if is_lobby else spake2.SPAKE2_A
        self._is_lobby = is_lobby
        self._spake = side(
            password.encode(),
            idA=labelled("pake client", purpose.encode()),
            idB=labelled("pake lobby", purpose.encode(), lobby_key),
            entropy_f=entropy,
        )
        self.message: bytes = self._spake.start()
        """To send to the other end, which gives it to its own `finish`."""

    def finish(self, theirs: bytes) -> Agreement:
        """Raises `Unreadable` if their message is not one that an exchange could make."""
        from spake2 import SPAKEError
        from spake2.ed25519_basic import NotOnCurve  # type: ignore[import-untyped]

        if len(theirs) != MESSAGE_SIZE:
            raise Unreadable("a password exchange of the wrong size")
        try:
            shared = self._spake.finish(theirs)
        except (SPAKEError, NotOnCurve, ValueError):
            raise Unreadable("a password exchange with an invalid point") from None
        key = derive(shared, "pake key")
        from_lobby = derive(shared, "pake lobby confirms")
        from_client = derive(shared, "pake client confirms")
        if self._is_lobby:
            return Agreement(key, confirmation=from_lobby, expected=from_client)
        return Agreement(key, confirmation=from_client, expected=from_lobby)
