"""Keys and clicks, and how deliberate ones are told apart from repeats and pastes.

A terminal does not report the release of a key, and may not mark a paste. So the evidence is
timing: how soon a press follows the one before, and how soon the next one comes.
"""

import math
from collections import deque
from collections.abc import Hashable
from enum import Enum, auto
from typing import NamedTuple

import trio

from netcards.io.tasks import Notifier

BURST = 0.005
"""In seconds, like the next three. Nobody types two characters this close together."""
REPEAT = 0.11
"""A held key repeats at least this often. A person needs longer to press one key twice."""
FIRST_REPEAT = 1.1
"""The longest that a keyboard waits before it starts to repeat."""
DOUBLE_CLICK = 0.35
"""The longest gap between the two clicks of a double click."""
_MOST_WAITING = 4096
"""The most presses that the queue holds. Later ones are dropped."""


class Press(NamedTuple):
    key: str
    """A character, a key's name, "paste" or "click"."""
    at: float = -math.inf
    """When it was read, on trio's clock."""
    text: str = ""
    """What was pasted."""
    place: tuple[int, int] = (0, 0)
    """For a click: its column and row."""
    meaning: Hashable = None
    """For a click: the value that the screen gave to the place that was clicked."""

    @property
    def could_be_pasted(self) -> bool:
        return len(self.key) == 1 or self.key in ("enter", "tab")


class Origin(Enum):
    """How a press came about, as judged from its timing."""

    DELIBERATE = auto()
    TYPED_AHEAD = auto()
    """Part of a single line that arrived all at once.

    This terminal marks pastes, and did not mark this, so it was typed.
    """
    REPEATED = auto()
    """A held key, or the second click of a double click."""
    PASTED = auto()


class Presses:
    """The queue of presses.

    `next` returns a press as soon as there is one. `origin` may wait briefly, to see what follows
    it. `marks_pastes` says whether the terminal supports bracketed paste.
    """

    def __init__(self, *, marks_pastes: bool) -> None:
        self._marks_pastes = marks_pastes
        self._waiting = deque[Press]()
        self._arrived = Notifier()
        self._previous = Press("")
        self._current = Press("")
        self._follows_pasted_line = False
        """Whether an Enter came earlier in the same burst as the current press."""

    def add(self, press: Press) -> None:
        if len(self._waiting) < _MOST_WAITING:
            self._waiting.append(press)
            self._arrived.notify()

    async def next(self) -> Press:
        await trio.lowlevel.checkpoint()
        await self._arrived.until(lambda: self._waiting)
        self._previous = self._current
        self._current = self._waiting.popleft()
        self._follows_pasted_line = _is_burst(self._previous, self._current) and (
            self._follows_pasted_line or self._previous.key == "enter"
        )
        return self._current

    async def origin(self, *, check_if_held: bool = True) -> Origin:
        """Where the latest press came from.

        A held key's first repeat looks deliberate, so with `check_if_held` this waits a moment to
        see whether a second repeat follows.
        """
        before = self._previous
        press = self._current
        gap = press.at - before.at if press.key == before.key else math.inf
        if press.key == "paste":
            return Origin.PASTED
        if press.key == "click":
            is_double = gap <= DOUBLE_CLICK and math.dist(press.place, before.place) < 2
            return Origin.REPEATED if is_double else Origin.DELIBERATE
        may_be_held = check_if_held and REPEAT < gap <= FIRST_REPEAT
        burst_wait = BURST if press.could_be_pasted else 0
        after = await self._peek(REPEAT if may_be_held else burst_wait)
        if _is_burst(before, press) or _is_burst(press, after):
            is_enter_before_more_text = press.key == "enter" and _is_burst(press, after)
            is_one_line = not (is_enter_before_more_text or self._follows_pasted_line)
            return Origin.TYPED_AHEAD if self._marks_pastes and is_one_line else Origin.PASTED
        is_held = may_be_held and after.key == press.key and after.at - press.at <= REPEAT
        return Origin.REPEATED if gap <= REPEAT or is_held else Origin.DELIBERATE

    async def _peek(self, seconds: float) -> Press:
        """The following press, left in the queue, or an empty press if none comes in time.

        This waits until `seconds` after the current press.
        """
        with trio.move_on_at(self._current.at + seconds):
            await self._arrived.until(lambda: self._waiting)
        return self._waiting[0] if self._waiting else Press("")


def _is_burst(first: Press, second: Press) -> bool:
    """Whether two presses of text came too close together to have been typed one by one."""
    return first.could_be_pasted and second.could_be_pasted and second.at - first.at <= BURST
