"""What a key binding is, and how a press becomes one. The bindings themselves are in `keys`."""

import math
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field, replace

from client.text.language import N_, _
from client.ui.editor import LineEditor
from client.ui.presses import Origin, Press, Presses

_SHOWN = {
    "enter": N_("Enter"),
    "escape": N_("Esc"),
    " ": N_("Space"),
    "delete": N_("Del"),
    "tab": "Tab",
    "pageup": N_("PgUp"),
    "pagedown": N_("PgDn"),
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "c-c": "Ctrl-C",
}


@dataclass(frozen=True)
class Binding:
    """The keys for one action. The copies made by `called` and `since` compare equal to it."""

    keys: tuple[str, ...]
    label: str = field(default="", compare=False)
    """For the key bar, which leaves out a binding that has none."""
    help: str = ""
    """For the screen's help, which leaves out a binding that has none."""
    harmless: bool = False
    """Whether a held key or a double click may repeat it. Otherwise it takes a deliberate act."""
    shown_as: str = ""
    not_before: float = field(default=-math.inf, compare=False)

    @property
    def shown(self) -> str:
        if self.shown_as:
            return self.shown_as
        key = self.keys[0]
        return _(_SHOWN[key]) if key in _SHOWN else key

    def called(self, label: str) -> "Binding":
        """With another label, marked with `N_`. An empty one keeps it off the key bar."""
        return replace(self, label=label)

    def since(self, time: float) -> "Binding":
        """A copy that ignores presses made before `time`: they were meant for an earlier screen."""
        return replace(self, not_before=time)


Bindings = Callable[[], Iterable[Binding]]
SUBMIT = Binding(("enter",), N_("send"))
"""Enter, on a field that has text."""
EDITED = Binding(("edited",))


class Quit(Exception):
    """The player pressed Ctrl-C, or chose to quit."""


async def interpret(presses: Presses, bindings: Bindings, editor: LineEditor | None) -> Hashable:
    """What the next press asks for: a binding, the meaning of what was clicked, or None."""
    press = await presses.next()
    if press.key == "c-c" or (isinstance(press.meaning, Binding) and "c-c" in press.meaning.keys):
        raise Quit
    if press.key == "click":
        return await _click(presses, press, bindings)
    if editor and editor.text:
        if press.key == "enter":
            origin = await presses.origin(check_if_held=False)
            if origin is Origin.PASTED:
                editor.insert(" ")
            return SUBMIT if origin in (Origin.DELIBERATE, Origin.TYPED_AHEAD) else None
        if editor.edits(press):
            editor.press(press)
            return EDITED
    binding = next((each for each in bindings() if press.key.lower() in each.keys), None)
    if binding and await _is_meant(presses, press, binding):
        return binding
    if editor and editor.edits(press):
        editor.press(press)
        return EDITED
    return None


async def _click(presses: Presses, press: Press, bindings: Bindings) -> Hashable:
    meaning = press.meaning
    if isinstance(meaning, Binding):
        meaning = next((binding for binding in bindings() if binding == meaning), meaning)
        return meaning if await _is_meant(presses, press, meaning) else None
    is_harmless = getattr(meaning, "harmless", False)
    return meaning if is_harmless or await presses.origin() is Origin.DELIBERATE else None


async def _is_meant(presses: Presses, press: Press, binding: Binding) -> bool:
    if press.at < binding.not_before:
        return False
    origin = await presses.origin(check_if_held=not binding.harmless)
    if binding.harmless:
        return origin is not Origin.PASTED
    return origin is Origin.DELIBERATE
