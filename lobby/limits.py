"""What a lobby allows. `docs/hosting.md` states each figure."""

from dataclasses import dataclass
from typing import NamedTuple

import trio

from netcards.protocol.messages import Refusal

_DAY = 24 * 60 * 60


class Rate(NamedTuple):
    burst: int
    per_second: float


@dataclass(frozen=True)
class Limits:
    connections: int = 5000
    connections_per_address: int = 64
    tables: int = 2000
    tables_per_address: int = 100
    spectators: int = 20
    seconds_to_join: float = 10
    messages: Rate = Rate(1000, 500)
    chat: Rate = Rate(10, 1)
    guesses: Rate = Rate(5, 0.1)
    seconds_until_gone: float = 30
    """Until then, a player who has dropped counts as still there."""
    seconds_finished_is_kept: float = _DAY
    seconds_idle_is_kept: float = 30 * _DAY


class Refuse(Exception):
    """Tell the client why, and hang up."""

    def __init__(self, why: Refusal) -> None:
        super().__init__(why)
        self.why = why


class TokenBucket:
    """A token bucket."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._tokens = float(rate.burst)
        self._counted_at = trio.current_time()

    def left(self) -> float:
        now = trio.current_time()
        earned = (now - self._counted_at) * self._rate.per_second
        self._tokens, self._counted_at = min(self._tokens + earned, self._rate.burst), now
        return self._tokens

    def spend(self) -> bool:
        allowed = self.left() >= 1
        self._tokens -= allowed
        return allowed


class GuessLimiter:
    """Wrong passwords and wrong room codes, by address."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._buckets: dict[str, TokenBucket] = {}

    def count(self, address: str, right: bool) -> None:
        """Once the allowance is spent a right guess is refused too, so guessing on is useless."""
        bucket = self._buckets.get(address)
        if bucket and bucket.left() < 1:
            raise Refuse(Refusal.TOO_MANY_GUESSES)
        if not right:
            self._buckets.setdefault(address, TokenBucket(self._rate)).spend()

    def forget_old(self) -> None:
        self._buckets = {
            address: bucket
            for address, bucket in self._buckets.items()
            if bucket.left() < self._rate.burst
        }
