"""Encodes and decodes JSON, and has the field types that messages and files share.

Decoding checks each field's type and limits. Only a `Strict` struct refuses unknown fields: other
types, such as `Rules`, skip them.
"""

import json
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta

T = TypeVar("T")

Bytes32 = Annotated[bytes, Meta(min_length=32, max_length=32)]
SeatNumber = Annotated[int, Meta(ge=0, le=5)]
Count = Annotated[int, Meta(ge=0, le=2**31)]


class Malformed(ValueError):
    """The bytes do not fit their format."""


class Strict(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A struct that refuses unknown fields, where a plain struct would skip them."""


def decode(decoder: "msgspec.json.Decoder[T]", data: bytes | str) -> T:
    """Raises `Malformed` if `data` is not JSON of the decoder's type."""
    try:
        return decoder.decode(data)
    # msgspec skips ahead to find a tag, and deep nesting there overflows its stack.
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        # The error may quote the sender's text, so it is escaped and cut short.
        escaped = ascii(str(error))[1:-1]
        raise Malformed(escaped[:120]) from None


def encode(value: object) -> bytes:
    return msgspec.json.encode(value)


def encode_ascii(value: object) -> str:
    """JSON in ASCII alone, for the lines of a log.

    An editor or a mail program might change the bytes of other characters, and so break a
    signature.
    """
    return json.dumps(msgspec.to_builtins(value), separators=(",", ":"))
