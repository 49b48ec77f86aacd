"""The promises of `docs/security.md`, judged by what one honest client printed, signed and deleted.

Nothing here asks the roster or the rules of voting whether something was allowed.
"""

from dataclasses import dataclass

from client.text import narration
from netcards.cards import Cards
from netcards.game import events
from netcards.game.game import Game
from netcards.game.verdict import Verdict
from netcards.player.commands import Agree, Leave, Sit
from netcards.player.snapshot import Snapshot
from netcards.protocol import moves
from netcards.protocol.charter import Player


class Broken(AssertionError):
    """A promise did not hold."""


def require(holds: object, promise: str) -> None:
    if not holds:
        raise Broken(promise)


@dataclass
class SeenDeal:
    cards: Cards
    is_someone_named: bool = False
    dropped_by: events.Proposal | None = None
    was_asked: bool = False


class Promises:
    """One person's. `secrecy` knows what the adversary has learned."""

    def __init__(self, me: Player, secrecy, *, attended: bool) -> None:
        self.me = me
        self.signed_results: set[tuple[int, ...]] = set()
        self._secrecy = secrecy
        self._attended = attended
        self._commitments: set[bytes] = set()
        self._exposed: set[bytes] = set()
        """The commitments of deals in which this person played on after their seed was known."""
        self._accounted_for: set[Cards] = set()
        self._cost_a_deal: set[bytes] = set()
        self._agreed_to_drop: set[tuple[Cards, events.Proposal]] = set()
        self._voted_for: set[events.Proposal] = set()
        self.restart()

    def restart(self) -> None:
        """A restarted client prints the game again from its beginning."""
        self._is_playing = False
        self._has_played = False
        self._has_chosen_to_leave = False
        self._printed_totals = None
        self._deal: SeenDeal | None = None
        self._dropped: list[SeenDeal] = []

    def excuse_the_deal(self) -> None:
        """The user has restored a backup, and so told the client to forget what it had done."""
        self._accounted_for.update(deal.cards for deal in (self._deal, *self._dropped) if deal)

    def user_ran_the_script(self) -> None:
        for deal in self._dropped:
            deal.was_asked = True

    def user_did(self, command, shown: Snapshot) -> None:
        match command:
            case Leave():
                self._has_chosen_to_leave = True
            case Sit():
                self._has_chosen_to_leave = False
                self.user_ran_the_script()
            case Agree(proposal) if self._deal:
                ballots = (each for each in shown.offers if each.proposal == proposal)
                if any(ballot.voids_hand for ballot in ballots):
                    self._agreed_to_drop.add((self._deal.cards, proposal))

    def printed(self, event, table) -> None:
        match event:
            case events.Started():
                self._is_playing = self._has_played = self.me.key in _keys(table.charter.players)
            case events.SeatChanged() if self.me.key in _keys([event.holder, event.previous]):
                self._is_playing = event.holder.key == self.me.key
                self._has_played = True
            case events.Dealt(cards=cards) if cards:
                require(self._deal is None, "my cards: a deal was dropped without a word")
                self._deal = SeenDeal(cards)
            case events.Halted(verdict):
                check_verdict(verdict, table.holders, table.admitted, self.me)
                if self._deal and verdict.proof:
                    self._deal.is_someone_named = True
            case events.MotionPassed(proposal, voids_hand=True) if self._deal:
                self._deal.dropped_by = proposal
                self._dropped.append(self._deal)
                self._deal = None
            case events.Scored():
                self._check_scored(event, table.seat)
            case events.GameOver(totals):
                self._printed_totals = totals

    def signed(self, move: moves.Move, game: Game, seat: int | None) -> None:
        match move:
            case moves.Commit(commitment):
                self._commitments.add(commitment)
                for deal in self._dropped:
                    self._account_for(deal)
            case moves.Pass() | moves.Play() | moves.Claim():
                commitment = game.deal.commits[seat].commitment
                require(commitment in self._commitments, "my cards: played someone else's seed")
                is_excused = self._deal and self._deal.cards in self._accounted_for
                if self._secrecy.has_seen(game.deal, seat) and not is_excused:
                    self._exposed.add(commitment)
            case moves.Motion():
                self._voted_for.add(events.Proposal.of(move))
            case moves.Result(totals):
                require(self._is_playing, "my signature: ended a game that I was not playing")
                require(totals == self._printed_totals, "my signature: not on the result shown")
                self.signed_results.add(totals)

    def deleted_seat(self) -> None:
        has_cause = self.signed_results or self._has_chosen_to_leave or not self._has_played
        require(has_cause, "my seat: thrown away without me")

    def _check_scored(self, sheet: events.Scored, seat: int | None) -> None:
        if self._deal:
            require(not self._secrecy.was_stacked(sheet), "my cards: a stacked deal was scored")
            require(self._exposed.isdisjoint(sheet.commitments), "secrecy: my cards were seen")
        self._deal = None

    def _account_for(self, deal: SeenDeal) -> None:
        """This person is about to play on, after a deal that they had seen was dropped."""
        if deal.cards in self._accounted_for:
            return
        self._accounted_for.add(deal.cards)
        is_agreed = (deal.cards, deal.dropped_by) in self._agreed_to_drop
        if deal.is_someone_named or deal.was_asked or is_agreed:
            return
        is_scripts_vote = not self._attended and deal.dropped_by in self._voted_for
        require(is_scripts_vote, "my cards: a deal was dropped, and I was not asked")
        at_fault = self._secrecy.unrevealed(deal.cards, deal.dropped_by.out)
        require(not any(who.hosted for who in at_fault), "my cards: bots cost a script a deal")
        is_first_time = self._cost_a_deal.isdisjoint(_keys(at_fault))
        require(is_first_time, "my cards: the same people cost a script two deals")
        self._cost_a_deal.update(_keys(at_fault))


def check_verdict(verdict: Verdict, holders, admitted, me: Player) -> None:
    proof = verdict.proof
    if proof is None:
        return
    require(proof.signer.key != me.key, "my name: my key was called a cheat")
    require(me.name not in narration.verdict(verdict, holders, admitted), "my name: called a cheat")


def check_records(games: list[Game], people: list[Promises]) -> None:
    """`games` are all the logs that anyone could hand round as a record of this game."""
    confirmed = [game for game in games if game.is_confirmed]
    for person in people:
        for game in games:
            for verdict in filter(None, (*game.voided, game.verdict)):
                check_verdict(verdict, game.roster.holders, game.roster.admitted, person.me)
        mine = [game for game in confirmed if _has_played(person.me, game)]
        outcomes = {game.result for game in mine}
        require(len(outcomes) <= 1, "one ending: two confirmed records differ")
        is_signed = all(game.totals in person.signed_results for game in mine)
        require(is_signed, "one ending: a record was confirmed without me")


def _has_played(me: Player, game: Game) -> bool:
    named = [*game.log.charter.players, *(who for sheet in game.sheets for who in sheet.players)]
    return me.key in _keys(named)


def _keys(players) -> set[bytes]:
    return {player.key for player in players}
