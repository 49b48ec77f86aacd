"""Follows one deal through its entries in the log, and makes every check that needs no seed.

The checks that need the seeds are made afterwards, by the audit.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from netcards.cards import Card, in_order
from netcards.crypto import masks
from netcards.crypto.keys import DealKeys
from netcards.crypto.masks import Points
from netcards.crypto.primitives import is_weak
from netcards.crypto.seals import seals_fit
from netcards.game.verdict import Offence, Proof
from netcards.hearts import Board, IllegalMove
from netcards.protocol import moves
from netcards.protocol.charter import Player
from netcards.protocol.log import Log


class Step(StrEnum):
    """The steps of a deal, in order. Each before `DONE` is named after the move it waits for."""

    COMMIT = "commit"
    SHUFFLE = "shuffle"
    UNMASK = "unmask"
    PASS = "pass"
    DELIVER = "deliver"
    SEAL = "seal"
    PLAY = "play"
    REVEAL = "reveal"
    DONE = "done"
    RELEASE = "release"
    """Never a deal's own step. Players are shown it while the deal waits only for the parts of a
    lost seat's escrow."""


_STEP_OF: dict[type[moves.Move], Step] = {
    moves.Commit: Step.COMMIT,
    moves.Shuffle: Step.SHUFFLE,
    moves.Unmask: Step.UNMASK,
    moves.Pass: Step.PASS,
    moves.Deliver: Step.DELIVER,
    moves.Seal: Step.SEAL,
    moves.Play: Step.PLAY,
    moves.Claim: Step.PLAY,
}


class Entry(NamedTuple):
    """An entry of the log, with its signer and the signer's seat looked up."""

    place: int
    """Its index in the log, from 0."""
    seat: int
    signer: Player
    cites: int
    """How many lines of the log the signer had seen."""
    move: moves.Move
    was_admitted: bool = False
    """The signer was admitted by a vote, and is not in the charter."""

    def as_proof_of(self, offence: Offence) -> Proof:
        """This entry, as the proof that its signer committed the offence."""
        return Proof(self.place, self.seat, self.signer, offence, self.was_admitted)


@dataclass
class LostSeat:
    """A seat that a bot has taken over in mid-deal without being given the seat's seed.

    The bot recovers the seed from the seat's escrow, once each other seat has released its part.
    """

    seat: int
    bot: Player
    place: int
    """The index of the line in the log that gave the seat to the bot."""
    releases: dict[int, Entry] = field(default_factory=dict)
    """The `Release` entries so far, by the seat that signed each."""


class _Fault(Exception):
    """An entry has made it impossible for the deal to go on.

    `offence` is None if the entry's signer may be honest, and only passing on an earlier cheat's
    work.
    """

    def __init__(self, offence: Offence | None = None) -> None:
        self.offence = offence


def dealt_to_others(deck: Points, seat: int, players: int) -> Points:
    """The masked cards of the deck that go to every seat but this one."""
    return tuple(point for place, point in enumerate(deck) if place % players != seat)


def cards_to_open(board: Board, card: Card) -> list[Card]:
    """The cards whose openings prove that playing `card` is legal.

    An opening shows whether a seat holds a card. The seat must hold the first, and none of the
    rest.
    """
    return [card, *sorted(board.blockers(card))]


class Deal:
    """The public state of one deal.

    `serial` counts the game's deals, and `number` its hands. They differ once a hand is dealt
    again. The dictionaries are by seat.
    """

    def __init__(self, log: Log, serial: int, number: int) -> None:
        self.game_id = log.game_id
        self.rules = log.charter.rules
        self.has_escrow = log.charter.version > 1
        """False only in the records of version 1."""
        self.serial = serial
        self.number = number
        self.direction = self.rules.direction(number)
        """Where this hand's pass goes. With no pass it is `Direction.NONE`, which is falsy."""
        self.step = Step.COMMIT
        self.to_move = set(self.rules.seats)
        """The seats that have yet to make their move in this step."""
        self.entries: list[Entry] = []
        """The entries that the audit will check, in the order of the log."""
        self.commits: dict[int, moves.Commit] = {}
        self.decks = [masks.unmasked_deck(self.rules.deck)]
        """The unmasked deck, then the deck after each seat's shuffle, then after each seat's
        unmasking."""
        self.escrows: dict[int, bytes] = {}
        self.passes: dict[int, moves.Pass] = {}
        self.deliveries: dict[int, moves.Deliver] = {}
        self.seals: dict[int, moves.Seal] = {}
        self.board: Board | None = None
        """None until every seat has sealed its hand."""
        self.seeds: dict[int, bytes | None] = {}
        """What each seat revealed as its seed, true or false. None if its `Reveal` had no seed."""
        self.true_seeds: dict[int, bytes] = {}
        """The revealed seeds that match their seats' commitments."""
        self.lost: list[LostSeat] = []
        self.halted = False
        """Something went wrong, or a seat revealed its seed early. Only reveals may follow."""
        self.evident_offence: Proof | None = None
        """An offence that anyone can see without knowing a seed."""
        self.start = len(log)
        """The log's length when this deal began."""
        self.length_at_last_step = self.start
        """The log's length just after the last entry that counted in this deal."""
        self.trick_start = self.start
        """The log's length just after the last whole trick, or else at the start of the deal."""
        self._step_start = self.start
        """The log's length when the current step began."""

    @property
    def is_halted_or_done(self) -> bool:
        """Whether the deal has halted, or has been played out and its seeds revealed."""
        return self.halted or self.step is Step.DONE

    @property
    def has_play_begun(self) -> bool:
        """Whether any card has been played."""
        return self.board is not None and len(self.board.unplayed) < len(self.rules.deck)

    @property
    def seat_awaiting_escrow(self) -> LostSeat | None:
        """The lost seat whose bot is still waiting for parts of its escrow, if there is one.

        Nothing is awaited once all the other seats have revealed, since their seeds open the
        escrow.
        """
        others = self.rules.players - 1
        is_awaited = self.lost and len(self.lost[-1].releases) < others and len(self.seeds) < others
        return self.lost[-1] if is_awaited else None

    @property
    def seats_owing_escrow(self) -> set[int]:
        """The seats that still owe their part of an escrow to the bot that is waiting for it."""
        lost = self.seat_awaiting_escrow
        if lost is None or self.step in (Step.REVEAL, Step.DONE):
            return set()
        return set(self.rules.seats) - {lost.seat, *lost.releases}

    @property
    def due(self) -> set[int]:
        """The seats that can move, and that the table is waiting for."""
        lost = self.seat_awaiting_escrow
        if lost is None:
            return self.to_move
        return (self.to_move - {lost.seat}) | self.seats_owing_escrow

    def committer(self, seat: int) -> Player | None:
        """The player who signed this seat's commitment. The seat may have changed holder since."""
        commits = (e for e in self.entries if e.seat == seat and isinstance(e.move, moves.Commit))
        return next((entry.signer for entry in commits), None)

    def can_go_on_without(self, seat: int) -> bool:
        """Whether a bot could finish this deal in `seat` without being given its seed.

        The seat's escrow must be in the log, and every other seat must be able to release its part.
        """
        is_another_lost = (
            self.seat_awaiting_escrow is not None and self.seat_awaiting_escrow.seat != seat
        )
        return seat in self.escrows and not is_another_lost

    def await_escrow(self, seat: int, bot: Player, place: int) -> None:
        """The line at `place` has given this seat to a bot, without its seed."""
        if seat not in self.seeds:
            self.lost.append(LostSeat(seat, bot, place))

    def take(self, entry: Entry) -> bool:
        """Check an entry and apply it. If it is wrong, the deal halts.

        Returns False, and does nothing, if the deal has moved on since the entry was signed. That
        is no offence.
        """
        if not self.is_current(entry.seat, entry.cites, entry.move):
            return False
        self.length_at_last_step = entry.place + 1
        try:
            self._judge(entry)
        except _Fault as fault:
            if fault.offence:
                self.evident_offence = entry.as_proof_of(fault.offence)
            self._halt()
        return True

    def is_current(self, seat: int, cites: int, move: moves.Move) -> bool:
        """False if the deal has moved on since this move was signed. It can then never count."""
        if cites < self.start or seat in self.seeds or self.step is Step.DONE:
            return False
        if isinstance(move, moves.Release):
            return seat in self.seats_owing_escrow and cites > self.lost[-1].place
        return not self.halted or isinstance(move, moves.Reveal)

    def _judge(self, entry: Entry) -> None:
        step = _STEP_OF.get(type(entry.move))
        # A seat stays due until it moves. So if it is due now, and the entry cites the start of
        # this step, it was also due when it signed.
        is_due = entry.seat in self.to_move and entry.cites >= self._step_start
        if step is not None and not (is_due and step is self.step):
            raise _Fault(Offence.OUT_OF_TURN)
        self.entries.append(entry)
        self._apply(entry)

    def _apply(self, entry: Entry) -> None:
        seat = entry.seat
        move = entry.move
        match move:
            case moves.Commit():
                self._commit(seat, move)
            case moves.Shuffle():
                self._shuffle(seat, move)
            case moves.Unmask():
                self._unmask(seat, masks.split(move.points))
            case moves.Pass():
                self.passes[seat] = move
                self._finish_move(seat, next_step=Step.DELIVER, next_seats=self.rules.seats)
            case moves.Deliver():
                self.deliveries[seat] = move
                self._finish_move(seat, next_step=Step.SEAL, next_seats=self.rules.seats)
            case moves.Seal():
                self._seal(seat, move)
            case moves.Play() | moves.Claim():
                self._play(seat, move)
            case moves.Release():
                self.lost[-1].releases[seat] = entry
            case moves.Reveal():
                self._reveal(seat, move.seed)

    def _commit(self, seat: int, commit: moves.Commit) -> None:
        copied = any(commit.key == other.key for other in self.commits.values())
        self.commits[seat] = commit
        if is_weak(commit.key):
            raise _Fault(Offence.FALSE_KEY)
        if copied:
            # Halt, but accuse nobody: the lobby chose the order of the two commitments, so the
            # later one may be the original.
            raise _Fault
        self._finish_move(seat, next_step=Step.SHUFFLE, next_seats=[0])

    def _shuffle(self, seat: int, shuffle: moves.Shuffle) -> None:
        deck = masks.split(shuffle.points)
        if len(set(deck)) != len(deck):
            raise _Fault(Offence.FALSE_SHUFFLE)
        self.decks.append(deck)
        if shuffle.escrow:
            self.escrows[seat] = shuffle.escrow
        if seat + 1 < self.rules.players:
            self._begin_step(Step.SHUFFLE, [seat + 1])
        else:
            self._begin_step(Step.UNMASK, [0])

    def _unmask(self, seat: int, points: Points) -> None:
        # `points` are the other seats' cards, without this seat's mask. Its own cards keep it.
        unmasked = iter(points)
        players = self.rules.players
        deck = tuple(
            point if position % players == seat else next(unmasked)
            for position, point in enumerate(self.decks[-1])
        )
        if len(set(deck)) != len(deck):
            raise _Fault  # An earlier seat may have caused the repeat, so accuse nobody yet.
        self.decks.append(deck)
        if seat + 1 < players:
            self._begin_step(Step.UNMASK, [seat + 1])
        else:
            self._begin_step(Step.PASS if self.direction else Step.SEAL, self.rules.seats)

    def _seal(self, seat: int, seal: moves.Seal) -> None:
        self.seals[seat] = seal
        lowest_club = [self.rules.first_lead]
        # This raises if the opening is false, so that the blame falls on this entry.
        self._proven_held(seat, lowest_club, seal.first_lead)
        self.to_move.remove(seat)
        if self.to_move:
            return
        leaders = [
            sealer
            for sealer, sealed in self.seals.items()
            if self._proven_held(sealer, lowest_club, sealed.first_lead)
        ]
        hands = {sealer: sealed.hand for sealer, sealed in self.seals.items()}
        if len(leaders) != 1 or not seals_fit(hands, self.rules.deck):
            raise _Fault  # Only the audit can tell which seat cheated.
        self.board = Board.start(self.rules, leaders[0])
        self._begin_step(Step.PLAY, leaders)

    def _play(self, seat: int, move: moves.Play | moves.Claim) -> None:
        assert self.board is not None
        board = self.board
        if isinstance(move, moves.Claim):
            cards = [Card.parse(name) for name in move.cards]
            held = self._proven_held(seat, cards, move.openings) & board.unplayed
            if in_order(held) != in_order(cards):
                raise _Fault(Offence.NOT_HELD)
            if len(held) != self.rules.hand_size - len(board.tricks) or not board.can_claim(held):
                raise _Fault(Offence.CLAIM_UNCERTAIN)
            self.board = board.after_claim()
        else:
            card = Card.parse(move.card)
            held = (
                self._proven_held(seat, cards_to_open(board, card), move.openings) & board.unplayed
            )
            try:
                board.check(card, held)
            except IllegalMove as illegal:
                raise _Fault(Offence(illegal.reason.value)) from None
            self.board = board.after(card)
        if not self.board.trick.cards:
            self.trick_start = self.length_at_last_step
        if self.board.over:
            self._begin_step(Step.REVEAL, self.rules.seats)
        else:
            self._begin_step(Step.PLAY, [self.board.turn])

    def _reveal(self, seat: int, seed: bytes | None) -> None:
        if self.step is not Step.REVEAL:
            self._halt()
        self.seeds[seat] = seed
        commit = self.commits.get(seat)
        keys = DealKeys(seed or b"", self.game_id, self.serial, seat)
        if seed and commit and keys.commitment == commit.commitment:
            self.true_seeds[seat] = seed
        self._finish_move(seat, next_step=Step.DONE, next_seats=[])
        missing = set(self.rules.seats).difference(self.true_seeds)
        # If only one seed is missing, the others' seeds recover it from its escrow, so the deal
        # need not wait for it.
        if len(missing) == 1 and missing.issubset(self.escrows):
            self._begin_step(Step.DONE, [])

    def _proven_held(self, seat: int, cards: Sequence[Card], openings: bytes) -> set[Card]:
        """Which of `cards` the seat holds, according to its seal and these openings of it."""
        held = self.seals[seat].hand.cards_shown_held(cards, openings)
        if held is None:
            raise _Fault(Offence.FALSE_OPENING)
        return held

    def _finish_move(self, seat: int, next_step: Step, next_seats: Iterable[int]) -> None:
        """Note that this seat has moved. If it was the last to do so, begin the next step."""
        self.to_move.remove(seat)
        if not self.to_move:
            self._begin_step(next_step, next_seats)

    def _begin_step(self, step: Step, to_move: Iterable[int]) -> None:
        self.step = step
        self.to_move = set(to_move)
        self._step_start = self.length_at_last_step

    def _halt(self) -> None:
        self.halted = True
        self._begin_step(Step.REVEAL, (seat for seat in self.rules.seats if seat not in self.seeds))
