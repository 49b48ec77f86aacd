"""The people whose chat this player has chosen not to see."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from netcards.text import fold

if TYPE_CHECKING:
    from netcards.protocol.charter import Player
    from netcards.protocol.messages import Chat, Nudged


@dataclass
class _Muted:
    """One muted person, and everything by which they can be recognised."""

    names: set[str]
    """Their names, without case or accents. Old names stay, to hide chat sent under them."""
    keys: set[bytes] = field(default_factory=set)
    speakers: set[int] = field(default_factory=set)
    """The speaker numbers that the lobby puts on their chat. A connection has the same number at
    every table. A later connection from the same address can inherit it, even with a new name and
    a new key."""


class Mutes:
    """The muted people. Each is tracked by key, by name and by speaker number.

    A person's key stays the same if they change their name. Their name stays the same in a new
    game, where they have a new key.
    """

    def __init__(self) -> None:
        self._people: list[_Muted] = []

    def __contains__(self, name: str) -> bool:
        return any(fold(name) in person.names for person in self._people)

    def __bool__(self) -> bool:
        return bool(self._people)

    def toggle(self, name: str) -> bool:
        """Returns whether they are now muted."""
        if name in self:
            self._people = [person for person in self._people if fold(name) not in person.names]
            return False
        self._people.append(_Muted({fold(name)}))
        return True

    def forget_speakers(self) -> None:
        """Call this at each new table, since a speaker number may by then have passed to someone
        else at the same address."""
        for person in self._people:
            person.speakers.clear()

    def recognise(self, present: Collection["Player"], remarks: Iterable["Chat | Nudged"]) -> None:
        """Update each muted person's names, keys and speaker numbers, from the people and the
        chat."""
        with_speaker = [remark for remark in remarks if remark.speaker]
        for person in self._people:
            person.speakers |= {
                chat.speaker for chat in with_speaker if fold(chat.name) in person.names
            }
            matching = [player for player in present if player.key in person.keys]
            if not matching:
                matching = [player for player in present if fold(player.name) in person.names]
            # Someone else may have taken a name that this person gave up.
            person.names -= {fold(player.name) for player in present}
            person.names |= {fold(player.name) for player in matching}
            person.names |= {
                fold(chat.name) for chat in with_speaker if chat.speaker in person.speakers
            }
            person.keys |= {player.key for player in matching}
