"""What a player must remember across a crash."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from netcards.codec import Malformed


class Save(NamedTuple):
    """An addition to the journal. It must be on disk before any later message is sent."""

    lines: Sequence[str] = ()
    """The lines that the log has gained since the last save."""
    seed: tuple[int, bytes] | None = None
    """A deal's serial number, and the seed drawn for that deal.

    The serial number counts every deal of the game, so a hand that is dealt again gets a new one.
    """
    unsent: str | None = None
    """An entry that the player has just signed, and is about to send."""
    length_when_moved: int | None = None
    """A new value for `Journal.length_when_moved`."""


@dataclass
class Journal:
    """The sum of a player's saves, from which `PlayerMachine` can be rebuilt."""

    secret: bytes
    """The secret from which the player's keys are derived."""
    lines: list[str] = field(default_factory=list)
    """The player's copy of the log."""
    seeds: dict[int, bytes] = field(default_factory=dict)
    """The player's seed for each deal, by the deal's serial number."""
    unsent: str | None = None
    """The last entry signed. It may be in the log by now."""
    length_when_moved: int = 0
    """The log's length when the game was last moved to another lobby, or 0.

    The bots that joined the game before then belonged to an earlier lobby, so nobody runs them now.
    """

    def add(self, save: Save) -> None:
        self.lines += save.lines
        if save.seed:
            serial, seed = save.seed
            self.seeds[serial] = seed
        self.unsent = save.unsent or self.unsent
        self.length_when_moved = save.length_when_moved or self.length_when_moved


class DamagedJournal(Malformed):
    """The saved lines do not form a valid log."""
