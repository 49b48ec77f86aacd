"""What groups need from the lobby around them."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import NamedTuple

from lobby.limits import Limits
from lobby.tables.registry import Registry
from netcards.groups.messages import GroupRefusal
from netcards.io.tasks import Offload


class GroupServices(NamedTuple):
    tables: Registry
    limits: Limits
    lobby_key: bytes
    """The hash of the lobby's certificate."""
    host_name: str
    """The name of the player whose client runs this lobby. Empty if no client runs it."""
    entropy: Callable[[int], bytes]
    offload: Offload
    guess: Callable[[str], AbstractAsyncContextManager[None]]
    """Wraps one guess at a group's code from an address. If the block raises, the guess was wrong.
    """
    has_room_for_bots: Callable[[str], bool]
    """Whether someone at the given address may seat more bots."""


class RefuseMember(Exception):
    """Raised to refuse a group's client. The lobby tells the client why, and hangs up."""

    def __init__(self, why: GroupRefusal) -> None:
        super().__init__(why)
        self.why = why
