"""What the coach found in a game, kept beside its record a hand at a time."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from netcards import codec
from netcards.bots.coach import Luck, Report, Verdict
from netcards.codec import Bytes32
from netcards.crypto.primitives import sha256
from netcards.game.events import Scored
from netcards.io import disk, versioned

VERSION = 1
# Not .json, since every such file in the folder is read as a summary.
SUFFIX = ".coach"
_LARGEST_FIGURE = 10_000


class HandAnalysis(msgspec.Struct, frozen=True):
    digest: Bytes32
    """Of the hand, because a game that was moved can have two hands with one number."""
    verdicts: tuple[Verdict, ...]
    luck: Luck

    def __post_init__(self) -> None:
        figures = [self.luck.cards, self.luck.received, self.luck.result]
        for verdict in self.verdicts:
            figures += [verdict.cost, verdict.chance_lost, verdict.points_lost]
            figures += [verdict.why.better, verdict.why.worse] if verdict.why else []
        if max(map(abs, figures)) > _LARGEST_FIGURE:
            raise ValueError("a figure is out of range")


class _File(msgspec.Struct, frozen=True):
    version: Annotated[int, Meta(ge=1)]
    hands: tuple[HandAnalysis, ...]


def digest(sheet: Scored) -> bytes:
    return sha256(codec.encode([sheet.seeds, sheet.passed, list(sheet.board.plays())]))


def load(record: Path) -> tuple[HandAnalysis, ...]:
    path = record.with_suffix(SUFFIX)
    with disk.using(path):
        if not path.exists():
            return ()
    return versioned.decode(disk.read(path, versioned.MAX_FILE), _File, VERSION, path).hands


def save(record: Path, hands: Iterable[HandAnalysis]) -> None:
    """A file that is damaged or newer is left as it is."""
    load(record)
    disk.make_folder(record.parent)
    disk.write(record.with_suffix(SUFFIX), codec.encode(_File(VERSION, tuple(hands))))


def report(hands: Sequence[HandAnalysis]) -> Report:
    verdicts = tuple(verdict for hand in hands for verdict in hand.verdicts)
    return Report(verdicts, tuple(hand.luck for hand in hands))
