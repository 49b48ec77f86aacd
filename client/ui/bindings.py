"""What a key binding is, and how a press becomes one. Most bindings themselves are in `keys`."""

import math
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field, replace

from client.text.language import N_, _
from client.ui.editor import LineEditor
from client.ui.presses import Origin, Press, Presses

_KEY_NAMES = {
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
    """The keys for one action.

    The copies made by `with_label` and `ignoring_presses_before` compare equal to it.
    """

    keys: tuple[str, ...]
    """Each is a character or a key's name, such as "enter", or "c-c" for Ctrl-C."""
    label: str = field(default="", compare=False)
    """For the key bar, which leaves out a binding that has none."""
    help: str = ""
    """For the screen's help, which leaves out a binding that has none."""
    harmless: bool = False
    """Whether a held key or a double click may repeat it. Otherwise it takes a deliberate act."""
    shown_as: str = ""
    """What the key bar and the help show instead of the first key's name."""
    not_before: float = field(default=-math.inf, compare=False)
    """A time on trio's clock. Presses that were made earlier are ignored."""

    @property
    def shown(self) -> str:
        """The key's name, as the player sees it."""
        if self.shown_as:
            return self.shown_as
        key = self.keys[0]
        return _(_KEY_NAMES[key]) if key in _KEY_NAMES else key

    def with_label(self, label: str) -> "Binding":
        """A copy with another label, marked for translation with `N_`. "" keeps it off the bar."""
        return replace(self, label=label)

    def ignoring_presses_before(self, time: float) -> "Binding":
        """A copy that ignores presses made before `time`: they were meant for an earlier screen."""
        return replace(self, not_before=time)


Bindings = Callable[[], Iterable[Binding]]
"""A function that returns the bindings which apply at this moment."""
SUBMIT = Binding(("enter",), N_("send"))
"""Enter, on a field that has text."""
EDITED = Binding(("edited",))
"""Not a real key: it reports that a press went to the text field."""


class Quit(Exception):
    """The player pressed Ctrl-C, or chose to quit."""


async def interpret(presses: Presses, bindings: Bindings, editor: LineEditor | None) -> Hashable:
    """Wait for the next press, and return what it asks for.

    That is a binding, or the value that the screen attached to the clicked place. It is None if the
    press does nothing, or was an accident such as a held key. Ctrl-C raises `Quit`.
    """
    press = await presses.next()
    if press.key == "c-c" or (isinstance(press.meaning, Binding) and "c-c" in press.meaning.keys):
        raise Quit
    if press.key == "click":
        return await _interpret_click(presses, press, bindings)
    if editor and editor.text:
        if press.key == "enter":
            origin = await presses.origin(check_if_held=False)
            if origin is Origin.PASTED:
                editor.insert(" ")
            return SUBMIT if origin in (Origin.DELIBERATE, Origin.TYPED_AHEAD) else None
        if editor.edits(press):
            editor.press(press)
            return EDITED
    binding = next(
        (candidate for candidate in bindings() if press.key.lower() in candidate.keys), None
    )
    if binding and await _is_intended(presses, press, binding):
        return binding
    if editor and editor.edits(press):
        editor.press(press)
        return EDITED
    return None


async def _interpret_click(presses: Presses, press: Press, bindings: Bindings) -> Hashable:
    meaning = press.meaning
    if isinstance(meaning, Binding):
        meaning = next((binding for binding in bindings() if binding == meaning), meaning)
        return meaning if await _is_intended(presses, press, meaning) else None
    is_harmless = getattr(meaning, "harmless", False)
    return meaning if is_harmless or await presses.origin() is Origin.DELIBERATE else None


async def _is_intended(presses: Presses, press: Press, binding: Binding) -> bool:
    if press.at < binding.not_before:
        return False
    origin = await presses.origin(check_if_held=not binding.harmless)
    if binding.harmless:
        return origin is not Origin.PASTED
    return origin is Origin.DELIBERATE
