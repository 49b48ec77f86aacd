"""The standings in sentences, with no columns, so that they read well aloud."""

from collections.abc import Iterator, Sequence

from client import standings
from client.standings import Outcome, Standing
from client.storage.endings import State, StoredGame
from client.text.language import _, ngettext


def sentences(people: Sequence[Standing]) -> list[str]:
    lines = [_person(person) for person in people if person.games]
    return lines or [_("You have not finished a game yet.")]


def unproved_games_note(person: Standing) -> str:
    """How many of the person's games were carried on from totals that no record here proves."""
    return ngettext(
        "{count} from unproved totals",
        "{count} from unproved totals",
        person.games_from_unproved_scores,
    )


def _person(person: Standing) -> str:
    name = _("{name} (you)").format(name=person.name) if person.is_me else person.name
    return _("{name}: {text}").format(name=name, text=", ".join(_figures(person))) + "."


def _figures(person: Standing) -> Iterator[str]:
    yield ngettext("{count} game", "{count} games", person.games)
    yield ngettext("{count} win", "{count} wins", person.wins)
    if person.left_early:
        yield ngettext("{count} left early", "{count} left early", person.left_early)
    if person.games_from_unproved_scores:
        yield unproved_games_note(person)
    if person.share_beaten is not None:
        yield _("{percent}% of opponents beaten").format(percent=round(100 * person.share_beaten))


def outcome(game: StoredGame) -> str:
    """What a past game is for the player who saved it, in a word or two."""
    if game.state is State.CARRIED_ON:
        return _("carried on")
    return {
        Outcome.WATCHED: _("watched"),
        Outcome.UNFINISHED: _("unfinished"),
        Outcome.LEFT_EARLY: _("left early"),
        Outcome.NOT_COUNTED: _("not counted"),
        Outcome.WON: _("won"),
        Outcome.LOST: _("lost"),
    }[standings.outcome(game.summary)]
