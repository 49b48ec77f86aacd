"""Copying a lobby while it runs. The copy is a folder that `hearts-lobby --data` can run."""

import sqlite3
import time
from contextlib import closing
from itertools import count
from pathlib import Path

from lobby.storage import database
from netcards.io import disk

DATABASE = "lobby.db"
CERTIFICATE = "lobby.pem"
GROUPS = "groups"


def make(folder: Path, destination: Path | None) -> Path:
    """Copy the lobby's data from `folder`, and return the folder of the copy.

    Nothing is overwritten. If `destination` has files already, the copy goes in a new, dated folder
    inside it. With None, it goes in such a folder inside the lobby's own `backups`.
    """
    copy = (destination or folder / "backups").absolute()
    with disk.using(copy):
        if destination is None or (copy.exists() and any(copy.iterdir())):
            copy = _dated_folder(copy)
    disk.make_folder(copy)
    # The database gets its real name last, so that an interrupted copy cannot be mistaken for a
    # whole one.
    draft = copy / f"unfinished-{DATABASE}"
    disk.write(draft, b"")
    try:
        with (
            database.using(copy),
            closing(sqlite3.connect(folder / DATABASE)) as source,
            closing(sqlite3.connect(draft)) as target,
        ):
            source.backup(target)
        with disk.using(folder / CERTIFICATE):
            certificate = (folder / CERTIFICATE).read_bytes()
        disk.write(copy / CERTIFICATE, certificate)
        _copy_groups(folder / GROUPS, copy / GROUPS)
        with disk.using(draft), draft.open("r+b") as file:
            disk.sync(file)
        disk.move(draft, copy / DATABASE)
        # Both the copy's folder and its parent may be new, so sync the name of each.
        disk.sync_folder(copy.parent)
        disk.sync_folder(copy.parent.parent)
    finally:
        draft.unlink(missing_ok=True)
    return copy


def _copy_groups(folder: Path, copy: Path) -> None:
    for path in [*folder.glob("*.group"), *folder.glob("*.season")]:
        disk.make_folder(copy)
        with disk.using(path):
            data = path.read_bytes()
        disk.write(copy / path.name, data)


def _dated_folder(parent: Path) -> Path:
    name = time.strftime("lobby-%Y-%m-%d-%H%M%S")
    folders = (parent / (f"{name}-{number}" if number > 1 else name) for number in count(1))
    return next(folder for folder in folders if not folder.exists())
