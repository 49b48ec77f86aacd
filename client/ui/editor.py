"""The line editor behind every field. It moves and deletes by grapheme, as people see letters."""

import unicodedata
from collections.abc import Callable
from itertools import accumulate

from prompt_toolkit.document import Document
from wcwidth import iter_graphemes

from client.ui.canvas import Box, Canvas, width_of
from client.ui.presses import Press
from netcards import text

_Motion = Callable[[Document], int]
"""Given a line and its cursor, returns the position that the cursor moves to."""


def _boundaries(line: str) -> list[int]:
    """The places between graphemes, where the cursor can be."""
    return list(accumulate(map(len, iter_graphemes(line)), initial=0))


def _left(line: Document) -> int:
    return max((at for at in _boundaries(line.text) if at < line.cursor_position), default=0)


def _right(line: Document) -> int:
    later = (at for at in _boundaries(line.text) if at > line.cursor_position)
    return min(later, default=len(line.text))


def _word_left(line: Document) -> int:
    return line.cursor_position + (line.find_previous_word_beginning(WORD=True) or 0)


def _word_right(line: Document) -> int:
    step = line.find_next_word_ending(include_current_position=True, WORD=True)
    return line.cursor_position + step if step else len(line.text)


def _start(line: Document) -> int:
    return 0


def _end(line: Document) -> int:
    return len(line.text)


_MOVES: dict[str, _Motion] = {
    "left": _left,
    "c-b": _left,
    "right": _right,
    "c-f": _right,
    "home": _start,
    "c-a": _start,
    "end": _end,
    "c-e": _end,
    "alt-b": _word_left,
    "c-left": _word_left,
    "alt-left": _word_left,
    "alt-f": _word_right,
    "c-right": _word_right,
    "alt-right": _word_right,
}
_DELETIONS: dict[str, _Motion] = {"backspace": _left, "delete": _right, "c-d": _right}
_CUTS: dict[str, _Motion] = {
    "c-w": _word_left,
    "alt-backspace": _word_left,
    "alt-d": _word_right,
    "c-delete": _word_right,
    "c-u": _start,
    "c-k": _end,
}
"""Deletions whose text Ctrl-Y can paste back."""


class LineEditor:
    """One line of typed text, and its cursor.

    Input past `limit` is dropped. The limit counts code points, as the protocol does. A `secret`
    line is shown as asterisks.
    """

    def __init__(self, limit: int, typed: str = "", *, secret: bool = False) -> None:
        self._limit = limit
        self._secret = secret
        self._line = Document()
        self._cut = ""
        self.insert(typed)

    @property
    def text(self) -> str:
        return self._line.text

    def cleaned(self) -> str:
        """The text as it is sent or stored: tidied by `netcards.text.clean`, within the limit."""
        return text.clean(self.text)[: self._limit]

    def clear(self) -> None:
        self._line = Document()

    def take(self) -> str:
        """The cleaned line, leaving the field empty."""
        line = self.cleaned()
        self.clear()
        return line

    def edits(self, press: Press) -> bool:
        """Whether this press is text or an editing key."""
        key = press.key
        is_text = len(key) == 1 or key in ("paste", "c-y")
        return is_text or key in _MOVES or key in _DELETIONS or key in _CUTS

    def press(self, press: Press) -> None:
        line = self._line
        key = press.key
        if key in _MOVES:
            self._line = Document(line.text, _MOVES[key](line))
        elif key in _DELETIONS or key in _CUTS:
            motion = _DELETIONS.get(key) or _CUTS[key]
            start, end = sorted((line.cursor_position, motion(line)))
            if key in _CUTS:
                self._cut = line.text[start:end]
            self._line = Document(line.text[:start] + line.text[end:], start)
        elif self.edits(press):
            self.insert({"paste": press.text, "c-y": self._cut}.get(key, key))

    def insert(self, typed: str) -> None:
        line = self._line
        typed = "".join(" " if c.isspace() else c for c in typed if text.is_typable(c))
        typed = unicodedata.normalize("NFC", typed if line.text else typed.lstrip())
        room_left = self._limit - len(line.text)
        last_boundary = max(at for at in _boundaries(typed) if at <= room_left)
        typed = typed[:last_boundary]
        before = line.text_before_cursor + typed
        self._line = Document(before + line.text_after_cursor, len(before))

    def shown(self, width: int) -> str:
        """The part of the line around the cursor that fits in `width` cells, and the cursor."""
        before = self._letters(self._line.text_before_cursor)
        after = self._letters(self._line.text_after_cursor)
        excess = sum(map(width_of, before + after)) + 1 - width
        while excess > 0 and (before or after):
            excess -= width_of(before.pop(0) if len(before) > len(after) else after.pop())
        return "".join([*before, "▌", *after])

    def _letters(self, part: str) -> list[str]:
        return ["*" if self._secret else letter for letter in iter_graphemes(part)]

    def draw(self, canvas: Canvas, row: Box, look: str) -> None:
        canvas.write(row.x, row.y, f"> {self.shown(row.width - 2)}", look)
