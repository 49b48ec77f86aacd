"""The public steps of one deal, and every check that needs no seed."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import assert_never

from netcards.cards import TWO_OF_CLUBS, Card, in_order
from netcards.crypto import masks
from netcards.crypto.masks import Points
from netcards.crypto.primitives import is_weak
from netcards.crypto.seals import seals_fit
from netcards.engine.verdict import Offence, Proof
from netcards.hearts import Board, Direction, IllegalMove, Trick
from netcards.hearts.rules import HAND_SIZE, SEATS
from netcards.protocol import moves
from netcards.protocol.log import Entry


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


_STEP_OF = {
    moves.Commit: Step.COMMIT,
    moves.Shuffle: Step.SHUFFLE,
    moves.Unmask: Step.UNMASK,
    moves.Pass: Step.PASS,
    moves.Deliver: Step.DELIVER,
    moves.Seal: Step.SEAL,
    moves.Play: Step.PLAY,
    moves.Claim: Step.PLAY,
}


class _Fault(Exception):
    """The hand cannot go on. With no offence, the entry may be an honest reply to a cheat."""

    def __init__(self, offence: Offence | None = None) -> None:
        self.offence = offence


def dealt_to_others(deck: Points, seat: int) -> Points:
    return tuple(point for place, point in enumerate(deck) if place % 4 != seat)


def cards_to_open(board: Board, card: Card) -> list[Card]:
    return [card, *sorted(board.blockers(card))]


class Deal:
    """`serial` counts deals and `number` hands: they differ once a hand is dealt again."""

    def __init__(
        self, game: bytes, serial: int, number: int, direction: Direction, start: int
    ) -> None:
        self.game, self.serial, self.number, self.direction = game, serial, number, direction
        self.step = Step.COMMIT
        self.due = set(SEATS)
        self.entries: list[Entry] = []
        self.commits: dict[int, moves.Commit] = {}
        self.decks = [masks.open_deck()]
        """The deck before each of the four shuffles and four unmaskings, and after the last."""
        self.passes: dict[int, moves.Pass] = {}
        self.deliveries: dict[int, moves.Deliver] = {}
        self.seals: dict[int, moves.Seal] = {}
        self.board: Board | None = None
        self.seeds: dict[int, bytes | None] = {}
        self.halted = False
        self.evident: Proof | None = None
        """An offence that is plain without any seed."""
        self._start = self._step_start = self._length = start

    def take(self, entry: Entry) -> bool:
        """Judge an entry. False if a reveal or a new deal overtook it, which is no offence."""
        if entry.cites < self._start or entry.seat in self.seeds:
            return False
        if self.halted and not isinstance(entry.move, moves.Reveal):
            return False
        self._length = entry.place + 1
        try:
            self._judge(entry)
        except _Fault as fault:
            if fault.offence:
                self.evident = Proof(entry.place, entry.seat, entry.signer, fault.offence)
            self._halt()
        return True

    def _judge(self, entry: Entry) -> None:
        seat, move = entry.seat, entry.move
        if isinstance(move, moves.HandOver | moves.Vote):
            return
        if not isinstance(move, moves.Reveal):
            # A seat stays due until it moves, so "due now" means "due in the prefix cited".
            awaited = seat in self.due and entry.cites >= self._step_start
            if not awaited or _STEP_OF[type(move)] is not self.step:
                raise _Fault(Offence.OUT_OF_TURN)
        self.entries.append(entry)
        match move:
            case moves.Commit():
                self._commit(seat, move)
            case moves.Shuffle():
                self._shuffle(seat, masks.split(move.points))
            case moves.Unmask():
                self._unmask(seat, masks.split(move.points))
            case moves.Pass():
                self.passes[seat] = move
                self._done(seat, then=Step.DELIVER)
            case moves.Deliver():
                self.deliveries[seat] = move
                self._done(seat, then=Step.SEAL)
            case moves.Seal():
                self._seal(seat, move)
            case moves.Play() | moves.Claim():
                self._play(seat, move)
            case moves.Reveal():
                self._reveal(seat, move)
            case _:
                assert_never(move)

    def _commit(self, seat: int, commit: moves.Commit) -> None:
        copied = any(commit.key == other.key for other in self.commits.values())
        self.commits[seat] = commit
        if is_weak(commit.key):
            raise _Fault(Offence.FALSE_KEY)
        if copied:
            # The lobby chose the order, so the later of the two need not be the copy.
            raise _Fault
        self._done(seat, then=Step.SHUFFLE, by=[0])

    def _shuffle(self, seat: int, deck: Points) -> None:
        if len(set(deck)) != len(deck):
            raise _Fault(Offence.FALSE_SHUFFLE)
        self.decks.append(deck)
        self._begin(Step.SHUFFLE if seat < 3 else Step.UNMASK, [(seat + 1) % 4])

    def _unmask(self, seat: int, points: Points) -> None:
        given = iter(points)
        deck = tuple(p if at % 4 == seat else next(given) for at, p in enumerate(self.decks[-1]))
        if len(set(deck)) != len(deck):
            raise _Fault
        self.decks.append(deck)
        if seat < 3:
            self._begin(Step.UNMASK, [seat + 1])
        else:
            self._begin(Step.PASS if self.direction else Step.SEAL, SEATS)

    def _seal(self, seat: int, seal: moves.Seal) -> None:
        self.seals[seat] = seal
        self._held(seat, [TWO_OF_CLUBS], seal.two_of_clubs)
        self.due.remove(seat)
        if self.due:
            return
        leaders = [s for s in SEATS if self._held(s, [TWO_OF_CLUBS], self.seals[s].two_of_clubs)]
        if len(leaders) != 1 or not seals_fit({s: self.seals[s].hand for s in SEATS}):
            raise _Fault
        self.board = Board(Trick(leaders[0]))
        self._begin(Step.PLAY, leaders)

    def _play(self, seat: int, move: moves.Play | moves.Claim) -> None:
        assert self.board is not None
        board = self.board
        if isinstance(move, moves.Claim):
            cards = [Card.parse(name) for name in move.cards]
            held = self._held(seat, cards, move.openings) & board.unplayed
            if in_order(held) != in_order(cards):
                raise _Fault(Offence.NOT_HELD)
            if len(held) != HAND_SIZE - len(board.tricks) or not board.can_claim(held):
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
        if self.board.over:
            self._begin(Step.REVEAL, SEATS)
        else:
            self._begin(Step.PLAY, [self.board.turn])

    def _reveal(self, seat: int, reveal: moves.Reveal) -> None:
        if self.step is not Step.REVEAL:
            self._halt()
        self.seeds[seat] = reveal.seed
        self._done(seat, then=Step.DONE, by=[])

    def _held(self, seat: int, cards: Sequence[Card], openings: bytes) -> set[Card]:
        held = self.seals[seat].hand.opened(cards, openings)
        if held is None:
            raise _Fault(Offence.FALSE_OPENING)
        return held

    def _done(self, seat: int, then: Step, by: Iterable[int] = SEATS) -> None:
        self.due.remove(seat)
        if not self.due:
            self._begin(then, by)

    def _begin(self, step: Step, due: Iterable[int]) -> None:
        self.step, self.due, self._step_start = step, set(due), self._length

    def _halt(self) -> None:
        self.halted = True
        self._begin(Step.REVEAL, (seat for seat in SEATS if seat not in self.seeds))
