"""The person at this client: their folder, their profile, and this run's flags on top of it."""

import getpass
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from client.mutes import Mutes
from client.options import Options
from client.storage import profile
from client.text.language import _
from netcards import text
from netcards.io.address import Address

_RECENT = 3


class User:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.folder = options.data
        self.games = options.data / "games"
        self.solo = options.data / "solo"
        self.mutes = Mutes()
        self.has_kept_seat = False
        """Whether the last table left is still waiting for this player."""
        flags = {
            "name": options.name,
            "language": options.lang,
            "pace": options.pace,
            "turn_timer": options.turn_timer,
            "bot_level": options.level,
            "letters": options.letters or None,
        }
        given: dict[str, Any] = {flag: value for flag, value in flags.items() if value is not None}
        self.profile = replace(profile.load(self.folder), **given)

    @property
    def name(self) -> str:
        return self.profile.name or _login_name()

    @property
    def has_solo_game(self) -> bool:
        return any((self.solo / "seats").glob("*.seat"))

    @property
    def has_game_with_friends(self) -> bool:
        if not any((self.folder / "seats").glob("*.seat")):
            return False
        # Imported only now, because it brings the engine, which the main menu does without.
        from client.storage import seats

        return seats.has_begun_game(self.folder / "seats")

    @property
    def recent_lobbies(self) -> list[Address]:
        addresses = []
        for lobby in self.profile.lobbies[:_RECENT]:
            with suppress(ValueError):
                addresses.append(Address.parse(lobby.address))
        return addresses

    def remember(self, **changes: Any) -> None:
        self.profile = replace(self.profile, **changes)
        profile.update(self.folder, lambda saved: replace(saved, **changes))

    def remember_flags(self) -> None:
        """A person's name and language are kept for next time. A script's are not."""
        if self.options.name:
            self.remember(name=self.options.name)
        if self.options.lang:
            self.remember(language=self.options.lang)

    def pin(self, address: str, key: bytes) -> None:
        self.profile = self.profile.visited(address, key)
        profile.update(self.folder, lambda saved: saved.visited(address, key))


def _login_name() -> str:
    try:
        login = text.clean(getpass.getuser().capitalize())
    except (OSError, KeyError):
        login = ""
    return login[: text.NAME_LENGTH].strip() or _("Player")
