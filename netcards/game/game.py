"""A whole game as anyone can work it out from its log: one deal after another, then the result.

A game only moves forward. To give it a line, call `check` and then `add`. If that leaves
`audit_due` true, call `audit` (which is slow, and may run in a thread) and `conclude` before the
next line. `read` does all four.
"""

from bisect import bisect_right
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from netcards.codec import Malformed
from netcards.game import events
from netcards.game.audit import Audit, Findings
from netcards.game.deal import Deal, Entry, Step
from netcards.game.deal_events import card_event, score_sheet
from netcards.game.events import Event, Proposal
from netcards.game.motions import Motions
from netcards.game.roster import Roster
from netcards.game.verdict import Verdict
from netcards.hearts.rules import Scores
from netcards.protocol import entries, moves
from netcards.protocol.charter import Player
from netcards.protocol.entries import Body
from netcards.protocol.identity import is_signed
from netcards.protocol.log import Forged, Log


class Breach(Enum):
    """A line that version 2 allowed, and that no honest lobby logs now."""

    MINORITY_MOTION = auto()
    """A motion that too few of the people in the game have signed."""
    SEEDLESS_LEAVE = auto()
    """A player leaves without handing over their seed, at a point where the deal cannot go on
    without it. That would drop the deal with no vote."""


class Confirmation(NamedTuple):
    """How much of the game one person's own signatures cover."""

    player: Player
    signed_result: bool
    left: bool
    """They gave up their seat of their own accord, and did not take it back."""
    through_hand: int
    """The number of the last hand that they had seen scored; 0 for none."""


class Decision(NamedTuple):
    """A motion that has passed and changed the roster, or a `Leave` that drops the deal. It has not
    yet been applied to the deal, because it may have to wait for the deal's audit."""

    proposal: Proposal
    voids_hand: bool
    holders_before: tuple[Player, ...]
    missing_seeds: tuple[moves.Seated, ...] = ()
    """The players whose missing seeds cause the deal to be dropped."""


class Game:
    def __init__(self, charter_line: str) -> None:
        self.log = Log(charter_line)
        charter = self.log.charter
        self.rules = charter.rules
        self.roster = Roster(charter.players)
        self.totals: Scores = charter.carried.totals if charter.carried else self.rules.no_score
        self.sheets: tuple[events.Scored, ...] = ()
        """The score sheet of each hand scored in this game, and not in one that it carries on."""
        hands_before = charter.carried.hands if charter.carried else 0
        self.deal = Deal(self.log, serial=1, number=hands_before + 1)
        self.is_agreed_last = False
        """A motion has made the current hand the last."""
        self.audit_due = False
        """`audit` and `conclude` must be called before the next line is added."""
        self.verdict: Verdict | None = None
        """Why the current hand has stopped, once that is known."""
        self.voided: list[Verdict] = []
        """A verdict for each deal that was dropped unscored."""
        self.blamed_for_dropped_deals: list[moves.Seated] = []
        """The players whose missing seeds caused a deal to be dropped, with no offence proven."""
        self.deal_dropped_at: dict[bytes, int] = {}
        """For each key, the place of the latest line that dropped a deal to which the key had
        committed. A deal in which an offence was proven is not counted."""
        self.result: events.GameOver | None = None
        self.confirmed: set[bytes] = set()
        """The keys that have signed the result."""
        self.breached = False
        """The log has a line that is a `Breach`."""
        self.last_signed: dict[bytes, int] = {}
        """For each key, the place of the last line that bears its signature."""
        self._decision: Decision | None = None
        self._last_entry: dict[bytes, int] = {}
        """For each key, the place of its last entry that counted, or of a later motion that
        unseated or admitted it. The key's next entry counts only if its author saw that line."""
        self.furthest_cited: dict[bytes, int] = {}
        """For each key, how many lines its signatures show that it has seen."""
        self._scored_at: list[int] = []
        """The log's length as each hand was scored."""

    @property
    def is_last_hand(self) -> bool:
        return self.is_agreed_last or self.deal.number >= self.rules.last_hand

    @property
    def motions(self) -> Motions:
        return Motions(self.log, self.roster, self.deal, self.is_last_hand, bool(self.sheets))

    @property
    def unconfirmed(self) -> tuple[Player, ...]:
        """The people who have played, and have not signed the result."""
        return tuple(person.player for person in self.confirmations() if not person.signed_result)

    @property
    def is_confirmed(self) -> bool:
        """Whether everyone who played has signed the result of a game with no breach in it."""
        return bool(self.confirmed) and not self.unconfirmed and not self.breached

    @property
    def is_closed(self) -> bool:
        """Whether the game is over, and every person who holds a seat has signed its result."""
        seated = (person.key for person in self.roster.people_seated)
        return self.result is not None and self.confirmed.issuperset(seated)

    def confirmations(self) -> list[Confirmation]:
        """One for each person who has held a seat."""
        found = []
        for key, player in self.roster.everyone.items():
            if key in self.roster.have_played:
                hands_seen = bisect_right(self._scored_at, self.furthest_cited.get(key, 0))
                through_hand = self.sheets[hands_seen - 1].number if hands_seen else 0
                has_left = key in self.roster.left
                found.append(Confirmation(player, key in self.confirmed, has_left, through_hand))
        return found

    def missing_seeds(self, proposal: Proposal) -> tuple[moves.Seated, ...]:
        """The players whose seeds are missing, if `proposal` would drop the deal with no offence
        proven. Otherwise empty."""
        if not self.motions.voids_hand(proposal) or (self.verdict and self.verdict.proof):
            return ()
        silent = self.verdict.silent if self.verdict else ()
        missing = []
        for seat in sorted({*proposal.out, *silent}):
            committer = self.deal.committer(seat)
            # The blame goes to whoever committed, and not to a bot that took the seat over later.
            # That bot may have been handed a false seed.
            if committer and seat not in self.deal.true_seeds:
                missing.append(moves.Seated(seat, committer))
        return tuple(missing)

    def may_commit(self, key: bytes) -> bool:
        """Whether an owner who does not hold their seat can take it now, by committing."""
        is_open = self.deal.step is Step.COMMIT and self.roster.seat_of(key) in self.deal.to_move
        return is_open and key not in self.roster.proved_cheats

    def read(self, line: str) -> list[Event]:
        happened = self.add(line, self.check(line))
        if self.audit_due:
            happened += self.conclude(self.audit())
        return happened

    def check(self, line: str, *, verify: bool = True) -> Body:
        """Parse a line, and check that it may come next in the log. This changes nothing.

        Raises `Malformed`, `Forged`, `Forked` or `LogFull` if it may not. With `verify=False`, the
        signatures are assumed to be right.
        """
        signatures, signed, body = entries.parse(line, entries.BODY)
        moves.check_sizes(body.move, self.rules)
        signers = len(body.by) if isinstance(body.move, moves.Motion) else 1
        if not len(signatures) == len(body.by) == signers:
            raise Malformed("the wrong number of signatures")
        if isinstance(body.move, moves.Shuffle) and not body.move.escrow:
            raise Malformed("a shuffle with no escrow")
        for key, signature in zip(body.by, signatures, strict=True):
            if key not in self.roster.everyone:
                raise Forged
            if verify and not is_signed(key, signature, signed):
                raise Forged
        self.log.check(line, body.cites, body.head)
        return body

    def would_take_effect(self, body: Body) -> bool:
        """Whether a checked line would have any effect as the next one. A repeat has none."""
        move = body.move
        if isinstance(move, moves.Result):
            return self._is_true_result(body.by[0], move)
        if self.result:
            return False
        if isinstance(move, moves.Motion):
            return self.motions.is_current(body)
        author = self.roster.everyone[body.by[0]]
        # The author must have seen their own previous entry. So a lobby cannot log an entry twice,
        # or hold one back and log it after a later one.
        if body.cites <= self._last_entry.get(author.key, 0):
            return False
        if author not in self.roster.holders:
            is_commit = isinstance(move, moves.Commit) and body.cites >= self.deal.start
            return is_commit and self.may_commit(author.key)
        if isinstance(move, moves.Leave):
            return not author.hosted and self.roster.is_new_bot(move.bot)
        return self.deal.is_current(self.roster.holders.index(author), body.cites, move)

    def breach(self, body: Body) -> Breach | None:
        """Why a checked line must not be logged next, if it must not."""
        move = body.move
        if not isinstance(move, moves.Motion | moves.Leave) or not self.would_take_effect(body):
            return None
        if isinstance(move, moves.Leave):
            seat = self.roster.holders.index(self.roster.everyone[body.by[0]])
            is_breach = move.seed is None and self.needs_seed_to_leave(seat)
            return Breach.SEEDLESS_LEAVE if is_breach else None
        voters = [self.roster.everyone[key] for key in body.by]
        has_quorum = self.motions.has_quorum(Proposal.of(move), voters)
        return None if has_quorum else Breach.MINORITY_MOTION

    def needs_seed_to_leave(self, seat: int) -> bool:
        """Whether the hand could not go on if this seat's holder left without its seed."""
        deal = self.deal
        return (
            seat in deal.commits and not deal.is_halted_or_done and not deal.can_go_on_without(seat)
        )

    def add(self, line: str, body: Body) -> list[Event]:
        """Append a line that `check` has passed, and return the events that it causes. A breach
        sets `breached` and still takes effect, because logs from version 2 may have breaches."""
        assert not self.audit_due
        counts = self.would_take_effect(body)
        if self.breach(body):
            self.breached = True
        place = len(self.log)
        self.log.append(line)
        for key in body.by:
            self.last_signed[key] = place
            self.furthest_cited[key] = max(body.cites, self.furthest_cited.get(key, 0))
        if not counts:
            return []
        match body.move:
            case moves.Result():
                self.confirmed.add(body.by[0])
                return []
            case moves.Motion() as motion:
                return self._pass_motion(motion, place)
            case _:
                return self._add_entry(body, place)

    def audit(self) -> Findings:
        """Audit the current deal. This changes nothing, and gives everyone the same findings."""
        return Audit(self.deal).findings()

    def conclude(self, findings: Findings) -> list[Event]:
        """Act on what `audit` found: score the hand, say why it stopped, or finish a motion."""
        assert self.audit_due
        self.audit_due = False
        verdict = findings.verdict
        if self._decision:
            return self._apply_decision(self._decision, verdict)
        if verdict is None:
            return self._score(findings)
        # While seeds are still coming in, a missing one is not worth announcing.
        return self._record_verdict(verdict) if verdict.proof or self.deal.step is Step.DONE else []

    def _is_true_result(self, key: bytes, result: moves.Result) -> bool:
        if self.result is None or result.totals != self.totals or key in self.confirmed:
            return False
        signer = self.roster.everyone[key]
        # In version 2 a person signed even without a seat, and its records keep that meaning.
        may_sign = signer in self.roster.holders or self.log.charter.version == 2
        return may_sign and not signer.hosted

    def _add_entry(self, body: Body, place: int) -> list[Event]:
        roster = self.roster
        author = roster.everyone[body.by[0]]
        seat = roster.seat_of(author.key)
        assert seat is not None
        self._last_entry[author.key] = place
        entry = Entry(place, seat, author, body.cites, body.move, author.key in roster.admitted)
        if isinstance(body.move, moves.Leave):
            return self._leave(entry, body.move)
        holders_before = tuple(roster.holders)
        if author != roster.holders[seat]:
            roster.take_seat(seat, author, place)
        return self._seat_changes(holders_before, by_vote=False) + self._give_to_deal(entry)

    def _leave(self, entry: Entry, leave: moves.Leave) -> list[Event]:
        deal = self.deal
        holders_before = tuple(self.roster.holders)
        self.roster.leave(entry.seat, leave.bot, entry.place)
        if leave.seed is None and self.needs_seed_to_leave(entry.seat):
            # This is a breach. As in version 2, it drops the deal as if the seat were voted out.
            out = Proposal((entry.seat,))
            return self._apply_or_await_audit(
                Decision(out, voids_hand=True, holders_before=holders_before)
            )
        if entry.seat in deal.commits and deal.step is not Step.DONE:
            if leave.seed:
                deal.entries.append(entry)
            # If the deal has halted, wait for its audit instead. Otherwise a cheat could escape the
            # audit by leaving.
            elif not deal.halted:
                deal.await_escrow(entry.seat, leave.bot, entry.place)
        return self._seat_changes(holders_before, by_vote=False)

    def _give_to_deal(self, entry: Entry) -> list[Event]:
        deal = self.deal
        board_before = deal.board
        if not deal.take(entry):
            return []
        if board_before and deal.board and deal.board is not board_before:
            return [card_event(deal.number, entry, board_before, deal.board)]
        self.audit_due = deal.step is Step.DONE or (deal.halted and bool(deal.seeds))
        return []

    def _pass_motion(self, motion: moves.Motion, place: int) -> list[Event]:
        roster = self.roster
        proposal = Proposal.of(motion)
        voids_hand = self.motions.voids_hand(proposal)
        missing_seeds = self.missing_seeds(proposal)
        decision = Decision(proposal, voids_hand, tuple(roster.holders), missing_seeds)
        # Whatever someone signed before being unseated or admitted must not count after it.
        for seated_bot in motion.bots:
            self._last_entry[roster.holders[seated_bot.seat].key] = place
            roster.vote_out(seated_bot.seat, seated_bot.player, place)
            if not voids_hand:
                self.deal.await_escrow(seated_bot.seat, seated_bot.player, place)
        if motion.admit:
            self._last_entry[motion.admit.player.key] = place
            roster.admit(motion.admit.seat, motion.admit.player, place)
        roster.length_at_last_change = place + 1
        return self._apply_or_await_audit(decision)

    def _apply_or_await_audit(self, decision: Decision) -> list[Event]:
        # If any seed has been revealed, it may prove an offence. So audit before dropping the deal.
        if decision.voids_hand and self.deal.seeds:
            self._decision = decision
            self.audit_due = True
            return []
        return self._apply_decision(decision, None)

    def _apply_decision(self, decision: Decision, verdict: Verdict | None) -> list[Event]:
        self._decision = None
        proposal = decision.proposal
        happened = self._record_verdict(verdict) if verdict else []
        happened.append(events.MotionPassed(proposal, decision.voids_hand, decision.holders_before))
        happened += self._seat_changes(decision.holders_before, by_vote=True)
        if decision.voids_hand:
            self._void_hand(verdict, decision.missing_seeds)
        if proposal.end:
            happened.append(self._end(winners=()))
        elif proposal.last == "now":
            happened.append(self._end(self.rules.winners(self.totals, is_last=True)))
        elif proposal.last == "hand":
            self.is_agreed_last = True
        elif decision.voids_hand:
            self._begin_deal(self.deal.number)
        return happened

    def _void_hand(self, verdict: Verdict | None, missing_seeds: Sequence[moves.Seated]) -> None:
        self.voided.append(verdict or Verdict(self.deal.number, None, ()))
        self.verdict = None
        if verdict is None or verdict.proof is None:
            self.blamed_for_dropped_deals += missing_seeds
            for committer in filter(None, map(self.deal.committer, self.rules.seats)):
                self.deal_dropped_at[committer.key] = len(self.log) - 1
        elif not verdict.proof.signer.hosted:
            self.roster.proved_cheats.add(verdict.proof.signer.key)

    def _seat_changes(self, holders_before: Sequence[Player], *, by_vote: bool) -> list[Event]:
        pairs = enumerate(zip(holders_before, self.roster.holders, strict=True))
        return [
            events.SeatChanged(self.deal.number, seat, holder, previous, by_vote)
            for seat, (previous, holder) in pairs
            if holder != previous
        ]

    def _record_verdict(self, verdict: Verdict) -> list[Event]:
        """Returns a `Halted` event, unless this deal's last verdict had the same proof."""
        is_news = self.verdict is None or self.verdict.proof != verdict.proof
        self.verdict = verdict
        return [events.Halted(verdict)] if is_news else []

    def _score(self, findings: Findings) -> list[Event]:
        sheet = score_sheet(self.deal, findings, self.totals, is_last=self.is_last_hand)
        self.totals = sheet.totals
        self.sheets += (sheet,)
        self._scored_at.append(len(self.log))
        winners = self.rules.winners(self.totals, is_last=sheet.is_last)
        if winners:
            return [sheet, self._end(winners)]
        self._begin_deal(sheet.number + 1)
        return [sheet]

    def _end(self, winners: tuple[int, ...]) -> events.GameOver:
        self.result = events.GameOver(self.totals, winners)
        return self.result

    def _begin_deal(self, number: int) -> None:
        self.deal = Deal(self.log, self.deal.serial + 1, number)
