"""Standings: a page for each size of table, with friends, bots and the player's error rate."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import fmean

import trio

from client import standings
from client.review import Review, kept_report
from client.screens.looking_back import history, report
from client.screens.looking_back.report import BLANK
from client.screens.looking_back.review import luck, progress
from client.standings import Company, Saved, Standing
from client.storage.summary import Summary
from client.text import problems, reviewing, rules
from client.text.language import N_, _, ngettext
from client.ui import keys, widgets
from client.ui.display import Display
from client.ui.widgets import Line
from netcards.bots.coach import Report
from netcards.io.disk import StorageError

_RECENT = 5
_BAR = 12
Reports = dict[Path, Report]


async def show(display: Display) -> None:
    games = standings.my_games(
        await history.saved_games(display, _("Standings")), display.user.name
    )
    if not games:
        await widgets.read(display, _("Standings"), [_("You have not played a game yet.")])
        return
    reports = await _kept_reports(display, games)
    sizes = sorted({len(game.names) for _path, game in games})
    size = len(games[0][1].names)
    while True:
        alike = [Saved(path, game) for path, game in games if len(game.names) == size]
        waiting = [it for it in alike if it[0] in reports and not _is_analysed(it, reports)]
        bindings = [keys.LEFT, keys.RIGHT.called(N_("table size"))] * (len(sizes) > 1)
        bindings += [keys.COACH.called(N_("analyse"))] * bool(waiting)
        title, lines = (
            _("Standings") + f" · {rules.size(size)}",
            partial(_page, alike, reports, len(waiting)),
        )
        action = await widgets.scroll(display, title, lines, [*bindings, keys.BACK])
        if action == keys.BACK:
            return
        if action == keys.COACH:
            await _analyse(display, waiting, reports)
        else:
            size = sizes[(sizes.index(size) + (-1 if action == keys.LEFT else 1)) % len(sizes)]


async def _kept_reports(display: Display, games: Sequence[Saved]) -> Reports:
    """A game whose analysis cannot be read is left out."""
    reports, troubles = {}, []
    async with widgets.busy(display, _("Reading your games…")):
        for path, game in games:
            try:
                reports[path] = await trio.to_thread.run_sync(kept_report, path, game)
            except StorageError as error:
                troubles.append(problems.describe(error))
    await history.tell(display, _("Standings"), troubles)
    return reports


def _is_analysed(saved: Saved, reports: Reports) -> bool:
    path, game = saved
    return path in reports and len(reports[path].luck) >= len(game.played_at(game.seat))


async def _analyse(display: Display, games: Sequence[Saved], reports: Reports) -> None:
    for number, (path, game) in enumerate(games, start=1):
        if (played := await history.open_game(display, path, game)) is None:
            del reports[path]
            continue
        begun = await trio.to_thread.run_sync(Review, played)
        title = _("Game {number} of {count}").format(number=number, count=len(games))
        is_finished = await progress.finish(display, begun, title)
        reports[path] = begun.report
        if not is_finished:
            return


def _page(games: Sequence[Saved], reports: Reports, waiting: int, width: int) -> list[Line]:
    def among(company: Company) -> list[Summary]:
        joined = standings.joined(saved.summary for saved in games)
        return [game for game in joined if standings.company(game) is company]

    lines: list[Line] = [(_("With friends"), "panel.strong")]
    if friendly := among(Company.FRIENDS):
        lines += _people(standings.table(friendly), width)
        note = _("Place is the average. You-them: games that you ended ahead of them, and behind.")
        lines += report.paragraph(note, width, "panel.soft")
    else:
        lines += report.paragraph(_("No game with friends at this size yet."), width)
    if against_bots := among(Company.BOTS):
        lines += [BLANK, (_("Against bots"), "panel.strong")]
        lines += _people([standings.mine(against_bots)], width)
    lines += [BLANK, (_("Your error rate"), "panel.strong")]
    if waiting:
        sentence = ngettext(
            "Press c for the coach to go over {count} more game.",
            "Press c for the coach to go over {count} more games.",
            waiting,
        )
        lines += report.paragraph(sentence, width)
    analysed = [
        (game, reports[path]) for path, game in games if _is_analysed(Saved(path, game), reports)
    ]
    return lines + (_error_rates(analysed, width) if analysed else [])


def _people(people: Sequence[Standing], width: int) -> list[Line]:
    rows = [
        ["", _("Games"), _("Wins"), _("Place"), _("Points/hand"), _("You-them") * (len(people) > 1)]
    ]
    for person in people:
        rows.append(
            [
                _("{name} (you)").format(name=person.name) if person.is_me else person.name,
                str(len(person.places)),
                str(person.wins),
                rules.decimal(fmean(person.places)) if person.places else "-",
                rules.decimal(fmean(person.points)),
                "" if person.is_me else f"{person.behind_me}-{person.ahead_of_me}",
            ]
        )
    looks = ["panel.soft", *("panel.good" if person.is_me else "panel" for person in people)]
    return list(zip(report.columns(rows, width), looks, strict=True))


def _error_rates(games: Sequence[tuple[Summary, Report]], width: int) -> list[Line]:
    """`games` are latest first."""
    reports = [found for _game, found in games]
    sentences = [
        _trend(reports),
        reviewing.habit_over_games(reports),
        luck.over_time([hand for it in reports for hand in it.luck]),
    ]
    worst = max(_rate([found]) for found in reports)
    rows = [["", _("Choices"), _("Errors"), _("Rate"), ""]]
    for game, found in games:
        bar = report.bar(_rate([found]), worst, _BAR).ljust(_BAR)
        counts = map(str, map(len, (found.verdicts, found.mistakes)))
        rows.append([history.date(game), *counts, _percent([found]), bar])
    told = [line for text in sentences if text for line in report.paragraph(text, width)]
    return [*told, *report.table(rows, width)]


def _trend(reports: Sequence[Report]) -> str:
    lost = sum(verdict.points_lost for found in reports for verdict in found.verdicts)
    hands = sum(len(found.luck) for found in reports)
    sentence = _("The coach faults {rate} of your choices. Points lost a hand: {points}.").format(
        rate=_percent(reports), points=rules.decimal(max(lost, 0) / hands)
    )
    if not (recent := min(_RECENT, len(reports) // 2)):
        return sentence
    change = ngettext(
        "In your last game it faults {{recent}}; before that, {{earlier}}.",
        "In your last {count} games it faults {{recent}}; before that, {{earlier}}.",
        recent,
    ).format(recent=_percent(reports[:recent]), earlier=_percent(reports[recent:]))
    return f"{sentence} {change}"


def _rate(reports: Sequence[Report]) -> float:
    """The share of choices that were not good. By their cost, one lost moon would hide the rest."""
    choices = sum(len(found.verdicts) for found in reports)
    return sum(len(found.mistakes) for found in reports) / max(choices, 1)


def _percent(reports: Sequence[Report]) -> str:
    return _("{percent}%").format(percent=round(100 * _rate(reports)))
