"""The base classes, field types and checks that several kinds of message share."""

from typing import Annotated

from msgspec import Meta

from netcards import text
from netcards.codec import Strict
from netcards.hearts import Rules
from netcards.protocol.charter import MOST_SEATS, Name, clean_field

AT_MOST_ONE_PER_SEAT = Meta(max_length=MOST_SEATS)
"""Limits a tuple to at most one item for each seat."""
Signature = Annotated[bytes, Meta(max_length=64)]
Seconds = Annotated[float, Meta(ge=0, le=10**9)]


class Message(Strict, frozen=True, tag_field="type"):
    """The base of every message. In JSON, the field `type` holds the subclass's tag."""


class FromSomeone(Message, frozen=True):
    """The base of the messages in which a lobby reports what a named person said or did."""

    name: Name

    def __post_init__(self) -> None:
        clean_field(self, "name", text.NAME_LENGTH)


def cleaned_seat_names(names: tuple[str, ...], rules: Rules) -> tuple[str, ...]:
    """The names, made safe to show. Raises `ValueError` unless there is one a seat, or none."""
    cleaned = tuple(text.clean(name)[: text.NAME_LENGTH] for name in names)
    if cleaned and (len(cleaned) != rules.players or not all(cleaned)):
        raise ValueError("the names do not fit the size of the table")
    return cleaned
