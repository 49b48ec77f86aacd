"""A member's copy of a group, in two files: a small one for the main menu, and the season.

Every function here waits for the disk, so call it in a thread.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from netcards.codec import Strict
from netcards.groups.facts import Fact, GameSummary, Id, Moment, SeasonNumber
from netcards.groups.keys import GroupKey
from netcards.io import disk, versioned
from netcards.io.disk import StorageError, StorageFailure

_LARGEST_SEASON = 32 * 1024 * 1024
_SEATINGS_KEPT = 200


class GroupEntry(Strict, frozen=True):
    key: GroupKey
    last_met: Moment
    me: tuple[Id, ...] = ()
    """The members that this folder has played as. There are several if people share it."""
    lobby: str | None = None
    """The address of the last lobby, unless this player was hosting it."""
    has_left: bool = False
    last_game: Id | None = None
    """The latest that this player has begun with the group."""

    def is_playing(self, game: bytes) -> bool:
        return self.last_game is not None and game.startswith(self.last_game)


class Seating(Strict, frozen=True):
    """What a game's record does not say: that it was this group's, and who its names are."""

    game: Id
    played_at: Moment
    season: SeasonNumber
    members: tuple[tuple[str, Id], ...]


class SeasonFile(Strict, frozen=True):
    facts: tuple[Fact, ...] = ()
    own: tuple[GameSummary, ...] = ()
    """Made from this folder's records. They are not repeated in `facts`."""
    seatings: tuple[Seating, ...] = ()
    """Of the games that have begun and have no summary yet."""


ENTRY = versioned.Format(GroupEntry, version=1)
SEASON = versioned.Format(SeasonFile, version=1, limit=_LARGEST_SEASON)


def entries(data: Path) -> tuple[list[GroupEntry], list[StorageError]]:
    """The group that met last comes first. Also what is wrong with any that cannot be read."""
    found = []
    errors = []
    for path in (data / "groups").glob("*.group"):
        try:
            found.append(ENTRY.read(path))
        except StorageError as error:
            errors.append(error)
    return sorted(found, key=lambda entry: entry.last_met, reverse=True), errors


def read_entry(data: Path, key: GroupKey) -> GroupEntry | None:
    path = path_of(data, key, ".group")
    return ENTRY.read(path) if path.exists() else None


def read_season(data: Path, key: GroupKey) -> SeasonFile:
    try:
        return SEASON.read(path_of(data, key, ".season"))
    except StorageError as error:
        if error.failure is not StorageFailure.MISSING:
            raise
        return SeasonFile()


def save_entry(data: Path, entry: GroupEntry) -> None:
    """Several windows can share a folder, so what another has stored meanwhile is kept."""
    with _locked(data):
        stored = read_entry(data, entry.key) or entry
        me = tuple(dict.fromkeys([*entry.me, *stored.me]))
        ENTRY.write(path_of(data, entry.key, ".group"), replace(entry, me=me))


def save_season(data: Path, key: GroupKey, season: SeasonFile) -> None:
    """Adds to what is stored."""
    with _locked(data):
        stored = read_season(data, key)
        own = {summary.game: summary for summary in (*season.own, *stored.own)}
        facts = dict.fromkeys([*stored.facts, *season.facts])
        for summary in own.values():
            facts.pop(summary, None)
        seatings = dict.fromkeys([*stored.seatings, *season.seatings])
        pending = tuple(seating for seating in seatings if seating.game not in own)
        merged = SeasonFile(tuple(facts), tuple(own.values()), pending[-_SEATINGS_KEPT:])
        SEASON.write(path_of(data, key, ".season"), merged)


def delete(data: Path, key: GroupKey) -> None:
    for suffix in (".group", ".season"):
        path = path_of(data, key, suffix)
        with disk.using(path):
            path.unlink(missing_ok=True)


def path_of(data: Path, key: GroupKey, suffix: str) -> Path:
    """Named by the group's id, so that a name that someone else chose is never in a path."""
    return data / "groups" / f"{key.id}{suffix}"


@contextmanager
def _locked(data: Path) -> Iterator[None]:
    disk.make_folder(data / "groups")
    held = disk.lock(data / "groups" / "groups.lock", wait=30)
    try:
        yield
    finally:
        held.release()
