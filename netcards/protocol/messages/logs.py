"""The messages that carry a game's log: line by line in play, or a whole copy at once."""

from typing import Annotated, Literal

from msgspec import Meta

from netcards.codec import Bytes32, Count, Strict
from netcards.protocol.entries import MAX_LINE
from netcards.protocol.messages.base import Message

_LogLine = Annotated[str, Meta(max_length=MAX_LINE)]


class Line(Message, frozen=True, tag="line"):
    """One line of a game's log. A client sends it to be logged, and the lobby relays it to everyone
    once it is on disk."""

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

    The answer is `Whereabouts`, and then a `Line` for each line of the log.
    """

    game: Bytes32
    other_ending: bool = False
    """Asks instead for the copy that `Whereabouts.other_ending` announced."""


class OfferLog(Message, frozen=True, tag="deliver"):
    """From a client: offers its log to a lobby that may hold a stale copy of the game.

    The lobby sends `Upload` if it wants the lines. Its last answer is always `Whereabouts`.
    """

    log: HeldLog
    length: Count


class Upload(Message, frozen=True, tag="upload"):
    """From a lobby: asks the client to send its copy of the log, from `start` to the end."""

    start: Count
    """The place in the log of the first line that is wanted."""


class Lines(Message, frozen=True, tag="lines"):
    """From a client: the lines that `Upload` asked for."""

    lines: Annotated[tuple[_LogLine, ...], Meta(min_length=1)]


class Whereabouts(Message, frozen=True, tag="whereabouts"):
    """From a lobby: what it knows of a game. This is only a claim, until its log is fetched."""

    state: Literal["playing", "over", "closed", "unknown"]
    """A game is "closed" if the lobby's host has closed its table."""
    length: Count = 0
    """How many lines the lobby's copy of the log has."""
    head: Bytes32 | None = None
    """The hash of all those lines."""
    people_here: Count = 0
    """How many of the game's people are connected to this lobby."""
    other_ending: Count = 0
    """The number of lines in another, finished copy of the game. Someone uploaded that copy, but it
    could not replace the lobby's own. 0 if there is no such copy."""
