"""A list to choose from. A form is a menu whose items have values to step through."""

from collections.abc import AsyncIterator, Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from client.text.language import N_, _
from client.ui import keys, widgets
from client.ui.bindings import Binding
from client.ui.canvas import Box, Canvas, fit, width_of, wrap
from client.ui.display import Display
from client.ui.editor import LineEditor

T = TypeVar("T")
V = TypeVar("V")
_AROUND_A_ROW = 4
"""The columns that a row needs besides its label and its detail."""
_STEPS: dict[Hashable, int] = {keys.LEFT: -1, keys.RIGHT: 1, keys.TOGGLE: 1, keys.CHOOSE: 1}


@dataclass(frozen=True)
class Item(Generic[T]):
    label: str
    value: T | None = None
    """What choosing it gives. A row with none cannot be chosen."""
    hint: str = ""
    """Shown under the list while the cursor is on this row."""
    detail: str = ""
    """Shown at the right of the row."""
    step: Callable[[int], None] | None = None
    """For a setting: moves it this many values forward."""


@dataclass(frozen=True)
class Field(Generic[T]):
    """A line to type in, instead of choosing an item."""

    editor: LineEditor
    read: Callable[[str], T]


class _Row(NamedTuple):
    number: int
    action: Binding

    @property
    def harmless(self) -> bool:
        """Whether a double click may repeat it, as for a `Binding`."""
        return self.action.harmless


def setting(
    label: str, choices: dict[V, str], now: V, change: Callable[[V], object], hint: str
) -> Item[T]:
    values = list(choices)

    def step(by: int) -> None:
        change(values[(values.index(now) + by) % len(values)] if now in choices else values[0])

    return Item(label, None, hint, f"◀ {choices.get(now, now)} ▶", step)


class Menu(Generic[T]):
    """`items` is called for each redraw, so a menu can be live. It remembers its cursor.

    `title` and `escape` are translated as they are drawn, because the language can change.
    """

    def __init__(
        self,
        title: str,
        items: Callable[[], Sequence[Item[T]]],
        intro: str = "",
        width: int = 66,
        escape: str = N_("back"),
        field: Field[T] | None = None,
    ) -> None:
        self.intro = intro
        self._title = title
        self._items = items
        self._width = width
        self._escape = escape
        self._field = field
        self._cursor = 0
        self._first_height = 0
        self._shown: Sequence[Item[T]] = ()

    async def pick(self, display: Display) -> T | None:
        """The value chosen, or None for Escape."""
        self._update()
        self._first_height = 0
        editor = self._field.editor if self._field else None
        with display.layer(self._draw):
            while True:
                action = await display.read(self._bindings, editor)
                if action == keys.BACK:
                    return None
                if self._field and self._field.editor.cleaned() and action == keys.SUBMIT:
                    return self._field.read(self._field.editor.cleaned())
                value = None if self._is_typing else self._act(action)
                if value is not None:
                    return value

    def choices(self, display: Display) -> AsyncIterator[T]:
        """Each value that is chosen, until Escape."""
        return _Choices(self, display)

    @property
    def _is_typing(self) -> bool:
        return self._field is not None and bool(self._field.editor.text or not self._shown)

    def _bindings(self) -> list[Binding]:
        if self._is_typing:
            return [keys.SUBMIT.called(N_("confirm")), keys.BACK.called(self._escape)]
        is_setting = bool(self._shown and self._shown[self._cursor].step)
        setting = [keys.LEFT, keys.RIGHT, keys.TOGGLE, keys.CHOOSE.called("")]
        choosing = setting if is_setting else [keys.CHOOSE]
        return [*keys.SCROLLING, *choosing, keys.BACK.called(self._escape)]

    def _act(self, action: Hashable) -> T | None:
        if not self._shown:
            return None
        last = len(self._shown) - 1
        if isinstance(action, _Row):
            self._cursor = min(action.number, last)
            action = action.action
        item = self._shown[self._cursor]
        if action in (keys.UP, keys.DOWN):
            self._cursor = (self._cursor + (1 if action == keys.DOWN else -1)) % (last + 1)
        elif action in keys.SCROLLING:
            self._cursor = widgets.scrolled(self._cursor, action, last)
        elif item.step and action in _STEPS:
            item.step(_STEPS[action])
            self._update()
        return item.value if action == keys.CHOOSE else None

    def _update(self) -> None:
        """In a list that changes, the cursor stays on its item."""
        was_on = self._shown[self._cursor].label if self._shown else None
        self._shown = self._items()
        labels = [item.label for item in self._shown]
        is_still_there = self._cursor < len(labels) and labels[self._cursor] == was_on
        if was_on in labels and not is_still_there:
            self._cursor = labels.index(was_on)
        self._cursor = max(min(self._cursor, len(labels) - 1), 0)

    def _draw(self, canvas: Canvas) -> None:
        self._update()
        items = self._shown
        width = min(max(self._width, self._widest_row()), canvas.width - 4)
        intro = widgets.paragraphs([*self.intro.splitlines(), ""], width) if self.intro else []
        if self._field:
            intro += ["", ""]
        hint_rows = max((len(wrap(item.hint, width)) + 1 for item in items if item.hint), default=0)
        height = len(intro) + len(items) + hint_rows
        # The panel's top edge stays put, or rows would move under the mouse as items come and go.
        self._first_height = self._first_height or height
        box = widgets.panel(canvas, _(self._title), width, height, self._first_height)
        widgets.write_lines(canvas, box, intro, "panel")
        if self._field:
            self._field.editor.draw(canvas, box._replace(y=box.y + len(intro) - 2), "panel.strong")
        room = max(box.height - len(intro) - hint_rows, 1)
        first = max(min(self._cursor - room // 2, len(items) - room), 0)
        for number in range(first, min(first + room, len(items))):
            row = Box(box.x, box.y + len(intro) + number - first, box.width, 1)
            self._draw_item(canvas, row, number)
        widgets.mark_more(canvas, box, above=first > 0, below=first + room < len(items))
        if items and hint_rows:
            below = Box(box.x, box.bottom - hint_rows + 1, box.width, hint_rows - 1)
            widgets.write_lines(canvas, below, wrap(items[self._cursor].hint, width), "panel.soft")
        widgets.key_bar(canvas, self._bindings())

    def _widest_row(self) -> int:
        rows = (
            width_of(item.label) + width_of(item.detail) + _AROUND_A_ROW for item in self._shown
        )
        return max(rows, default=0)

    def _draw_item(self, canvas: Canvas, row: Box, number: int) -> None:
        item = self._shown[number]
        is_on = number == self._cursor and not self._is_typing
        look = "lit" if is_on else "panel"
        canvas.fill(row, look)
        label = fit(item.label, row.width - _AROUND_A_ROW - width_of(item.detail))
        canvas.write(row.x, row.y, f"{'▶' if is_on else ' '} {label}", look)
        canvas.right(row.right - 1, row.y, item.detail, look if is_on else "panel.soft")
        canvas.target(row, _Row(number, keys.RIGHT if item.step else keys.CHOOSE))
        if item.step:
            arrow = row.right - 1 - width_of(item.detail)
            canvas.target(Box(arrow - 1, row.y, 3, 1), _Row(number, keys.LEFT))


@dataclass(frozen=True)
class _Choices(Generic[T]):
    """Not a generator, which trio would have to clean up after if its loop ended early."""

    menu: Menu[T]
    display: Display

    def __aiter__(self) -> "_Choices[T]":
        return self

    async def __anext__(self) -> T:
        chosen = await self.menu.pick(self.display)
        if chosen is None:
            raise StopAsyncIteration
        return chosen


async def confirm(display: Display, title: str, intro: str, *, yes: str, no: str) -> bool:
    """A question with two answers. The cursor starts on `no`, and Escape means that too."""
    items = [Item(no, "no"), Item(yes, "yes")]
    return await Menu(title, lambda: items, intro).pick(display) == "yes"
