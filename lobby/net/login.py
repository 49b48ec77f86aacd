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
        """Given to a client that has proved the password, to exempt it from the limit on guesses.
        So someone who guesses from a player's address cannot keep that player from reconnecting."""
        self._new_exchange = partial(
            PasswordExchange, password, "login", lobby_key, is_lobby=True, entropy=entropy
        )
        self._guesses = guesses
        self._offload = offload
        # A crowd that logs in at once must leave threads for the disk and the bots.
        self._one_at_a_time = trio.Lock()

    async def admit(
        self, link: Link, bucket: TokenBucket, login: messages.Login, address: str
    ) -> None:
        """Returns only if the client knows the password."""
        if login.exchange is None:
            raise Refuse(Refusal.PASSWORD_NEEDED)
        if login.ticket and constant_time.bytes_eq(login.ticket, self.ticket):
            await self._prove(link, bucket, login.exchange)
            return
        async with self._guesses.attempt(address):
            await self._prove(link, bucket, login.exchange)

    async def _prove(self, link: Link, bucket: TokenBucket, theirs: bytes) -> None:
        try:
            async with self._one_at_a_time:
                ours, agreement = await self._offload(partial(self._answer, theirs))
        except Unreadable:
            raise Refuse(Refusal.BAD_MESSAGE) from None
        link.send(messages.LobbyProof(ours, agreement.confirmation))
        try:
            proof = await next_request(link, bucket)
        except LinkLost:
            # A client hangs up when our confirmation does not fit its password.
            raise Refuse(Refusal.WRONG_PASSWORD) from None
        if not isinstance(proof, messages.ClientProof):
            raise Refuse(Refusal.BAD_MESSAGE)
        if not agreement.is_confirmed_by(proof.confirmation):
            raise Refuse(Refusal.WRONG_PASSWORD)

    def _answer(self, theirs: bytes) -> tuple[bytes, Agreement]:
        exchange = self._new_exchange()
        return exchange.message, exchange.finish(theirs)
