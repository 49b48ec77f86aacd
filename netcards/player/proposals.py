"""The proposals that one player could make or sign now, and those that a script agrees to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from netcards import text
from netcards.game.events import Proposal
from netcards.game.game import Game
from netcards.player.lateness import Lateness
from netcards.player.snapshot import Ballot, Shortfall
from netcards.player.terms import has_look_alikes
from netcards.protocol import entries, moves
from netcards.protocol.charter import Player
from netcards.protocol.identity import is_signed
from netcards.protocol.messages import Room, Tally


def with_valid_signatures(tally: Tally) -> Tally:
    """The tally without any signature that does not verify.

    A lobby could show false ones, to make a script join a vote that nobody had started.
    """
    signed = entries.to_sign(tally.motion)
    signatures = tuple(
        signature if signature and is_signed(key, signature, signed) else None
        for key, signature in zip(tally.motion.by, tally.signatures, strict=False)
    )
    return Tally(tally.motion, signatures)


@dataclass(frozen=True)
class Proposals:
    """Answers questions about proposals, for one player at one moment. It keeps no answers."""

    game: Game
    key: bytes
    """This player's public key."""
    room: Room | None
    """None while this player is offline."""
    lateness: Lateness
    tallies: Sequence[Tally]
    """The motions that could still be logged, and that have at least one valid signature."""
    length_when_moved: int
    """The log's length when the game was last moved to another lobby, or 0."""
    has_lost_seed: bool
    """This player holds a seat that it cannot play, and so may sign to give it to a bot."""

    @property
    def open(self) -> dict[Proposal, tuple[Player, ...]]:
        """Each open proposal, with those who have signed it."""
        found: dict[Proposal, tuple[Player, ...]] = {}
        for tally in self.tallies:
            proposal = _proposal_of(tally.motion)
            signers = (*found.get(proposal, ()), *self._signers(tally))
            found[proposal] = tuple(dict.fromkeys(signers))
        return found

    @property
    def culprits(self) -> frozenset[int]:
        """The seats that the audit blames for a deal that cannot be scored."""
        return self.game.verdict.culprits if self.game.verdict else frozenset()

    @property
    def replacement(self) -> Proposal:
        """The proposal to give bots the seats of the culprits, and of everyone who is away.

        Those who are away are included because they could not vote on it.
        """
        return Proposal(tuple(sorted({*self.culprits, *self.lateness.away})))

    @property
    def is_stuck(self) -> bool:
        """Whether the table cannot go on without a vote."""
        gone = self.lateness.long_absent_seats()
        is_gathering = self.room is not None and self.room.gathering
        return bool(self.culprits or gone & self.game.deal.due or (gone and is_gathering))

    def voters(self, proposal: Proposal) -> tuple[Player, ...]:
        """Who must agree to the proposal. Empty if it cannot pass.

        If an open motion for it has this player among its voters, that motion's voters are used.
        """
        if self.game.result or self._admits_a_look_alike(proposal):
            return ()
        tallies = [tally for tally in self.tallies if _proposal_of(tally.motion) == proposal]
        open_choices = [tuple(map(self._player, tally.motion.by)) for tally in tallies]
        own_choice = self.game.motions.voters(proposal, self._waiting_owners())
        choices = [voters for voters in (*open_choices, own_choice) if voters]
        return next((voters for voters in choices if self._has_me(voters)), own_choice)

    def can_vote(self, proposal: Proposal) -> bool:
        return self._has_me(self.voters(proposal))

    def lacks_voters(self, proposal: Proposal) -> bool:
        """Whether the proposal is allowed now, but too few people are here to pass it."""
        motions = self.game.motions
        is_possible = not self.game.result and motions.is_possible(proposal)
        return is_possible and not motions.voters(proposal, self._waiting_owners())

    def motions_to_sign(self, proposal: Proposal) -> list[entries.Body]:
        """The motions that this player must sign to agree to a proposal.

        A motion lists its voters. If the seated people are too few, owners who are waiting for
        their seats vote too, and each client may pick different owners. So this gives the motion
        with this player's pick, and each open motion for the proposal that lists this player.
        """
        motions = self.game.motions
        bots = self.room.stand_ins if self.room else ()
        voter_lists = [motions.voters(proposal, self._waiting_owners())]
        for tally in self.tallies:
            if _proposal_of(tally.motion) == proposal:
                voter_lists.append(tuple(map(self._player, tally.motion.by)))
        bodies = (
            motions.body(proposal, voters, bots) for voters in voter_lists if self._has_me(voters)
        )
        return [body for body in dict.fromkeys(bodies) if body]

    def has_signed(self, body: entries.Body) -> bool:
        """Whether the lobby's tallies show this player's signature on this motion."""
        tallies = (tally for tally in self.tallies if tally.motion == body)
        return any(self._has_me(self._signers(tally)) for tally in tallies)

    def ballot(self, proposal: Proposal) -> Ballot:
        agreed = self.open.get(proposal, ())
        missing_seeds = () if proposal.end else self.game.missing_seeds(proposal)
        return Ballot(
            proposal=proposal,
            agreed=agreed,
            missing=tuple(voter for voter in self.voters(proposal) if voter not in agreed),
            voids_hand=self.game.motions.voids_hand(proposal),
            missing_seeds=tuple(seated.player for seated in missing_seeds),
            cost_a_deal_before=any(map(self._has_cost_a_deal, missing_seeds)),
        )

    def shortfall(self) -> Shortfall | None:
        """Who is missing, if the table needs a vote to go on and too few are here to hold it."""
        roster = self.game.roster
        replacement = self.replacement
        if not self.is_stuck or not self.lacks_voters(replacement):
            return None
        staying = [
            holder for seat, holder in enumerate(roster.holders) if seat not in replacement.out
        ]
        here = {*staying, *self._waiting_owners()}
        people = roster.people_counted_for_quorum
        missing = tuple(person for person in people if person not in here)
        signatures = self.game.motions.signatures_needed(replacement)
        return Shortfall(len(people) - len(missing), signatures, missing)

    def available(self) -> list[Proposal]:
        """The proposals to offer to this player, with the open votes first. It can sign each."""
        always_out = self.replacement.out
        slow_seats = [
            seat for seat in sorted(self.game.deal.due) if self._may_replace_for_slowness(seat)
        ]
        seat_sets = [always_out, *(tuple(sorted({*always_out, seat})) for seat in slow_seats)]
        proposals = [*self.open, *self._admissions(), *map(Proposal, seat_sets)]
        # Offer only one way to end the game unfinished: an open one, or else the first possible.
        if not any(proposal.end and self.can_vote(proposal) for proposal in self.open):
            endings = (Proposal(out, end=True) for out in seat_sets)
            proposals += [ending for ending in endings if self.can_vote(ending)][:1]
        proposals += [Proposal(last="hand"), Proposal(last="now")]
        return [proposal for proposal in dict.fromkeys(proposals) if self.can_vote(proposal)]

    def fair_to_a_script(self) -> Iterator[Proposal]:
        """The proposals that an unattended player agrees to by itself.

        They are the one to replace the culprits, and each open proposal that has a fair cause,
        except any that could let someone choose among deals by withholding a seed.
        """
        against_culprits = Proposal(tuple(sorted(self.culprits)))
        if self.culprits and not self._allows_choosing_among_deals(against_culprits):
            yield against_culprits
        for proposal in self.open:
            if self._has_fair_cause(proposal) and not self._allows_choosing_among_deals(proposal):
                yield proposal

    def is_own_bot(self, player: Player) -> bool:
        """Whether the current lobby runs this player: it is a bot that joined the game here."""
        return player.hosted and self.game.roster.entered_at[player.key] >= self.length_when_moved

    def _has_fair_cause(self, proposal: Proposal) -> bool:
        """Whether an open proposal only admits someone who knocked, or replaces seats at fault.

        Seats that are gone may be replaced along with one that is at fault.
        """
        if proposal.end or proposal.last:
            return False
        # Once a cheat has been barred, whoever knocks may be the same person with a new key.
        if proposal.admit and (
            self.game.roster.proved_cheats or proposal not in self._admissions()
        ):
            return False
        out = set(proposal.out)
        at_fault = self.lateness.overdue_seats() | self.culprits
        return not out or (
            bool(out & at_fault) and out <= at_fault | self.lateness.long_absent_seats()
        )

    def _allows_choosing_among_deals(self, proposal: Proposal) -> bool:
        """Whether agreeing could let someone drop deals they dislike, by withholding seeds."""
        for seated in self.game.missing_seeds(proposal):
            if self.is_own_bot(seated.player):
                return True
            if not seated.player.hosted and self._has_cost_a_deal(seated):
                return True
        return False

    def _has_cost_a_deal(self, suspect: moves.Seated) -> bool:
        """Whether the suspect, or another in the same seat, has already had a deal dropped.

        The seat counts too, because anyone can come back under a new key. A person is not blamed
        for a bot in that seat, nor a bot for a person.
        """
        return any(
            earlier.player == suspect.player
            or (earlier.seat == suspect.seat and earlier.player.hosted == suspect.player.hosted)
            for earlier in self.game.blamed_for_dropped_deals
        )

    def _waiting_owners(self) -> list[Player]:
        """The owners who are connected but do not hold their seats, with this player first.

        This player is also listed if it holds its seat but has lost its seed.
        """
        roster = self.game.roster
        absent = self.room.absent if self.room else ()
        waiting: list[Player] = []
        for owner in filter(None, roster.owners):
            if owner.key == self.key:
                if self.has_lost_seed or owner not in roster.holders:
                    waiting.insert(0, owner)
            elif owner not in roster.holders and owner.key not in absent:
                waiting.append(owner)
        return waiting

    def _may_replace_for_slowness(self, seat: int) -> bool:
        """Whether to offer replacing this due seat. A bot must be overdue; a person need not."""
        return not self.game.roster.holders[seat].hosted or seat in self.lateness.overdue_seats()

    def _admissions(self) -> Iterator[Proposal]:
        """A proposal to admit each watcher who has knocked, if there is a seat for them."""
        for watcher in self.room.watchers if self.room else ():
            seat = self._seat_for(watcher.player) if watcher.wants_seat else None
            if seat is not None:
                is_held_by_bot = self.game.roster.holders[seat].hosted
                out = () if is_held_by_bot else tuple(sorted(self.lateness.away))
                yield Proposal(out, moves.Seated(seat, watcher.player))

    def _seat_for(self, person: Player) -> int | None:
        """The seat to offer a newcomer, or None if there is none.

        In order of preference: that of an absent owner with the same name, one with no owner, or
        one that a bot holds for an absent owner.
        """
        roster = self.game.roster
        absent = self.room.absent if self.room else ()
        owners = list(enumerate(roster.owners))
        deserted = [(seat, owner) for seat, owner in owners if owner and owner.key in absent]
        name = text.fold(person.name)
        seats = [seat for seat, owner in deserted if text.fold(owner.name) == name]
        seats += [seat for seat, owner in owners if owner is None]
        seats += [seat for seat, _ in deserted if roster.holders[seat].hosted]
        return seats[0] if seats else None

    def _admits_a_look_alike(self, proposal: Proposal) -> bool:
        """Whether the proposal admits someone whose name could be taken for another player's."""
        roster = self.game.roster
        admit = proposal.admit
        if admit is None:
            return False
        seats = (seat for seat in self.game.rules.seats if seat != admit.seat)
        others = (roster.owners[seat] or roster.players[seat] for seat in seats)
        return any(has_look_alikes([admit.player, other]) for other in others)

    def _signers(self, tally: Tally) -> list[Player]:
        votes = zip(tally.motion.by, tally.signatures, strict=False)
        return [self._player(key) for key, signature in votes if signature]

    def _player(self, key: bytes) -> Player:
        return self.game.roster.everyone[key]

    def _has_me(self, players: Sequence[Player]) -> bool:
        return any(player.key == self.key for player in players)


def _proposal_of(body: entries.Body) -> Proposal:
    assert isinstance(body.move, moves.Motion)
    return Proposal.of(body.move)
