"""What a seat can sign. Sizes are in the schema, so a lobby refuses a misshapen move."""

from typing import Annotated

from msgspec import Meta

from netcards.codec import Bytes32, SeatNumber, Strict
from netcards.crypto.masks import POINT_SIZE
from netcards.crypto.primitives import TAG_SIZE
from netcards.crypto.seals import EVERY_CARD, HASHES_SIZE, OPENING_SIZE, SealedHand


def _size(size: int) -> Meta:
    return Meta(min_length=size, max_length=size)


_CardName = Annotated[str, Meta(pattern=r"\A[2-9TJQKA][CDHS]\Z")]
_Openings = Annotated[bytes, Meta(max_length=52 * OPENING_SIZE)]
_BoxedKey = Annotated[bytes, _size(32 + TAG_SIZE)]


class _Move(Strict, frozen=True, tag_field="do"):
    pass


class Commit(_Move, frozen=True, tag="commit"):
    commitment: Bytes32
    key: Bytes32


class Shuffle(_Move, frozen=True, tag="shuffle"):
    points: Annotated[bytes, _size(52 * POINT_SIZE)]


class Unmask(_Move, frozen=True, tag="unmask"):
    points: Annotated[bytes, _size(39 * POINT_SIZE)]


class Pass(_Move, frozen=True, tag="pass"):
    box: Annotated[bytes, _size(3 + TAG_SIZE)]


class Deliver(_Move, frozen=True, tag="deliver"):
    box: _BoxedKey


class Seal(_Move, frozen=True, tag="seal"):
    bits: Annotated[int, Meta(ge=0, le=EVERY_CARD)]
    hashes: Annotated[bytes, _size(HASHES_SIZE)]
    two_of_clubs: Annotated[bytes, _size(OPENING_SIZE)]

    @property
    def hand(self) -> SealedHand:
        return SealedHand(self.bits, self.hashes)


class Play(_Move, frozen=True, tag="play"):
    card: _CardName
    openings: _Openings
    """The card's, then those of its blockers in order."""


class Claim(_Move, frozen=True, tag="claim"):
    cards: Annotated[tuple[_CardName, ...], Meta(max_length=13)]
    openings: _Openings


class Reveal(_Move, frozen=True, tag="reveal"):
    seed: Bytes32 | None
    """None from a seat that has not committed, or a stand-in that was not given the seed."""


class HandOver(_Move, frozen=True, tag="handover"):
    """Gives the seat from its player to its stand-in, or back."""

    seed: _BoxedKey | None


class Vote(_Move, frozen=True, tag="vote"):
    """To replace the `out` seats with their stand-ins and deal again, or to `end` the game."""

    out: Annotated[tuple[SeatNumber, ...], Meta(min_length=1, max_length=3)]
    end: bool = False

    def __post_init__(self) -> None:
        if list(self.out) != sorted(set(self.out)):
            raise ValueError("a vote lists each seat once, in order")


HandMove = Commit | Shuffle | Unmask | Pass | Deliver | Seal | Play | Claim
Move = HandMove | Reveal | HandOver | Vote
