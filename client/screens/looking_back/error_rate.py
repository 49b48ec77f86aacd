"""The part of the standings that follows the player's error rate over their games.

An error is any choice that the coach did not grade good. `Report.mistakes` has them all:
inaccuracies, mistakes and blunders. `report` here is the module that lays out lines.
"""

from collections.abc import Sequence

from client.screens.looking_back import history, report
from client.screens.looking_back.review import luck
from client.storage.summary import Summary
from client.text import reviewing, rules
from client.text.language import _, ngettext
from client.ui.widgets import Line
from netcards.bots.coach import Report

_RECENT_GAMES = 5
_BAR_WIDTH = 12


def lines(games: Sequence[tuple[Summary, Report]], width: int) -> list[Line]:
    """`games` are those that the coach has gone over, latest first."""
    reports = [analysis for _game, analysis in games]
    sentences = [
        _trend(reports),
        reviewing.habit_over_games(reports),
        luck.over_time([hand for analysis in reports for hand in analysis.luck]),
    ]
    summary_lines = [line for text in sentences if text for line in report.paragraph(text, width)]
    worst = max(_rate([analysis]) for analysis in reports)
    rows = [["", _("Choices"), _("Errors"), _("Rate"), ""]]
    for game, analysis in games:
        bar = report.bar(_rate([analysis]), worst, _BAR_WIDTH).ljust(_BAR_WIDTH)
        choices = str(len(analysis.verdicts))
        errors = str(len(analysis.mistakes))
        rows.append([history.date(game), choices, errors, _percent([analysis]), bar])
    return [*summary_lines, *report.table(rows, width)]


def _trend(reports: Sequence[Report]) -> str:
    """Sentences on the error rate overall and, given two games or more, in the latest ones."""
    lost = sum(verdict.points_lost for analysis in reports for verdict in analysis.verdicts)
    # A report has one entry in `luck` for each hand that was analysed.
    hands = sum(len(analysis.luck) for analysis in reports)
    sentence = _("The coach faults {rate} of your choices. Points lost a hand: {points}.").format(
        rate=_percent(reports), points=rules.decimal(max(lost, 0) / hands)
    )
    recent = min(_RECENT_GAMES, len(reports) // 2)
    if not recent:
        return sentence
    change = ngettext(
        "In your last game it faults {{recent}}; before that, {{earlier}}.",
        "In your last {count} games it faults {{recent}}; before that, {{earlier}}.",
        recent,
    ).format(recent=_percent(reports[:recent]), earlier=_percent(reports[recent:]))
    return f"{sentence} {change}"


def _rate(reports: Sequence[Report]) -> float:
    """The share of the player's choices that were errors. A move with no real choice is left out.

    Errors are counted, and not weighed by cost, because one lost moon would outweigh all the rest.
    """
    choices = sum(len(analysis.verdicts) for analysis in reports)
    return sum(len(analysis.mistakes) for analysis in reports) / max(choices, 1)


def _percent(reports: Sequence[Report]) -> str:
    return _("{percent}%").format(percent=round(100 * _rate(reports)))
