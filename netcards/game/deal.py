"""The public steps of one deal, and every check that needs no seed."""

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
    """Shown while only a lost seat's escrow is awaited. The deal stays at its own step."""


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
    place: int
    """Its line in the log, from 0."""
    seat: int
    signer: Player
    cites: int
    move: moves.Move
    was_admitted: bool = False
    """The signer was admitted by a vote, and is not in the charter."""

    def proves(self, offence: Offence) -> Proof:
        return Proof(self.place, self.seat, self.signer, offence, self.was_admitted)


@dataclass
class LostSeat:
    """A seat whose bot gets the seed from the others' parts of its escrow."""

    seat: int
    bot: Player
    place: int
    releases: dict[int, Entry] = field(default_factory=dict)


class _Fault(Exception):
    """The hand cannot go on. With no offence, the entry may be an honest reply to a cheat."""

    def __init__(self, offence: Offence | None = None) -> None:
        self.offence = offence


def dealt_to_others(deck: Points, seat: int, players: int) -> Points:
    return tuple(point for place, point in enumerate(deck) if place % players != seat)


def cards_to_open(board: Board, card: Card) -> list[Card]:
    return [card, *sorted(board.blockers(card))]


class Deal:
    """`serial` counts deals and `number` hands: they differ once a hand is dealt again."""

    def __init__(self, log: Log, serial: int, number: int) -> None:
        self.game = log.game
        self.rules = log.charter.rules
        self.has_escrow = log.charter.version > 1
        """False only in the records of version 1."""
        self.serial = serial
        self.number = number
        self.direction = self.rules.direction(number)
        self.step = Step.COMMIT
        self.to_move = set(self.rules.seats)
        self.entries: list[Entry] = []
        self.commits: dict[int, moves.Commit] = {}
        self.decks = [masks.open_deck(self.rules.deck)]
        """The deck before each shuffle and each unmasking, and after the last."""
        self.escrows: dict[int, bytes] = {}
        self.passes: dict[int, moves.Pass] = {}
        self.deliveries: dict[int, moves.Deliver] = {}
        self.seals: dict[int, moves.Seal] = {}
        self.board: Board | None = None
        self.seeds: dict[int, bytes | None] = {}
        """What each seat revealed. `true_seeds` has those that fit their commitments."""
        self.true_seeds: dict[int, bytes] = {}
        self.lost: list[LostSeat] = []
        self.halted = False
        self.evident: Proof | None = None
        """An offence that is plain without any seed."""
        self.start = len(log)
        self.advanced_at = self.start
        """The log's length just after the last entry that this deal took."""
        self.trick_start = self.start
        """The log's length just after the last whole trick, or else at the start of the deal."""
        self._step_start = self.start

    @property
    def is_stopped(self) -> bool:
        """Whether the deal has halted, or has been played out and its seeds revealed."""
        return self.halted or self.step is Step.DONE

    @property
    def has_card_fallen(self) -> bool:
        return self.board is not None and len(self.board.unplayed) < len(self.rules.deck)

    @property
    def awaited(self) -> LostSeat | None:
        """The seat whose bot lacks a part of its escrow, while any other seat has yet to reveal."""
        others = self.rules.players - 1
        is_awaited = self.lost and len(self.lost[-1].releases) < others and len(self.seeds) < others
        return self.lost[-1] if is_awaited else None

    @property
    def to_release(self) -> set[int]:
        """The seats that still owe the awaited bot their part of its escrow."""
        lost = self.awaited
        if lost is None or self.step in (Step.REVEAL, Step.DONE):
            return set()
        return set(self.rules.seats) - {lost.seat, *lost.releases}

    @property
    def due(self) -> set[int]:
        """The seats that can move, and that the table is waiting for."""
        lost = self.awaited
        if lost is None:
            return self.to_move
        return (self.to_move - {lost.seat}) | self.to_release

    def committer(self, seat: int) -> Player | None:
        commits = (e for e in self.entries if e.seat == seat and isinstance(e.move, moves.Commit))
        return next((entry.signer for entry in commits), None)

    def can_go_on_without(self, seat: int) -> bool:
        """Whether the other seats can open this one's escrow for a bot, which needs them all."""
        is_another_lost = self.awaited is not None and self.awaited.seat != seat
        return seat in self.escrows and not is_another_lost

    def await_escrow(self, seat: int, bot: Player, place: int) -> None:
        """The line at `place` has given this seat to a bot, without its seed."""
        if seat not in self.seeds:
            self.lost.append(LostSeat(seat, bot, place))

    def take(self, entry: Entry) -> bool:
        """Judge an entry. False if the deal has moved on since it was signed, which is no
        offence."""
        if not self.is_current(entry.seat, entry.cites, entry.move):
            return False
        self.advanced_at = entry.place + 1
        try:
            self._judge(entry)
        except _Fault as fault:
            if fault.offence:
                self.evident = entry.proves(fault.offence)
            self._halt()
        return True

    def is_current(self, seat: int, cites: int, move: moves.Move) -> bool:
        """False if the deal has moved on since this move was signed. It can then never count."""
        if cites < self.start or seat in self.seeds or self.step is Step.DONE:
            return False
        if isinstance(move, moves.Release):
            return seat in self.to_release and cites > self.lost[-1].place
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
                self._done(seat, then=Step.DELIVER, by=self.rules.seats)
            case moves.Deliver():
                self.deliveries[seat] = move
                self._done(seat, then=Step.SEAL, by=self.rules.seats)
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
        self._done(seat, then=Step.SHUFFLE, by=[0])

    def _shuffle(self, seat: int, shuffle: moves.Shuffle) -> None:
        deck = masks.split(shuffle.points)
        following = (seat + 1) % self.rules.players
        if len(set(deck)) != len(deck):
            raise _Fault(Offence.FALSE_SHUFFLE)
        self.decks.append(deck)
        if shuffle.escrow:
            self.escrows[seat] = shuffle.escrow
        self._begin(Step.SHUFFLE if following else Step.UNMASK, [following])

    def _unmask(self, seat: int, points: Points) -> None:
        given = iter(points)
        players = self.rules.players
        before = enumerate(self.decks[-1])
        deck = tuple(point if at % players == seat else next(given) for at, point in before)
        if len(set(deck)) != len(deck):
            raise _Fault
        self.decks.append(deck)
        if seat + 1 < players:
            self._begin(Step.UNMASK, [seat + 1])
        else:
            self._begin(Step.PASS if self.direction else Step.SEAL, self.rules.seats)

    def _seal(self, seat: int, seal: moves.Seal) -> None:
        self.seals[seat] = seal
        lowest = [self.rules.first_lead]
        self._held(seat, lowest, seal.first_lead)
        self.to_move.remove(seat)
        if self.to_move:
            return
        leaders = [s for s, one in self.seals.items() if self._held(s, lowest, one.first_lead)]
        hands = {s: one.hand for s, one in self.seals.items()}
        if len(leaders) != 1 or not seals_fit(hands, self.rules.deck):
            raise _Fault
        self.board = Board.start(self.rules, leaders[0])
        self._begin(Step.PLAY, leaders)

    def _play(self, seat: int, move: moves.Play | moves.Claim) -> None:
        assert self.board is not None
        board = self.board
        if isinstance(move, moves.Claim):
            cards = [Card.parse(name) for name in move.cards]
            held = self._held(seat, cards, move.openings) & board.unplayed
            if in_order(held) != in_order(cards):
                raise _Fault(Offence.NOT_HELD)
            if len(held) != self.rules.hand_size - len(board.tricks) or not board.can_claim(held):
                raise _Fault(Offence.CLAIM_UNCERTAIN)
            self.board = board.after_claim()
        else:
            card = Card.parse(move.card)
            held = self._held(seat, cards_to_open(board, card), move.openings) & board.unplayed
            try:
                board.check(card, held)
            except IllegalMove as illegal:
                raise _Fault(Offence(illegal.reason.value)) from None
            self.board = board.after(card)
        if not self.board.trick.cards:
            self.trick_start = self.advanced_at
        if self.board.over:
            self._begin(Step.REVEAL, self.rules.seats)
        else:
            self._begin(Step.PLAY, [self.board.turn])

    def _reveal(self, seat: int, seed: bytes | None) -> None:
        if self.step is not Step.REVEAL:
            self._halt()
        self.seeds[seat] = seed
        commit = self.commits.get(seat)
        keys = DealKeys(seed or b"", self.game, self.serial, seat)
        if seed and commit and keys.commitment == commit.commitment:
            self.true_seeds[seat] = seed
        self._done(seat, then=Step.DONE, by=[])
        missing = set(self.rules.seats).difference(self.true_seeds)
        # If only one seed is missing, the others' seeds recover it from its escrow, so the deal
        # need not wait for it.
        if len(missing) == 1 and missing.issubset(self.escrows):
            self._begin(Step.DONE, [])

    def _held(self, seat: int, cards: Sequence[Card], openings: bytes) -> set[Card]:
        held = self.seals[seat].hand.opened(cards, openings)
        if held is None:
            raise _Fault(Offence.FALSE_OPENING)
        return held

    def _done(self, seat: int, then: Step, by: Iterable[int]) -> None:
        """This seat has made its move. After the last one, `then` is due from the seats `by`."""
        self.to_move.remove(seat)
        if not self.to_move:
            self._begin(then, by)

    def _begin(self, step: Step, to_move: Iterable[int]) -> None:
        self.step = step
        self.to_move = set(to_move)
        self._step_start = self.advanced_at

    def _halt(self) -> None:
        self.halted = True
        self._begin(Step.REVEAL, (seat for seat in self.rules.seats if seat not in self.seeds))
