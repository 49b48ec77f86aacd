"""Turns the keys that prompt_toolkit has parsed into presses, and corrects two faults in them.

Its parser reports an Alt key, and any escape sequence that it does not know, as Escape followed by
typed characters. And on Windows the two halves of an emoji can arrive in separate reads.
"""

import re
from collections.abc import Iterator, Sequence

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from client.ui.presses import Press

MOST_PASTED = 2000
"""Characters. The rest of a longer paste is dropped."""
_NAMES = {
    "c-m": "enter",
    "c-j": "enter",
    "c-i": "tab",
    "c-h": "backspace",
    "s-tab": "shift-tab",
}
# The start of a control sequence, of a function key, or of a string such as a terminal's reply.
_UNFINISHED_SEQUENCE = re.compile(r"\[[ -?]*|O[0-9;]*|[]P_^X][^\a]*(?<!\x1b\\)")
_LONGEST_PAUSE = 0.2
"""Seconds. After a longer pause, an unfinished escape sequence is abandoned."""


class Decoder:
    def __init__(self) -> None:
        self._sequence = ""
        """An unknown escape sequence that has begun and not yet ended."""
        self._high_surrogate = ""
        self._last_read = 0.0

    def decode(self, keys: Sequence[KeyPress], at: float) -> Iterator[Press]:
        """The presses in one read from the terminal, which was made at the time `at`.

        The parser holds back an Escape until it knows what follows, so an Escape that ends a read
        is the Escape key itself.
        """
        if at - self._last_read > _LONGEST_PAUSE:
            self._sequence = ""
        self._last_read = at
        after_escape = False
        for key in keys:
            name = _name(key)
            if name == "c-c":
                # Ctrl-C must work even in the middle of a sequence.
                self._sequence = ""
                after_escape = False
            is_in_sequence = bool(
                self._sequence or (after_escape and _UNFINISHED_SEQUENCE.fullmatch(name))
            )
            if is_in_sequence:
                self._discard_part_of_sequence(key)
            elif name != "escape":
                yield from self._presses(key, at, with_alt=after_escape)
            after_escape = name == "escape" and not is_in_sequence
        if after_escape:
            yield Press("escape", at)

    def _discard_part_of_sequence(self, key: KeyPress) -> None:
        self._sequence += key.data
        if not _UNFINISHED_SEQUENCE.fullmatch(self._sequence):
            self._sequence = ""

    def _presses(self, key: KeyPress, at: float, *, with_alt: bool) -> Iterator[Press]:
        if key.key is Keys.BracketedPaste:
            yield Press("paste", at, self._join_surrogates(key.data[:MOST_PASTED]))
        elif with_alt:
            yield Press(f"alt-{_name(key).lower()}", at)
        else:
            name = self._join_surrogates(_name(key))
            if name:
                yield Press(name, at)

    def _join_surrogates(self, text: str) -> str:
        """Holds back the first half of an emoji until its second half is read."""
        text = self._high_surrogate + text
        self._high_surrogate = text[-1] if "\ud800" <= text[-1:] <= "\udbff" else ""
        return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore")


def _name(key: KeyPress) -> str:
    name = key.key.value if isinstance(key.key, Keys) else key.key
    return _NAMES.get(name, name)
