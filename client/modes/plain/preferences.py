"""Saying and changing the player's preferences."""

from collections.abc import Iterator
from typing import Any

from client.actions.action import CannotDo
from client.modes.plain import words
from client.output import say
from client.storage.profile import MAX_TURN_TIMER
from client.text import fields, language, preferences
from client.text.language import _
from client.text.rules import Option
from client.user import User
from netcards import text


def present(user: User, typed: str) -> None:
    """The `preferences` command: change the one named in `typed`, or else list them.

    The list leaves out those about drawing the screen, though they too can be changed here.
    """
    if not typed:
        say(*_overview(user))
        return
    name = words.after_phrase([_("Name"), "name"], typed)
    if name is not None:
        user.remember(name=fields.read_name(name))
        say(_line(_("Name"), user.name))
        return
    for field, option in _options(user).items():
        value = words.after_phrase([option.label, field.replace("_", " ")], typed)
        if value is not None:
            _change(user, field, value)
            return
    labels = ", ".join([_("Name"), *(option.label for option in _options(user).values())])
    raise CannotDo(_("The preferences are: {names}.").format(names=labels))


def _options(user: User) -> dict[str, Option]:
    return preferences.play_options(user.profile) | preferences.drawing_options()


def _overview(user: User) -> Iterator[str]:
    yield _line(_("Name"), user.name)
    for field, option in preferences.play_options(user.profile).items():
        yield _line(option.label, option.choices.get(getattr(user.profile, field), ""))
    yield _("To change one, type it with its new value, as in: preferences pace fast.")


def _change(user: User, field: str, typed: str) -> None:
    user.remember(**{field: _read_value(field, _options(user)[field], typed)})
    language.speak(user.profile.language)
    option = _options(user)[field]
    say(_line(option.label, option.choices[getattr(user.profile, field)]))


def _read_value(field: str, option: Option, typed: str) -> Any:
    for value, word in option.choices.items():
        if text.fold(typed) in (text.fold(word), text.fold(str(value))):
            return value
    if field == "turn_timer":
        seconds = words.number_in(typed, MAX_TURN_TIMER)
        if seconds:
            return seconds
    elif True in option.choices and (fields.is_yes(typed) or fields.is_no(typed)):
        return fields.is_yes(typed)
    sentence = _("{label} can be: {values}.")
    values = ", ".join(option.choices.values())
    raise CannotDo(f"{option.explanation} {sentence.format(label=option.label, values=values)}")


def _line(label: str, value: str) -> str:
    return _("{name}: {text}").format(name=label, text=value) + "."
