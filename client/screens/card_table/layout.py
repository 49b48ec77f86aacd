"""Where each part of the card table goes, for any number of seats and any size of window.

A seat's plate is the area for its name and score.
"""

from typing import NamedTuple

from client.screens.common import cards
from client.ui.canvas import Box, Canvas

_SIDEBAR_WIDTH = 40
# These are for windows of 120 and 96 columns: an older Windows console reports one column fewer.
_WIDTH_FOR_A_SIDEBAR = 119
_WIDTH_FOR_LARGE_CARDS = 95
_HEIGHT_FOR_LARGE_CARDS = 34
_CHAT_ROWS = 2
_WIDEST_PLATE = 32
_SIDE_PLATE_ROWS = 4


class _Place(NamedTuple):
    """Where a seat's card lies, measured in half cards."""

    across: int
    """To the right of the middle."""
    down: int
    """Below the top of the trick."""


# For each size of table, clockwise from the bottom seat.
_PLACES = {
    3: ((0, 2), (-2, 0), (2, 0)),
    4: ((0, 2), (-2, 1), (0, 0), (2, 1)),
    5: ((0, 2), (-2, 2), (-1, 0), (1, 0), (2, 2)),
    6: ((0, 2), (-2, 2), (-2, 0), (0, 0), (2, 0), (2, 2)),
}


class Layout:
    """The position of each part of the card table.

    From the top they are the title bar, the notice, the chat, the seats and the trick, a line of
    news, the prompt, the player's hand and the key bar. The `bottom` seat is drawn nearest to the
    player. A notice takes its rows from the trick, so the hand never moves under the mouse.
    """

    def __init__(
        self,
        canvas: Canvas,
        players: int,
        bottom: int = 0,
        notice_rows: int = 0,
        *,
        has_chat_area: bool = True,
    ) -> None:
        """With `has_chat_area`, room is left for a side panel, or else for a strip of chat."""
        self.bottom = bottom
        self._places = _PLACES[players]
        width = self.table_width(canvas) if has_chat_area else canvas.width
        self.table = Box(0, 1, width, canvas.height - 2)
        self.sidebar = (
            Box(width, 1, _SIDEBAR_WIDTH, self.table.height) if width < canvas.width else None
        )
        is_large = width >= _WIDTH_FOR_LARGE_CARDS and canvas.height >= _HEIGHT_FOR_LARGE_CARDS
        self.card = cards.LARGE if is_large else cards.SMALL

        # A tall window spreads its spare rows between the parts.
        self._gap = min((canvas.height - 3 * self.card.height - 9) // 6, 2)
        self._margin = min(self._gap, 1)
        self.hand_y = self.table.bottom - self.card.height - self._margin
        self.prompt_y = self.hand_y - 2 - self._margin
        self.news_y = self.prompt_y - 1
        self.notice = Box(0, 1, width, notice_rows)

        # The trick is two cards high, between the plates of the top and bottom seats.
        self._end_plate_rows = 1 + self._margin
        end_rows = 2 * (self._end_plate_rows + self._margin)
        free_rows = self.news_y - self.notice.bottom - end_rows
        chat_rows = 0
        if has_chat_area and self.sidebar is None:
            spare_rows = max(free_rows - 2 * (self.card.height - 1), 0)
            chat_rows = min(spare_rows, _CHAT_ROWS)
        self.chat = Box(1, self.notice.bottom, width - 2, chat_rows)
        trick_rows = free_rows - chat_rows
        self._slot_height = min(self.card.height, trick_rows // 2)
        self._top = self.chat.bottom + (trick_rows + end_rows) // 2 - self._slot_height

    @staticmethod
    def table_width(canvas: Canvas) -> int:
        """The columns that the side panel leaves."""
        has_sidebar = canvas.width >= _WIDTH_FOR_A_SIDEBAR
        return canvas.width - _SIDEBAR_WIDTH if has_sidebar else canvas.width

    def card_at(self, seat: int) -> Box:
        place = self._place(seat)
        width = self.card.width
        x = self.table.middle - width // 2 + place.across * (width + 1 + self._gap) // 2
        y = self._top + place.down * self._slot_height // 2
        return Box(x, y, width, self._slot_height)

    def name_and_score_box(self, seat: int) -> Box:
        """Room for a seat's name and score: beside its card, or in a long row above or below."""
        card = self.card_at(seat)
        place = self._place(seat)
        if self.is_top_or_bottom(seat):
            above = card.y - self._margin - self._end_plate_rows
            below = card.bottom + self._margin
            return Box(
                1, below if place.down else above, self.table.width - 2, self._end_plate_rows
            )
        trick_left = self.table.middle - self.card.width * 3 // 2 - self._gap - 2
        width = min(trick_left - 1, _WIDEST_PLATE)
        x = card.x - 1 - width if place.across < 0 else card.right + 1
        spare_rows = card.height - _SIDE_PLATE_ROWS
        # If the spare rows are odd, the extra one goes towards the nearer of the top and bottom
        # plates, to keep the two plates apart.
        if place.down < 2:
            spare_rows += 1
        y = card.y + max(spare_rows, 0) // 2
        return Box(x, y, width, card.bottom - y)

    def is_top_or_bottom(self, seat: int) -> bool:
        return self._place(seat).across == 0

    def animation_box(self, seat: int) -> Box:
        """Where a seat's card starts its animation, and where the tricks that it takes fly to."""
        card = self.card_at(seat)
        if seat == self.bottom:
            return card._replace(y=self.hand_y - 1)
        if self.is_top_or_bottom(seat):
            return card._replace(y=max(card.y - card.height, self.notice.bottom))
        return card._replace(x=self.name_and_score_box(seat).middle - card.width // 2)

    def _place(self, seat: int) -> _Place:
        return _Place(*self._places[(seat - self.bottom) % len(self._places)])
