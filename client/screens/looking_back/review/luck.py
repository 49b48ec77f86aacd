"""Luck against skill: where a result came from."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev

from client.screens.looking_back import report
from client.screens.looking_back.report import BLANK
from client.text import reviewing, rules
from client.text.language import _
from client.ui.widgets import Line
from netcards.bots.coach import Luck, Report

_BAR_WIDTH = 12
# Fewer hands than this say too little about how much luck varies.
_ENOUGH_HANDS = 8


def game_page(analysis: Report, earlier: Sequence[Report], width: int) -> list[Line]:
    """The lines that split one game's result into luck and skill.

    `earlier` has the coach's reports on earlier games, in which to look for a repeated mistake.
    """
    hands = {luck.number: _parts(luck, analysis) for luck in analysis.luck}
    game_totals = [sum(column) for column in zip(*hands.values(), strict=True)]
    labels = [
        _("The cards you were dealt"),
        _("The cards you were passed"),
        _("Your mistakes"),
        _("Other hands, others' play"),
        _("Your result"),
    ]
    largest = max(map(abs, game_totals))
    rows = [
        [label, _signed(points), _signed_bar(points, largest)]
        for label, points in zip(labels, game_totals, strict=True)
    ]
    looks = [
        *("panel.good" if points > 0 else "panel.alarm" for points in game_totals[:-1]),
        "panel.strong",
    ]
    by_hand = [
        [_("Hand"), _("Dealt"), _("Passed to you"), _("Mistakes"), _("Others"), _("Result")],
        *([str(number), *map(_signed, parts)] for number, parts in hands.items()),
    ]
    explanation = _(
        "Your cards and passes are luck: with fair deals, they average zero over many hands."
        " Mistakes are judged from what you knew at the time, and share the points that you lost."
    )
    return [
        *report.paragraph(_("In points better (+) or worse (-) than the table's average:"), width),
        BLANK,
        *zip(report.columns(rows, width), looks, strict=True),
        BLANK,
        *report.paragraph(reviewing.tally(analysis.verdicts), width, "panel.strong"),
        *report.paragraph(" ".join(reviewing.habit(analysis, earlier)), width, "panel.strong"),
        BLANK,
        *report.table(by_hand, width),
        BLANK,
        *report.paragraph(explanation, width, "panel.soft"),
    ]


def over_time(hands: Sequence[Luck]) -> str:
    """A sentence on the average luck, and the range in which fair deals would usually keep it.

    Empty if there are too few hands.
    """
    if len(hands) < _ENOUGH_HANDS:
        return ""
    lucks = [hand.cards + hand.received for hand in hands]
    sentence = _(
        "Over {count} hands, your cards and passes were worth {average} a hand."
        " Fair deals stay within {margin} of zero, 19 times in 20."
    )
    # Two standard errors, which cover about 19 cases in 20.
    margin = rules.decimal(2 * stdev(lucks) / sqrt(len(lucks)))
    return sentence.format(count=len(lucks), average=_signed(fmean(lucks)), margin=margin)


def _parts(luck: Luck, analysis: Report) -> list[float]:
    """A hand's points from the deal, the pass, mistakes and everything else, and then its result.

    They are rounded first, so that the figures on the page add up to the result.
    """
    mistakes = -sum(
        verdict.points_lost for verdict in analysis.verdicts if verdict.number == luck.number
    )
    *explained, result = (
        round(part, 1) for part in (luck.cards, luck.received, mistakes, luck.result)
    )
    return [*explained, result - sum(explained), result]


def _signed(points: float) -> str:
    return rules.decimal(points, signed=True) if round(points, 1) else rules.decimal(0)


def _signed_bar(points: float, largest: float) -> str:
    """A bar to the left of a line for a loss, and to its right for a gain."""
    bar = report.bar(points, largest, _BAR_WIDTH)
    left = bar if points < 0 else ""
    right = bar if points > 0 else ""
    return f"{left:>{_BAR_WIDTH}}│{right:<{_BAR_WIDTH}}"
