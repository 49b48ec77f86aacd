"""What an honest player signs without being asked, given its log and its user's wishes."""

import dataclasses
from collections.abc import Iterator
from math import inf

from netcards.game.events import Proposal
from netcards.player.follower import Follower
from netcards.player.intent import Role
from netcards.player.seat import Seat
from netcards.player.snapshot import Snapshot, Status
from netcards.player.voting import Voting
from netcards.protocol import messages, moves, v1
from netcards.protocol.messages import Room

HOLD_BACK = 10
"""Seconds that a bot waits for a seat's owner to commit, so that an idle owner stalls nobody."""
_VOTE_AGAIN = 15


class Conduct:
    def __init__(self, follower: Follower, seat: Seat, role: Role) -> None:
        self._follower, self._seat, self._unattended = follower, seat, not role.attended
        self._game, self._roster, self._me = seat.game, seat.game.roster, follower.identity
        self.voting = Voting(seat.game, self._me.key, role.moved)
        self._holds_back_until, self._votes_again_at = inf, 0.0

    def next_change(self, now: float) -> float:
        """When the clock alone may next give this player something to do or to show."""
        times = self._holds_back_until, self._votes_again_at
        return min([self.voting.next_change(), *(time for time in times if time > now)])

    def describe(self, snapshot: Snapshot) -> Snapshot:
        """Add what the game shows, and what this player can do in it."""
        seat, voting = self._seat, self.voting
        may_act = snapshot.online and snapshot.status in (Status.SEATED, Status.RETURNING)
        offers = voting.offers() if may_act else []
        urgent = voting.urgent(offers)
        return dataclasses.replace(
            snapshot,
            seat=seat.number,
            starts_at=None,
            table=seat.table_view(),
            question=seat.question() if may_act and self._follower.pending is None else None,
            due_since=voting.due_since,
            away=voting.away,
            ballots=tuple(map(voting.ballot, voting.open)),
            offers=tuple(map(voting.ballot, offers)),
            vote=voting.ballot(urgent) if urgent else None,
        )

    def decline(self, proposal: Proposal, room: Room | None) -> messages.Vote | None:
        """The vote against, if anyone else has been asked."""
        is_shared = proposal in self.voting.open or proposal.admit
        self.voting.decline(proposal)
        bots = room.stand_ins if room else ()
        vote = self._roster.vote(self._me, proposal, self._game.deal, bots) if is_shared else None
        return messages.Vote(vote.motion, None) if isinstance(vote, messages.Vote) else None

    def withdraw_refused_vote(self, now: float) -> bool:
        """A version 1 lobby may refuse a vote, which must then not block this seat's next entry."""
        pending = self._follower.pending
        if pending is None or not isinstance(vote := pending.body.move, v1.Vote):
            return False
        self._follower.pending = None
        if self._unattended:
            self._votes_again_at = now + _VOTE_AGAIN
        else:
            self.voting.decline(Proposal(vote.out, end=vote.end))
        return True

    def next_moves(
        self, status: Status, room: Room | None, now: float
    ) -> Iterator[moves.Move | messages.Finished | messages.Vote]:
        """Read lazily, since no entry follows another that is outstanding. A vote may."""
        me, game, is_settled = self._seat.me, self._game, self._follower.pending is None
        self._holds_back_until = inf
        if me is None:
            return
        charter = game.log.charter
        room = room or Room(charter.name, charter.rules, False, charter.players)
        if game.result:
            is_owed = not me.hosted and me.key not in game.confirmed
            if is_owed and is_settled and status is not Status.REPLACED:
                yield self._roster.report(game.totals)
            return
        if is_settled and (move := self._seat_move(status, room, now)):
            yield move
        if status in (Status.SEATED, Status.RETURNING) and now >= self._votes_again_at:
            yield from self._votes(room)

    def _seat_move(self, status: Status, room: Room, now: float) -> moves.Move | None:
        seat, deal = self._seat, self._game.deal
        if not seat.in_control:
            takes_seat = status is Status.RETURNING and self._roster.may_commit(self._me.key, deal)
            return self._follower.commit() if takes_seat else None
        # Until its move is due, a person who cannot play this deal may still vote.
        if status is not Status.SEATED or (seat.cannot_play and seat.number in deal.due):
            return seat.leave(room.stand_ins)
        move, owner = seat.duty(), self._waiting_owner(room)
        is_commit = isinstance(move, moves.Commit)
        if owner and (is_commit or (move is None and self._only_bots_could_vote())):
            if hand_back := self._roster.hand_back(self._me, seat.secrets, deal):
                return hand_back
            until = self.voting.due_since + HOLD_BACK
            if self._roster.may_commit(owner, deal) and now < until:
                self._holds_back_until = until
                return None
        return self._follower.commit() if is_commit else move

    def _waiting_owner(self, room: Room) -> bytes | None:
        """For a bot, the key of the person who is there and wants its seat."""
        seat = self._seat.number
        owner = None if seat is None else self._roster.owners[seat]
        if owner is None or owner.key in (self._me.key, *room.absent, *self._roster.barred):
            return None
        return owner.key

    def _only_bots_could_vote(self) -> bool:
        """Bots start no vote against a staller, so the table would then be stuck for good."""
        overdue = self.voting.overdue()
        named = overdue | self.voting.away.keys()
        others = (who for seat, who in enumerate(self._roster.holders) if seat not in named)
        return bool(overdue) and self._seat.number not in overdue and all(who.bot for who in others)

    def _votes(self, room: Room) -> Iterator[moves.Move | messages.Vote]:
        for proposal in self.voting.wanted(self._unattended):
            if self.voting.has_voted(proposal):
                continue
            vote = self._roster.vote(self._me, proposal, self._game.deal, room.stand_ins)
            # A vote that is an entry would be withdrawn by the move that this seat owes.
            is_busy = self._follower.pending or (self._unattended and self._seat.question())
            if vote and not (isinstance(vote, moves.Move) and is_busy):
                yield vote
