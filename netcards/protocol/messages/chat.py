"""The messages for chat, and for nudging a slow player."""

from typing import Annotated

from msgspec import Meta

from netcards import text
from netcards.codec import Count, SeatNumber
from netcards.protocol.charter import clean_field
from netcards.protocol.messages.base import FromSomeone, Message, Seconds

Said = Annotated[str, Meta(max_length=text.CHAT_LENGTH)]
"""The text of one line of chat."""


class Say(Message, frozen=True, tag="say"):
    """From a client: a line of chat, which the lobby relays as `Chat`."""

    text: Said

    def __post_init__(self) -> None:
        clean_field(self, "text", text.CHAT_LENGTH)


class Chat(FromSomeone, frozen=True, tag="chat"):
    """From a lobby: a line of chat."""

    text: Said
    seat: SeatNumber | None
    """The speaker's seat. None if the speaker has no seat at this table."""
    number: Count = 0
    """The line's serial number, or 0 if it has none. Recent chat is sent again at each join, and a
    client uses the number to recognise a line that it already has."""
    age: Seconds = 0
    """How many seconds ago the line was said."""
    from_host: bool = False
    """The person who runs the lobby said it, from the lobby's console."""
    speaker: Count = 0
    """A number that identifies the speaker. It stays the same if they reconnect under another name,
    so that they stay muted."""
    from_elsewhere: bool = False
    """The line was said at another of a group's tables, or between rounds."""

    def __post_init__(self) -> None:
        super().__post_init__()
        clean_field(self, "text", text.CHAT_LENGTH)


class Nudge(Message, frozen=True, tag="nudge"):
    """From a client: reminds the person in this seat that the table is waiting for them."""

    seat: SeatNumber


class Nudged(FromSomeone, frozen=True, tag="nudged"):
    """From a lobby: the named person has sent a `Nudge` to this client's seat."""

    speaker: Count = 0
    """Identifies the sender, as `Chat.speaker` does."""
