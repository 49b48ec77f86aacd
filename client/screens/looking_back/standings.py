"""Standings: a page for each size of table, with friends, bots and the player's error rate."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import fmean

import trio

from client import standings
from client.review import Review, saved_report
from client.screens.looking_back import error_rate, history, report
from client.screens.looking_back.report import BLANK
from client.screens.looking_back.review import progress
from client.standings import Company, Saved, Standing
from client.storage.summary import Summary
from client.text import problems, rules
from client.text.language import N_, _, ngettext
from client.ui import keys, widgets
from client.ui.canvas import Canvas
from client.ui.display import Display
from client.ui.widgets import Line
from netcards.bots.coach import Report
from netcards.io.disk import StorageError

Reports = dict[Path, Report]
"""What the coach has found so far, by the path of each game's record."""


async def show(display: Display) -> None:
    saved = await history.saved_games(display, _("Standings"))
    games = standings.my_games(saved, display.user.name)
    if not games:
        await widgets.read(display, _("Standings"), [_("You have not played a game yet.")])
        return
    with display.layer(_clear):
        await _browse(display, games, await _stored_reports(display, games))


def _clear(canvas: Canvas) -> None:
    """Blank all but the two bars, or the panel of a game that has just ended would show behind."""
    canvas.fill(canvas.bounds.inside(0, 1), "felt")


async def _browse(display: Display, games: Sequence[Saved], reports: Reports) -> None:
    sizes = sorted({game.summary.rules.players for game in games})
    size = games[0].summary.rules.players
    while True:
        of_this_size = [game for game in games if game.summary.rules.players == size]
        # A game is missing from `reports` if its files could not be read, so it is not offered.
        unanalysed = [
            game
            for game in of_this_size
            if game.path in reports and not _is_analysed(game, reports)
        ]
        bindings = [keys.LEFT, keys.RIGHT.with_label(N_("table size"))] if len(sizes) > 1 else []
        if unanalysed:
            bindings.append(keys.COACH.with_label(N_("analyse")))
        title = _("Standings") + f" · {rules.size(size)}"
        page = partial(_page, of_this_size, reports, len(unanalysed))
        action = await widgets.scroll(display, title, page, [*bindings, keys.BACK])
        if action == keys.BACK:
            return
        if action == keys.COACH:
            await _analyse(display, unanalysed, reports)
        else:
            step = -1 if action == keys.LEFT else 1
            size = sizes[(sizes.index(size) + step) % len(sizes)]


async def _stored_reports(display: Display, games: Sequence[Saved]) -> Reports:
    """The coach's stored report on each game. One that cannot be read is named and left out."""
    reports = {}
    troubles = []
    async with widgets.busy(display, _("Reading your games…")):
        for path, game in games:
            try:
                reports[path] = await trio.to_thread.run_sync(saved_report, path, game)
            except StorageError as error:
                troubles.append(problems.describe(error))
    await history.report_problems(display, _("Standings"), troubles)
    return reports


def _is_analysed(saved: Saved, reports: Reports) -> bool:
    """Whether the coach has gone over every hand that the player played in this game."""
    path, game = saved
    # A report has one entry in `luck` for each hand that was analysed.
    return path in reports and len(reports[path].luck) >= len(game.hands_played_by(game.seat))


async def _analyse(display: Display, games: Sequence[Saved], reports: Reports) -> None:
    """Have the coach go over each game, until the player stops it. This updates `reports`."""
    for number, (path, game) in enumerate(games, start=1):
        played = await history.open_game(display, path, game)
        if played is None:
            del reports[path]
            continue
        review = await trio.to_thread.run_sync(Review, played)
        title = _("Game {number} of {count}").format(number=number, count=len(games))
        is_finished = await progress.analyse(display, review, title)
        reports[path] = review.report
        if not is_finished:
            return


def _page(
    games: Sequence[Saved], reports: Reports, unanalysed_count: int, width: int
) -> list[Line]:
    joined = standings.joined(game.summary for game in games)
    with_friends = [game for game in joined if standings.company(game) is Company.FRIENDS]
    against_bots = [game for game in joined if standings.company(game) is Company.BOTS]
    lines: list[Line] = []
    if with_friends:
        lines += [(_("With friends"), "panel.strong"), *_with_friends(with_friends, width), BLANK]
    if against_bots:
        me = standings.mine(against_bots)
        lines += [(_("Against bots"), "panel.strong"), *_table([me], width)]
        lines += [*report.paragraph(_my_hands(me), width), BLANK]
    lines.append((_("Your error rate"), "panel.strong"))
    if unanalysed_count:
        sentence = ngettext(
            "Press c for the coach to go over {count} more game.",
            "Press c for the coach to go over {count} more games.",
            unanalysed_count,
        )
        lines += report.paragraph(sentence, width)
    analysed = [(game.summary, reports[game.path]) for game in games if _is_analysed(game, reports)]
    if analysed:
        lines += error_rate.lines(analysed, width)
    return lines


def _with_friends(games: Sequence[Summary], width: int) -> list[Line]:
    legend = _(
        "Beaten: the share of opponents. Place: the average. You-them: games that you ended ahead"
        " of them, and behind."
    )
    return [
        *_table(standings.table(games), width),
        *report.paragraph(legend, width, "panel.soft"),
        *report.paragraph(_my_hands(standings.mine(games)), width),
    ]


def _my_hands(me: Standing) -> str:
    hands = _("Hands played: {hands}. Moons: {moons}. Queens taken: {queens}.")
    sentences = [hands.format(hands=len(me.points), moons=me.moons, queens=me.queens)]
    if me.left_early:
        left_early = ngettext(
            "You left early in {count} game, which counts as it stood then.",
            "You left early in {count} games, which count as they stood then.",
            me.left_early,
        )
        sentences.append(left_early)
    if me.games_from_unproved_scores:
        claimed = ngettext(
            "{count} game was carried on from totals that your records do not prove.",
            "{count} games were carried on from totals that your records do not prove.",
            me.games_from_unproved_scores,
        )
        sentences.append(claimed)
    return " ".join(sentences)


def _table(people: Sequence[Standing], width: int) -> list[Line]:
    headings = ["", _("Games"), _("Wins"), _("Place"), _("Points/hand")]
    if len(people) > 1:
        headings += [_("Beaten"), _("You-them")]
    rows = [headings, *(_row(person)[: len(headings)] for person in people)]
    looks = ["panel.soft", *("panel.good" if person.is_me else "panel" for person in people)]
    return list(zip(report.columns(rows, width), looks, strict=True))


def _row(person: Standing) -> list[str]:
    beaten = "-"
    if person.share_beaten is not None:
        beaten = _("{percent}%").format(percent=round(100 * person.share_beaten))
    return [
        _("{name} (you)").format(name=person.name) if person.is_me else person.name,
        str(person.games),
        str(person.wins),
        _average(person.places),
        _average(person.points),
        beaten,
        "" if person.is_me else f"{person.behind_me}-{person.ahead_of_me}",
    ]


def _average(numbers: Sequence[int]) -> str:
    return rules.decimal(fmean(numbers)) if numbers else "-"
