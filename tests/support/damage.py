"""Spoils each kind of file that a client stores, and checks that no harm passes in silence."""

import os
import random
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec.structs import replace

from client.options import Options
from client.storage import analyses, archive, groups, profile
from client.storage.archive import PlayedGame
from client.storage.seats import SeatFile, SeatFileOwner
from client.user import User
from netcards.groups.facts import ID_SIZE, Membership, UsualRules
from netcards.groups.keys import GroupKey
from netcards.hearts import Rules
from netcards.io.disk import StorageError
from netcards.player.journal import Save
from tests.support.memory_game import MemoryGame
from tests.support.stored import FIXTURES, LOBBY, keep_record

KINDS = {
    "profile": "profile.json",
    "seat": "seats/*.seat",
    "record": "games/*.hearts",
    "summary": "games/*.json",
    "coach": "games/*.coach",
    "group": "groups/*.group",
    "season": "groups/*.season",
}
_ANN = SeatFileOwner(LOBBY, "Ann")
_FRIDAY = GroupKey("Friday", bytes(32))


class Named(Exception):
    """The player is shown a message that names the file."""


def fill(folder: Path) -> None:
    """A data folder with one file of each kind."""
    profile.update(folder, lambda saved: replace(saved, name="Chloé").with_visit("den:5213", LOBBY))
    table = MemoryGame(rules=Rules(players=3, hands=1)).run()
    record = keep_record(folder, table.lines, table.identities[0].key)
    analyses.save(record, analyses.load(next(FIXTURES.glob("v2/client/games/*.hearts")))[:1])
    file = SeatFile.create(folder / "seats", _ANN, "den", table.secrets[0])
    file.save([Save(table.lines[:1], seed=(1, bytes(32)), unsent=table.lines[1])])
    file.save([Save(table.lines[1:4], unsent=table.lines[4], length_when_moved=4)])
    file.close()
    groups.save_entry(folder, groups.GroupEntry(_FRIDAY, last_met=1_800_000_000))
    facts = (Membership(bytes(ID_SIZE), 0, "Chloé"), UsualRules(0))
    groups.save_season(folder, _FRIDAY, groups.SeasonFile(facts))


def try_damage(folder: Path, kind: str, most: int | None = None, seed: int = 0) -> Counter:
    """Every bit flipped and every truncation, or `most` of each. Raises at the first harm."""
    [path] = folder.glob(KINDS[kind])
    read = _READERS[kind]
    clean = {file: file.read_bytes() for file in folder.glob("games/*")} | {path: path.read_bytes()}
    written = path.stat()
    expected = read(path)
    outcomes = Counter()
    for what, spoilt in _spoil(clean[path], most, random.Random(seed)):
        path.write_bytes(spoilt)
        outcomes[_outcome(read, path, expected, spoilt, f"{kind}: {what}")] += 1
        for file, data in clean.items():
            if file.read_bytes() != data:
                file.write_bytes(data)
    # A rebuilt summary takes its date from its record's.
    os.utime(path, ns=(written.st_atime_ns, written.st_mtime_ns))
    return outcomes


def _outcome(read: Callable, path: Path, expected: object, spoilt: bytes, case: str) -> str:
    try:
        answer = read(path)
    except StorageError as error:
        assert error.path == path, f"{case} is blamed on {error.path}"
        return "named"
    except Named:
        return "named"
    if answer == () and path.suffix == analyses.SUFFIX:
        # With no findings, the coach goes over the record again.
        return "rebuilt"
    assert answer == expected, f"{case} changes the answer"
    return "same" if path.read_bytes() == spoilt else "rebuilt"


def _spoil(data: bytes, most: int | None, rng: random.Random) -> Iterator[tuple[str, bytes]]:
    def some(count: int) -> list[int]:
        return rng.sample(range(count), min(most or count, count))

    for bit in some(8 * len(data)):
        flipped = bytearray(data)
        flipped[bit // 8] ^= 1 << bit % 8
        yield f"bit {bit}", bytes(flipped)
    for length in some(len(data)):
        yield f"the first {length} bytes", data[:length]


def _read_profile(path: Path) -> object:
    user = User(Options(path.parent))
    if any(str(path) in notice for notice in user.take_notices()):
        # The note is given once, so it must not be what lets a wrong key through.
        assert user.profile.key_of("den:5213") in (LOBBY, None)
        raise Named
    return user.profile


def _read_seat(path: Path) -> object:
    with SeatFile.unless_in_use(path) as file:
        return file.header, file.journal


def _read_summary(path: Path) -> object:
    games, errors = archive.past_games(path.parent)
    if errors:
        raise errors[0]
    return games


def _read_record(path: Path) -> object:
    [saved] = _read_summary(path)
    game = PlayedGame.of_record(*saved)
    return replace(game.summary, record_size=0), game.charter, game.sheets


_READERS = {
    "profile": _read_profile,
    "seat": _read_seat,
    "record": _read_record,
    "summary": _read_summary,
    "coach": lambda path: analyses.load(path.with_suffix(".hearts")),
    "group": lambda path: groups.read_entry(path.parents[1], _FRIDAY),
    "season": lambda path: groups.read_season(path.parents[1], _FRIDAY),
}
