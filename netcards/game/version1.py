"""Reads the records of version 1, which nobody can play any more.

A deal had the same steps as today, but no escrow. The charter fixed one bot for each seat, and only
that bot could replace the seat's player. Each vote was an entry of the log, and a vote that passed
always dropped the deal. Nobody signed the result.
"""

from typing import Annotated

import msgspec
from msgspec import Meta

from netcards.codec import Bytes32, Count, Malformed, Strict
from netcards.game.deal import Entry
from netcards.game.events import Event, Proposal
from netcards.game.game import Decision, Game
from netcards.protocol import entries, moves
from netcards.protocol.charter import Player
from netcards.protocol.charter_line import read_version_1
from netcards.protocol.identity import is_signed
from netcards.protocol.log import Forged

_Seat = Annotated[int, Meta(ge=0, le=3)]


class _HandOver(moves.Move, frozen=True, tag="handover"):
    """Gives the seat from its player to its fixed bot, or back."""

    seed: moves.BoxedKey | None
    """The seat's seed for the current deal, encrypted to its next holder."""


class _Vote(moves.Move, frozen=True, tag="vote"):
    """A vote to give the `out` seats to their fixed bots and deal again, or to `end` the game."""

    out: Annotated[tuple[_Seat, ...], Meta(min_length=1, max_length=3)]
    end: bool = False

    def __post_init__(self) -> None:
        if list(self.out) != sorted(set(self.out)):
            raise ValueError("a vote lists each seat once, in order")


class _Body(Strict, frozen=True):
    seat: _Seat
    cites: Count
    head: Bytes32
    move: moves.DealMove | _HandOver | _Vote


_BODY = msgspec.json.Decoder(_Body)


class Version1Game(Game):
    """Give it lines only with `read`. The inherited `check` and `add` do not know this version."""

    def __init__(self, charter_line: str) -> None:
        super().__init__(charter_line)
        self._fixed_bots = read_version_1(charter_line).fixed_bots
        self.roster.everyone |= {bot.key: bot for bot in self._fixed_bots}
        are_distinct = len(self.roster.everyone) == 2 * self.rules.players
        if not are_distinct or not all(bot.hosted for bot in self._fixed_bots):
            raise Malformed("each fixed bot must be hosted, and have its own key")
        self._last_entry_of_seat = [0 for _ in self.rules.seats]
        """For each seat, the place in the log of its last entry, or of a later vote that unseated
        it."""
        self._votes: dict[int, _Vote] = {}
        """By seat, the vote of each seat whose last entry is a vote."""

    @property
    def is_closed(self) -> bool:
        return self.result is not None

    def read(self, line: str) -> list[Event]:
        body = self._check(line)
        place = len(self.log)
        self.log.append(line)
        if self._is_stale(body):
            return []
        self._last_entry_of_seat[body.seat] = place
        self._votes.pop(body.seat, None)
        happened = self._apply(body, place)
        if self.audit_due:
            happened += self.conclude(self.audit())
        return happened

    def _check(self, line: str) -> _Body:
        signatures, signed, body = entries.parse(line, _BODY)
        moves.check_sizes(body.move, self.rules)
        has_escrow = isinstance(body.move, moves.Shuffle) and body.move.escrow
        if len(signatures) > 1 or has_escrow:
            raise Malformed("not a version 1 entry")
        signers = [self.roster.holders[body.seat]]
        if self._is_stale(body):
            # A stale entry may have been signed before the seat last changed hands.
            signers.append(self._other_holder(body.seat))
        if not any(is_signed(signer.key, signatures[0], signed) for signer in signers):
            raise Forged
        self.log.check(line, body.cites, body.head)
        return body

    def _is_stale(self, body: _Body) -> bool:
        """Whether the entry's author had not yet seen the seat's latest entry."""
        return body.cites <= self._last_entry_of_seat[body.seat]

    def _apply(self, body: _Body, place: int) -> list[Event]:
        holders_before = tuple(self.roster.holders)
        if isinstance(body.move, _HandOver):
            # This could happen even after the end, and decides whose signature comes next.
            self.roster.holders[body.seat] = self._other_holder(body.seat)
            return [] if self.result else self._seat_changes(holders_before, by_vote=False)
        if isinstance(body.move, _Vote):
            if not self._count_vote(body.seat, body.move, place) or self.result:
                return []
            proposal = Proposal(body.move.out, end=body.move.end)
            decision = Decision(proposal, voids_hand=True, holders_before=holders_before)
            return self._apply_or_await_audit(decision)
        entry = Entry(place, body.seat, holders_before[body.seat], body.cites, body.move)
        return [] if self.result else self._give_to_deal(entry)

    def _other_holder(self, seat: int) -> Player:
        """Of the seat's first player and its fixed bot, the one that does not hold it now."""
        player = self.log.charter.players[seat]
        return self._fixed_bots[seat] if self.roster.holders[seat] == player else player

    def _count_vote(self, seat: int, vote: _Vote, place: int) -> bool:
        """Note a vote, and apply it if it passes. Returns whether it did.

        It passes once it is the last entry of every seat that is not in `vote.out`.
        """
        if seat in vote.out:
            return False
        self._votes[seat] = vote
        voters = (voter for voter in self.rules.seats if voter not in vote.out)
        if any(self._votes.get(voter) != vote for voter in voters):
            return False
        self._votes.clear()
        for out in vote.out:
            self.roster.holders[out] = self._fixed_bots[out]
            self._last_entry_of_seat[out] = place
        return True
