"""The current language. Each is a gettext catalogue in `client/locale`."""

import gettext
import locale
import os
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).parent.parent / "locale"
_current = gettext.NullTranslations()


def available() -> list[str]:
    return ["en", *sorted(path.stem for path in _FOLDER.glob("*.mo"))]


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    with (_FOLDER / f"{language}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def own_name(language: str) -> str:
    """What the language calls itself, as in "Français"."""
    return catalogue(language).pgettext("this language's name in itself", "English")


def speak(language: str | None) -> None:
    """Switch to `language`, or to the system's if that is None or not available."""
    global _current
    _current = catalogue(language if language in available() else _system_language())


def current() -> gettext.NullTranslations:
    return _current


def _(message: str) -> str:
    return _current.gettext(message)


def N_(message: str) -> str:
    """Marks a message for the catalogue, to be translated when it is shown."""
    return message


def NP_(context: str, message: str) -> str:
    """Marks a message for the catalogue, to be translated later by `pgettext`."""
    return message


def ngettext(one: str, many: str, count: int) -> str:
    """The right plural form, with `{count}` filled in.

    Any other blank is written with double braces, as `{{names}}`, and the caller then fills it in.
    """
    return _current.ngettext(one, many, abs(count)).format(count=count)


def pgettext(context: str, message: str) -> str:
    """Translate a message that needs `context` to tell it from another with the same English."""
    return _current.pgettext(context, message)


def _system_language() -> str:
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    wanted = next(filter(None, settings), None) or locale.getlocale()[0] or ""
    codes = (choice[:2].lower() for choice in wanted.split(":"))
    return next((code for code in codes if code in available()), "en")
