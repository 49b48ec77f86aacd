"""What every table needs from the lobby around it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from lobby.limits import Limits
from lobby.storage.store import Store
from netcards.player.follower import Entropy

if TYPE_CHECKING:
    from lobby.tables.table import Table


class Services(NamedTuple):
    store: Store
    limits: Limits
    entropy: Entropy
    call_later: Callable[[float, Callable[[], None]], None]
    changed: Callable[["Table"], None]
    """Called once a change to a table's seats or members is durable."""
    has_room_for_bots: Callable[[str], bool]
    """Whether someone at this address may seat more."""
