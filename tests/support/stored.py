"""Puts games into a client's data folder, as a client that had played them would have."""

import os
import shutil
import time
from pathlib import Path

from client.storage import archive, summary
from client.storage.seats import SeatFile, SeatFileOwner
from netcards.game import record
from netcards.player.journal import Save

FIXTURES = Path(__file__).parents[1] / "fixtures"
LOBBY = bytes(32)


def copy_of_release(version: int, folder: Path) -> Path:
    """A client's data folder, as if it had been used just now."""
    source = FIXTURES / f"v{version}/client"
    return shutil.copytree(source, folder / "client", copy_function=shutil.copyfile)


def keep_record(folder: Path, lines: list[str], key: bytes | None) -> Path:
    game = record.load(record.dump(lines)).game
    return archive.save(folder / "games", summary.of_game(game, key), lines)


def keep_seat(folder: Path, lines: list[str], secret: bytes, name: str = "Ann") -> Path:
    file = SeatFile.create(folder / "seats", SeatFileOwner(LOBBY, name), None, secret)
    file.save([Save(lines)])
    file.close()
    return file.path


def let_days_pass(folder: Path, days: float) -> None:
    """For the seats, whose age is that of their files."""
    then = time.time() - days * 24 * 3600
    for path in folder.rglob("*.seat"):
        os.utime(path, (then, then))
