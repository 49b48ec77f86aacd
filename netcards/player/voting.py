"""The answers that one player has given to proposals, and for how long each one stands."""

from collections.abc import Hashable, Sequence
from math import inf
from typing import NamedTuple

from netcards.game import events
from netcards.game.events import Proposal
from netcards.player.proposals import Proposals
from netcards.protocol.charter import Player

_SECONDS_BEFORE_ASKING_AGAIN = 60


class _Declined(NamedTuple):
    """The circumstances in which a proposal was declined, or replaced by another of its subject."""

    situation: Hashable
    """The value of `Voting._situation` at the time."""
    voters: set[Player]
    """Who had agreed at the time. If anyone else agrees, the player is asked again."""


class Voting:
    """Remembers what this player has agreed to and declined, and picks what to ask it next."""

    def __init__(self, proposals: Proposals) -> None:
        self.proposals = proposals
        self._agreed: dict[Proposal, Hashable] = {}
        """The proposals that this player has agreed to, each with its `_situation` at the time."""
        self._declined: dict[Proposal, _Declined] = {}
        self._silenced_until: dict[tuple[Proposal, Player], float] = {}
        """For a declined proposal and each person who backed it: when they may prompt again."""
        self._last_hand_votes: dict[Proposal, Hashable] = {}
        """The open proposals to end the game early that this player has been told about."""

    def observe(self, proposals: Proposals) -> list[events.Event]:
        """Drop the answers that have lapsed. Returns events about votes to end the game early."""
        self.proposals = proposals
        for proposal, situation in list(self._agreed.items()):
            if situation != self._situation(proposal):
                del self._agreed[proposal]
                # Agreeing had set other proposals aside, and they may be needed now.
                self._declined.clear()
        now = proposals.lateness.now
        self._silenced_until = {
            question: until for question, until in self._silenced_until.items() if until > now
        }
        still_open = proposals.open
        self._declined = {
            proposal: _Declined(situation, voters.intersection(still_open.get(proposal, ())))
            for proposal, (situation, voters) in self._declined.items()
            if situation == self._situation(proposal)
        }
        return self._last_hand_news(still_open)

    def agree(self, proposal: Proposal) -> None:
        # A player has one vote on each subject. A new one replaces the old, which must not then
        # be put to them again, or two rival proposals would alternate for ever.
        for earlier in list(self._agreed):
            if _subject(earlier) == _subject(proposal):
                self._set_aside(earlier)
        self._declined.pop(proposal, None)
        self._agreed[proposal] = self._situation(proposal)

    def decline(self, proposal: Proposal) -> None:
        self._set_aside(proposal)
        self._last_hand_votes.pop(proposal, None)
        until = self.proposals.lateness.now + _SECONDS_BEFORE_ASKING_AGAIN
        for asker in self._askers(proposal):
            self._silenced_until[proposal, asker] = until

    @property
    def awaits_last_hand(self) -> bool:
        """Whether this player has agreed to an early end with a winner that is still undecided."""
        return any(proposal.last and self.proposals.can_vote(proposal) for proposal in self._agreed)

    def wanted(self, *, attended: bool) -> list[Proposal]:
        """The proposals for which this player's vote should stand now."""
        candidates = [] if attended else self._agreed_by_script()
        candidates += self._agreed
        latest = {
            _subject(proposal): proposal
            for proposal in candidates
            if self.proposals.can_vote(proposal)
        }
        return list(latest.values())

    def offers(self) -> list[Proposal]:
        """What this player could agree to, and has not."""
        key = self.proposals.key
        signed = {
            proposal
            for proposal, signers in self.proposals.open.items()
            if any(signer.key == key for signer in signers)
        }
        answered = signed | self._agreed.keys()
        return [proposal for proposal in self.proposals.available() if proposal not in answered]

    def offer_to_prompt_for(self, offers: Sequence[Proposal]) -> Proposal | None:
        """The offer that a front should prompt for, if any. The others are only listed."""
        replacement = self.proposals.replacement
        holders = self.proposals.game.roster.holders
        replaces_only_bots = all(holders[seat].hosted for seat in replacement.out)
        for proposal in offers:
            is_needed = proposal == replacement and (self.proposals.is_stuck or replaces_only_bots)
            askers = self._askers(proposal)
            is_asked = any((proposal, asker) not in self._silenced_until for asker in askers)
            if (is_asked or is_needed) and not self._is_declined(proposal):
                return proposal
        return None

    def next_change(self) -> float:
        """The next time at which a declined proposal may prompt this player again."""
        return min(self._silenced_until.values(), default=inf)

    def _agreed_by_script(self) -> list[Proposal]:
        """The proposals that an unattended player agrees to.

        It does not make a declined proposal again, unless someone else has reopened it.
        """
        still_open = self.proposals.open
        return [
            proposal
            for proposal in self.proposals.fair_to_a_script()
            if proposal in still_open or proposal not in self._declined
        ]

    def _is_declined(self, proposal: Proposal) -> bool:
        """Whether the proposal was declined, and nobody new has agreed to it since."""
        declined = self._declined.get(proposal)
        voters = set(self.proposals.open.get(proposal, ()))
        return declined is not None and voters <= declined.voters

    def _set_aside(self, proposal: Proposal) -> None:
        """Withdraw any agreement, and do not prompt for the proposal until something changes."""
        self._agreed.pop(proposal, None)
        voters = set(self.proposals.open.get(proposal, ()))
        self._declined[proposal] = _Declined(self._situation(proposal), voters)

    def _askers(self, proposal: Proposal) -> list[Player]:
        """Who wants this proposal: those who have signed it, and anyone whom it would admit."""
        askers = list(self.proposals.open.get(proposal, ()))
        if proposal.admit:
            askers.append(proposal.admit.player)
        return askers

    def _last_hand_news(self, still_open: dict[Proposal, tuple[Player, ...]]) -> list[events.Event]:
        """An event for each proposal to end the game early that has just opened or lapsed."""
        game = self.proposals.game
        news: list[events.Event] = []
        for proposal, situation in list(self._last_hand_votes.items()):
            has_passed = game.result or (game.is_agreed_last and proposal.last == "hand")
            if has_passed or situation != self._situation(proposal):
                del self._last_hand_votes[proposal]
                if not has_passed:
                    news.append(events.LastHandLapsed())
        for proposal, signers in still_open.items():
            is_known = proposal in self._last_hand_votes or self._is_declined(proposal)
            if proposal.last and not is_known:
                self._last_hand_votes[proposal] = self._situation(proposal)
                if all(signer.key != self.proposals.key for signer in signers):
                    news.append(events.LastHandProposed(signers[0], proposal.last))
        return news

    def _situation(self, proposal: Proposal) -> Hashable:
        """The part of the game's state that an answer to this proposal depends on.

        The answer lapses when this value changes. It is only ever compared for equality.
        """
        game = self.proposals.game
        deal = game.deal
        is_ending = proposal in (Proposal(last="hand"), Proposal(end=True))
        if is_ending and len(game.roster.people_seated) == 1:
            # The only person at a table decides alone, so a bot's move does not cancel it.
            return deal.number
        if proposal.last:
            return deal.trick_start, proposal.last == "now" and deal.has_play_begun
        if proposal.admit and not proposal.out:
            room = self.proposals.room
            watchers = room.watchers if room else ()
            knocking = [watcher.player for watcher in watchers if watcher.wants_seat]
            return proposal.admit.player in knocking, tuple(game.roster.owners)
        named_seats = proposal.out or deal.rules.seats
        moves_made = sum(entry.seat in named_seats for entry in deal.entries)
        holders = tuple(game.roster.holders[seat] for seat in named_seats)
        # Agreeing that a bot finishes the hand is not agreeing to deal the hand again.
        return deal.serial, moves_made, holders, game.motions.voids_hand(proposal)


def _subject(proposal: Proposal) -> str:
    """What a proposal is about. A player agrees to only one proposal on each subject at a time."""
    if proposal.last:
        return "last hand"
    return "admission" if proposal.admit else "seats"
