"""What an audit can conclude about a hand that is not scored."""

from dataclasses import dataclass
from enum import StrEnum

from netcards.protocol.charter import Player


class Offence(StrEnum):
    """A way of cheating. Each `FALSE_` one is a move that does not match its seat's commitment,
    seed or seal."""

    FALSE_SEED = "false_seed"
    FALSE_KEY = "false_key"
    FALSE_SHUFFLE = "false_shuffle"
    FALSE_UNMASK = "false_unmask"
    FALSE_PASS = "false_pass"
    FALSE_SEAL = "false_seal"
    FALSE_ESCROW = "false_escrow"
    FALSE_RELEASE = "false_release"
    FALSE_LEAVE = "false_leave"
    FALSE_OPENING = "false_opening"
    OUT_OF_TURN = "out_of_turn"
    # These six break a rule of play. Each has the same value as its `netcards.hearts.Reason`.
    NOT_HELD = "not_held"
    LEAD_TWO_OF_CLUBS = "lead_two_of_clubs"
    FOLLOW_SUIT = "follow_suit"
    POINTS_ON_FIRST_TRICK = "points_on_first_trick"
    HEARTS_NOT_BROKEN = "hearts_not_broken"
    CLAIM_UNCERTAIN = "claim_uncertain"
    ABANDONED = "abandoned"
    """A seat revealed its seed before the last trick, although nothing was wrong."""


@dataclass(frozen=True, slots=True)
class Proof:
    """The signed entry that shows an offence."""

    place: int
    """The entry's index in the log."""
    seat: int
    signer: Player
    offence: Offence
    was_admitted: bool = False
    """The signer joined by a vote. They are not in the charter, so comparing the game's fingerprint
    with friends does not vouch for their name."""


@dataclass(frozen=True, slots=True)
class Verdict:
    """Why a deal cannot be scored: an offence is proven, or seeds are missing, or a vote dropped
    it."""

    number: int
    """The number of the hand."""
    proof: Proof | None
    silent: tuple[int, ...]
    """The seats whose seeds are missing. That is no proof of cheating: they may only have lost
    their connection."""

    @property
    def culprits(self) -> frozenset[int]:
        """The seats that stopped the hand, by an offence or else by giving no seed."""
        return frozenset([self.proof.seat] if self.proof else self.silent)
