"""The messages that carry a game's log: new lines in play, or a whole copy on request."""

from typing import Annotated, Literal

from msgspec import Meta

from netcards.codec import Bytes32, Count, Strict
from netcards.protocol.entries import MAX_LINE
from netcards.protocol.messages.base import Message

_LogLine = Annotated[str, Meta(max_length=MAX_LINE)]


class Line(Message, frozen=True, tag="line"):
    """One line of a game's log. A client sends it to be logged. If the lobby logs it, the lobby
    relays it to everyone at the table once it is on disk."""

    text: _LogLine


class HeldLog(Strict, frozen=True):
    """Identifies the copy of a game's log that a client has."""

    game: Bytes32
    """The game's id."""
    head: Bytes32
    """The hash of all the lines that the client has."""


class Enquire(Message, frozen=True, tag="enquire"):
    """From a client: asks what became of a game, without joining. The answer is `Whereabouts`."""

    game: Bytes32


class Fetch(Message, frozen=True, tag="fetch"):
    """From a client: asks for the lobby's copy of a game.

    The answer is `Whereabouts`, and then one `Line` for each of its `length` lines.
    """

    game: Bytes32
    other_ending: bool = False
    """Asks instead for the copy that `Whereabouts.other_ending` or `Room.other_ending` announced.
    The `Whereabouts` in the answer then has that copy's length and no `head`. Its state is "over",
    or "unknown" if the lobby has no such copy."""


class OfferLog(Message, frozen=True, tag="deliver"):
    """From a client: offers its log to a lobby that may hold a stale copy of the game.

    If the lobby has the game but lacks some of these lines, it asks for the log with `Upload`. It
    then answers with `Whereabouts`, unless it refuses the upload.
    """

    log: HeldLog
    length: Count
    """How many lines the client's copy has."""


class Upload(Message, frozen=True, tag="upload"):
    """From a lobby: asks for the next part of the client's log, after a `Join` or an `OfferLog`.

    The client answers with one `Lines`. The lobby asks first from place 0, and asks again until it
    has as many lines as the client said that it has.
    """

    start: Count
    """The place in the log of the first line that is wanted."""


class Lines(Message, frozen=True, tag="lines"):
    """From a client: answers one `Upload`, with as many lines from its `start` as fit a message."""

    lines: Annotated[tuple[_LogLine, ...], Meta(min_length=1)]


class Whereabouts(Message, frozen=True, tag="whereabouts"):
    """From a lobby: what it knows of a game. This is only a claim, until its log is fetched.

    The fields describe the lobby's own copy, except in the answer to `Fetch(other_ending=True)`.
    """

    state: Literal["playing", "over", "closed", "unknown"]
    """A game is "closed" if the lobby's host has closed its table."""
    length: Count = 0
    """How many lines the lobby's copy of the log has."""
    head: Bytes32 | None = None
    """The hash of all those lines. None if the game is "unknown", or for another ending."""
    people_here: Count = 0
    """How many of the people whom the log names are connected to the game's table here."""
    other_ending: Count = 0
    """The number of lines in another, finished copy of the game. Someone uploaded that copy, but it
    could not replace the lobby's own. 0 if there is no such copy."""
