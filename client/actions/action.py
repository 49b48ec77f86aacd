"""What every action has: its names, and when it is available."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from client.text.language import _

Place = TypeVar("Place")
"""What an action looks at: a table's `Controller`, a `GroupPlace`, or the main menu's `User`."""


class CannotDo(Exception):
    """Nothing has changed. The message says why, in the player's language."""

    def __init__(self, sentence: str, code: str = "unavailable") -> None:
        super().__init__(sentence)
        self.code = code
        """What a `--json` script is told."""


@dataclass(frozen=True)
class Need(Generic[Place]):
    """One condition for an action."""

    is_met: Callable[[Place], object]
    otherwise: str
    """The sentence for someone who tries anyway, marked with `N_`."""
    code: str = "unavailable"

    def check(self, place: Place) -> None:
        if not self.is_met(place):
            raise CannotDo(_(self.otherwise), self.code)


@dataclass(frozen=True)
class Action(Generic[Place]):
    """A subclass is one kind of action, and its fields are the arguments.

    Its texts are marked with `N_` or `NP_`, and translated when they are shown.
    """

    label: ClassVar[str] = ""
    """On a button or in a menu. An action that needs arguments has none."""
    words: ClassVar[str] = ""
    """What is typed for it in `--plain`, with commas between alternatives."""
    argument: ClassVar[str] = ""
    """What follows those words, as help shows it."""
    help: ClassVar[str] = ""
    json_name: ClassVar[str] = ""
    """Its `do` in `--json`, where the other keys are its fields.

    This name and the fields' names are public, and must not change once released.
    """
    needs: ClassVar[tuple[Need[Any], ...]] = ()

    @classmethod
    def is_available(cls, place: Place) -> bool:
        """Whether menus and help offer it now."""
        return all(need.is_met(place) for need in cls.needs)

    @classmethod
    def check(cls, place: Place) -> None:
        """Raises `CannotDo` for the first need that is not met."""
        for need in cls.needs:
            need.check(place)

    @classmethod
    def label_at(cls, place: Place) -> str:
        """The label, translated, for an action whose label depends on the moment."""
        return _(cls.label)

    @classmethod
    def read(cls, typed: str, place: Place) -> "Action[Place]":
        """Build the action from `typed`, the text after its command word. May raise `CannotDo`."""
        if typed and not cls.argument:
            raise CannotDo(_("That command takes nothing after it."))
        return cls()


class Choice(NamedTuple):
    """A row of a menu, or an answer to a question, in the player's language."""

    label: str
    action: Action[Any]
    help: str = ""


def menu(kinds: Iterable[type[Action[Place]]], place: Place) -> list[Choice]:
    """A row for each of these actions that has a label and is available."""
    return [
        Choice(kind.label_at(place), kind(), _(kind.help))
        for kind in kinds
        if kind.label and kind.is_available(place)
    ]
