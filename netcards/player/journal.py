"""What a player must remember across a crash, and how it takes up its seat from that."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from netcards.codec import Malformed
from netcards.protocol import entries, moves, v1
from netcards.protocol.identity import is_signed
from netcards.protocol.log import Log


class Save(NamedTuple):
    """To be made durable before any message that follows it is sent."""

    lines: Sequence[str] = ()
    """The log since the last save."""
    seed: tuple[int, bytes] | None = None
    """A deal's serial, and the seed drawn for it."""
    unsent: str | None = None


@dataclass
class Journal:
    secret: bytes
    lines: list[str] = field(default_factory=list)
    seeds: dict[int, bytes] = field(default_factory=dict)
    unsent: str | None = None
    """The last entry signed. It may be in the log by now."""

    def add(self, save: Save) -> None:
        self.lines += save.lines
        self.seeds.update(filter(None, [save.seed]))
        self.unsent = save.unsent or self.unsent


class DamagedJournal(Malformed):
    """What was saved is not a log."""


def vouched_for(lines: Sequence[str], key: bytes) -> int:
    """How many lines of a saved log the owner of `key` is proven to have checked already.

    A seat commits to a new hand only after the last one has passed its audit, or after a vote.
    So its own signature on a commitment vouches for all that it cites, up to the first vote.
    """
    log, vouched = Log(lines[0]), 0
    for line in lines[1:]:
        if log.charter.version == 1:
            [signature, *_], signed, old = entries.parse(line, v1.BODY)
            body: v1.Body | entries.Body = old
        else:
            [signature, *_], signed, body = entries.parse(line, entries.BODY)
        if isinstance(body.move, v1.Vote | moves.Motion):
            break
        is_commitment = isinstance(body.move, moves.Commit) and log.head(body.cites) == body.head
        if is_commitment and is_signed(key, signature, signed):
            vouched = body.cites
        log.append(line)
    return vouched
