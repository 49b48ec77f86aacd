"""What the people at a table can agree to at one point of the log, and who must sign it."""

from collections.abc import Collection, Container, Sequence
from dataclasses import dataclass

from netcards.game.deal import Deal
from netcards.game.events import Proposal
from netcards.game.roster import Roster
from netcards.protocol import moves
from netcards.protocol.charter import Player
from netcards.protocol.entries import Body
from netcards.protocol.log import Log


@dataclass(frozen=True, slots=True)
class Motions:
    """The rules for motions, applied to a game as it stands now. `Game.motions` makes one."""

    log: Log
    roster: Roster
    deal: Deal
    is_last_hand: bool
    """The game already ends with the current hand, by its rules or by a motion."""
    has_scored_a_hand: bool

    def is_possible(self, proposal: Proposal) -> bool:
        """Whether this could be agreed now, if enough people signed it."""
        seats = self.deal.rules.seats
        are_seats_in_order = list(proposal.out) == [seat for seat in seats if seat in proposal.out]
        if not are_seats_in_order:
            return False
        if proposal.last:
            asks_nothing_else = proposal == Proposal(last=proposal.last)
            return asks_nothing_else and self._can_cut_short(proposal.last)
        if proposal.admit:
            return not proposal.end and self._can_admit(proposal.admit, proposal.out)
        return bool(proposal.out) or proposal.end

    def voids_hand(self, proposal: Proposal) -> bool:
        """Whether the deal would be dropped: to deal it again, or to end the game unfinished."""
        # Recovering a seed from its escrow takes every other seat, so a deal cannot lose two.
        if proposal.end or len(proposal.out) > 1:
            return True
        if not proposal.out:
            return False
        return self.deal.is_halted_or_done or not self.deal.can_go_on_without(proposal.out[0])

    def signatures_needed(self, proposal: Proposal) -> int:
        """How many of the people in the game must sign.

        That is at least half of them, or more than half to cut the game short with a winner.
        """
        people = len(self.roster.people_counted_for_quorum)
        return people // 2 + 1 if proposal.last else (people + 1) // 2

    def has_quorum(self, proposal: Proposal, voters: Collection[Player]) -> bool:
        counted = sum(person in voters for person in self.roster.people_counted_for_quorum)
        return bool(voters) and counted >= self.signatures_needed(proposal)

    def voters(self, proposal: Proposal, waiting: Sequence[Player] = ()) -> tuple[Player, ...]:
        """The people who are to sign, in order of seat. Empty if the proposal cannot pass.

        Each person who holds a seat and would keep it must sign. If they are too few, owners who
        are `waiting` to take their seats back make up the number. Those who count as in the game
        are taken first, and otherwise they are taken in the order given.
        """
        if not self.is_possible(proposal):
            return ()
        voters = self._people_keeping_seats(proposal)
        in_the_game = self.roster.people_counted_for_quorum
        for owner in sorted(waiting, key=lambda owner: owner not in in_the_game):
            if not self.has_quorum(proposal, voters) and self._may_sign(owner):
                voters.add(owner)
        return self._in_seat_order(voters) if self.has_quorum(proposal, voters) else ()

    def body(
        self, proposal: Proposal, voters: Sequence[Player], bots: Sequence[Player]
    ) -> Body | None:
        """The motion that these voters must sign for the proposal. None if it would not count now.

        `bots` has, for each seat, the bot that the lobby offers to take it.
        """
        seated_bots = tuple(
            moves.Seated(seat, bot) for seat, bot in enumerate(bots) if seat in proposal.out
        )
        motion = moves.Motion(seated_bots, proposal.admit, proposal.end, proposal.last)
        cites = self._length_to_cite(proposal)
        body = Body(tuple(voter.key for voter in voters), cites, self.log.head(cites), motion)
        is_sound = len(seated_bots) == len(proposal.out) and self.is_current(body)
        return body if is_sound else None

    def is_current(self, body: Body) -> bool:
        """Whether a motion has the right form and voters for this point of the log.

        Whether those voters are enough is a separate question: see `Game.breach`.
        """
        motion = body.move
        if not isinstance(motion, moves.Motion):
            return False
        proposal = Proposal.of(motion)
        cites = self._length_to_cite(proposal)
        return (
            (body.cites, body.head) == (cites, self.log.head(cites))
            and self.is_possible(proposal)
            and self._has_right_voters(proposal, body.by)
            and self._has_new_keys(motion)
        )

    def _length_to_cite(self, proposal: Proposal) -> int:
        """The length of log that a motion for this proposal must cite.

        The motion lapses when this number changes, so that no voter can wait to see more cards.
        """
        if proposal.last:
            return max(self.roster.length_at_last_change, self.deal.trick_start)
        if proposal.out or proposal.end:
            return max(self.roster.length_at_last_change, self.deal.length_at_last_step)
        return self.roster.length_at_last_change

    def _people_keeping_seats(self, proposal: Proposal) -> set[Player]:
        """The people who must all sign: those who hold a seat that the proposal does not take
        away."""
        holders = enumerate(self.roster.holders)
        return {
            holder for seat, holder in holders if not holder.hosted and seat not in proposal.out
        }

    def _may_sign(self, person: Player) -> bool:
        return person in self.roster.owners and person.key not in self.roster.proved_cheats

    def _in_seat_order(self, people: Container[Player]) -> tuple[Player, ...]:
        return tuple(owner for owner in self.roster.owners if owner and owner in people)

    def _has_right_voters(self, proposal: Proposal, keys: tuple[bytes, ...]) -> bool:
        voters = {owner for owner in self.roster.owners if owner and owner.key in keys}
        required = self._people_keeping_seats(proposal)
        return (
            bool(keys)
            and keys == tuple(voter.key for voter in self._in_seat_order(voters))
            and voters >= required
            and all(map(self._may_sign, voters - required))
        )

    def _has_new_keys(self, motion: moves.Motion) -> bool:
        bots = [seated.player for seated in motion.bots]
        keys = [bot.key for bot in bots]
        if motion.admit:
            keys.append(motion.admit.player.key)
        return len(set(keys)) == len(keys) and all(map(self.roster.is_new_bot, bots))

    def _can_cut_short(self, last: moves.Last) -> bool:
        """Whether the game can be made to end after this "hand", or "now".

        "now" needs a scored hand to decide the winner. It is refused once a card has been played or
        the deal has halted.
        """
        if last == "hand":
            return not self.is_last_hand
        return self.has_scored_a_hand and not self.deal.has_play_begun and not self.deal.halted

    def _can_admit(self, admit: moves.Seated, out: Container[int]) -> bool:
        roster = self.roster
        person = admit.player
        if admit.seat not in self.deal.rules.seats or person.hosted:
            return False
        if person.key in roster.proved_cheats or roster.seat_of(person.key) is not None:
            return False
        known = roster.everyone.get(person.key, person)
        is_seat_free = roster.holders[admit.seat].hosted or admit.seat in out
        return is_seat_free and not known.hosted
