"""What one player may propose, has agreed to, and will follow when nobody is at the keyboard."""

from collections.abc import Hashable, Iterator, Sequence
from math import inf

from netcards import text
from netcards.game.events import Proposal
from netcards.game.game import Game
from netcards.player.snapshot import Ballot
from netcards.protocol.charter import Player
from netcards.protocol.messages import Room, Tally
from netcards.protocol.moves import Seated

_PEACE_AFTER_A_NO = 60


class Voting:
    """`moved` says that the user carried this game here, so that some players may never arrive."""

    def __init__(self, game: Game, key: bytes, moved: bool) -> None:
        self.due_since = 0.0
        self.away: dict[int, float] = {}
        self.open: dict[Proposal, tuple[Player, ...]] = {}
        self._game, self._roster, self._key, self._moved = game, game.roster, key, moved
        self._room: Room | None = None
        self._now = 0.0
        self._advanced_at = 0
        self._arrived_at: float | None = None
        self._agreed: dict[Proposal, Hashable] = {}
        self._declined: dict[Proposal, tuple[Hashable, set[Player]]] = {}
        self._refused: dict[tuple[Proposal, Player], float] = {}
        """Until when each proposer may not put the same question to this player again."""

    def observe(self, room: Room | None, tallies: Sequence[Tally], now: float) -> None:
        """Catch up with the log and the clock. `room` is None while this player is offline."""
        game, self._room, self._now = self._game, room, now
        if self._advanced_at != game.deal.advanced_at:
            self._advanced_at, self.due_since = game.deal.advanced_at, now
        if room and self._arrived_at is None:
            self._arrived_at = now
        absent = set(room.absent if room and not game.result else ()) - {self._key}
        holders = enumerate(self._roster.holders)
        self.away = {seat: self.away.get(seat, now) for seat, who in holders if who.key in absent}
        self.open = {} if game.result else self._roster.open_votes(tallies, game.deal)
        for lapsed in [p for p, at in self._agreed.items() if at != self._position(p)]:
            del self._agreed[lapsed]
            # What it had replaced may be needed again.
            self._declined.clear()
        self._refused = {asked: until for asked, until in self._refused.items() if until > now}
        self._declined = {
            proposal: (at, voters.intersection(self.open.get(proposal, ())))
            for proposal, (at, voters) in self._declined.items()
            if at == self._position(proposal)
        }

    def can_vote(self, proposal: Proposal) -> bool:
        voters = self._roster.voters(proposal, self._key)
        return not self._game.result and any(voter.key == self._key for voter in voters)

    def agree(self, proposal: Proposal) -> None:
        # A player has one vote on seats and one on admission. A new one replaces the old, which
        # must not then be put to them again, or two rival proposals would alternate for ever.
        for old in [p for p in self._agreed if bool(p.admit) == bool(proposal.admit)]:
            self._set_aside(old)
        self._declined.pop(proposal, None)
        self._agreed[proposal] = self._position(proposal)

    def decline(self, proposal: Proposal) -> None:
        self._set_aside(proposal)
        for asker in self._askers(proposal):
            self._refused[proposal, asker] = self._now + _PEACE_AFTER_A_NO

    def wanted(self, unattended: bool) -> list[Proposal]:
        """The proposals for which this player's vote should stand now."""
        wanted = {bool(proposal.admit): proposal for proposal in self._followed() if unattended}
        wanted |= {bool(proposal.admit): proposal for proposal in self._agreed}
        return [proposal for proposal in wanted.values() if self.can_vote(proposal)]

    def has_voted(self, proposal: Proposal) -> bool:
        return any(voter.key == self._key for voter in self.open.get(proposal, ()))

    def ballot(self, proposal: Proposal) -> Ballot:
        agreed = self.open.get(proposal, ())
        voters = self._roster.voters(proposal, agreed[0].key if agreed else self._key)
        missing = tuple(voter for voter in voters if voter not in agreed)
        return Ballot(proposal, agreed, missing, self._roster.voids_hand(proposal, self._game.deal))

    def offers(self) -> list[Proposal]:
        # A vote needs everyone whom it does not name, so it must name all who are away.
        certain = {*self._culprits, *self.away}
        awaited = (seat for seat in sorted(self._game.deal.due) if self._may_be_slow(seat))
        groups = [tuple(sorted(group)) for group in (certain, *(certain | {s} for s in awaited))]
        endings = [Proposal(out, end=True) for out in groups]
        proposals = [*self.open, *self._admissions(), *map(Proposal, groups)]
        if not any(proposal.end and self.can_vote(proposal) for proposal in self.open):
            proposals += [ending for ending in endings if self.can_vote(ending)][:1]
        is_settled = self._agreed.keys() | filter(self.has_voted, self.open)
        return [p for p in dict.fromkeys(proposals) if self.can_vote(p) and p not in is_settled]

    def urgent(self, offers: Sequence[Proposal]) -> Proposal | None:
        """The offer to put to a person who has not gone looking for it."""
        gone, out = self._gone(), tuple(sorted({*self._culprits, *self.away}))
        is_gathering = self._room is not None and self._room.gathering
        is_stuck = self._culprits or gone & self._game.deal.due or (gone and is_gathering)
        lost_bots = all(self._roster.holders[seat].hosted for seat in out)
        for proposal in offers:
            is_needed = proposal == Proposal(out) and (is_stuck or lost_bots)
            voters = set(self.open.get(proposal, ()))
            is_declined = proposal in self._declined and voters <= self._declined[proposal][1]
            is_asked = any((proposal, it) not in self._refused for it in self._askers(proposal))
            if (is_asked or is_needed) and not is_declined:
                return proposal
        return None

    def overdue(self) -> set[int]:
        """The seats that this player's own log and clock fault. Absence can only hurry that."""
        waited, due, gone = self._now - self.due_since, self._game.deal.due, self._gone()
        overdue = set(due) if waited >= self._game.log.charter.options.patience else set()
        if waited >= self._roster.seconds_until_gone:
            overdue |= due & gone
        if self._moved:
            overdue |= {seat for seat in gone if self.away[seat] == self._arrived_at}
        return overdue

    def next_change(self) -> float:
        """When the clock alone may next change an answer."""
        wait, patience = self._roster.seconds_until_gone, self._game.log.charter.options.patience
        times = [since + wait for since in (self.due_since, *self.away.values())]
        times += [self.due_since + patience, *self._refused.values()]
        return min((time for time in times if time > self._now), default=inf)

    @property
    def _culprits(self) -> frozenset[int]:
        return self._game.verdict.culprits if self._game.verdict else frozenset()

    def _set_aside(self, proposal: Proposal) -> None:
        self._agreed.pop(proposal, None)
        self._declined[proposal] = self._position(proposal), set(self.open.get(proposal, ()))

    def _askers(self, proposal: Proposal) -> list[Player]:
        return [*self.open.get(proposal, ()), *([proposal.admit.player] if proposal.admit else [])]

    def _gone(self) -> set[int]:
        wait = self._roster.seconds_until_gone
        return {seat for seat, since in self.away.items() if self._now >= since + wait}

    def _may_be_slow(self, seat: int) -> bool:
        return not self._roster.holders[seat].hosted or seat in self.overdue()

    def _followed(self) -> Iterator[Proposal]:
        """A vote against a proven cheat; then each person's vote that has a fair cause."""
        if (
            self._culprits
            and (own := Proposal(tuple(sorted(self._culprits)))) not in self._declined
        ):
            yield own
        at_fault = self.overdue() | self._culprits if self.open else set()
        for proposal, voters in self.open.items():
            out = set(proposal.out)
            is_fair = out & at_fault and out <= at_fault | self._gone() if out else proposal.admit
            # Where a bot can finish the hand, a lost seat is no reason to end the game.
            is_fair = is_fair and not (proposal.end and self._game.deal.has_escrow)
            is_fair = is_fair and (proposal.admit is None or proposal in self._admissions())
            if is_fair and not all(voter.hosted for voter in voters) and self.can_vote(proposal):
                yield proposal

    def _admissions(self) -> Iterator[Proposal]:
        watchers = self._room.watchers if self._room else ()
        for person in (watcher.player for watcher in watchers if watcher.wants_seat):
            if (seat := self._seat_for(person)) is not None:
                out = () if self._roster.holders[seat].hosted else tuple(sorted(self.away))
                yield Proposal(out, Seated(seat, person))

    def _seat_for(self, person: Player) -> int | None:
        """The seat of an absent owner with this name; or a bot's that nobody is waiting for."""
        absent, owners = (
            self._room.absent if self._room else (),
            list(enumerate(self._roster.owners)),
        )
        deserted = [(seat, owner) for seat, owner in owners if owner and owner.key in absent]
        seats = [
            seat for seat, owner in deserted if text.fold(owner.name) == text.fold(person.name)
        ]
        seats += [seat for seat, owner in owners if owner is None]
        seats += [seat for seat, _ in deserted if self._roster.holders[seat].hosted]
        return next(iter(seats), None)

    def _position(self, proposal: Proposal) -> Hashable:
        """An answer stands for as long as this is unchanged."""
        deal, roster = self._game.deal, self._roster
        if proposal.admit and not proposal.out:
            watchers = self._room.watchers if self._room else ()
            is_knocking = any(
                it.player == proposal.admit.player and it.wants_seat for it in watchers
            )
            return is_knocking, tuple(roster.owners)
        named = [seat for seat in deal.rules.seats if seat in proposal.out or not proposal.out]
        moves = sum(entry.seat in named for entry in deal.entries)
        return deal.serial, moves, tuple(roster.holders[seat] for seat in named)
