"""The moves that an entry of the log can hold. The tags and field names are part of the protocol.

A deal goes from `Commit` to `Reveal`, in the order of the classes below. The moves after those
change who holds a seat, or end the game. `docs/protocol.md` explains the cryptography.
"""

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
"""32 secret bytes, encrypted. In a move, a `box` is a ciphertext, unlike `Player.box`, which
is a public key."""


class Move(Strict, frozen=True, tag_field="do"):
    pass


class Commit(Move, frozen=True, tag="commit"):
    """Binds a seat to its seed for this deal, without revealing the seed."""

    commitment: Bytes32
    """A hash of the seed."""
    key: Bytes32
    """The seat's public X25519 key for this deal."""


class Shuffle(Move, frozen=True, tag="shuffle", omit_defaults=True):
    """The deck after this seat has masked every card and shuffled them."""

    points: bytes
    """The masked cards, each a point on a curve, joined together."""
    escrow: Bytes32 = b""
    """The seat's seed, XORed with one secret part for each other seat. Version 1 has none."""


class Unmask(Move, frozen=True, tag="unmask"):
    """The cards that are dealt to the other seats, with this seat's mask removed."""

    points: bytes
    """Those cards, each a point on a curve, joined together."""


class Pass(Move, frozen=True, tag="pass"):
    """The three cards that this seat passes, encrypted so that the receiver cannot yet read
    them."""

    box: Annotated[bytes, Meta(min_length=PASS_SIZE + TAG_SIZE, max_length=PASS_SIZE + TAG_SIZE)]


class Deliver(Move, frozen=True, tag="deliver"):
    """The key to this seat's `Pass`, encrypted to the receiver. It is sent once all have passed."""

    box: BoxedKey


class Seal(Move, frozen=True, tag="seal"):
    """Commits a seat to the cards that it holds after the pass.

    The seat can later publish a card's *opening*, which proves whether it holds that card.
    """

    bits: Annotated[int, Meta(ge=0, lt=1 << len(DECK))]
    """For each card, whether the seat holds it, hidden under secret pads."""
    hashes: bytes
    """The hashes of those pads."""
    first_lead: bytes = field(name="two_of_clubs")
    """The opening of the lowest club, which shows who leads."""

    @property
    def hand(self) -> SealedHand:
        return SealedHand(self.bits, self.hashes)


class Play(Move, frozen=True, tag="play"):
    """Plays a card, with proof that it is held and that the rules allow it."""

    card: _CardName
    openings: bytes
    """The opening of the card played. Then, in order, the opening of each unplayed card that the
    seat would have had to play instead if it held it."""


class Claim(Move, frozen=True, tag="claim"):
    """Takes all the remaining tricks, by showing that every card in the seat's hand is a winner."""

    cards: tuple[_CardName, ...]
    openings: bytes
    """The opening of each of those cards, in the same order."""


class Reveal(Move, frozen=True, tag="reveal"):
    """Publishes the seat's seed for the audit, after the last trick or once the deal has halted."""

    seed: Bytes32 | None
    """None if the holder has no seed to reveal: the seat has not committed, or the seed was lost,
    or a bot was not given it."""


class Release(Move, frozen=True, tag="release"):
    """Gives this seat's part of another seat's escrow to the bot that has taken that seat over.

    With every part, the bot can recover the seed of the player whom it replaced.
    """

    box: BoxedKey


class Leave(Move, frozen=True, tag="leave"):
    """A person hands their seat to `bot`."""

    bot: Player
    seed: BoxedKey | None
    """The seat's seed, encrypted to the bot. None if the seat has not committed to this deal, or if
    the person has lost the seed."""


class Seated(Strict, frozen=True):
    """A player, and the seat that they have or are to have."""

    seat: SeatNumber
    player: Player


Last = Literal["hand", "now"]
"""When a game that is cut short ends: after this "hand", or "now"."""


class Motion(Move, frozen=True, tag="motion", omit_defaults=True):
    """A decision that the people at the table sign together."""

    bots: Annotated[tuple[Seated, ...], Meta(max_length=MOST_SEATS)]
    """The bots that take seats now, each with its seat, in order of seat."""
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
    """Raise `Malformed` if a move's fields have the wrong sizes for this number of players."""
    cards = len(rules.deck)
    opening_size = (rules.players - 1) * PAD_SIZE
    all_openings_size = len(DECK) * opening_size
    match move:
        case Shuffle():
            fits = len(move.points) == cards * POINT_SIZE
        case Unmask():
            fits = len(move.points) == (cards - rules.hand_size) * POINT_SIZE
        case Seal():
            fits = len(move.hashes) == all_openings_size and len(move.first_lead) == opening_size
        case Play():
            fits = len(move.openings) <= all_openings_size
        case Claim():
            fits = len(move.cards) <= rules.hand_size and len(move.openings) <= all_openings_size
        case _:
            fits = True
    if not fits:
        raise Malformed("a move of the wrong size for this table")
