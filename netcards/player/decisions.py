"""One player's decisions once the game has begun: what to sign, and what it may be asked."""

import dataclasses
from collections.abc import Sequence
from math import inf

from netcards.game import events
from netcards.game.events import Proposal
from netcards.player import duties
from netcards.player.bot_faults import BotWatch
from netcards.player.commands import CommandFailure, Unavailable
from netcards.player.lateness import Lateness
from netcards.player.own_log import OwnLog
from netcards.player.proposals import Proposals
from netcards.player.role import Role
from netcards.player.seat import Seat
from netcards.player.snapshot import Snapshot, Status
from netcards.player.voting import Voting
from netcards.protocol import entries, messages, moves
from netcards.protocol.messages import Room, Tally

# A vote to make this hand the last one lapses when the trick ends. So a player who has agreed holds
# their card back for up to this long, to give the others time to vote.
_SECONDS_FOR_LAST_HAND = 10
# A player may vote, and be asked to move, only with one of these statuses.
_MAY_ACT = (Status.SEATED, Status.RETURNING)


class Decisions:
    """Tells `PlayerMachine` which moves and votes to sign, and fills in its snapshot."""

    def __init__(self, own_log: OwnLog, seat: Seat, role: Role) -> None:
        self._own_log = own_log
        self._seat = seat
        self._game = seat.game
        self._role = role
        self._lateness = Lateness(
            seat.game, own_log.identity.key, asked_to_resume=role.asked_to_resume
        )
        self._voting = Voting(self._proposals(None, ()))
        self._bot_watch = BotWatch()
        self._holds_card_until = 0.0

    @property
    def is_due_without_seed(self) -> bool:
        """Whether this player is due to move, but has lost its seed.

        It can then neither play nor hand its seat to a bot, so only a motion can free the seat.
        """
        seat = self._seat.number
        if seat is None or not self._seat.cannot_play or self._game.result:
            return False
        return self._game.needs_seed_to_leave(seat) and seat in self._game.deal.due

    @property
    def card_awaits_last_hand_vote(self) -> bool:
        """Whether the card that this player has signed should wait for a vote on the last hand."""
        pending = self._own_log.pending
        is_card = pending is not None and isinstance(pending.body.move, moves.Play | moves.Claim)
        is_early = self._lateness.now < self._holds_card_until
        return is_card and is_early and self._voting.awaits_last_hand

    def observe(
        self, room: Room | None, tallies: Sequence[Tally], now: float
    ) -> list[events.Event]:
        """Take in the current state of the log, the lobby and the clock.

        `room` is None while offline. Returns any events about a vote to end the game early.
        """
        self._lateness.observe(room, now)
        if room is None:
            self._bot_watch.reset()
        return self._voting.observe(self._proposals(room, tallies))

    def next_change(self) -> float:
        """When the clock alone may next give this player something to do or to show."""
        times = [
            self._lateness.next_change(),
            self._voting.next_change(),
            self._bot_watch.blames_at,
            self._holds_card_until,
        ]
        if self._role.hosted:
            times.append(self._lateness.due_since + duties.SECONDS_FOR_AN_OWNER)
        return min((time for time in times if time > self._lateness.now), default=inf)

    def check_lobby_bots_are_honest(self, status: Status) -> None:
        """Raise `LobbyFault` if the lobby's bots have spoiled a deal.

        Only a person who holds a seat, or is returning to one, checks this, and only until the game
        has a result.
        """
        if status in _MAY_ACT and not self._role.hosted and not self._game.result:
            self._bot_watch.check(self._voting.proposals)

    def next_move(self, status: Status) -> moves.Move | None:
        return duties.next_move(self._own_log, status, self._voting.proposals.room, self._lateness)

    def votes(self, status: Status) -> list[messages.Vote]:
        """This player's signed votes for the proposals that it agrees to.

        A vote that the lobby already shows in its tallies is left out.
        """
        if status not in _MAY_ACT or self._role.hosted or self._game.result:
            return []
        proposals = self._voting.proposals
        wanted = self._voting.wanted(attended=self._role.attended)
        if self.is_due_without_seed and self._seat.number is not None:
            wanted.append(Proposal((self._seat.number,)))
        bodies = (body for proposal in wanted for body in proposals.motions_to_sign(proposal))
        return [
            messages.Vote(body, self._own_log.identity.sign(entries.to_sign(body)))
            for body in bodies
            if not proposals.has_signed(body)
        ]

    def agree(self, proposal: Proposal) -> None:
        self._check_voter(proposal)
        self._voting.agree(proposal)
        if proposal.last:
            self._holds_card_until = self._lateness.now + _SECONDS_FOR_LAST_HAND

    def decline(self, proposal: Proposal) -> list[messages.Vote]:
        """Decline a proposal, and return the votes against it that must be sent.

        There are none if nobody else knows of the proposal.
        """
        self._check_voter(proposal)
        proposals = self._voting.proposals
        # An admission is known even with no signature, because the watcher has knocked.
        is_known_to_others = proposal in proposals.open or proposal.admit
        self._voting.decline(proposal)
        bodies = proposals.motions_to_sign(proposal) if is_known_to_others else []
        return [messages.Vote(body, None) for body in bodies]

    def hear_declined(self, proposal: Proposal) -> None:
        """Another player has declined this proposal, so withdraw any agreement to it."""
        if self._game.motions.is_possible(proposal):
            self._voting.decline(proposal)

    def describe(self, snapshot: Snapshot) -> Snapshot:
        """A copy of `snapshot`, with the state of the game and what this player can do in it."""
        proposals = self._voting.proposals
        may_act = snapshot.online and snapshot.status in _MAY_ACT and not self._game.audit_due
        may_vote = may_act and not self._role.hosted
        offers = self._voting.offers() if may_vote else []
        urgent = self._voting.offer_to_prompt_for(offers)
        return dataclasses.replace(
            snapshot,
            seat=self._seat.number,
            starts_at=None,
            table=self._seat.table_view(),
            question=self._seat.question() if may_act and not self._own_log.pending else None,
            due_since=self._lateness.due_since,
            away=self._lateness.away,
            ballots=tuple(map(proposals.ballot, proposals.open)),
            offers=tuple(map(proposals.ballot, offers)),
            vote=proposals.ballot(urgent) if urgent else None,
            shortfall=proposals.shortfall() if may_vote else None,
        )

    def _check_voter(self, proposal: Proposal) -> None:
        """Raise `Unavailable` unless this player can vote on the proposal."""
        proposals = self._voting.proposals
        if proposals.can_vote(proposal):
            return
        if proposals.lacks_voters(proposal) and self._seat.number is not None:
            raise Unavailable(CommandFailure.TOO_FEW_VOTERS)
        raise Unavailable(CommandFailure.CANNOT_VOTE)

    def _proposals(self, room: Room | None, tallies: Sequence[Tally]) -> Proposals:
        return Proposals(
            game=self._game,
            key=self._own_log.identity.key,
            room=room,
            lateness=self._lateness,
            tallies=[tally for tally in tallies if self._is_open(tally)],
            length_when_moved=self._own_log.length_when_moved,
            has_lost_seed=self.is_due_without_seed,
        )

    def _is_open(self, tally: Tally) -> bool:
        """Whether someone has signed this motion, and an honest lobby could log it next."""
        motion = tally.motion
        is_signed_motion = isinstance(motion.move, moves.Motion) and any(tally.signatures)
        return (
            is_signed_motion
            and self._game.would_take_effect(motion)
            and not self._game.breach(motion)
        )
