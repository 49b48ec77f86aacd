"""Where each part of the card table goes, for any number of seats and any size of window."""

from client.screens.common import cards
from client.ui.canvas import Box, Canvas

_SIDEBAR = 40
_CHAT_ROWS = 2
_WIDEST_PLATE = 32
_SIDE_PLATE_ROWS = 4
# Clockwise from the bottom seat: half cards to the right of the middle, and down from the top.
_RINGS = {
    3: ((0, 2), (-2, 0), (2, 0)),
    4: ((0, 2), (-2, 1), (0, 0), (2, 1)),
    5: ((0, 2), (-2, 2), (-1, 0), (1, 0), (2, 2)),
    6: ((0, 2), (-2, 2), (-2, 0), (0, 0), (2, 0), (2, 2)),
}


class Layout:
    """From the top: title, notice, chat, seats and trick, news, prompt, hand, keys.

    The `bottom` seat is drawn nearest to the player. A notice takes its rows from the trick, so
    the hand never moves under the mouse.
    """

    def __init__(
        self,
        canvas: Canvas,
        players: int,
        bottom: int = 0,
        notice_rows: int = 0,
        has_asides: bool = True,
    ) -> None:
        self._ring, self.bottom = _RINGS[players], bottom
        width = self.table_width(canvas) if has_asides else canvas.width
        self.table = Box(0, 1, width, canvas.height - 2)
        has_sidebar = width < canvas.width
        self.sidebar = Box(width, 1, _SIDEBAR, self.table.height) if has_sidebar else None
        self.card = cards.LARGE if width >= 96 and canvas.height >= 34 else cards.SMALL
        self._gap = min((canvas.height - 3 * self.card.height - 9) // 6, 2)
        margin = min(self._gap, 1)
        self.hand_y = self.table.bottom - self.card.height - margin
        self.prompt_y = self.hand_y - 2 - margin
        self.news_y = self.prompt_y - 1
        self.notice = Box(0, 1, width, notice_rows)
        self._end_rows = 1 + margin
        ends = 2 * (self._end_rows + margin)
        free = self.news_y - self.notice.bottom - ends
        spare = max(free - 2 * (self.card.height - 1), 0)
        chat_rows = min(spare, _CHAT_ROWS) if has_asides and not has_sidebar else 0
        self.chat = Box(1, self.notice.bottom, width - 2, chat_rows)
        self._slot_height = min(self.card.height, (free - chat_rows) // 2)
        self._top = self.chat.bottom + (free - chat_rows + ends) // 2 - self._slot_height

    @staticmethod
    def table_width(canvas: Canvas) -> int:
        return canvas.width - _SIDEBAR * (canvas.width >= 80 + _SIDEBAR)

    def card_at(self, seat: int) -> Box:
        across, down = self._place(seat)
        width, height = self.card.width, self._slot_height
        x = self.table.middle - width // 2 + across * (width + 1 + self._gap) // 2
        return Box(x, self._top + down * height // 2, width, height)

    def plate_at(self, seat: int) -> Box:
        """Room for a seat's name and score: beside its card, or in a long row above or below."""
        card, (across, down), margin = self.card_at(seat), self._place(seat), min(self._gap, 1)
        if not across:
            y = card.bottom + margin if down else card.y - margin - self._end_rows
            return Box(1, y, self.table.width - 2, self._end_rows)
        edge = self.table.middle - self.card.width * 3 // 2 - self._gap - 2
        width = min(edge - 1, _WIDEST_PLATE)
        x = card.x - 1 - width if across < 0 else card.right + 1
        # An odd spare row goes on the side of the long row that is nearer, to keep them apart.
        y = card.y + max(card.height - _SIDE_PLATE_ROWS + (down < 2), 0) // 2
        return Box(x, y, width, card.bottom - y)

    def is_at_an_end(self, seat: int) -> bool:
        return not self._place(seat)[0]

    def home_of(self, seat: int) -> Box:
        """Where a seat's card comes from, and where its tricks go."""
        card, plate = self.card_at(seat), self.plate_at(seat)
        if seat == self.bottom:
            return card._replace(y=self.hand_y - 1)
        if self.is_at_an_end(seat):
            return card._replace(y=max(card.y - card.height, self.notice.bottom))
        return card._replace(x=plate.middle - card.width // 2)

    def _place(self, seat: int) -> tuple[int, int]:
        return self._ring[(seat - self.bottom) % len(self._ring)]
