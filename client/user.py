"""The person at this client: their folder, their profile, and this run's flags on top of it."""

import getpass
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import trio
from msgspec.structs import replace

from client.mutes import Mutes
from client.options import Options
from client.storage import profile
from client.text.language import _
from netcards import text
from netcards.io.address import Address
from netcards.io.disk import StorageError

if TYPE_CHECKING:
    from client.storage.endings import StoredGame
    from client.storage.groups import GroupEntry
    from netcards.groups.keys import GroupKey
    from netcards.protocol.messages import HeldLog

_RECENT_LOBBIES = 3


class Undelivered(NamedTuple):
    """A finished game's log, still to be sent to a lobby from which that game had moved."""

    address: str
    key: bytes
    """The key of the lobby at `address`."""
    password: str | None
    held: "HeldLog"
    """The game's id, and the hash of `lines`."""
    lines: list[str]


class User:
    """What the client knows of its player for the length of one run, across all tables."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.folder = options.data
        self.games = options.data / "games"
        """The folder of the games' records."""
        self.solo = options.data / "solo"
        """The folder for games against bots, which has their seat files."""
        self.mutes = Mutes()
        self.has_kept_seat = False
        """Whether the player still has a seat to go back to at the table that they last left."""
        self.unfinished: list[StoredGame] = []
        """The games with a seat to go back to, latest first. `look_for_unfinished` updates it."""
        self.groups: list[GroupEntry] = []
        """This player's groups, latest meeting first. `look_for_groups` updates it."""
        self.group_lobbies: dict[GroupKey, str] = {}
        """For each group that the LAN has been searched for, a description of the lobby where it is
        meeting, or "" if none was found.
        """
        self.undelivered: list[Undelivered] = []
        self._notices: list[str] = []
        self._reported: set[Path] = set()
        """The unreadable files about which the player has already been told."""
        # One thread, so that changes reach the profile in the order in which they were made.
        self._writer = ThreadPoolExecutor(max_workers=1)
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
        self._report_outside_change()

    @property
    def name(self) -> str:
        return self.profile.name or _login_name()

    @property
    def has_solo_game(self) -> bool:
        return any(game.is_solo for game in self.unfinished)

    @property
    def recent_lobbies(self) -> list[Address]:
        addresses = []
        for lobby in self.profile.lobbies[:_RECENT_LOBBIES]:
            with suppress(ValueError):
                addresses.append(Address.parse(lobby.address))
        return addresses

    def tell(self, sentence: str) -> None:
        """Queue a notice for the player. A front shows it after calling `take_notices`."""
        if sentence not in self._notices:
            self._notices.append(sentence)

    def take_notices(self) -> list[str]:
        """Empty the queue of notices and return them. The caller must show them."""
        notices = self._notices
        self._notices = []
        return notices

    async def look_for_unfinished(self) -> None:
        """Bring `unfinished` up to date."""
        self.unfinished = await trio.to_thread.run_sync(self._find_unfinished)

    async def look_for_groups(self) -> None:
        """Bring `groups` up to date."""
        self.groups = await trio.to_thread.run_sync(self._find_groups)

    def remember(self, **changes: Any) -> None:
        """Change fields of the profile.

        It returns at once. The file is saved in a thread, which the program waits for when it ends.
        """
        self.profile = replace(self.profile, **changes)
        self._writer.submit(self._save_or_tell, changes)

    def remember_flags(self) -> None:
        """Save `--name` and `--lang` in the profile. `--json` and `--autoplay` do not call it."""
        if self.options.name:
            self._save({"name": self.options.name})
        if self.options.lang:
            self._save({"language": self.options.lang})

    def finish_saving(self) -> None:
        self._writer.shutdown()

    def pin(self, address: str, key: bytes) -> None:
        """Save `key` in the profile as the one to expect from the lobby at `address`."""
        self.profile = self.profile.with_visit(address, key)
        profile.update(self.folder, lambda saved: saved.with_visit(address, key))

    def _save(self, changes: dict[str, Any]) -> None:
        profile.update(self.folder, lambda saved: replace(saved, **changes))

    def _save_or_tell(self, changes: dict[str, Any]) -> None:
        try:
            self._save(changes)
        except StorageError as error:
            self._tell_error(error)

    def _tell_error(self, error: StorageError) -> None:
        # Imported here, because it loads the game's code, which would slow the main menu's start.
        from client.text import problems

        self.tell(problems.describe(error))

    def _report_outside_change(self) -> None:
        if not profile.was_changed_outside(self.folder):
            return
        sentence = _(
            "{path} has been edited or damaged since netcards saved it, and is used as it now is."
            " If that was not you, check your preferences."
        )
        self.tell(sentence.format(path=profile.path_in(self.folder)))
        # In a folder that cannot be written, it is reported again next time.
        with suppress(StorageError):
            profile.accept_outside_change(self.folder)

    def _find_unfinished(self) -> "list[StoredGame]":
        seats = [*self.folder.glob("seats/*.seat"), *self.solo.glob("seats/*.seat")]
        if not seats:
            return []
        # Imported here, because it loads the game's code, which would slow the main menu's start.
        from client.storage import endings

        survey = endings.survey(self.folder)
        self._tell_once(survey.seat_errors)
        return survey.unfinished

    def _find_groups(self) -> "list[GroupEntry]":
        if not (self.folder / "groups").is_dir():
            return []
        from client.storage import groups

        entries, errors = groups.entries(self.folder)
        self._tell_once(errors)
        return [entry for entry in entries if not entry.has_left]

    def _tell_once(self, errors: list[StorageError]) -> None:
        for error in errors:
            if error.path not in self._reported:
                self._reported.add(error.path)
                self._tell_error(error)


def _login_name() -> str:
    try:
        login = text.clean(getpass.getuser().capitalize())
    except (OSError, KeyError):
        login = ""
    return login[: text.NAME_LENGTH].strip() or _("Player")
