"""A lobby's limits, and the token buckets that enforce its rates.

The host's guide to them is under "Limits" in `docs/hosting.md` and `docs/groups.md`.
"""

from dataclasses import dataclass
from typing import NamedTuple

import trio

from netcards.protocol.messages import MAX_WATCHERS, Refusal

DAY = 24 * 60 * 60


class Rate(NamedTuple):
    """Allows `burst` uses at once, and then `per_second` uses a second."""

    burst: int
    per_second: float


@dataclass(frozen=True)
class Limits:
    connections: int = 5000
    connections_per_address: int = 128
    tables: int = 2000
    tables_per_address: int = 100
    bots: int = 240
    """While this many hosted bots are running, no more are seated in a waiting room.

    A game under way still gets the bots that it needs.
    """
    bots_per_address: int = 120
    """Like `bots`, for the bots that play at one address's tables."""
    spectators: int = MAX_WATCHERS
    """How many watchers each table may have."""
    seconds_to_join: float = 10
    """How long a client that is not yet at a table may take over each step, such as logging in."""
    messages: Rate = Rate(1000, 500)
    """Messages of every kind, from one connection."""
    chat: Rate = Rate(10, 1)
    """One client's chat messages, nudges and knocks."""
    table_changes: Rate = Rate(60, 10)
    """One client's requests to change a waiting room or a group's evening, to take or give up a
    seat, or to report that it has taken a hint."""
    votes: Rate = Rate(60, 5)
    uploads: Rate = Rate(24, 0.1)
    """How often one address may send the lobby a game's log."""
    uploads_at_once: int = 8
    uploads_per_address: int = 2
    """How many uploads one address may have under way at once."""
    seconds_to_upload: float = 120
    """The total for one upload. Waiting for the client counts, and checking its lines does not."""
    other_endings: int = 4
    """How many tables may each keep in memory a copy of their game that was finished elsewhere."""
    seconds_to_gather: float = 15
    """How long a stored game waits for its players, who may hold more of its log than the lobby. It
    is counted from when the game is first asked for after the lobby starts."""
    seconds_to_rematch: float = 15
    """How long a rematch keeps a seat once its owner has left the finished game."""
    seconds_of_countdown: float = 5
    """How long a full waiting room counts down before its game begins."""
    guesses: Rate = Rate(5, 0.1)
    """Wrong guesses from one address. Room codes have one allowance. The password and groups' codes
    share another."""
    seconds_until_gone: float = 30
    """How long a player whose connection has dropped still counts as being at the table."""
    ended_games: int = 200
    """How many finished or closed games are stored. Beyond that, the oldest are deleted."""
    seconds_confirmed_is_kept: float = DAY
    """How long a finished game is stored if all its players have signed the result."""
    seconds_ended_is_kept: float = 60 * DAY
    """How long any other finished or closed game is stored, since a player may ask about it."""
    seconds_idle_is_kept: float = 30 * DAY
    """How long an unfinished game is stored after its last move. Also how long a group must have
    gone without meeting before it can be deleted to make room for another."""
    groups: int = 100
    """How many groups are stored."""
    groups_meeting: int = 16
    """How many of the stored groups may be meeting at once."""
    new_groups: Rate = Rate(10, 1 / 600)
    """How often one address may add a group to this lobby."""


class Refuse(Exception):
    """Raised to refuse a client. The lobby tells the client why, and hangs up."""

    def __init__(self, why: Refusal) -> None:
        super().__init__(why)
        self.why = why


class TokenBucket:
    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._tokens = float(rate.burst)
        self._counted_at = trio.current_time()

    def left(self) -> float:
        """How many tokens the bucket holds now."""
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
    """A token bucket for each address. An address whose bucket is full need not be remembered."""

    def __init__(self, rate: Rate, refusal: Refusal) -> None:
        self._rate = rate
        self._refusal = refusal
        self._buckets: dict[str, TokenBucket] = {}

    def count(self, address: str, *, spends: bool = True) -> None:
        """Raise `Refuse` if this address's bucket is empty. Otherwise take a token, if `spends`.

        An empty bucket raises even when `spends` is false. So after too many wrong guesses, a right
        guess is refused too.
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
