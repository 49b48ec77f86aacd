"""The six promises of `docs/security.md`, checked on what honest players sign, send and see."""

from collections import defaultdict

from netcards.crypto.primitives import decrypt, xor
from netcards.game import events
from netcards.game.deal import Deal, Step
from netcards.game.events import Proposal
from netcards.game.game import Game
from netcards.game.seat_secrets import SeatSecrets, transfer_key
from netcards.protocol import moves, v1
from netcards.protocol.identity import Identity
from tests.support.hostile_host.person import Person

_SHORTEST_WAIT = {1: 15, 2: 30}


class Broken(AssertionError):
    """A promise did not hold."""


def require(holds: object, promise: str) -> None:
    if not holds:
        raise Broken(promise)


class Promises:
    def __init__(self, people: list[Person], own_keys: dict[bytes, Identity]) -> None:
        self._honest, self._own_keys = {person.player.key for person in people}, own_keys
        self._signed: dict[bytes, set[moves.Move]] = defaultdict(set)
        self._seeds: dict[bytes, bytes] = {}
        """By commitment, each seed that the host has been sent or has worked out."""
        self._parts: dict[bytes, dict[int, tuple[bytes, bool]]] = defaultdict(dict)
        """By commitment and sender, each released part, and whether its sender had agreed."""
        self._was_recoverable: dict[bytes, set[int]] = defaultdict(set)

    def check_signed(self, person: Person, move: moves.Move, now: float) -> None:
        key, game = person.player.key, person.seat.game
        if move in self._signed[key] and not isinstance(move, v1.HandOver | v1.Vote):
            return
        self._signed[key].add(move)
        has_own_seed = self._has_own_seed(person)
        voted_out_at = game.roster.voted_out.get(key, -1)
        must_ask = person.back_at is not None and voted_out_at >= person.back_at
        match move:
            case moves.Pass() | moves.Play() | moves.Claim():
                require(has_own_seed, "I1: played in a deal without a seed of its own")
            case moves.Leave() | v1.HandOver():
                is_foreign = person.seat.number in game.deal.commits and not has_own_seed
                require(person.has_left or is_foreign or must_ask, "I3: gave its seat away")
            case moves.Motion() | v1.Vote():
                self._check_vote(person, move, now)
            case moves.Commit():
                require(not must_ask, "I3: signed after being unseated, without being asked")
            case moves.Result(totals):
                require(game.result and totals == game.totals, "I3: signed a false result")
        if game.log.charter.version > 1:
            self._learn(person, move)

    def check_view(self, person: Person) -> None:
        """After each input."""
        if person.seat is None:
            require(person.has_left or not person.machine.is_done, "I3: gave up its secret")
            return
        key, game = person.player.key, person.seat.game
        is_over = game.result or key in game.roster.barred
        require(is_over or not person.machine.is_done, "I3: gave up its secret")
        if game.log.charter.version == 1:
            person.machine.happenings.clear()
            return
        while person.machine.happenings:
            event, _, is_old = person.machine.happenings.popleft()
            if isinstance(event, events.Carried) and event.voids_hand and not is_old:
                out, is_end = set(event.proposal.out), event.proposal.end
                is_one_seat = len(out) == 1 and out <= self._was_recoverable[key]
                require(is_end or not is_one_seat, "I5: one lost seat cost the hand")
        self._was_recoverable[key] = _recoverable(game.deal)
        self.check_log(game)

    def check_log(self, game: Game) -> None:
        """Of any log that the host can show to a player, or write into a record."""
        if game.log.charter.version == 1:
            return
        proofs = [verdict.proof for verdict in (*game.voided, game.verdict) if verdict]
        blamed = {proof.signer.key for proof in proofs if proof} | game.roster.barred
        require(blamed.isdisjoint(self._honest), "I4: an honest player was named")
        deal = game.deal
        is_withheld = deal.board and len(deal.true_seeds) == deal.rules.players - 1
        is_judged = game.result or (game.verdict and game.verdict.proof)
        require(is_judged or not is_withheld, "I5: a withheld seed stopped the hand")

    def check_record(self, game: Game, lines: list[str]) -> None:
        self.check_log(game)
        if not game.is_confirmed:
            return
        bodies = [game.roster.read(line, verify=False) for line in lines[1:]]
        in_it = {player.key for player in game.log.charter.players}
        in_it |= {player.key for sheet in game.sheets for player in sheet.players}
        for key in in_it & self._honest:
            signed = [type(body.move) for body in bodies if body.by == (key,)]
            has_agreed = moves.Result(game.totals) in self._signed[key] and moves.Result in signed
            require(has_agreed or moves.Leave in signed, "I6: a forged ending was called true")

    def _has_own_seed(self, person: Person) -> bool:
        deal, seat = person.seat.game.deal, person.seat.number
        if deal.commits.get(seat) not in self._signed[person.player.key]:
            return False
        drawn = person.journal.seeds.get(deal.serial)
        return not deal.has_escrow or SeatSecrets.committed(deal, seat, drawn) is not None

    def _check_vote(self, person: Person, move: moves.Motion | v1.Vote, now: float) -> None:
        game = person.seat.game
        is_old = isinstance(move, v1.Vote)
        proposal = Proposal(move.out, end=move.end) if is_old else Proposal.of(move)
        if proposal in person.agreed:
            return
        out, waited = set(proposal.out), now - person.advanced[1]
        is_cheat = game.verdict and out & game.verdict.culprits
        is_overdue = out & game.deal.due and waited >= _SHORTEST_WAIT[game.log.charter.version]
        is_fair = is_cheat or is_overdue or (proposal.admit and not out)
        require(is_fair and not person.role.attended, "I3: voted without a cause of its own")

    def _learn(self, person: Person, move: moves.Move) -> None:
        """Decrypt whatever was sent to the host's bots, and open every escrow that can be."""
        deal, seat = person.seat.game.deal, person.seat.number
        match move:
            case moves.Reveal(seed) if seed:
                self._seeds[deal.commits[seat].commitment] = seed
            case moves.Leave(bot, box) if box and bot.key in self._own_keys:
                self._seeds[deal.commits[seat].commitment] = self._open(deal, seat, seat, bot, box)
            case moves.Release(box) if deal.lost[-1].bot.key in self._own_keys:
                lost = deal.lost[-1]
                cause = person.seat.game.roster.read(person.seat.lines[lost.place], False).move
                # Only the lost seat's holder can have signed a leave.
                has_agreed = (
                    isinstance(cause, moves.Leave) or cause in self._signed[person.player.key]
                )
                part = self._open(deal, seat, lost.seat, lost.bot, box)
                self._parts[deal.commits[lost.seat].commitment][seat] = part, has_agreed
            case _:
                return
        for victim in deal.escrows:
            if deal.committer(victim).key in self._honest:
                self._open_escrow(deal, victim)

    def _open(self, deal: Deal, sender: int, seat: int, bot, box: bytes) -> bytes:
        shared = self._own_keys[bot.key].shared_with(deal.commits[sender].key)
        return decrypt(transfer_key(shared, deal, sender, seat, bot), box)

    def _open_escrow(self, deal: Deal, victim: int) -> None:
        commitment = deal.commits[victim].commitment
        released, parts, is_agreed = self._parts[commitment], [], True
        if commitment in self._seeds or not released:
            return
        for seat in (seat for seat in deal.rules.seats if seat != victim):
            own = self._own_keys.get(deal.committer(seat).key)
            seed = own.seed(deal.game, deal.serial) if own else None
            if seed := seed or self._seeds.get(deal.commits[seat].commitment):
                parts.append(SeatSecrets(deal, seat, seed).part_for(victim))
            elif seat in released:
                parts.append(released[seat][0])
                is_agreed &= released[seat][1]
        if secrets := SeatSecrets.committed(deal, victim, xor(deal.escrows[victim], *parts)):
            require(is_agreed, "I2: a seed reached the host without the others' votes")
            self._seeds[commitment] = secrets.keys.seed


def _recoverable(deal: Deal) -> set[int]:
    """The seats whose loss alone must not cost this hand, once it has been dealt."""
    is_sound = (
        len(deal.decks) > deal.rules.players and not deal.halted and deal.step is not Step.DONE
    )
    waiting = {lost.seat for lost in deal.lost[-1:] if len(lost.releases) < deal.rules.players - 1}
    return (waiting or set(deal.rules.seats)) if is_sound else set()
