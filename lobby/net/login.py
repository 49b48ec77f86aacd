"""The lobby's half of the login, in which each end proves the password to the other."""

from collections.abc import Callable
from functools import partial

import trio
from cryptography.hazmat.primitives import constant_time

from lobby.limits import Refuse, TokenBucket
from lobby.net.guesses import Guesses
from lobby.net.requests import next_request
from netcards import text
from netcards.crypto.pake import Agreement, PasswordExchange
from netcards.crypto.primitives import Unreadable, derive
from netcards.io.link import Link, LinkLost
from netcards.io.tasks import Offload
from netcards.protocol import messages
from netcards.protocol.messages import Refusal


class PasswordCheck:
    def __init__(
        self,
        password: str,
        lobby_key: bytes,
        lobby_secret: bytes,
        guesses: Guesses,
        offload: Offload,
        entropy: Callable[[int], bytes],
    ) -> None:
        password = text.clean(password)
        self.ticket = derive(lobby_secret, "ticket", password.encode())
        """A token that is given to each client that has proved the password. A login that shows it
        is exempt from the limit on guesses, so someone who guesses from a player's address cannot
        keep that player from reconnecting."""
        self._new_exchange = partial(
            PasswordExchange, password, "login", lobby_key, is_lobby=True, entropy=entropy
        )
        self._guesses = guesses
        self._offload = offload
        # Exchanges are computed one at a time, so that many logins at once cannot use up the
        # threads that the disk and the bots need.
        self._one_at_a_time = trio.Lock()

    async def admit(
        self, link: Link, bucket: TokenBucket, login: messages.Login, address: str
    ) -> None:
        """Run the password exchange. Raises `Refuse` unless the client knows the password.

        `bucket` is the connection's limit on messages.
        """
        if login.exchange is None:
            raise Refuse(Refusal.PASSWORD_NEEDED)
        if login.ticket and constant_time.bytes_eq(login.ticket, self.ticket):
            await self._prove(link, bucket, login.exchange)
            return
        async with self._guesses.attempt(address):
            await self._prove(link, bucket, login.exchange)

    async def _prove(self, link: Link, bucket: TokenBucket, client_message: bytes) -> None:
        try:
            async with self._one_at_a_time:
                lobby_message, agreement = await self._offload(
                    partial(self._answer, client_message)
                )
        except Unreadable:
            raise Refuse(Refusal.BAD_MESSAGE) from None
        link.send(messages.LobbyProof(lobby_message, agreement.confirmation))
        try:
            proof = await next_request(link, bucket)
        except LinkLost:
            # A client hangs up when our confirmation does not fit its password.
            raise Refuse(Refusal.WRONG_PASSWORD) from None
        if not isinstance(proof, messages.ClientProof):
            raise Refuse(Refusal.BAD_MESSAGE)
        if not agreement.is_confirmed_by(proof.confirmation):
            raise Refuse(Refusal.WRONG_PASSWORD)

    def _answer(self, client_message: bytes) -> tuple[bytes, Agreement]:
        exchange = self._new_exchange()
        return exchange.message, exchange.finish(client_message)
