"""The player's name, language and preferences, and the key of each lobby visited.

People may edit this file, so a wrong checksum on the whole file is not an error. It is reported
once, and the file is used as it stands. Nobody edits a lobby's key by hand, so each key has its own
checksum, and a mismatch there is an error.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from netcards import codec, text
from netcards.codec import Bytes32, Malformed
from netcards.hearts import Rules
from netcards.io import disk, versioned
from netcards.protocol.charter import Level

VERSION = 3
MAX_LOBBIES = 1000
MAX_TURN_TIMER = 3600
Pace = Literal["slow", "normal", "fast", "instant"]
_FIRST_WITH_CHECKSUMS = 3


class KnownLobby(msgspec.Struct, frozen=True):
    """The key that is pinned for a lobby's address."""

    address: str
    key: Bytes32
    checksum: str = ""
    """Empty in a profile of version 1 or 2."""
    shown_key: Bytes32 | None = None
    """A changed key that the player was shown. It is the only one that --trust-new-key accepts."""

    @classmethod
    def of(cls, address: str, key: bytes) -> "KnownLobby":
        return cls(address, key, versioned.checksum(key + address.encode()))


class Profile(msgspec.Struct, frozen=True):
    """The contents of `profile.json`.

    To add a field, give it a default. Older files then need no migration.
    """

    version: int = VERSION
    name: str = ""
    language: str | None = None
    pace: Pace = "normal"
    bot_level: Level = "normal"
    four_colours: bool = False
    letters: bool = False
    """Write suits as letters instead of symbols."""
    bell: bool = True
    play_forced: bool = False
    """When only one card is legal, play it without asking."""
    finish_quickly: bool = True
    """Once no points are left in a hand, play the remaining cards without asking."""
    turn_timer: Annotated[int, Meta(ge=0, le=MAX_TURN_TIMER)] = 0
    """Seconds after which this client plays for the player. 0 means never."""
    high_to_low: bool = False
    """Sort each suit from the ace down."""
    # The next four fields are the rules and options that the player last chose for a table.
    rules: Rules = Rules()
    hints: bool = True
    clock: Annotated[int, Meta(ge=0, le=MAX_TURN_TIMER)] = 0
    """The seconds that each player has for a turn. 0 means no limit."""
    all_tricks: bool = False
    lobbies: tuple[KnownLobby, ...] = ()
    """The most recent first."""

    def key_of(self, address: str) -> bytes | None:
        return next((lobby.key for lobby in self.lobbies if lobby.address == address), None)

    def shown_key_of(self, address: str) -> bytes | None:
        return next((lobby.shown_key for lobby in self.lobbies if lobby.address == address), None)

    def with_shown_key(self, key: bytes, *, instead_of: bytes) -> "Profile":
        """This profile with `key` as the `shown_key` of each lobby whose pin is `instead_of`."""
        lobbies = tuple(
            replace(lobby, shown_key=key) if lobby.key == instead_of else lobby
            for lobby in self.lobbies
        )
        return replace(self, lobbies=lobbies)

    def address_of(self, key: bytes) -> str | None:
        return next((lobby.address for lobby in self.lobbies if lobby.key == key), None)

    def with_visit(self, address: str, key: bytes) -> "Profile":
        """This profile with `key` pinned for `address`, as the most recent lobby."""
        others = [lobby for lobby in self.lobbies if lobby.address != address]
        return replace(self, lobbies=(KnownLobby.of(address, key), *others[: MAX_LOBBIES - 1]))


def path_in(folder: Path) -> Path:
    return folder / "profile.json"


def load(folder: Path) -> Profile:
    path = path_in(folder)
    contents = _read(path)
    if contents is None:
        return Profile()
    with versioned.checking(path):
        version = versioned.version_of(contents, VERSION, path)
        profile = versioned.parse(contents, Profile)
        lobbies = tuple(_checked(lobby, version) for lobby in profile.lobbies)
    language = profile.language and text.fold(profile.language)
    name = text.clean(profile.name)[: text.NAME_LENGTH]
    # Each version has only added fields, so their defaults are the whole migration.
    return replace(profile, version=VERSION, name=name, language=language, lobbies=lobbies)


def was_changed_outside(folder: Path) -> bool:
    """Whether an editor, or damage, has changed a value since this program saved the file."""
    path = path_in(folder)
    contents = _read(path)
    if contents is None:
        return False
    with versioned.checking(path):
        version = versioned.version_of(contents, VERSION, path)
        values = versioned.parse(contents, dict[str, object])
    stated = values.pop("checksum", None)
    if stated is None and version < _FIRST_WITH_CHECKSUMS:
        return False
    return stated != _checksum(values)


def accept_outside_change(folder: Path) -> None:
    """Save the file with a fresh checksum, so that the change is not reported again."""
    _rewrite(folder, lambda saved: saved)


def update(folder: Path, change: Callable[[Profile], Profile]) -> None:
    saved = load(folder)
    if change(saved) != saved:
        _rewrite(folder, change)


def _rewrite(folder: Path, change: Callable[[Profile], Profile]) -> None:
    """Several clients can share a folder, so each change is made to the file as it is now."""
    disk.make_folder(folder)
    with disk.briefly_locked(path_in(folder)):
        values = versioned.parse(codec.encode(change(load(folder))), dict[str, object])
        values["checksum"] = _checksum(values)
        disk.write(path_in(folder), msgspec.json.format(codec.encode(values)) + b"\n")


def _read(path: Path) -> str | None:
    with disk.using(path):
        if not path.exists():
            return None
    return text.decode(disk.read(path, versioned.MAX_FILE))


def _checksum(values: dict[str, object]) -> str:
    """A checksum of the values and not the bytes, so an editor may lay the file out as it likes."""
    return versioned.checksum(msgspec.json.encode(values, order="sorted"))


def _checked(lobby: KnownLobby, version: int) -> KnownLobby:
    """The entry with its checksum, which older profiles lack. Raises `Malformed` on a mismatch."""
    expected = replace(KnownLobby.of(lobby.address, lobby.key), shown_key=lobby.shown_key)
    if version >= _FIRST_WITH_CHECKSUMS and lobby != expected:
        raise Malformed(f"lobbies: {text.clean(lobby.address)[:80]}")
    return expected
