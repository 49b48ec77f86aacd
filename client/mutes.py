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
    names: set[str]
    """Folded. Earlier names are kept, because earlier chat bears them."""
    keys: set[bytes] = field(default_factory=set)
    speakers: set[int] = field(default_factory=set)
    """The lobby's numbers for them, which outlast a reconnection under a new name and key."""


class Mutes:
    """People are matched by key, which survives a rename, and by name, which survives a new
    game."""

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
        """For a new table, where the same numbers may stand for other people."""
        for person in self._people:
            person.speakers.clear()

    def recognise(self, present: Collection["Player"], said: Iterable["Chat | Nudged"]) -> None:
        """Learn under which names, keys and numbers the muted people are at the table now."""
        numbered = [remark for remark in said if remark.speaker]
        for person in self._people:
            person.speakers |= {
                chat.speaker for chat in numbered if fold(chat.name) in person.names
            }
            found = [player for player in present if player.key in person.keys]
            if not found:
                found = [player for player in present if fold(player.name) in person.names]
            # Someone else may have taken a name that this person gave up.
            person.names -= {fold(player.name) for player in present}
            person.names |= {fold(player.name) for player in found}
            person.names |= {
                fold(chat.name) for chat in numbered if chat.speaker in person.speakers
            }
            person.keys |= {player.key for player in found}
