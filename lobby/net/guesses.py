"""The limit on how often one address may guess wrongly at the password, or at a group's code."""

import ipaddress
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from lobby.limits import Rate, Refuse, TokenBucket
from netcards.io.tasks import Notifier
from netcards.protocol.messages import Refusal


class _Allowance:
    """How many more wrong guesses one address may make, and how many attempts it has under way."""

    def __init__(self, rate: Rate) -> None:
        self.bucket = TokenBucket(rate)
        self.under_way = 0


class Guesses:
    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._allowances: dict[str, _Allowance] = {}
        self._attempt_ended = Notifier()

    @asynccontextmanager
    async def attempt(self, address: str) -> AsyncIterator[None]:
        """Wrap one attempt. If the `with` block raises or is cancelled, that is a wrong guess.

        If the address has no guesses left, this raises `Refuse` and the block never runs.
        """
        allowance = await self._wait_for_allowance(_source(address))
        allowance.under_way += 1
        try:
            yield
        except BaseException:
            allowance.bucket.spend()
            raise
        finally:
            allowance.under_way -= 1
            self._attempt_ended.notify()

    def forget_old(self) -> None:
        self._allowances = {
            source: allowance
            for source, allowance in self._allowances.items()
            if allowance.under_way or allowance.bucket.left() < self._rate.burst
        }

    async def _wait_for_allowance(self, source: str) -> _Allowance:
        """Wait until this source has a guess to spare. Each attempt under way reserves one.

        If all the remaining guesses are reserved, this waits and does not refuse, because those
        attempts may all be right, as when friends arrive together.
        """
        while True:
            allowance = self._allowances.setdefault(source, _Allowance(self._rate))
            if allowance.bucket.left() - allowance.under_way >= 1:
                return allowance
            if not allowance.under_way:
                raise Refuse(Refusal.TOO_MANY_GUESSES)
            await self._attempt_ended.wait()


def _source(address: str) -> str:
    """What the guesses are counted by: an IPv4 address, or an IPv6 /64 network.

    One machine can take any number of IPv6 addresses in its network, so they count as one.
    """
    with suppress(ValueError):
        host = address.partition("%")[0]
        return str(ipaddress.IPv6Network((host, 64), strict=False))
    return address
