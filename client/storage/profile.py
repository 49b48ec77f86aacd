"""The player's name, language and preferences, and the key of each lobby visited."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from client.storage import versioned
from netcards import codec, text
from netcards.codec import Bytes32
from netcards.hearts import Rules
from netcards.io import disk
from netcards.protocol.charter import Level

VERSION = 2
MAX_LOBBIES = 1000
MAX_TURN_TIMER = 3600
Pace = Literal["slow", "normal", "fast", "instant"]


class KnownLobby(msgspec.Struct, frozen=True):
    address: str
    key: Bytes32


class Profile(msgspec.Struct, frozen=True):
    version: int = VERSION
    name: str = ""
    language: str | None = None
    pace: Pace = "normal"
    bot_level: Level = "normal"
    four_colours: bool = False
    letters: bool = False
    bell: bool = True
    play_forced: bool = False
    finish_quickly: bool = True
    turn_timer: Annotated[int, Meta(ge=0, le=MAX_TURN_TIMER)] = 0
    high_to_low: bool = False
    rules: Rules = Rules()
    """These three are what was last chosen for a table."""
    hints: bool = True
    clock: Annotated[int, Meta(ge=0, le=MAX_TURN_TIMER)] = 0
    lobbies: tuple[KnownLobby, ...] = ()
    """The most recent first."""

    def key_of(self, address: str) -> bytes | None:
        return next((lobby.key for lobby in self.lobbies if lobby.address == address), None)

    def visited(self, address: str, key: bytes) -> "Profile":
        others = [lobby for lobby in self.lobbies if lobby.address != address]
        return replace(self, lobbies=(KnownLobby(address, key), *others[: MAX_LOBBIES - 1]))


def load(folder: Path) -> Profile:
    path = folder / "profile.json"
    with disk.using(path):
        if not path.exists():
            return Profile()
    profile = versioned.decode(disk.read(path, versioned.MAX_FILE), Profile, VERSION, path)
    language = profile.language and text.fold(profile.language)
    name = text.clean(profile.name)[: text.NAME_LENGTH]
    # Version 2 only adds fields, so their defaults are the whole migration.
    return replace(profile, version=VERSION, name=name, language=language)


def update(folder: Path, change: Callable[[Profile], Profile]) -> None:
    """Several clients can share a folder, so each change is made to the file as it is now."""
    if change(saved := load(folder)) == saved:
        return
    disk.make_folder(folder)
    held = disk.lock(folder / "profile.lock", wait=10)
    try:
        changed = codec.encode(change(load(folder)))
        disk.write(folder / "profile.json", msgspec.json.format(changed) + b"\n")
    finally:
        held.release()
