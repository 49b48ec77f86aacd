"""Reads the summaries of versions 1 and 2.

They have no checksum, so `archive` rebuilds them from the game's record if it can still be read.
"""

from typing import Annotated

import msgspec
from msgspec import Meta

from client.storage.summary import HandSummary, Moment, Summary
from netcards.codec import Malformed, SeatNumber
from netcards.hearts import Rules
from netcards.hearts.rules import SIZES
from netcards.io import versioned


class _Hand(msgspec.Struct):
    points: tuple[int, ...]
    queen: SeatNumber
    moon: SeatNumber | None
    stand_ins: tuple[SeatNumber, ...] = ()
    """The people's seats that a bot played in this hand."""


class _Summary(msgspec.Struct):
    saved: Moment
    names: Annotated[tuple[str, ...], Meta(min_length=SIZES[0], max_length=SIZES[-1])]
    seat: SeatNumber | None
    hands: tuple[_Hand, ...]
    winners: tuple[SeatNumber, ...]
    bots: tuple[SeatNumber, ...] | None = None


def read(contents: str) -> Summary:
    """Convert an old summary. It did not store the game's id, so `game` is empty."""
    old = versioned.parse(contents, _Summary)
    seats = range(len(old.names))
    try:
        return Summary(
            game=b"",
            last_advanced_at=old.saved,
            rules=Rules(players=len(seats)),
            names=old.names,
            seat=old.seat,
            hands=tuple(_hand(old, index) for index in range(len(old.hands))),
            totals=tuple(sum(hand.points[seat] for hand in old.hands) for seat in seats),
            winners=old.winners,
            is_over=bool(old.winners),
            is_signed_by_me=bool(old.winners),
        )
    except (ValueError, IndexError):
        raise Malformed("the figures do not fit the size of the table") from None


def _hand(old: _Summary, index: int) -> HandSummary:
    hand = old.hands[index]
    bots = old.bots
    if bots is None:
        # Version 1 did not say who was a bot, and a bot must not be listed as a friend.
        bots = tuple(seat for seat in range(len(old.names)) if seat != old.seat)
    people = tuple(
        None if seat in bots or seat in hand.stand_ins else name
        for seat, name in enumerate(old.names)
    )
    shooters = () if hand.moon is None else (hand.moon,)
    return HandSummary(index + 1, hand.points, people, hand.queen, shooters)
