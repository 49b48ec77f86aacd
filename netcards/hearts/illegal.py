"""Why a move is refused."""

from enum import StrEnum

from netcards.cards import TWO_OF_CLUBS, Card, Suit


class Reason(StrEnum):
    """A stable code that a client can translate."""

    NOT_NOW = "not_now"
    NOT_HELD = "not_held"
    PASS_THREE = "pass_three"
    PASS_REPEATS = "pass_repeats"
    LEAD_TWO_OF_CLUBS = "lead_two_of_clubs"
    """The first trick must be led with the lowest club in play. At five or six seats, the two is
    not in play, and a higher club takes its place."""
    FOLLOW_SUIT = "follow_suit"
    POINTS_ON_FIRST_TRICK = "points_on_first_trick"
    HEARTS_NOT_BROKEN = "hearts_not_broken"
    CLAIM_UNCERTAIN = "claim_uncertain"


_ENGLISH = {
    Reason.NOT_NOW: "That move cannot be made now",
    Reason.NOT_HELD: "You do not hold {card}",
    Reason.PASS_THREE: "You must pass exactly three cards",
    Reason.PASS_REPEATS: "You must pass three different cards",
    Reason.LEAD_TWO_OF_CLUBS: "You must lead the {rank} of clubs",
    Reason.FOLLOW_SUIT: "You must follow {suit}",
    Reason.POINTS_ON_FIRST_TRICK: "No penalty card may fall on the first trick",
    Reason.HEARTS_NOT_BROKEN: "You cannot lead a heart until hearts are broken",
    Reason.CLAIM_UNCERTAIN: "You are not certain to take every remaining trick",
}


class IllegalMove(ValueError):
    """The rules forbid this move, and nothing has changed.

    `card` is the card refused and `suit` the suit led, where the reason has one. `wanted` is the
    card that must be led to the first trick.
    """

    def __init__(
        self,
        reason: Reason,
        card: Card | None = None,
        suit: Suit | None = None,
        wanted: Card | None = None,
    ) -> None:
        super().__init__(reason, card, suit, wanted)
        self.reason = reason
        self.card = card
        self.suit = suit
        self.wanted = wanted

    def __str__(self) -> str:
        suit = "" if self.suit is None else self.suit.name.lower()
        rank = (self.wanted or TWO_OF_CLUBS).rank.name.lower()
        return _ENGLISH[self.reason].format(card=self.card, suit=suit, rank=rank)
