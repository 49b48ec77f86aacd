"""The file that stores the coach's findings on a game, beside the game's record.

It is saved again after each hand is analysed.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec

from netcards import codec
from netcards.bots.coach import Luck, MoveVerdict, Report
from netcards.codec import Bytes32
from netcards.crypto.primitives import sha256
from netcards.game.events import Scored
from netcards.io import disk, versioned
from netcards.io.disk import StorageError, StorageFailure

# Not .json, since every such file in the folder is read as a summary.
SUFFIX = ".coach"
# No real cost or luck comes near this, so a file with a larger figure is damaged.
_LARGEST_FIGURE = 10_000
# In bytes. The longest game that the rules allow needs under 3 MiB.
_LARGEST_FILE = 8 * 1024 * 1024


class HandAnalysis(msgspec.Struct, frozen=True):
    """The coach's findings on one player's moves in one hand."""

    digest: Bytes32
    """Identifies the hand by its seeds and cards.

    Its number is not enough: copies of a game that was moved can have different hands with one
    number.
    """
    verdicts: tuple[MoveVerdict, ...]
    luck: Luck
    has_ideas: bool = False
    """False in a file of version 1, whose verdicts `Review` completes when it reads them.

    They lack the `Idea`s that explain a move, and their costs may add up to more than the player
    lost in the hand.
    """

    def __post_init__(self) -> None:
        figures = [self.luck.cards, self.luck.received, self.luck.result]
        for verdict in self.verdicts:
            figures += [verdict.cost, verdict.chance_lost, verdict.points_lost]
            figures += [verdict.why.better, verdict.why.worse] if verdict.why else []
        if max(map(abs, figures)) > _LARGEST_FIGURE:
            raise ValueError("a figure is out of range")


class _File(msgspec.Struct, frozen=True):
    hands: tuple[HandAnalysis, ...]


_FORMAT = versioned.Format(
    _File,
    version=2,
    upgrades={1: lambda contents: versioned.parse(contents, _File)},
    limit=_LARGEST_FILE,
)


def digest(sheet: Scored) -> bytes:
    """The `HandAnalysis.digest` of this hand."""
    return sha256(codec.encode([sheet.seeds, sheet.passed, list(sheet.board.plays())]))


def load(record: Path) -> tuple[HandAnalysis, ...]:
    """The stored findings on the game whose record is at this path.

    A missing or damaged file counts as empty: the coach can find all of it again from the record.
    """
    path = record.with_suffix(SUFFIX)
    with disk.using(path):
        if not path.exists():
            return ()
    try:
        return _FORMAT.read(path).hands
    except StorageError as error:
        if error.failure is not StorageFailure.DAMAGED:
            raise
        return ()


def save(record: Path, hands: Iterable[HandAnalysis]) -> None:
    # Loading raises if a newer release wrote the file, which is then left as it is.
    load(record)
    _FORMAT.write(record.with_suffix(SUFFIX), _File(tuple(hands)))


def report(hands: Sequence[HandAnalysis]) -> Report:
    verdicts = tuple(verdict for hand in hands for verdict in hand.verdicts)
    return Report(verdicts, tuple(hand.luck for hand in hands))
