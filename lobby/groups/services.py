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
    """Empty unless a player runs this lobby."""
    entropy: Callable[[int], bytes]
    offload: Offload
    guess: Callable[[str], AbstractAsyncContextManager[None]]
    """Surrounds one guess at a code from this address. If the block raises, it was wrong."""
    has_room_for_bots: Callable[[str], bool]


class RefuseMember(Exception):
    """Tell the client why, and hang up."""

    def __init__(self, why: GroupRefusal) -> None:
        super().__init__(why)
        self.why = why
