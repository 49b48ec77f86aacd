"""A member's copy of a group, in two files.

The `.group` file is small, so that the main menu can read it quickly. The `.season` file has the
group's facts. In each function, `data` is the data folder.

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

# In bytes.
_LARGEST_SEASON = 32 * 1024 * 1024
# Only the latest are kept, because a game that is never finished would leave its `Seating` for
# ever.
_SEATINGS_KEPT = 200


class GroupEntry(Strict, frozen=True):
    """The contents of a `.group` file: what is needed to list a group and to rejoin it."""

    key: GroupKey
    last_met: Moment
    me: tuple[Id, ...] = ()
    """The member ids used from this data folder. There are several if people share it."""
    lobby: str | None = None
    """The address of the last lobby, unless this player was hosting it."""
    has_left: bool = False
    """Whether this player has left the group."""
    last_game: Id | None = None
    """The start of the id of the latest game that this player began with the group."""

    def is_playing(self, game: bytes) -> bool:
        """Whether the game with this id is `last_game`. That game may have ended since."""
        return self.last_game is not None and game.startswith(self.last_game)


class Seating(Strict, frozen=True):
    """Notes that a game belongs to this group, which the game's record does not say."""

    game: Id
    played_at: Moment
    season: SeasonNumber
    members: tuple[tuple[str, Id], ...]
    """Each person's name in the game, with their id as a member of the group."""


class SeasonFile(Strict, frozen=True):
    """The contents of a `.season` file."""

    facts: tuple[Fact, ...] = ()
    own: tuple[GameSummary, ...] = ()
    """The results made from this folder's own records. They are not repeated in `facts`."""
    seatings: tuple[Seating, ...] = ()
    """One for each game that has begun and has no result in `own` yet."""


ENTRY = versioned.Format(GroupEntry, version=1)
SEASON = versioned.Format(SeasonFile, version=1, limit=_LARGEST_SEASON)


def entries(data: Path) -> tuple[list[GroupEntry], list[StorageError]]:
    """The stored groups, latest meeting first, and an error for each that cannot be read."""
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
    """Store the entry, keeping any id in `me` that another window has stored meanwhile."""
    with _locked(data):
        stored = read_entry(data, entry.key) or entry
        me = tuple(dict.fromkeys([*entry.me, *stored.me]))
        ENTRY.write(path_of(data, entry.key, ".group"), replace(entry, me=me))


def save_season(data: Path, key: GroupKey, season: SeasonFile) -> None:
    """Merge `season` into the stored file, which another window may have added to."""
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
    lock = disk.lock(data / "groups" / "groups.lock", wait=30)
    try:
        yield
    finally:
        lock.release()
