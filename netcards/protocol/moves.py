"""What can be signed into a log. The tags and field names are part of the protocol."""

from typing import Annotated, Literal

from msgspec import Meta, field

from netcards.cards import DECK
from netcards.codec import Bytes32, Malformed, SeatNumber, Strict
from netcards.crypto.masks import POINT_SIZE
from netcards.crypto.primitives import TAG_SIZE
from netcards.crypto.seals import PAD_SIZE, SealedHand
from netcards.hearts import Rules
from netcards.hearts.rules import PASS_SIZE
from netcards.protocol.charter import MOST_SEATS, Player

_CardName = Annotated[str, Meta(pattern=r"\A[2-9TJQKA][CDHS]\Z")]
BoxedKey = Annotated[bytes, Meta(min_length=32 + TAG_SIZE, max_length=32 + TAG_SIZE)]


class Move(Strict, frozen=True, tag_field="do"):
    pass


class Commit(Move, frozen=True, tag="commit"):
    commitment: Bytes32
    key: Bytes32


class Shuffle(Move, frozen=True, tag="shuffle", omit_defaults=True):
    points: bytes
    escrow: Bytes32 = b""
    """The seed, hidden under one part for each other seat. Version 1 has none."""


class Unmask(Move, frozen=True, tag="unmask"):
    points: bytes


class Pass(Move, frozen=True, tag="pass"):
    box: Annotated[bytes, Meta(min_length=PASS_SIZE + TAG_SIZE, max_length=PASS_SIZE + TAG_SIZE)]


class Deliver(Move, frozen=True, tag="deliver"):
    box: BoxedKey


class Seal(Move, frozen=True, tag="seal"):
    bits: Annotated[int, Meta(ge=0, lt=1 << len(DECK))]
    hashes: bytes
    first_lead: bytes = field(name="two_of_clubs")
    """The opening of the lowest club, which shows who leads."""

    @property
    def hand(self) -> SealedHand:
        return SealedHand(self.bits, self.hashes)


class Play(Move, frozen=True, tag="play"):
    card: _CardName
    openings: bytes
    """The card's, then those of its blockers in order."""


class Claim(Move, frozen=True, tag="claim"):
    cards: tuple[_CardName, ...]
    openings: bytes


class Reveal(Move, frozen=True, tag="reveal"):
    seed: Bytes32 | None
    """None from a seat that has not committed, or a bot that was not given the seed."""


class Release(Move, frozen=True, tag="release"):
    """This seat's part of a lost seat's escrow, encrypted to the bot that now holds it."""

    box: BoxedKey


class Leave(Move, frozen=True, tag="leave"):
    bot: Player
    seed: BoxedKey | None
    """None before this seat has committed, or if its holder has lost the seed."""


class Seated(Strict, frozen=True):
    seat: SeatNumber
    player: Player


Last = Literal["hand", "now"]


class Motion(Move, frozen=True, tag="motion", omit_defaults=True):
    bots: Annotated[tuple[Seated, ...], Meta(max_length=MOST_SEATS)]
    """The seats to give to these bots now, in order."""
    admit: Seated | None
    """The person to make the owner of a bot's seat."""
    end: bool
    """End the game unfinished, with no winner."""
    last: Last | None = None
    """End the game with a winner: after this "hand", or "now", on the hands already scored."""


class Result(Move, frozen=True, tag="result"):
    """A person's signed statement that the game which they were playing ended with these totals."""

    totals: Annotated[tuple[int, ...], Meta(max_length=MOST_SEATS)]


DealMove = Commit | Shuffle | Unmask | Pass | Deliver | Seal | Play | Claim | Reveal


def check_sizes(move: Move, rules: Rules) -> None:
    """The sizes that depend on the table. A misshapen move is never logged."""
    cards = len(rules.deck)
    opening = (rules.players - 1) * PAD_SIZE
    match move:
        case Shuffle():
            fits = len(move.points) == cards * POINT_SIZE
        case Unmask():
            fits = len(move.points) == (cards - rules.hand_size) * POINT_SIZE
        case Seal():
            fits = (len(move.hashes), len(move.first_lead)) == (len(DECK) * opening, opening)
        case Play():
            fits = len(move.openings) <= len(DECK) * opening
        case Claim():
            fits = len(move.cards) <= rules.hand_size and len(move.openings) <= len(DECK) * opening
        case _:
            fits = True
    if not fits:
        raise Malformed("a move of the wrong size for this table")
