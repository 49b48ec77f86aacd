"""A whole game as anyone can see it: one deal after another, audited and scored."""

from collections.abc import Iterator

from netcards.cards import Card, in_order
from netcards.engine import events
from netcards.engine.audit import Audit, prepare_audit
from netcards.engine.deal import Deal, Step
from netcards.engine.events import Event
from netcards.engine.verdict import Verdict
from netcards.hearts import Board
from netcards.hearts.rules import NO_SCORE, SEATS
from netcards.protocol import moves
from netcards.protocol.log import Entry, Log


class Game:
    def __init__(self, charter_line: str) -> None:
        self.log = Log(charter_line)
        self.rules = self.log.charter.rules
        self.totals = NO_SCORE
        self.sheets: tuple[events.Scored, ...] = ()
        self.verdict: Verdict | None = None
        """Why the current hand has stopped, once that is known."""
        self.voided: list[Verdict] = []
        """The hands that a vote set aside."""
        self.barred: frozenset[int] = frozenset()
        """Seats whose players were voted out for an offence or a missing seed, for good."""
        self.result: events.GameOver | None = None
        self.deal = self._new_deal(serial=1)

    @property
    def is_redeal(self) -> bool:
        return bool(self.voided) and self.voided[-1].number == self.deal.number

    def take(self, entry: Entry, vouched: bool) -> list[Event]:
        return [] if self.result else list(self._take(entry, vouched))

    def _take(self, entry: Entry, vouched: bool) -> Iterator[Event]:
        deal, board, move = self.deal, self.deal.board, entry.move
        if isinstance(move, moves.HandOver):
            yield events.HandedOver(entry.seat, self.log.holders[entry.seat])
        elif isinstance(move, moves.Vote):
            if entry.seat not in move.out:
                yield from self._vote(entry, move)
        elif deal.take(entry):
            if board is not None and deal.board is not None and deal.board is not board:
                if not vouched:
                    prepare_audit(deal)
                yield self._card_event(entry, board, deal.board)
            elif deal.step is Step.DONE or (deal.halted and deal.seeds):
                yield from self._audit(vouched)

    def _card_event(self, entry: Entry, before: Board, after: Board) -> Event:
        number = self.deal.number
        if isinstance(entry.move, moves.Claim):
            return events.Claimed(number, entry.seat, in_order(map(Card.parse, entry.move.cards)))
        trick = after.trick if after.trick.cards else after.tricks[-1]
        breaks_hearts = after.hearts_broken and not before.hearts_broken
        return events.Played(number, entry.seat, trick.cards[-1], breaks_hearts, trick)

    def _audit(self, vouched: bool) -> Iterator[Event]:
        audit = Audit(self.deal)
        verdict = None if vouched else audit.verdict()
        if verdict is None:
            yield from self._score(audit)
        elif verdict.proof or self.deal.step is Step.DONE:
            yield from self._announce(verdict)

    def _announce(self, verdict: Verdict) -> Iterator[Event]:
        is_news = self.verdict is None or self.verdict.proof != verdict.proof
        self.verdict = verdict
        if is_news:
            yield events.Halted(verdict)

    def _score(self, audit: Audit) -> Iterator[Event]:
        deal, secrets = self.deal, [audit.secrets[seat] for seat in SEATS]
        assert deal.board is not None
        points = self.rules.scores(deal.board.taken())
        self.totals = tuple(map(sum, zip(self.totals, points, strict=True)))
        sheet = events.Scored(
            number=deal.number,
            dealt=tuple(secrets.dealt for secrets in secrets),
            passed=tuple(secrets.passed if deal.direction else () for secrets in secrets),
            board=deal.board,
            points=points,
            totals=self.totals,
            commitments=tuple(secrets.keys.commitment for secrets in secrets),
            seeds=tuple(secrets.keys.seed for secrets in secrets),
        )
        self.sheets += (sheet,)
        yield sheet
        if winners := self.rules.winners(self.totals):
            self.result = events.GameOver(self.totals, winners)
            yield self.result
        else:
            self.deal = self._new_deal(deal.serial + 1)

    def _vote(self, entry: Entry, vote: moves.Vote) -> Iterator[Event]:
        if not entry.carries_vote:
            yield events.Voted(entry.seat, vote, carried=False)
            return
        # If nobody has revealed, the hand was only interrupted, and there is nothing to audit.
        if verdict := Audit(self.deal).verdict() if self.deal.seeds else None:
            yield from self._announce(verdict)
            proof, players = verdict.proof, self.log.charter.players
            if proof is None or proof.signer == players[proof.seat]:
                self.barred |= verdict.culprits.intersection(vote.out)
        self.voided.append(verdict or Verdict(self.deal.number, None, ()))
        self.verdict = None
        yield events.Voted(entry.seat, vote, carried=True)
        if vote.end:
            self.result = events.GameOver(self.totals, ())
            yield self.result
        else:
            self.deal = self._new_deal(self.deal.serial + 1)

    def _new_deal(self, serial: int) -> Deal:
        number = len(self.sheets) + 1
        return Deal(self.log.game, serial, number, self.rules.direction(number), len(self.log))
