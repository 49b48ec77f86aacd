"""Sentences that tell a player what became of a game while they were away from it."""

import datetime

from client.storage.summary import Summary
from client.text import rules
from client.text.language import _, ngettext


def date(game: Summary) -> str:
    return f"{game.last_advanced_at:%Y-%m-%d}"


def scores(game: Summary) -> str:
    pairs = zip(game.names, game.totals, strict=True)
    return ", ".join(f"{name} {total}" for name, total in pairs)


def label(game: Summary) -> str:
    """Enough to tell one unfinished game from another, in a menu."""
    is_today = game.last_advanced_at.astimezone().date() == datetime.date.today()
    day = _("today") if is_today else date(game)
    hands = ngettext("{count} hand", "{count} hands", game.hands_scored)
    return f"{day} · {hands} · {scores(game)}"


def ended(game: Summary) -> str:
    """How a game ended, for a player who was not there at the end."""
    if not game.winners:
        sentence = _("The others ended your last game unfinished, at {scores}.")
        return sentence.format(scores=scores(game))
    winners = rules.listed(game.names[seat] for seat in game.winners)
    sentence = ngettext(
        "Your last game has ended without you. {{winners}} won: {{scores}}.",
        "Your last game has ended without you. {{winners}} shared the win: {{scores}}.",
        len(game.winners),
    )
    return sentence.format(winners=winners, scores=scores(game))


def other_ending_notice(game: Summary, *, is_real: bool) -> str:
    """The notice for a player whose own copy has a different ending from the others' `game`.

    `is_real` means that the others' ending counts instead of the player's.
    """
    if is_real:
        sentence = _(
            "The others never saw how your last game ended, and went on without you. Their ending"
            " counts instead: {scores}."
        )
    else:
        sentence = _(
            "Your last game was also finished elsewhere, without you: {scores}. Neither ending has"
            " more players behind it, so the one that you signed counts for you."
        )
    return sentence.format(scores=scores(game))


def ended_elsewhere_notice(game: Summary) -> str:
    """The notice for a player who is still at the old table of a game that moved and has ended."""
    sentence = _(
        "This game was moved, and has ended without you: {scores}. It is among your past games, so"
        " you need not wait here."
    )
    return sentence.format(scores=scores(game))


def kept_notice(game: Summary) -> str:
    """The notice that an old unfinished game was not resumed, but still can be."""
    sentence = _(
        "Your unfinished game of {date} is kept. You can go back to it from the main menu, or"
        " with --resume."
    )
    return sentence.format(date=date(game))


def was_closed() -> str:
    return _(
        "The host has closed the table of your last game. Your seat is kept: you can bring the"
        " game back from the main menu, or with --resume."
    )


def goes_on_here() -> str:
    return _("Your unfinished game has moved to this lobby: add --resume to take your seat.")


def went_on_elsewhere() -> str:
    return _(
        "You now have the game as the others went on with it: run the same command to take your"
        " seat back."
    )
