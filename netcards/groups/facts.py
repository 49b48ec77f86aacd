"""What a group is made of: small facts that never change once they are written.

A change, such as a new name, is a new fact with a higher `revision` than the fact that it replaces.
So two copies of a group merge by taking the facts of both.
"""

from typing import Annotated

from msgspec import Meta

from netcards import codec, text
from netcards.codec import Strict
from netcards.crypto.primitives import sha256
from netcards.hearts import Rules
from netcards.hearts.rules import FIXED_LENGTHS, LAST_POSSIBLE_HAND, PARTNER_SIZES, SIZES
from netcards.protocol.charter import Name, TableOptions, clean_field

ID_SIZE = 8
EARLIEST_MOMENT = 86_400
"""A day after the start of 1970, so that the date is not before 1970 in any time zone."""
USUAL_ROUND_HANDS = 4

Id = Annotated[bytes, Meta(min_length=ID_SIZE, max_length=ID_SIZE)]
"""Identifies a member, a game or a fact."""
Moment = Annotated[int, Meta(ge=EARLIEST_MOMENT, le=2**33)]
"""Seconds since 1970, within what every system can show as a date."""
Revision = Annotated[int, Meta(ge=0, le=10**6)]
SeasonNumber = Annotated[int, Meta(ge=1, le=10**6)]


class _Fact(Strict, frozen=True, tag_field="fact"):
    pass


class Membership(_Fact, frozen=True, tag="member"):
    """A member's name, and whether they have left the group."""

    member: Id
    revision: Revision
    name: Name
    has_left: bool = False

    def __post_init__(self) -> None:
        clean_field(self, "name", text.NAME_LENGTH)


class UsualRules(_Fact, frozen=True, tag="rules"):
    """The rules and options with which the group's games are played."""

    revision: Revision
    rules: Rules = Rules()
    """Its number of players is not used: the people who come decide that."""
    options: TableOptions = TableOptions()
    round_hands: Annotated[int, Meta(ge=1, le=FIXED_LENGTHS[-1])] = USUAL_ROUND_HANDS
    """How many hands a round at several tables has, unless `rules` fixes the number of hands."""
    least_seats: Annotated[int, Meta(ge=SIZES[0], le=SIZES[-1])] | None = None
    """Bots fill each table up to this size.

    With None, they fill a table of one or two people up to four seats. Either way, a game with
    partners gets one more bot if the number of seats is odd.
    """


class SeasonStart(_Fact, frozen=True, tag="season"):
    """The start of a new season. The first season has no such fact: it starts with the group."""

    number: SeasonNumber
    at: Moment


class Strike(_Fact, frozen=True, tag="strike"):
    """Takes a game out of the season's standings."""

    game: Id
    revision: Revision
    by: Id
    """The member who struck the game, or put it back."""
    is_struck: bool = True
    """False puts the game back."""


class SeatResult(Strict, frozen=True):
    member: Id | None
    """None for a bot, or for a person who is not matched to a member."""
    total: Annotated[int, Meta(ge=-(10**6), le=10**6)]
    moons: Annotated[int, Meta(ge=0, le=LAST_POSSIBLE_HAND)] = 0
    """How many times this seat shot the moon."""


class GameSummary(_Fact, frozen=True, tag="game"):
    """The result of one finished game, as one member's record has it."""

    game: Id
    """For a game that was carried on, this is the id of its first part, so that it counts once."""
    played_at: Moment
    """For a game in a round, this is when the round started."""
    season: SeasonNumber
    hands: Annotated[int, Meta(ge=1, le=LAST_POSSIBLE_HAND)]
    seats: Annotated[tuple[SeatResult, ...], Meta(min_length=SIZES[0], max_length=SIZES[-1])]
    partners: bool = False

    def __post_init__(self) -> None:
        if not self.members or len(set(self.members)) != len(self.members):
            raise ValueError("a game needs a member, and gives each member one seat")
        if self.partners and len(self.seats) not in PARTNER_SIZES:
            raise ValueError("partners need four or six seats")

    @property
    def members(self) -> list[bytes]:
        return [seat.member for seat in self.seats if seat.member]

    @property
    def outcome(self) -> tuple[object, ...]:
        """What two true summaries of one game must agree on."""
        return self.hands, self.partners, *((seat.member, seat.total) for seat in self.seats)

    def opponents(self, number: int) -> list[SeatResult]:
        """The members that seat `number` played against. Its partner is not one of them."""
        size = len(self.seats)
        partner = (number + size // 2) % size if self.partners else None
        return [
            seat
            for other, seat in enumerate(self.seats)
            if seat.member and other not in (number, partner)
        ]


Fact = Membership | UsualRules | SeasonStart | Strike | GameSummary


def id_of(fact: Fact) -> bytes:
    return sha256(codec.encode(fact))[:ID_SIZE]
