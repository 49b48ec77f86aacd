"""Table chat."""

from client.text import narration
from client.text.language import _
from client.ui import widgets
from client.ui.canvas import Box, Canvas, wrap
from client.ui.display import Display
from netcards import text
from netcards.io.session import Session
from netcards.protocol import messages


def draw_remarks(canvas: Canvas, box: Box, session: Session, look: str) -> None:
    """The latest remarks that fit whole. The very latest is shown from its start, at least."""
    lines: list[str] = []
    for said in reversed(session.remarks):
        earlier = wrap(narration.remark(said), box.width)
        if lines and len(earlier) + len(lines) > box.height:
            break
        lines = earlier + lines
    widgets.write_lines(canvas, box, lines, look)


class Chat:
    """Keeps its draft, so that closing it to play a card loses nothing."""

    def __init__(self, display: Display, session: Session) -> None:
        self._display, self._session = display, session
        self._draft = ""

    async def write(self) -> None:
        with self._display.layer(self._draw):
            while (key := await self._display.input()) != "escape":
                said = text.clean(self._draft)[: text.CHAT_LENGTH]
                if key != "enter":
                    self._draft = widgets.edit(self._draft, key, text.CHAT_LENGTH)
                elif not said:
                    return
                elif self._session.online:
                    self._session.tell(messages.Say(said))
                    self._draft = ""
                    return

    def _draw(self, canvas: Canvas) -> None:
        box = Box(0, 1, canvas.width // 2 - 11, 12)
        canvas.frame(box, "panel.soft")
        canvas.centre(box.middle, box.y, " " + _("Chat") + " ", "panel.strong")
        inside = box.inside(1, 1)
        draft = widgets.paragraphs([f"> {self._draft}▌"], inside.width)[-4:]
        above = inside._replace(height=inside.height - len(draft))
        draw_remarks(canvas, above, self._session, "panel")
        widgets.write_lines(canvas, inside._replace(y=above.bottom), draft, "panel.strong")
        widgets.key_bar(canvas, [widgets.enter_key(_("send")), widgets.escape_key(_("back"))])
