"""The format of an entry in the log: one or more signatures, then the exact JSON that they sign."""

import re
from collections.abc import Iterable
from typing import Annotated, Generic, NamedTuple, TypeVar

import msgspec
from msgspec import Meta

from netcards import codec
from netcards.codec import Bytes32, Count, Malformed, Strict
from netcards.crypto.primitives import labelled
from netcards.protocol import moves
from netcards.protocol.charter import MOST_SEATS

MAX_LINE = 8 * 1024
"""The most characters in one line of a log."""
# Visible ASCII with nothing to trim, so that a record survives editors and mail.
_ENTRY = re.compile(r"((?:[0-9a-f]{128} )+)(\{[ -~]*\})")
B = TypeVar("B")


class Body(Strict, frozen=True):
    """The JSON part of an entry: who signs it, what they had seen of the log, and their move."""

    by: Annotated[tuple[Bytes32, ...], Meta(min_length=1, max_length=MOST_SEATS)]
    """The keys that sign it. Only a motion has more than one."""
    cites: Count
    """How many lines of the log its author had seen."""
    head: Bytes32
    """The hash of those lines."""
    move: moves.DealMove | moves.Release | moves.Leave | moves.Motion | moves.Result


BODY = msgspec.json.Decoder(Body)


class Parsed(NamedTuple, Generic[B]):
    """An entry split into its parts. The signatures have not been checked."""

    signatures: list[bytes]
    signed: bytes
    """The bytes that each signature should cover."""
    body: B


def parse(line: str, decoder: "msgspec.json.Decoder[B]") -> Parsed[B]:
    match = _ENTRY.fullmatch(line) if len(line) <= MAX_LINE else None
    if match is None:
        raise Malformed("not a signature and a move")
    signatures = [bytes.fromhex(signature) for signature in match[1].split()]
    raw = match[2].encode()
    return Parsed(signatures, labelled("entry", raw), codec.decode(decoder, raw))


def to_sign(body: Strict) -> bytes:
    """The bytes that each author of an entry signs."""
    return labelled("entry", codec.encode_ascii(body).encode())


def write(body: Strict, signatures: Iterable[bytes]) -> str:
    """The line of the log for this body and its signatures."""
    return " ".join([*(signature.hex() for signature in signatures), codec.encode_ascii(body)])
