"""The first line that each end of a link sends. It is not JSON, so every release can read it."""

import re

WIRE_VERSION = 3
GREETING = b"netcards %d" % WIRE_VERSION


def version_in(greeting: bytes) -> int | None:
    """The wire version that a greeting states. None if the line is not a greeting."""
    match = re.fullmatch(rb"netcards ([0-9]{1,9})", greeting)
    return int(match[1]) if match else None
