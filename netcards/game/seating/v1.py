"""Version 1's seats: each has a stand-in bot, fixed in the charter, and votes are entries.

It stays so that released games and programs go on. `docs/security.md` lists what it allows.
"""

from collections.abc import Sequence
from contextlib import suppress

from netcards.codec import Malformed
from netcards.crypto.primitives import Unreadable, decrypt, derive, encrypt
from netcards.game.deal import Deal, Entry
from netcards.game.events import Proposal
from netcards.game.seat_secrets import SeatSecrets
from netcards.game.seating.roster import Body, Decision, Roster
from netcards.game.verdict import Verdict
from netcards.hearts.rules import Scores
from netcards.protocol import entries, messages, moves, v1
from netcards.protocol.charter import Player
from netcards.protocol.identity import Identity, is_signed
from netcards.protocol.log import Forged, Log


class StandInRoster(Roster):
    seconds_until_gone = 15

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self.votes: dict[int, v1.Vote] = {}
        """The seats whose last entry is a vote, oldest first."""
        self._pairs = list(zip(log.charter.players, log.charter.stand_ins, strict=True))
        self.everyone |= {stand_in.key: stand_in for stand_in in log.charter.stand_ins}
        self._last = [0 for _ in v1.SEATS]
        self._handed: dict[int, bytes | None] = {}
        self._voted_at = 0

    def seat_of(self, key: bytes) -> int | None:
        return next((s for s in v1.SEATS if key in (p.key for p in self._pairs[s])), None)

    def read(self, line: str, verify: bool) -> v1.Body:
        signatures, signed, body = entries.parse(line, v1.BODY)
        moves.check_sizes(body.move, self.log.charter.rules)
        if len(signatures) > 1 or (isinstance(body.move, moves.Shuffle) and body.move.escrow):
            raise Malformed("not a version 1 entry")
        signers = [self.holders[body.seat]]
        if body.cites <= self._last[body.seat]:
            signers.append(self._partner(body.seat))
        if verify and not any(is_signed(p.key, signatures[0], signed) for p in signers):
            raise Forged
        return body

    def author(self, body: Body) -> Player:
        assert isinstance(body, v1.Body)
        return self.holders[body.seat]

    def is_routine(self, body: Body) -> bool:
        return not isinstance(body.move, v1.HandOver | v1.Vote)

    def counts(self, body: Body, deal: Deal) -> bool:
        """An entry must cite its seat's last one. So none can be replayed or held back."""
        assert isinstance(body, v1.Body)
        return body.cites > self._last[body.seat]

    def take(self, body: Body, place: int, deal: Deal) -> Entry | Decision | None:
        assert isinstance(body, v1.Body)
        seat, move, signer = body.seat, body.move, self.holders[body.seat]
        self._last[seat] = place
        self.votes.pop(seat, None)
        if isinstance(move, v1.Vote):
            return self._count(seat, move, place)
        if isinstance(move, v1.HandOver):
            self.holders[seat], self._handed[seat] = self._partner(seat), move.seed
            return None
        if isinstance(move, moves.Commit):
            self.voted_out.pop(signer.key, None)
        return Entry(place, seat, signer, body.cites, move)

    def bar(self, verdict: Verdict, out: Sequence[int]) -> None:
        proof = verdict.proof
        if proof is None or proof.signer == self._pairs[proof.seat][0]:
            self.barred.update(self._pairs[seat][0].key for seat in verdict.culprits & set(out))

    def voters(self, proposal: Proposal, proposer: bytes) -> tuple[Player, ...]:
        if proposal.admit or not proposal.out:
            return ()
        return tuple(who for seat, who in enumerate(self.holders) if seat not in proposal.out)

    def voids_hand(self, proposal: Proposal, deal: Deal) -> bool:
        return True

    def open_votes(
        self, tallies: Sequence[messages.Tally], deal: Deal
    ) -> dict[Proposal, tuple[Player, ...]]:
        found: dict[Proposal, tuple[Player, ...]] = {}
        for seat, vote in self.votes.items():
            proposal = Proposal(vote.out, end=vote.end)
            found[proposal] = (*found.pop(proposal, ()), self.holders[seat])
        return found

    def vote(self, me: Identity, proposal: Proposal, deal: Deal, bots: Sequence[Player]) -> v1.Vote:
        return v1.Vote(proposal.out, proposal.end)

    def sign(self, me: Identity, move: moves.Move) -> str:
        seat, length = self.seat_of(me.key), len(self.log)
        assert seat is not None and isinstance(move, moves.DealMove | v1.HandOver | v1.Vote)
        body = v1.Body(seat, length, self.log.head(length), move)
        return entries.write(body, [me.sign(entries.to_sign(body))])

    def may_commit(self, key: bytes, deal: Deal) -> bool:
        return False

    def leave(
        self, me: Identity, secrets: SeatSecrets | None, deal: Deal, bots: Sequence[Player]
    ) -> v1.HandOver:
        if secrets:
            with suppress(Unreadable):
                return v1.HandOver(encrypt(self._key(me, secrets.seat, deal), secrets.keys.seed))
        return v1.HandOver(None)

    def received_seed(self, me: Identity, seat: int, deal: Deal) -> bytes | None:
        with suppress(Unreadable):
            return (box := self._handed.get(seat)) and decrypt(self._key(me, seat, deal), box)
        return None

    def report(self, totals: Scores) -> messages.Finished:
        return messages.Finished(totals)

    def hand_back(
        self, me: Identity, secrets: SeatSecrets | None, deal: Deal
    ) -> v1.HandOver | None:
        # The stand-in plays the deal that a vote asked for, or an idle player would stall it too.
        is_redeal = deal.start == self._voted_at + 1 and self._voted_at > 0
        return None if is_redeal and secrets is None else self.leave(me, secrets, deal, ())

    def _partner(self, seat: int) -> Player:
        player, stand_in = self._pairs[seat]
        return stand_in if self.holders[seat] == player else player

    def _key(self, me: Identity, seat: int, deal: Deal) -> bytes:
        return derive(me.shared_with(self._partner(seat).box), "hand-over", deal.game, deal.serial)

    def _count(self, seat: int, vote: v1.Vote, place: int) -> Decision | None:
        if seat in vote.out:
            return None
        self.votes[seat] = vote
        if any(self.votes.get(other) != vote for other in v1.SEATS if other not in vote.out):
            return None
        self.votes.clear()
        self._voted_at = place
        for out in vote.out:
            if not self.holders[out].hosted:
                self.voted_out[self.holders[out].key] = place
            self.holders[out], self._last[out] = self._pairs[out][1], place
        return Decision(Proposal(vote.out, end=vote.end), voids_hand=True)
