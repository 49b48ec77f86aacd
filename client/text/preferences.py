"""The rows of the preferences form: each preference's label, choices and explanation."""

from client.storage.profile import Profile
from client.text import language, rules
from client.text.language import _
from client.text.rules import Option

_USUAL_TIMERS = (0, 15, 30, 60)


def play_options(profile: Profile) -> dict[str, Option]:
    """A row for each preference that the screen and `--plain` both obey, by its field's name."""
    languages: dict[str | None, str] = {None: _("the system's")}
    languages.update({code: language.own_name(code) for code in language.available()})
    paces = {"slow": _("slow"), "normal": _("normal"), "fast": _("fast"), "instant": _("instant")}
    timers = {seconds: f"{seconds} s" for seconds in sorted({*_USUAL_TIMERS, profile.turn_timer})}
    timers[0] = _("off")
    return {
        "language": Option(_("Language"), languages, _("Each player has their own.")),
        "pace": Option(_("Pace"), paces, _("How long cards and tricks stay on your screen.")),
        "bot_level": Option(
            _("Bots"), rules.levels(), _("How well the bots that you add will play.")
        ),
        "high_to_low": _switch(_("High cards first"), _("Sorts each suit from the ace down.")),
        "bell": _switch(_("Bell"), _("Rings when it is your turn.")),
        "play_forced": _switch(_("Play forced cards"), _("Your only legal card plays itself.")),
        "finish_quickly": _switch(
            _("Finish quickly"), _("Once no points are left, your cards play themselves.")
        ),
        "turn_timer": Option(_("Turn timer"), timers, _("Then your client plays for you.")),
    }


def drawing_options() -> dict[str, Option]:
    """A row for each preference that changes only how the screen draws cards."""
    return {
        "four_colours": _switch(_("Four-colour suits"), _("Green clubs and blue diamonds.")),
        "letters": _switch(_("Letters for suits"), _("For a font that lacks the symbols.")),
    }


def _switch(label: str, explanation: str) -> Option:
    return Option(label, {False: _("off"), True: _("on")}, explanation)
