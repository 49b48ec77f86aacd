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
_SETTING_STEPS: dict[Hashable, int] = {keys.LEFT: -1, keys.RIGHT: 1, keys.TOGGLE: 1, keys.CHOOSE: 1}


@dataclass(frozen=True)
class Item(Generic[T]):
    label: str
    value: T | None = None
    """What choosing it gives. None for a setting, and for a row that is only text."""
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
    """Turns the typed line into the value that the menu returns."""


class _RowClick(NamedTuple):
    """A click on the row with this index. It acts like pressing `action` on that row."""

    number: int
    action: Binding

    @property
    def harmless(self) -> bool:
        """Whether a double click may repeat it, as for a `Binding`."""
        return self.action.harmless


def setting(
    label: str, choices: dict[V, str], current: V, change: Callable[[V], object], hint: str
) -> Item[T]:
    """A row whose value the arrows step through.

    `choices` gives the label of each value, and `change` is called with the new value.
    """
    values = list(choices)

    def step(by: int) -> None:
        change(
            values[(values.index(current) + by) % len(values)] if current in choices else values[0]
        )

    return Item(label, None, hint, f"◀ {choices.get(current, current)} ▶", step)


class Menu(Generic[T]):
    """A panel with a list to choose from. It remembers its cursor between picks.

    `items` is called for each redraw, so the list can change while it is open. `escape` is the
    label of the Escape key. It and `title` are translated as they are drawn, because the language
    can change.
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
        self._current_items: Sequence[Item[T]] = ()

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
        """Whether input goes to the field: it has text, or there is no row to choose."""
        return self._field is not None and bool(self._field.editor.text or not self._current_items)

    def _bindings(self) -> list[Binding]:
        if self._is_typing:
            return [keys.SUBMIT.with_label(N_("confirm")), keys.BACK.with_label(self._escape)]
        is_setting = bool(self._current_items and self._current_items[self._cursor].step)
        setting = [keys.LEFT, keys.RIGHT, keys.TOGGLE, keys.CHOOSE.with_label("")]
        choosing = setting if is_setting else [keys.CHOOSE]
        return [*keys.SCROLLING, *choosing, keys.BACK.with_label(self._escape)]

    def _act(self, action: Hashable) -> T | None:
        if not self._current_items:
            return None
        last = len(self._current_items) - 1
        if isinstance(action, _RowClick):
            self._cursor = min(action.number, last)
            action = action.action
        item = self._current_items[self._cursor]
        if action in (keys.UP, keys.DOWN):
            self._cursor = (self._cursor + (1 if action == keys.DOWN else -1)) % (last + 1)
        elif action in keys.SCROLLING:
            self._cursor = widgets.scrolled(self._cursor, action, last)
        elif item.step and action in _SETTING_STEPS:
            item.step(_SETTING_STEPS[action])
            self._update()
        return item.value if action == keys.CHOOSE else None

    def _update(self) -> None:
        """Fetch the items again. If the list has changed, the cursor follows its item."""
        cursor_label = self._current_items[self._cursor].label if self._current_items else None
        self._current_items = self._items()
        labels = [item.label for item in self._current_items]
        is_still_there = self._cursor < len(labels) and labels[self._cursor] == cursor_label
        if cursor_label in labels and not is_still_there:
            self._cursor = labels.index(cursor_label)
        self._cursor = max(min(self._cursor, len(labels) - 1), 0)

    def _draw(self, canvas: Canvas) -> None:
        self._update()
        items = self._current_items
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
        list_rows = max(box.height - len(intro) - hint_rows, 1)
        first = max(min(self._cursor - list_rows // 2, len(items) - list_rows), 0)
        for number in range(first, min(first + list_rows, len(items))):
            row = Box(box.x, box.y + len(intro) + number - first, box.width, 1)
            self._draw_item(canvas, row, number)
        widgets.mark_more(canvas, box, above=first > 0, below=first + list_rows < len(items))
        if items and hint_rows:
            below = Box(box.x, box.bottom - hint_rows + 1, box.width, hint_rows - 1)
            widgets.write_lines(canvas, below, wrap(items[self._cursor].hint, width), "panel.soft")
        widgets.key_bar(canvas, self._bindings())

    def _widest_row(self) -> int:
        rows = (
            width_of(item.label) + width_of(item.detail) + _AROUND_A_ROW
            for item in self._current_items
        )
        return max(rows, default=0)

    def _draw_item(self, canvas: Canvas, row: Box, number: int) -> None:
        item = self._current_items[number]
        has_cursor = number == self._cursor and not self._is_typing
        look = "lit" if has_cursor else "panel"
        canvas.fill(row, look)
        label = fit(item.label, row.width - _AROUND_A_ROW - width_of(item.detail))
        canvas.write(row.x, row.y, f"{'▶' if has_cursor else ' '} {label}", look)
        canvas.right(row.right - 1, row.y, item.detail, look if has_cursor else "panel.soft")
        canvas.target(row, _RowClick(number, keys.RIGHT if item.step else keys.CHOOSE))
        if item.step:
            arrow = row.right - 1 - width_of(item.detail)
            canvas.target(Box(arrow - 1, row.y, 3, 1), _RowClick(number, keys.LEFT))


@dataclass(frozen=True)
class _Choices(Generic[T]):
    """The iterator of `Menu.choices`.

    It is not an async generator, because trio would have to clean that up if its loop ended early.
    """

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
