"""What a player has still to be shown: the game's events, and what was said at the table."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from netcards.game.events import Event
from netcards.player.seat import Seat
from netcards.player.snapshot import Remark, Said
from netcards.player.table_view import TableView
from netcards.protocol import messages

_REMARKS_KEPT = 100
_MOST_UNREAD = 10_000
"""With this many happenings unread, further remarks are not queued. Events always are."""


class Happening(NamedTuple):
    """One event or remark, queued for a front to show."""

    event: Event | Remark
    table: TableView | None
    """The table as it stood just after the event. None for a remark."""
    is_old: bool
    """Whether it is from the past: the player learned of it while catching up, and not live."""


class Happenings:
    """Collects a player's events and remarks."""

    def __init__(self, *, is_shown: bool) -> None:
        """`is_shown` is False for a hosted bot. Nobody reads its queue, so `unread` stays empty."""
        self.unread = deque[Happening]()
        """What a front has still to show, oldest first. The reader removes what it takes."""
        self.remarks = deque[Remark](maxlen=_REMARKS_KEPT)
        """The latest remarks, read or not, for the snapshot."""
        self._is_shown = is_shown

    def add_events(self, events: Iterable[Event], seat: Seat, *, is_old: bool) -> None:
        if self._is_shown and events:
            table = seat.table_view()
            self.unread.extend(Happening(event, table, is_old) for event in events)

    def add_remark(self, said: Said, now: float) -> None:
        age = 0.0
        # A lobby sends its recent chat again at each join. It numbers the messages so that a repeat
        # can be recognised: apart from its age, a repeat equals a message that is already here.
        if isinstance(said, messages.Chat) and said.number:
            age = said.age
            said = replace(said, age=0)
            if any(said == remark.message for remark in self.remarks):
                return
        remark = Remark(said, now - age)
        self.remarks.append(remark)
        if self._is_shown and len(self.unread) < _MOST_UNREAD:
            self.unread.append(Happening(remark, None, is_old=age > 0))
