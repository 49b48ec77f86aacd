"""A lobby's files for its groups. Each member has a copy of the facts, so a lost file loses no
game.

A `.group` file has a group's key and its latest evening. A `.season` file has its facts.
"""

import logging
from pathlib import Path

from netcards.codec import Strict
from netcards.groups.draw import Table
from netcards.groups.facts import Fact, Moment
from netcards.groups.group import MAX_BYTES, Group
from netcards.groups.keys import GroupKey
from netcards.groups.messages import Round
from netcards.io import disk, versioned
from netcards.io.disk import StorageError, StorageFailure

_logger = logging.getLogger("lobby")


class StoredEvening(Strict, frozen=True):
    began_at: Moment
    round: Round | None = None
    """The evening's latest round, which may be over. None before the first."""
    table_ids: tuple[int, ...] = ()
    """The lobby's own id for each table of the round."""
    tables_so_far: tuple[Table, ...] = ()
    """Who has sat together at the evening's most recent tables, including this round's. A `Table`
    here is only the ids of the members who were drawn for it."""


class StoredGroup(Strict, frozen=True):
    key: GroupKey
    last_met: Moment
    """When the group was last meeting here. During a meeting, it is renewed every ten minutes."""
    evening: StoredEvening


_GROUP = versioned.Format(StoredGroup, version=1)
_FACTS = versioned.Format(tuple[Fact, ...], version=1, limit=2 * MAX_BYTES)


class GroupFiles:
    """Every method blocks on the disk."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def read_all(self) -> list[StoredGroup]:
        groups = []
        for path in sorted(self._folder.glob("*.group")):
            try:
                groups.append(_GROUP.read(path))
            except StorageError:
                _logger.info("%s cannot be read, so that group must be brought here again.", path)
        return groups

    def read_facts(self, key: GroupKey) -> Group:
        """The group as stored. If its file is missing or damaged, the group has no facts."""
        path = self._path(key, ".season")
        try:
            return Group(_FACTS.read(path))
        except StorageError as error:
            if error.failure is StorageFailure.DAMAGED:
                _logger.info("%s is damaged, and will be rebuilt from the members' copies.", path)
            elif error.failure is not StorageFailure.MISSING:
                raise
            return Group()

    def write(self, stored: StoredGroup) -> None:
        _GROUP.write(self._path(stored.key, ".group"), stored)

    def write_facts(self, key: GroupKey, facts: tuple[Fact, ...]) -> None:
        _FACTS.write(self._path(key, ".season"), facts)

    def delete(self, key: GroupKey) -> None:
        for suffix in (".season", ".group"):
            path = self._path(key, suffix)
            with disk.using(path):
                path.unlink(missing_ok=True)

    def _path(self, key: GroupKey, suffix: str) -> Path:
        return self._folder / f"{key.id}{suffix}"
