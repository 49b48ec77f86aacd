"""What a player must remember across a crash."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from netcards.codec import Malformed


class Save(NamedTuple):
    """To be made durable before any message that follows it is sent."""

    lines: Sequence[str] = ()
    """The log since the last save."""
    seed: tuple[int, bytes] | None = None
    """A deal's serial, and the seed drawn for it."""
    unsent: str | None = None
    moved_at: int | None = None


@dataclass
class Journal:
    secret: bytes
    lines: list[str] = field(default_factory=list)
    seeds: dict[int, bytes] = field(default_factory=dict)
    unsent: str | None = None
    """The last entry signed. It may be in the log by now."""
    moved_at: int = 0
    """The log's length when the game last changed lobby.

    The bots named before then were the earlier lobby's, so nobody runs them now.
    """

    def add(self, save: Save) -> None:
        self.lines += save.lines
        if save.seed:
            serial, seed = save.seed
            self.seeds[serial] = seed
        self.unsent = save.unsent or self.unsent
        self.moved_at = save.moved_at or self.moved_at


class DamagedJournal(Malformed):
    """What was saved is not a log."""
