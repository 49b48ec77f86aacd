"""Replays a deal from the revealed seeds.

Every verdict of cheating is made here, including those for offences that `Deal` saw during play.
"""

from dataclasses import dataclass
from functools import cached_property

from netcards.cards import Cards, in_order
from netcards.crypto.primitives import Unreadable, xor
from netcards.game.deal import Deal, Entry
from netcards.game.seat_secrets import SeatSecrets, read_pass
from netcards.game.verdict import Offence, Proof, Verdict
from netcards.protocol import moves

_OFFENCE_OF: dict[type[moves.Move], Offence] = {
    moves.Commit: Offence.FALSE_KEY,
    moves.Shuffle: Offence.FALSE_SHUFFLE,
    moves.Unmask: Offence.FALSE_UNMASK,
    moves.Pass: Offence.FALSE_PASS,
    moves.Deliver: Offence.FALSE_PASS,
    moves.Seal: Offence.FALSE_SEAL,
    moves.Release: Offence.FALSE_RELEASE,
    moves.Leave: Offence.FALSE_LEAVE,
}


@dataclass(frozen=True, slots=True)
class Findings:
    """What an audit found: a verdict if something is wrong, or else what each seat held.

    Each tuple has one item for each seat, and is empty if there is a verdict.
    """

    verdict: Verdict | None
    dealt: tuple[Cards, ...] = ()
    passed: tuple[Cards, ...] = ()
    seeds: tuple[bytes, ...] = ()


class Audit:
    """Checks one deal with the seeds that are known so far. `findings` gives the outcome."""

    def __init__(self, deal: Deal) -> None:
        self._deal = deal
        self.secrets = {
            seat: SeatSecrets(deal, seat, seed) for seat, seed in deal.true_seeds.items()
        }
        """By seat, for each seat whose true seed is known."""
        self._seat_with_false_escrow: int | None = None
        """A seat whose escrow turned out not to hold the seed to which it committed."""
        missing = set(deal.rules.seats).difference(self.secrets)
        if len(missing) == 1 and missing.issubset(deal.escrows):
            self._open_escrow(*missing)

    def findings(self) -> Findings:
        verdict = self._verdict()
        return Findings(verdict) if verdict else self.findings_without_checking()

    def findings_without_checking(self) -> Findings:
        """The findings for a deal that is known to have passed its audit.

        This only works out each seat's cards, and skips the slow check of every entry.
        """
        deal = self._deal
        keys = [self.secrets[seat].keys for seat in deal.rules.seats]
        passed = tuple(
            read_pass(seat_keys.pass_key, deal.passes[seat_keys.seat]) if deal.direction else ()
            for seat_keys in keys
        )
        return Findings(None, self._dealt, passed, tuple(seat_keys.seed for seat_keys in keys))

    def _verdict(self) -> Verdict | None:
        """Why the hand cannot be scored with the seeds known so far. None if nothing is wrong."""
        deal = self._deal
        unknown = set(deal.commits).difference(self.secrets)
        seats_without_seed = tuple(seat for seat in sorted(unknown) if deal.seeds.get(seat) is None)
        proofs = [proof for proof in (deal.evident_offence, self._first_false_entry()) if proof]
        if proofs:
            return Verdict(
                deal.number, min(proofs, key=lambda proof: proof.place), seats_without_seed
            )
        if seats_without_seed:
            return Verdict(deal.number, None, seats_without_seed)
        if deal.halted:
            # Nothing was wrong, so the first seat to reveal its seed abandoned the deal.
            first = next(entry for entry in deal.entries if isinstance(entry.move, moves.Reveal))
            return Verdict(deal.number, first.as_proof_of(Offence.ABANDONED), seats_without_seed)
        return None

    def _first_false_entry(self) -> Proof | None:
        for entry in self._deal.entries:
            offence = self._offence(entry)
            if offence:
                return entry.as_proof_of(offence)
        return None

    @cached_property
    def _dealt(self) -> tuple[Cards, ...]:
        """The cards that each seat was dealt, if every shuffle was honest. This needs every
        seed."""
        rules = self._deal.rules
        deck = rules.deck
        for seat in rules.seats:
            deck = tuple(deck[place] for place in self.secrets[seat].keys.permutation)
        return tuple(in_order(deck[seat :: rules.players]) for seat in rules.seats)

    def _open_escrow(self, seat: int) -> None:
        """Recover the seed of the one seat that has not revealed, using all the other seeds."""
        parts = [other.escrow_part_for(seat) for other in self.secrets.values()]
        seed = xor(self._deal.escrows[seat], *parts)
        secrets = SeatSecrets.from_committed_seed(self._deal, seat, seed)
        if secrets:
            self.secrets[seat] = secrets
        else:
            self._seat_with_false_escrow = seat

    def _offence(self, entry: Entry) -> Offence | None:
        deal = self._deal
        move = entry.move
        secrets = self.secrets.get(entry.seat)
        if isinstance(move, moves.Reveal):
            # The seat committed to a seed, and revealed one that does not match the commitment.
            is_false = move.seed and entry.seat in deal.commits.keys() - deal.true_seeds
            return Offence.FALSE_SEED if is_false else None
        if isinstance(move, moves.Shuffle) and entry.seat == self._seat_with_false_escrow:
            # A seat's escrow is part of its `Shuffle`.
            # An honest escrow also fails to open if another seat committed to a false key. But
            # that commitment is earlier in the log, so the audit has already stopped at it.
            return Offence.FALSE_ESCROW
        if isinstance(move, moves.Pass | moves.Seal) and len(self.secrets) == deal.rules.players:
            # Every shuffle and unmasking has passed the audit by now, so the seat's cards are known
            # without the work of removing its own mask.
            self.secrets[entry.seat].dealt = self._dealt[entry.seat]
        try:
            honest = self._honest_move(entry, secrets) if secrets else move
        except Unreadable:
            # An honest seat that cannot read what it was handed reveals its seed instead of moving.
            # So making any move here was an offence.
            return _OFFENCE_OF[type(move)]
        if honest == move:
            return None
        if isinstance(move, moves.Shuffle) and isinstance(honest, moves.Shuffle):
            return Offence.FALSE_ESCROW if move.points == honest.points else Offence.FALSE_SHUFFLE
        return _OFFENCE_OF[type(move)]

    def _honest_move(self, entry: Entry, secrets: SeatSecrets) -> moves.Move:
        """The move that an honest seat with these secrets would have made in place of this entry.

        It is made from what the log shows that the seat was handed, so that nobody is blamed for a
        cheat's earlier move. A card played is not checked again: it was checked against its seat's
        seal when it was played, and the seal is checked here.
        """
        match entry.move:
            case moves.Commit():
                return secrets.commit()
            case moves.Shuffle():
                return secrets.shuffle()
            case moves.Unmask():
                return secrets.unmask()
            case moves.Pass():
                return secrets.pass_cards(secrets.passed)
            case moves.Deliver():
                return secrets.deliver()
            case moves.Seal():
                return secrets.seal
            case moves.Leave(bot):
                return secrets.leave(bot)
            case moves.Release():
                lost = next(lost for lost in self._deal.lost if entry in lost.releases.values())
                return secrets.release(lost.seat, lost.bot)
            case _:
                return entry.move
