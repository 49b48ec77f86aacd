"""The signed, hash-chained log, and who may sign for each seat.

This is all that a lobby runs. It needs no rule of Hearts, and sees no card.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec

from netcards import codec
from netcards.codec import Bytes32, Count, Malformed, SeatNumber, Strict
from netcards.crypto.primitives import labelled, sha256
from netcards.hearts.rules import SEATS
from netcards.protocol.charter import Charter, Player
from netcards.protocol.identity import Identity, is_signed
from netcards.protocol.moves import Commit, HandOver, Move, Vote

MAX_LINE = 8 * 1024
MAX_ENTRIES = 20_000
MAX_BYTES = 16 * 1024 * 1024

# Visible ASCII with nothing to trim, so that a record survives editors and mail.
_CHARTER = re.compile(r"\{[ -~]*\}")
_ENTRY = re.compile(r"([0-9a-f]{128}) (\{[ -~]*\})")


class Forged(Exception):
    """No seat signed this line."""


class Forked(Exception):
    """The line's author saw another log than this one."""


class LogFull(Exception):
    """The log has reached its limit."""


class Body(Strict, frozen=True):
    seat: SeatNumber
    cites: Count
    """How many lines of the log its author had seen."""
    head: Bytes32
    """The hash of those lines."""
    move: Move


class Entry(NamedTuple):
    place: int
    """Its line in the log, from 0."""
    seat: int
    signer: Player
    cites: int
    move: Move
    carries_vote: bool


_DECODER = msgspec.json.Decoder(Body)


def parse(line: str) -> tuple[bytes, bytes, Body]:
    """The signature, the exact bytes that it covers, and what they say."""
    match = _ENTRY.fullmatch(line) if len(line) <= MAX_LINE else None
    if match is None:
        raise Malformed("not a signature and a move")
    body = match[2].encode()
    return bytes.fromhex(match[1]), labelled("entry", body), codec.decode(_DECODER, body)


def sign(identity: Identity, body: Body) -> str:
    raw = codec.encode(body)
    return f"{identity.sign(labelled('entry', raw)).hex()} {raw.decode()}"


class Log:
    def __init__(self, charter_line: str) -> None:
        if len(charter_line) > MAX_LINE or not _CHARTER.fullmatch(charter_line):
            raise Malformed("not a charter")
        self.charter = Charter.parse(charter_line)
        self.game = sha256(labelled("game", charter_line.encode()))
        self.holders = list(self.charter.players)
        self.votes: dict[int, Vote] = {}
        """The seats whose last entry is a vote, oldest first."""
        # The hash after each line, end to end: a lobby holds thousands of these logs.
        self._heads = bytearray(self.game)
        self._last = [0 for _ in SEATS]
        self._size = 0

    def __len__(self) -> int:
        return len(self._heads) // 32

    def head(self, length: int) -> bytes | None:
        """The hash of the first `length` lines, if there are that many."""
        is_known = 0 < length <= len(self)
        return bytes(self._heads[32 * (length - 1) : 32 * length]) if is_known else None

    def is_fresh(self, body: Body) -> bool:
        """An entry must cite its seat's last one. So none can be replayed or held back."""
        return body.cites > self._last[body.seat]

    def check(self, line: str) -> Body:
        """What a line says, if it may come next. Otherwise an error that says why not."""
        signature, signed, body = parse(line)
        if not any(is_signed(p.key, signature, signed) for p in self._may_have_signed(body)):
            raise Forged
        if self.head(body.cites) != body.head:
            raise Forked
        if len(self) >= MAX_ENTRIES or self._size + len(line) > MAX_BYTES:
            raise LogFull
        return body

    def add(self, line: str, body: Body) -> Entry | None:
        """Append a checked line. One that is not fresh has no effect, and gives None."""
        place, fresh = len(self), self.is_fresh(body)
        self._heads += sha256(bytes(self._heads[-32:]) + line.encode())
        self._size += len(line)
        if not fresh:
            return None
        seat, move, signer = body.seat, body.move, self.holders[body.seat]
        self._last[seat] = place
        self.votes.pop(seat, None)
        if isinstance(move, HandOver):
            self.holders[seat] = self.partner(seat)
        carried = isinstance(move, Vote) and self._count(seat, move, place)
        return Entry(place, seat, signer, body.cites, move, carried)

    def partner(self, seat: int) -> Player:
        """Who would take the seat in a hand-over."""
        player, stand_in = self.charter.players[seat], self.charter.stand_ins[seat]
        return stand_in if self.holders[seat] == player else player

    def _may_have_signed(self, body: Body) -> Iterable[Player]:
        yield self.holders[body.seat]
        if not self.is_fresh(body):
            yield self.partner(body.seat)

    def _count(self, seat: int, vote: Vote, place: int) -> bool:
        if seat in vote.out:
            return False
        self.votes[seat] = vote
        if any(self.votes.get(other) != vote for other in SEATS if other not in vote.out):
            return False
        self.votes.clear()
        for out in vote.out:
            self.holders[out] = self.charter.stand_ins[out]
            self._last[out] = place
        return True


def vouched_for(lines: Sequence[str], key: bytes) -> int:
    """How many lines of a saved log the owner of `key` is proven to have checked already.

    A seat commits to a new hand only after the last one has passed its audit, or after a vote.
    So its own signature on a commitment vouches for all that it cites, up to the first vote.
    """
    log, vouched = Log(lines[0]), 0
    seat = log.charter.seat_of(key)
    for line in lines[1:]:
        signature, signed, body = parse(line)
        if isinstance(body.move, Vote):
            break
        is_commitment = isinstance(body.move, Commit) and body.seat == seat
        if (
            is_commitment
            and log.head(body.cites) == body.head
            and is_signed(key, signature, signed)
        ):
            vouched = body.cites
        log.add(line, body)
    return vouched
