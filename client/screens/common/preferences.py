"""The preferences form. Each change is saved as it is made."""

from client.text import language, preferences, rules
from client.text.language import N_, _
from client.ui import widgets
from client.ui.display import Display
from client.ui.menu import Item, Menu, setting
from client.user import User
from netcards import text


async def edit_preferences(display: Display) -> None:
    menu = Menu(N_("Preferences"), lambda: _items(display))
    # `pick` returns a value only for the name, since the other rows change in place.
    while await menu.pick(display):
        name = await ask_name(display, _("The name that others see at your next table."))
        if name:
            display.user.remember(name=name)


async def ask_name(display: Display, hint: str) -> str | None:
    """The name typed, or the present name if nothing is typed. None if the player backs out."""
    # The field starts empty, or the new name would be typed on the end of the old one.
    hint += " " + _("Type it, or press Enter to be {name}.").format(name=display.user.name)
    name = await widgets.ask(display, _("Name"), hint, text.NAME_LENGTH)
    return display.user.name if name == "" else name


def _items(display: Display) -> list[Item[str]]:
    user = display.user
    options = preferences.play_options(user.profile) | preferences.drawing_options()
    name = Item(_("Name"), "name", _("The name that others see at your next table."), user.name)
    return [name, *(_row(user, field, option) for field, option in options.items())]


def _row(user: User, field: str, option: rules.Option) -> Item[str]:
    def save(value: object) -> None:
        user.remember(**{field: value})
        language.speak(user.profile.language)

    current = getattr(user.profile, field)
    return setting(option.label, option.choices, current, save, option.explanation)
