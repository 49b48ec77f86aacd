"""The preferences form. Each change is saved as it is made."""

from collections.abc import Callable
from typing import Any

from client.text import language, rules
from client.text.language import N_, _
from client.ui import widgets
from client.ui.display import Display
from client.ui.menu import Item, Menu, setting
from netcards import text


async def edit_preferences(display: Display) -> None:
    menu = Menu(N_("Preferences"), lambda: _items(display))
    # The name is the only row that is not a setting to step through.
    while await menu.pick(display):
        name = await ask_name(display, _("The name that others see at your next table."))
        if name:
            display.user.remember(name=name)


async def ask_name(display: Display, hint: str) -> str | None:
    """None if the player backs out."""
    # The field starts empty, or the new name would be typed on the end of the old one.
    hint += " " + _("Type it, or press Enter to be {name}.").format(name=display.user.name)
    name = await widgets.ask(display, _("Name"), hint, text.NAME_LENGTH)
    return display.user.name if name == "" else name


def _items(display: Display) -> list[Item[str]]:
    user = display.user

    def saver(field: str) -> Callable[[object], None]:
        def save(value: object) -> None:
            user.remember(**{field: value})
            language.speak(user.profile.language)

        return save

    def row(field: str, label: str, choices: dict[Any, str], hint: str) -> Item[str]:
        return setting(label, choices, getattr(user.profile, field), saver(field), hint)

    on_off = {False: _("off"), True: _("on")}
    languages: dict[str | None, str] = {None: _("the system's")}
    languages.update({code: language.own_name(code) for code in language.available()})
    paces = {"slow": _("slow"), "normal": _("normal"), "fast": _("fast"), "instant": _("instant")}
    timers = {
        s: f"{s} s" if s else _("off") for s in sorted({0, 15, 30, 60, user.profile.turn_timer})
    }
    return [
        Item(_("Name"), "name", _("The name that others see at your next table."), user.name),
        row("language", _("Language"), languages, _("Each player has their own.")),
        row("pace", _("Pace"), paces, _("How long cards and tricks stay on your screen.")),
        row("bot_level", _("Bots"), rules.levels(), _("How well the bots that you add will play.")),
        row("four_colours", _("Four-colour suits"), on_off, _("Green clubs and blue diamonds.")),
        row("letters", _("Letters for suits"), on_off, _("For a font that lacks the symbols.")),
        row("high_to_low", _("High cards first"), on_off, _("Sorts each suit from the ace down.")),
        row("bell", _("Bell"), on_off, _("Rings when it is your turn.")),
        row("play_forced", _("Play forced cards"), on_off, _("Your only legal card plays itself.")),
        row(
            "finish_quickly",
            _("Finish quickly"),
            on_off,
            _("Once no points are left, your cards play themselves."),
        ),
        row("turn_timer", _("Turn timer"), timers, _("Then your client plays for you.")),
    ]
