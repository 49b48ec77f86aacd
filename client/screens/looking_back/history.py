"""Past games, and the statistics drawn from them."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import trio

from client import standings
from client.screens.common import scores
from client.screens.looking_back import replay
from client.standings import Company, Outcome, Saved, Standing
from client.storage import endings
from client.storage.archive import PlayedGame
from client.storage.summary import Summary
from client.text import problems, rules
from client.text.language import N_, _, ngettext
from client.ui import widgets
from client.ui.canvas import fit
from client.ui.display import Display
from client.ui.menu import Item, Menu
from netcards.game.record import BadRecord
from netcards.io.disk import StorageError

_CHARTS = 5
_STANDINGS_WIDTH = 52


async def saved_games(display: Display, title: str) -> list[Saved]:
    """Latest first. Unreadable files are named."""
    async with widgets.busy(display, _("Reading your games…")):
        survey = await trio.to_thread.run_sync(endings.survey, display.user.folder)
    await tell(display, title, [problems.describe(error) for error in survey.errors])
    return survey.saved


def describe(error: StorageError | BadRecord, record: Path) -> str:
    """Always names the file."""
    words = problems.describe(error)
    is_named = isinstance(error, StorageError)
    return words if is_named else _("{name}: {text}").format(name=record, text=words)


async def tell(display: Display, title: str, troubles: Sequence[str]) -> None:
    if troubles:
        await widgets.read(display, title, troubles)


async def show_past_games(display: Display) -> None:
    if not (games := await saved_games(display, _("Past games"))):
        await widgets.read(display, _("Past games"), [_("You have not played a game yet.")])
        return
    items = [_row(path, summary) for path, summary in games]
    menu = Menu(N_("Past games"), lambda: items, width=74)
    while chosen := await menu.pick(display):
        if game := await open_game(display, *chosen):
            await replay.of_game(display, game)


async def open_game(display: Display, path: Path, listed: Summary) -> PlayedGame | None:
    """None, after saying why, if its record cannot be read."""
    try:
        async with widgets.busy(display, _("Checking the record…")):
            return await trio.to_thread.run_sync(PlayedGame.of_record, path, listed)
    except (StorageError, BadRecord) as error:
        await tell(display, date(listed), [describe(error, path)])
        return None


async def show_statistics(display: Display) -> None:
    games = standings.my_games(await saved_games(display, _("Statistics")), display.user.name)
    await widgets.read(display, _("Statistics"), statistics([game for _path, game in games]))


def statistics(summaries: Sequence[Summary]) -> list[str]:
    """By company and size of table, since a hand's points and a win's odds depend on both."""
    games = standings.joined(game for game in summaries if game.played_at(game.seat))
    if not games:
        return [_("You have not played a game yet.")]
    lines, kinds = list[str](), set(map(_kind, games))
    for (company, size), alike in groupby(sorted(games, key=_kind), _kind):
        lines += [f"# {_company(company)} · {rules.size(size)}"] * (len(kinds) > 1)
        lines += [*_figures(standings.mine(alike)), ""]
    for game in games[:_CHARTS]:
        heading = _("Totals hand by hand, {date}").format(date=date(game))
        lines += [f"# {heading}", *scores.chart(game.names, game.totals_by_hand, 40), ""]
    return lines[:-1]


def date(game: Summary) -> str:
    return f"{game.saved:%Y-%m-%d %H:%M}"


def _kind(game: Summary) -> tuple[Company, int]:
    return standings.company(game), len(game.names)


def _company(company: Company) -> str:
    return {
        Company.FRIENDS: _("With friends"),
        Company.BOTS: _("Against bots"),
    }[company]


def _figures(me: Standing) -> list[str]:
    figures = [
        (_("Games finished"), len(me.places)),
        (_("Wins"), me.wins),
        (_("Hands"), len(me.points)),
        (_("Points a hand"), rules.decimal(sum(me.points) / len(me.points))),
        (_("Moons shot"), me.moons),
        (_("Queens taken"), me.queens),
    ]
    return [_("{name}: {text}").format(name=name, text=figure) for name, figure in figures]


def _outcome(game: Summary) -> str:
    return {
        Outcome.WATCHED: _("watched"),
        Outcome.UNFINISHED: _("unfinished"),
        Outcome.LEFT_EARLY: _("left early"),
        Outcome.NOT_COUNTED: _("not counted"),
        Outcome.WON: _("won"),
        Outcome.LOST: _("lost"),
    }[standings.outcome(game)]


def _row(path: Path, game: Summary) -> Item[Saved]:
    width = max(_STANDINGS_WIDTH // len(game.names) - len(" 100, "), 3)
    totals = zip(game.names, game.totals, strict=True)
    listed = ", ".join(f"{fit(name, width)} {total}" for name, total in totals)
    notes = [ngettext("{count} hand", "{count} hands", len(game.hands)), str(path)]
    if game.seat is not None and (played := len(game.played_at(game.seat))) < len(game.hands):
        notes.insert(1, _("played by you: {count}").format(count=played))
    return Item(f"{date(game)}  {listed}", Saved(path, game), " · ".join(notes), _outcome(game))
