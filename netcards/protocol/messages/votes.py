"""The messages that gather signatures on a motion, before the motion goes into the log."""

from typing import Annotated

from msgspec import Meta

from netcards.codec import Strict
from netcards.protocol.charter import MOST_SEATS
from netcards.protocol.entries import Body
from netcards.protocol.messages.base import AT_MOST_ONE_PER_SEAT, FromSomeone, Message, Signature

MAX_TALLIES = 2 * MOST_SEATS
"""The most motions that can be open at a table at once."""


class Vote(Message, frozen=True, tag="vote"):
    """From a client: one person's vote on a motion. The first signature opens the motion."""

    motion: Body
    signature: Signature | None
    """The voter's signature on the motion. None is a vote against, which ends the vote."""


class Tally(Strict, frozen=True):
    """An open motion, and the signatures that it has so far."""

    motion: Body
    signatures: Annotated[tuple[Signature | None, ...], AT_MOST_ONE_PER_SEAT]
    """One for each key in `motion.by`, in that order. None for a voter who has not signed."""


class Votes(Message, frozen=True, tag="votes"):
    """From a lobby: every motion that is open."""

    tallies: Annotated[tuple[Tally, ...], Meta(max_length=MAX_TALLIES)]


class Declined(FromSomeone, frozen=True, tag="declined"):
    """From a lobby: the named person has voted against this motion."""

    motion: Body
