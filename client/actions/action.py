"""The base of every action: its names in each front, and the conditions that it needs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from client.text.language import _

Place = TypeVar("Place")
"""What an action acts on, such as a table's `Controller` or the main menu's `User`."""


class CannotDo(Exception):
    """An action was refused, and nothing has changed.

    The message says why, in the player's language.
    """

    def __init__(self, sentence: str, code: str = "unavailable") -> None:
        super().__init__(sentence)
        self.code = code
        """The `code` of the `error` event that a `--json` script gets."""


@dataclass(frozen=True)
class Need(Generic[Place]):
    """A condition that must hold for an action to be done."""

    is_met: Callable[[Place], object]
    """Its result is read as true or false."""
    refusal: str
    """The sentence that is shown if the condition does not hold. It is marked with `N_`."""
    code: str = "unavailable"

    def check(self, place: Place) -> None:
        if not self.is_met(place):
            raise CannotDo(_(self.refusal), self.code)


@dataclass(frozen=True)
class Action(Generic[Place]):
    """Something that a player can do.

    Each subclass is called a kind of action. An instance is one use of that kind, and its dataclass
    fields are the arguments.

    Its texts are marked for translation with `N_`, or with `NP_` for a text that has a context.
    They are translated when they are shown.
    """

    label: ClassVar[str] = ""
    """Its text on a button or in a menu. `menu` leaves out an action that has none."""
    words: ClassVar[str] = ""
    """The command that is typed for it in `--plain`, with commas between alternatives."""
    argument: ClassVar[str] = ""
    """The placeholder that help shows after the command, such as NAME."""
    help: ClassVar[str] = ""
    """What it does, in a sentence or two, for a menu's row and for the list of commands."""
    json_name: ClassVar[str] = ""
    """The value of `do` in its `--json` command. The command's other keys are its fields.

    This name and the fields' names are public, and must not change once released.
    """
    needs: ClassVar[tuple[Need[Any], ...]] = ()
    """The conditions under which it can be done. They are checked in this order."""

    @classmethod
    def is_available(cls, place: Place) -> bool:
        """Whether menus and help offer it now.

        An override changes only what is offered. An action that is not offered can still be typed,
        and is refused only by `check` or when it is carried out.
        """
        return all(need.is_met(place) for need in cls.needs)

    @classmethod
    def check(cls, place: Place) -> None:
        """Raises `CannotDo` for the first need that is not met."""
        for need in cls.needs:
            need.check(place)

    @classmethod
    def label_at(cls, place: Place) -> str:
        """The label, translated. An action overrides this if its label depends on the situation."""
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
