"""A whole game as anyone can see it: one deal after another, audited and scored."""

from collections.abc import Iterator
from contextlib import suppress

from netcards.cards import Card, in_order
from netcards.crypto.primitives import Unreadable
from netcards.game import events
from netcards.game.audit import Audit, prepare_audit
from netcards.game.deal import Deal, Entry, Step
from netcards.game.events import Event
from netcards.game.seating import roster_for
from netcards.game.seating.roster import Body, Decision
from netcards.game.verdict import Verdict
from netcards.hearts import Board
from netcards.hearts.rules import Scores
from netcards.protocol import moves
from netcards.protocol.charter import Player
from netcards.protocol.log import Log


class Game:
    def __init__(self, charter_line: str) -> None:
        self.log = Log(charter_line)
        self.rules = self.log.charter.rules
        self.roster = roster_for(self.log)
        self.sheets: tuple[events.Scored, ...] = ()
        self.verdict: Verdict | None = None
        """Why the current hand has stopped, once that is known."""
        self.voided: list[Verdict] = []
        """The hands that a vote set aside."""
        self.result: events.GameOver | None = None
        self.confirmed: set[bytes] = set()
        """The keys that have signed the result."""
        self.deal = Deal(self.log, serial=1, number=1)
        self._unaudited: Deal | None = None

    @property
    def totals(self) -> Scores:
        return self.sheets[-1].totals if self.sheets else self.rules.no_score

    @property
    def unconfirmed(self) -> tuple[Player, ...]:
        missing = self.roster.have_played - self.roster.left - self.confirmed
        return tuple(player for key, player in self.roster.everyone.items() if key in missing)

    @property
    def is_confirmed(self) -> bool:
        """Whether the ending is proven: each person signed it, or had left of their own accord."""
        return bool(self.confirmed) and not self.unconfirmed

    @property
    def is_closed(self) -> bool:
        """Whether each person who holds a seat, and at least one person, has signed the result."""
        people = {holder.key for holder in self.roster.holders if not holder.hosted}
        return bool(self.confirmed) and self.confirmed >= people

    def check(self, line: str, verify: bool = True) -> Body:
        """What a line says, if it may come next. Otherwise an error that says why not."""
        body = self.roster.read(line, verify)
        self.log.check(line, body.cites, body.head)
        return body

    def counts(self, body: Body) -> bool:
        """Whether a checked line would have any effect."""
        if not self.roster.is_routine(body):
            self.audit_last_hand()
        if isinstance(body.move, moves.Result):
            author = self.roster.author(body)
            is_true = self.result is not None and body.move.totals == self.totals
            return is_true and not author.hosted and author.key not in self.confirmed
        # Version 1 has no closing entry, and its seats can still change after the end.
        is_open = self.result is None or self.log.charter.version == 1
        return is_open and self.roster.counts(body, self.deal)

    def add(self, line: str, body: Body, audit: bool = True) -> list[Event]:
        """Append a checked line.

        Without `audit`, a finished hand is scored on trust. That holds once every seat has
        committed to the next deal; any change of seats before then runs the audit after all.
        """
        counts, place, before = self.counts(body), len(self.log), tuple(self.roster.holders)
        self.log.append(line)
        if not counts:
            return []
        if isinstance(body.move, moves.Result):
            self.confirmed.add(self.roster.author(body).key)
            return []
        outcome = self.roster.take(body, place, self.deal)
        if self.result:
            return []
        happened: list[Event] = [
            events.SeatChanged(self.deal.number, seat, new, old, isinstance(outcome, Decision))
            for seat, (old, new) in enumerate(zip(before, self.roster.holders, strict=True))
            if new != old
        ]
        if isinstance(outcome, Decision):
            return list(self._decide(outcome, before, happened))
        if outcome:
            happened += self._take(outcome, audit)
        return happened

    def audit_last_hand(self) -> None:
        """Audit the hand that was scored on trust, if any, and take its score back if it fails."""
        deal, self._unaudited = self._unaudited, None
        if deal and (verdict := Audit(deal).verdict()):
            self.deal, self.verdict, self.sheets = deal, verdict, self.sheets[:-1]
            self.result, self.confirmed = None, set()

    def _take(self, entry: Entry, audit: bool) -> Iterator[Event]:
        deal, board = self.deal, self.deal.board
        if not isinstance(entry.move, moves.Commit) and entry.cites >= deal.start:
            # After a failed audit such an entry is ignored, and on trust it would stop the deal.
            self.audit_last_hand()
        if self.deal is not deal or not deal.take(entry):
            return
        if deal.halted:
            self.audit_last_hand()
        elif deal.step is not Step.COMMIT:
            self._unaudited = None
        if board is not None and deal.board is not None and deal.board is not board:
            if audit:
                prepare_audit(deal)
            yield self._card_event(entry, board, deal.board)
        elif self.deal is deal and (deal.step is Step.DONE or (deal.halted and deal.seeds)):
            yield from self._conclude(Audit(deal), audit)

    def _card_event(self, entry: Entry, before: Board, after: Board) -> Event:
        number = self.deal.number
        if isinstance(entry.move, moves.Claim):
            return events.Claimed(number, entry.seat, in_order(map(Card.parse, entry.move.cards)))
        trick = after.trick if after.trick.cards else after.tricks[-1]
        breaks_hearts = after.hearts_broken and not before.hearts_broken
        return events.Played(number, entry.seat, trick.cards[-1], breaks_hearts, trick)

    def _conclude(self, revealed: Audit, audit: bool) -> list[Event]:
        deal = self.deal
        if not audit and not deal.halted:
            with suppress(Unreadable):
                happened = self._score(revealed)
                self._unaudited = deal
                return happened
        verdict = revealed.verdict()
        if verdict is None:
            return self._score(revealed)
        return self._announce(verdict) if verdict.proof or deal.step is Step.DONE else []

    def _announce(self, verdict: Verdict) -> list[Event]:
        is_news = self.verdict is None or self.verdict.proof != verdict.proof
        self.verdict = verdict
        return [events.Halted(verdict)] if is_news else []

    def _score(self, revealed: Audit) -> list[Event]:
        deal, seats = self.deal, self.rules.seats
        assert deal.board is not None
        dealt, passed = revealed.hands()
        is_last = deal.number >= self.rules.last_hand
        points = self.rules.scores(deal.board.taken(), self.totals, is_last=is_last)
        cards = (e for e in deal.entries if isinstance(e.move, moves.Play | moves.Claim))
        played_by = {entry.seat: entry.signer for entry in cards}
        sheet = events.Scored(
            number=deal.number,
            dealt=dealt,
            passed=passed,
            board=deal.board,
            points=points,
            totals=tuple(map(sum, zip(self.totals, points, strict=True))),
            commitments=tuple(deal.commits[seat].commitment for seat in seats),
            seeds=tuple(revealed.secrets[seat].keys.seed for seat in seats),
            players=tuple(played_by[seat] for seat in seats),
        )
        self.sheets += (sheet,)
        if winners := self.rules.winners(self.totals, is_last=is_last):
            self.result = events.GameOver(self.totals, winners)
            return [sheet, self.result]
        self._deal_again()
        return [sheet]

    def _decide(
        self, decision: Decision, holders: tuple[Player, ...], changes: list[Event]
    ) -> Iterator[Event]:
        proposal = decision.proposal
        if decision.voids_hand:
            # If nobody has revealed, the hand was only interrupted, and there is nothing to audit.
            if verdict := Audit(self.deal).verdict() if self.deal.seeds else None:
                yield from self._announce(verdict)
                self.roster.bar(verdict, proposal.out)
            self.voided.append(verdict or Verdict(self.deal.number, None, ()))
            self.verdict = None
        yield events.Carried(proposal, decision.voids_hand, holders)
        yield from changes
        if proposal.end:
            self.result = events.GameOver(self.totals, ())
            yield self.result
        elif decision.voids_hand:
            self._deal_again()

    def _deal_again(self) -> None:
        self.deal = Deal(self.log, self.deal.serial + 1, len(self.sheets) + 1)
