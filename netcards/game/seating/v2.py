"""Version 2's seats: every change is signed into the log, and a person joins only by committing."""

from collections.abc import Sequence
from contextlib import suppress

from netcards import text
from netcards.codec import Malformed
from netcards.crypto.primitives import Unreadable, decrypt, is_weak, xor
from netcards.game.deal import Deal, Entry, LostSeat, Step
from netcards.game.events import Proposal
from netcards.game.seat_secrets import SeatSecrets, transfer_key
from netcards.game.seating.roster import Body, Decision, Roster
from netcards.game.verdict import Verdict
from netcards.hearts.rules import Scores
from netcards.protocol import entries, messages, moves
from netcards.protocol.charter import Player
from netcards.protocol.identity import Identity, is_signed
from netcards.protocol.log import Forged, Log


class SignedRoster(Roster):
    seconds_until_gone = 30

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._last: dict[bytes, int] = {}
        self._changed_at = len(log)
        """The log's length just after the last change of a holder or an owner."""

    def read(self, line: str, verify: bool) -> entries.Body:
        signatures, signed, body = entries.parse(line, entries.BODY)
        moves.check_sizes(body.move, self.log.charter.rules)
        signers = len(body.by) if isinstance(body.move, moves.Motion) else 1
        lacks_escrow = isinstance(body.move, moves.Shuffle) and not body.move.escrow
        if lacks_escrow or not len(signatures) == len(body.by) == signers:
            raise Malformed("not a version 2 entry")
        for key, signature in zip(body.by, signatures, strict=True):
            if key not in self.everyone or (verify and not is_signed(key, signature, signed)):
                raise Forged
        return body

    def author(self, body: Body) -> Player:
        assert isinstance(body, entries.Body)
        return self.everyone[body.by[0]]

    def is_routine(self, body: Body) -> bool:
        if isinstance(body.move, moves.Commit):
            return self.author(body) in self.holders
        return not isinstance(body.move, moves.Leave | moves.Motion)

    def counts(self, body: Body, deal: Deal) -> bool:
        assert isinstance(body, entries.Body)
        key, move = body.by[0], body.move
        if isinstance(move, moves.Motion):
            return body == self._motion(Proposal.of(move), key, deal, move.bots)
        # An entry must cite its key's last one. So none can be replayed or held back.
        if body.cites <= self._last.get(key, 0):
            return False
        author = self.author(body)
        if author not in self.holders:
            is_commit = isinstance(move, moves.Commit) and body.cites >= deal.start
            return is_commit and self.may_commit(key, deal)
        return not isinstance(move, moves.Leave) or (not author.hosted and self._is_new(move.bot))

    def take(self, body: Body, place: int, deal: Deal) -> Entry | Decision | None:
        move, author = body.move, self.author(body)
        if isinstance(move, moves.Motion):
            return self._carry(move, place, deal)
        seat = self.seat_of(author.key)
        assert seat is not None
        self._last[author.key] = place
        entry = Entry(place, seat, author, body.cites, move)
        if isinstance(move, moves.Leave):
            return self._leave(entry, move, deal)
        if author != self.holders[seat]:
            self._seat(seat, author, place)
            self.voted_out.pop(author.key, None)
            self.have_played.add(author.key)
            self.left.discard(author.key)
        return entry

    def bar(self, verdict: Verdict, out: Sequence[int]) -> None:
        if verdict.proof and not verdict.proof.signer.hosted:
            self.barred.add(verdict.proof.signer.key)

    def voters(self, proposal: Proposal, proposer: bytes) -> tuple[Player, ...]:
        if not self._is_sound(proposal):
            return ()
        staying = (who for seat, who in enumerate(self.holders) if seat not in proposal.out)
        if people := tuple(who for who in staying if not who.hosted):
            return people
        # With no such person, any one owner decides, but never against their own seat.
        owner, seat = self.everyone.get(proposer), self.seat_of(proposer)
        if owner is None or owner.hosted or seat is None or proposer in self.barred:
            return ()
        return () if owner in self.holders else (owner,)

    def voids_hand(self, proposal: Proposal, deal: Deal) -> bool:
        if proposal.end or not proposal.out:
            return proposal.end
        seat, *others = proposal.out
        return bool(others) or _is_stopped(deal) or not _can_recover(deal, seat)

    def open_votes(
        self, tallies: Sequence[messages.Tally], deal: Deal
    ) -> dict[Proposal, tuple[Player, ...]]:
        found = {}
        for tally in tallies:
            body, signed = tally.motion, entries.to_sign(tally.motion)
            if isinstance(body.move, moves.Motion) and self.counts(body, deal):
                votes = zip(body.by, tally.signatures, strict=False)
                keys = [key for key, vote in votes if vote and is_signed(key, vote, signed)]
                if keys:
                    found[Proposal.of(body.move)] = tuple(self.everyone[key] for key in keys)
        return found

    def vote(
        self, me: Identity, proposal: Proposal, deal: Deal, bots: Sequence[Player]
    ) -> messages.Vote | None:
        named = tuple(moves.Seated(s, bot) for s, bot in enumerate(bots) if s in proposal.out)
        body = self._motion(proposal, me.key, deal, named)
        return messages.Vote(body, me.sign(entries.to_sign(body))) if body else None

    def sign(self, me: Identity, move: moves.Move) -> str:
        assert isinstance(move, moves.DealMove | moves.Release | moves.Leave | moves.Result)
        body = entries.Body((me.key,), len(self.log), self.log.head(len(self.log)), move)
        return entries.write(body, [me.sign(entries.to_sign(body))])

    def may_commit(self, key: bytes, deal: Deal) -> bool:
        seat = self.seat_of(key)
        is_open = deal.step is Step.COMMIT and seat in deal.to_move
        return is_open and key not in self.barred

    def leave(
        self, me: Identity, secrets: SeatSecrets | None, deal: Deal, bots: Sequence[Player]
    ) -> moves.Leave | None:
        bot = dict(enumerate(bots)).get(self.holders.index(self.everyone[me.key]))
        if bot is None or not self._is_new(bot):
            return None
        return secrets.leave(bot) if secrets else moves.Leave(bot, None)

    def received_seed(self, me: Identity, seat: int, deal: Deal) -> bytes | None:
        bot = self.everyone[me.key]

        def unbox(sender: int, box: bytes) -> bytes:
            shared = me.shared_with(deal.commits[sender].key)
            return decrypt(transfer_key(shared, deal, sender, seat, bot), box)

        with suppress(Unreadable):
            for entry in deal.entries:
                if isinstance(leave := entry.move, moves.Leave) and leave.bot == bot and leave.seed:
                    return unbox(seat, leave.seed)
            for lost in (lost for lost in deal.lost if lost.bot == bot):
                releases = ((e.seat, e.move) for e in lost.releases.values())
                parts = [unbox(s, m.box) for s, m in releases if isinstance(m, moves.Release)]
                return xor(deal.escrows[seat], *parts)
        return None

    def report(self, totals: Scores) -> moves.Result:
        return moves.Result(totals)

    def _motion(
        self, proposal: Proposal, proposer: bytes, deal: Deal, bots: tuple[moves.Seated, ...]
    ) -> entries.Body | None:
        """The one form in which a proposal can carry now, so that all its voters sign one text.

        It cites the last change of seats and, unless it only admits someone, the hand's last move.
        So it lapses when either moves on, and no voter can wait to see one more card.
        """
        voters = self.voters(proposal, proposer)
        newcomers = [bot.player for bot in bots] + [it.player for it in [proposal.admit] if it]
        are_distinct = len({player.key for player in newcomers}) == len(newcomers)
        are_new = tuple(bot.seat for bot in bots if self._is_new(bot.player)) == proposal.out
        if not (voters and are_distinct and are_new):
            return None
        cites = max(self._changed_at, deal.advanced_at if proposal.out or proposal.end else 0)
        motion = moves.Motion(bots, proposal.admit, proposal.end)
        return entries.Body(tuple(p.key for p in voters), cites, self.log.head(cites), motion)

    def _is_sound(self, proposal: Proposal) -> bool:
        seats, admit = range(len(self.holders)), proposal.admit
        if list(proposal.out) != [seat for seat in seats if seat in proposal.out]:
            return False
        if admit is None:
            return bool(proposal.out) or proposal.end
        person, others = admit.player, [seat for seat in seats if seat != admit.seat]
        if admit.seat not in seats or proposal.end or person.hosted or person.key in self.barred:
            return False
        is_free = self.holders[admit.seat].hosted or admit.seat in proposal.out
        names = {text.fold((self.owners[seat] or self.players[seat]).name) for seat in others}
        is_outsider = self.everyone.get(person.key, person) == person
        is_outsider = is_outsider and self.seat_of(person.key) is None
        return is_free and is_outsider and text.fold(person.name) not in names

    def _is_new(self, bot: Player) -> bool:
        is_bot = bot.hosted and bot.bot is not None
        return is_bot and bot.key not in self.everyone and not is_weak(bot.box)

    def _seat(self, seat: int, holder: Player, place: int) -> None:
        self.holders[seat] = self.everyone[holder.key] = holder
        if not holder.hosted or self.players[seat].hosted:
            self.players[seat] = holder
        self._changed_at = place + 1

    def _leave(self, entry: Entry, leave: moves.Leave, deal: Deal) -> Decision | None:
        self._seat(entry.seat, leave.bot, entry.place)
        self.left.add(entry.signer.key)
        if entry.cites < deal.start or entry.seat not in deal.commits or deal.step is Step.DONE:
            return None
        if leave.seed:
            deal.entries.append(entry)
            return None
        # A stopped hand is left for the audit to finish, or a cheat could leave to escape it.
        if _is_stopped(deal):
            return None
        if not _can_recover(deal, entry.seat):
            return Decision(Proposal((entry.seat,)), voids_hand=True)
        _recover(deal, entry.seat, leave.bot, entry.place)
        return None

    def _carry(self, motion: moves.Motion, place: int, deal: Deal) -> Decision:
        proposal = Proposal.of(motion)
        decision = Decision(proposal, self.voids_hand(proposal, deal))
        for named in motion.bots:
            unseated = self.holders[named.seat]
            self._last[unseated.key] = place
            if not unseated.hosted:
                self.voted_out[unseated.key] = place
            self._seat(named.seat, named.player, place)
            if not decision.voids_hand:
                _recover(deal, named.seat, named.player, place)
        if admit := motion.admit:
            self.owners[admit.seat] = self.everyone[admit.player.key] = admit.player
            # A commitment signed before this admission is not a wish to play after it.
            self._last[admit.player.key] = place
        self._changed_at = place + 1
        return decision


def _is_stopped(deal: Deal) -> bool:
    return deal.halted or deal.step is Step.DONE


def _can_recover(deal: Deal, seat: int) -> bool:
    return seat in deal.escrows and (deal.awaited is None or deal.awaited.seat == seat)


def _recover(deal: Deal, seat: int, bot: Player, place: int) -> None:
    if seat not in deal.seeds:
        deal.lost.append(LostSeat(seat, bot, place))
