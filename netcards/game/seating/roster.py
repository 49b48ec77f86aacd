"""What the rest of the engine may ask about seats, whatever the protocol version."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from netcards.game.deal import Deal, Entry
from netcards.game.events import Proposal
from netcards.game.seat_secrets import SeatSecrets
from netcards.game.verdict import Verdict
from netcards.hearts.rules import Scores
from netcards.protocol import entries, messages, v1
from netcards.protocol.charter import Player
from netcards.protocol.identity import Identity
from netcards.protocol.log import Log
from netcards.protocol.moves import Move

Body = entries.Body | v1.Body


class Decision(NamedTuple):
    """A vote has carried, or a line has done as much."""

    proposal: Proposal
    voids_hand: bool


class Roster(ABC):
    """The seats as the log alone gives them. No method trusts a lobby's word."""

    seconds_until_gone: ClassVar[float]
    """How long a seat must be both due and away before an unattended client votes against it."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self.holders = list(log.charter.players)
        """Who signs each seat's moves."""
        self.owners = [None if player.hosted else player for player in self.holders]
        """The person who holds each seat, or who may take it back."""
        self.players = list(self.holders)
        """Whose name goes on each seat's score: its last person, or else its bot."""
        self.everyone = {player.key: player for player in self.holders}
        self.barred: set[bytes] = set()
        self.voted_out: dict[bytes, int] = {}
        """Those who have not played since a vote unseated them, and that vote's place."""
        self.have_played = {owner.key for owner in self.owners if owner}
        """The people who have held a seat."""
        self.left: set[bytes] = set()
        """Those of them who last gave it up of their own accord."""

    def seat_of(self, key: bytes) -> int | None:
        """The seat that this key holds or owns."""
        for seat, (holder, owner) in enumerate(zip(self.holders, self.owners, strict=True)):
            if key in (holder.key, owner and owner.key):
                return seat
        return None

    # Reading the log.

    @abstractmethod
    def read(self, line: str, verify: bool) -> Body:
        """What a line says. Raises `Malformed`, or with `verify`, `Forged`."""

    @abstractmethod
    def author(self, body: Body) -> Player:
        """Who signed a line that `counts`. For a motion, its first voter."""

    @abstractmethod
    def is_routine(self, body: Body) -> bool:
        """Whether this line can change no seat's holder or owner."""

    @abstractmethod
    def counts(self, body: Body, deal: Deal) -> bool:
        """Whether this line would have any effect as the next one. A repeat has none."""

    @abstractmethod
    def take(self, body: Body, place: int, deal: Deal) -> Entry | Decision | None:
        """Apply a line that `counts`. An entry is for the deal to judge."""

    @abstractmethod
    def bar(self, verdict: Verdict, out: Sequence[int]) -> None:
        """A vote against `out` has voided a hand: keep whoever was at fault out for good."""

    # Votes.

    @abstractmethod
    def voters(self, proposal: Proposal, proposer: bytes) -> tuple[Player, ...]:
        """Who must agree. Nobody, if this is not something that can be voted on."""

    @abstractmethod
    def voids_hand(self, proposal: Proposal, deal: Deal) -> bool: ...

    @abstractmethod
    def open_votes(
        self, tallies: Sequence[messages.Tally], deal: Deal
    ) -> dict[Proposal, tuple[Player, ...]]:
        """Each live proposal, with those whose signatures for it are sound."""

    @abstractmethod
    def vote(
        self, me: Identity, proposal: Proposal, deal: Deal, bots: Sequence[Player]
    ) -> Move | messages.Vote | None:
        """A vote for a proposal, which may name these `bots`. None if they cannot be used."""

    # What one player signs.

    @abstractmethod
    def sign(self, me: Identity, move: Move) -> str: ...

    @abstractmethod
    def may_commit(self, key: bytes, deal: Deal) -> bool:
        """Whether a person who does not hold their seat can take it now, by committing."""

    @abstractmethod
    def leave(
        self, me: Identity, secrets: SeatSecrets | None, deal: Deal, bots: Sequence[Player]
    ) -> Move | None:
        """The move that gives up this player's seat. None if none of these `bots` can take it."""

    @abstractmethod
    def received_seed(self, me: Identity, seat: int, deal: Deal) -> bytes | None:
        """The seed that came with a seat to which someone else committed. It may be false."""

    @abstractmethod
    def report(self, totals: Scores) -> Move | messages.Finished:
        """How a player confirms the result."""

    def hand_back(self, me: Identity, secrets: SeatSecrets | None, deal: Deal) -> Move | None:
        """The move by which a bot gives its seat to the owner, where the version has one."""
        return None
