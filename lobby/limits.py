"""What a lobby allows. `docs/hosting.md` states each figure."""

from dataclasses import dataclass
from typing import NamedTuple

import trio

from netcards.protocol.messages import MAX_WATCHERS, Refusal

DAY = 24 * 60 * 60


class Rate(NamedTuple):
    burst: int
    per_second: float


@dataclass(frozen=True)
class Limits:
    connections: int = 5000
    connections_per_address: int = 128
    tables: int = 2000
    tables_per_address: int = 100
    bots: int = 240
    bots_per_address: int = 120
    """While this many run, no more are seated in a waiting room.

    A game under way still gets the bots that it needs.
    """
    spectators: int = MAX_WATCHERS
    seconds_to_join: float = 10
    messages: Rate = Rate(1000, 500)
    chat: Rate = Rate(10, 1)
    table_changes: Rate = Rate(60, 10)
    """Requests that change a waiting room, a seat, a count of hints or a group's evening."""
    votes: Rate = Rate(60, 5)
    uploads: Rate = Rate(24, 0.1)
    uploads_at_once: int = 8
    uploads_per_address: int = 2
    seconds_to_upload: float = 120
    """The time spent waiting for the client, and not that spent checking its lines."""
    other_endings: int = 4
    """How many finished copies, that could not replace a table's own, are kept in memory."""
    seconds_to_gather: float = 15
    """How long a game waits, after the lobby starts, for players who may hold more of its log."""
    seconds_to_rematch: float = 15
    """How long a rematch keeps a seat once its owner has left the finished game."""
    seconds_of_countdown: float = 5
    guesses: Rate = Rate(5, 0.1)
    seconds_until_gone: float = 30
    """Until then, a player who has dropped counts as still there."""
    ended_games: int = 200
    seconds_confirmed_is_kept: float = DAY
    seconds_ended_is_kept: float = 60 * DAY
    """For a game that was closed, or whose result someone has not signed and may ask about."""
    seconds_idle_is_kept: float = 30 * DAY
    groups: int = 100
    groups_meeting: int = 16
    new_groups: Rate = Rate(10, 1 / 600)


class Refuse(Exception):
    """Tell the client why, and hang up."""

    def __init__(self, why: Refusal) -> None:
        super().__init__(why)
        self.why = why


class TokenBucket:
    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._tokens = float(rate.burst)
        self._counted_at = trio.current_time()

    def left(self) -> float:
        now = trio.current_time()
        earned = (now - self._counted_at) * self._rate.per_second
        self._tokens = min(self._tokens + earned, self._rate.burst)
        self._counted_at = now
        return self._tokens

    def spend(self) -> bool:
        """Take a token. False if there is none."""
        if self.left() < 1:
            return False
        self._tokens -= 1
        return True


class BucketsByAddress:
    """A token bucket for each address. Only those that have spent something are remembered."""

    def __init__(self, rate: Rate, refusal: Refusal) -> None:
        self._rate = rate
        self._refusal = refusal
        self._buckets: dict[str, TokenBucket] = {}

    def count(self, address: str, *, spends: bool = True) -> None:
        """Raises if the bucket is empty, even without `spends`.

        So after too many wrong guesses, a right one is refused too.
        """
        bucket = self._buckets.get(address)
        if bucket and bucket.left() < 1:
            raise Refuse(self._refusal)
        if spends:
            self._buckets.setdefault(address, TokenBucket(self._rate)).spend()

    def forget_old(self) -> None:
        self._buckets = {
            address: bucket
            for address, bucket in self._buckets.items()
            if bucket.left() < self._rate.burst
        }
