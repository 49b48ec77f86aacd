"""Replays a deal from the revealed seeds. Only the audit names anyone."""

from netcards.crypto import masks
from netcards.crypto.primitives import Unreadable
from netcards.engine.deal import Deal
from netcards.engine.seat_secrets import SeatSecrets
from netcards.engine.verdict import Offence, Proof, Verdict
from netcards.protocol import moves
from netcards.protocol.log import Entry

_OFFENCE_OF = {
    moves.Commit: Offence.FALSE_KEY,
    moves.Shuffle: Offence.FALSE_SHUFFLE,
    moves.Unmask: Offence.FALSE_UNMASK,
    moves.Pass: Offence.FALSE_PASS,
    moves.Deliver: Offence.FALSE_PASS,
    moves.Seal: Offence.FALSE_SEAL,
    moves.Reveal: Offence.FALSE_SEED,
}


def prepare_audit(deal: Deal) -> None:
    """Do a share of the audit's work that needs no seed. A hand's 52 cards cover all of it."""
    place = len(deal.entries) % len(deal.decks[0])
    masks.prepare(deck[place] for deck in deal.decks)


class Audit:
    def __init__(self, deal: Deal) -> None:
        self._deal = deal
        self.secrets = {
            seat: secrets
            for seat, seed in deal.seeds.items()
            if (secrets := SeatSecrets.committed(deal, seat, seed))
        }

    def verdict(self) -> Verdict | None:
        """Why the hand cannot be scored with the seeds at hand; None if nothing is wrong."""
        deal = self._deal
        silent = tuple(seat for seat in sorted(deal.commits) if deal.seeds.get(seat) is None)
        wrong = next((entry for entry in deal.entries if not self._is_honest(entry)), None)
        proofs = [deal.evident] if deal.evident else []
        if wrong:
            proofs.append(_proof(wrong, _OFFENCE_OF[type(wrong.move)]))
        if deal.halted and not proofs and not silent:
            first = next(entry for entry in deal.entries if isinstance(entry.move, moves.Reveal))
            proofs.append(_proof(first, Offence.ABANDONED))
        if not proofs and not silent:
            return None
        return Verdict(deal.number, min(proofs, key=lambda p: p.place, default=None), silent)

    def _is_honest(self, entry: Entry) -> bool:
        """Judged on the logged inputs, so that nobody is blamed for what a cheat handed on.

        Plays need no second look: each was checked against a seal, and the seal is checked here.
        """
        move, secrets = entry.move, self.secrets.get(entry.seat)
        if secrets is None:
            claims_seed = isinstance(move, moves.Reveal) and move.seed is not None
            return not (claims_seed and entry.seat in self._deal.commits)
        try:
            match move:
                case moves.Commit():
                    return move == secrets.commit()
                case moves.Shuffle():
                    return move == secrets.shuffle()
                case moves.Unmask():
                    return move == secrets.unmask()
                case moves.Pass():
                    return move == secrets.pass_cards(secrets.passed)
                case moves.Deliver():
                    return move == secrets.deliver()
                case moves.Seal():
                    return move == secrets.seal
                case _:
                    return True
        except Unreadable:
            # An honest seat that cannot read its inputs reveals, and signs no move on them.
            return False


def _proof(entry: Entry, offence: Offence) -> Proof:
    return Proof(entry.place, entry.seat, entry.signer, offence)
