"""Past games, and the statistics drawn from them."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

import trio

from client.screens import replay, scores
from client.storage import archive
from client.storage.archive import HandSummary, Summary
from client.text import problems, rules
from client.text.language import N_, _, ngettext
from client.ui import widgets
from client.ui.canvas import fit
from client.ui.display import Display
from client.ui.menu import Item, Menu

_CHARTS = 5
_STANDINGS_WIDTH = 52


async def show_past_games(display: Display) -> None:
    games, errors = archive.past_games(display.user.games)
    for error in errors[:1]:
        await widgets.read(display, _("Past games"), [problems.describe(error)])
    if not games:
        await widgets.read(display, _("Past games"), [_("You have not played a game yet.")])
        return
    items = [_row(path, summary) for path, summary in games]
    menu = Menu(N_("Past games"), lambda: items, width=74)
    while chosen := await menu.pick(display):
        path, seat = chosen
        async with widgets.busy(display, _("Checking the record…")):
            game = (await trio.to_thread.run_sync(archive.load, path)).game
        await replay.show(display, game.log.charter, game.sheets, seat)


async def show_statistics(display: Display) -> None:
    summaries = [summary for _path, summary in archive.past_games(display.user.games)[0]]
    await widgets.read(display, _("Statistics"), statistics(summaries))


def statistics(summaries: Sequence[Summary]) -> list[str]:
    """Figures for each size of table, since a hand's points and a win's odds depend on it."""
    games = [(game, game.seat) for game in summaries if game.seat is not None and _played(game)]
    if not games:
        return [_("You have not played a game yet.")]
    lines, sizes = list[str](), sorted({len(game.names) for game, _seat in games})
    for size in sizes:
        alike = [(game, seat) for game, seat in games if len(game.names) == size]
        lines += [f"# {rules.size(size)}"] * (len(sizes) > 1) + [*_figures(alike), ""]
    for game, _seat in games[:_CHARTS]:
        heading = _("Totals hand by hand, {date}").format(date=_date(game))
        lines += [f"# {heading}", *scores.chart(game.names, _totals(game), 40), ""]
    return lines[:-1]


def _figures(games: Sequence[tuple[Summary, int]]) -> list[str]:
    hands = [(hand, seat) for game, seat in games for hand in _played(game)]
    finished = [(game, seat) for game, seat in games if game.winners and _is_own(game)]
    figures = [
        (_("Games finished"), len(finished)),
        (_("Wins"), sum(seat in game.winners for game, seat in finished)),
        (_("Hands"), len(hands)),
        (_("Points a hand"), rules.decimal(sum(h.points[seat] for h, seat in hands) / len(hands))),
        (_("Moons shot"), sum(hand.moon == seat for hand, seat in hands)),
        (_("Queens taken"), sum(hand.queen == seat for hand, seat in hands)),
    ]
    return [_("{name}: {text}").format(name=name, text=figure) for name, figure in figures]


def _played(game: Summary) -> list[HandSummary]:
    return [hand for hand in game.hands if hand.is_mine]


def _is_own(game: Summary) -> bool:
    """A result is the player's own if they played at least half of its hands."""
    return 2 * len(_played(game)) >= len(game.hands)


def _totals(game: Summary) -> list[tuple[int, ...]]:
    columns = zip(*(hand.points for hand in game.hands), strict=True)
    return list(zip(*map(accumulate, columns), strict=True))


def _date(game: Summary) -> str:
    return f"{game.saved:%Y-%m-%d %H:%M}"


def _row(path: Path, game: Summary) -> Item[tuple[Path, int | None]]:
    if game.seat is None:
        outcome = _("watched")
    elif game.winners:
        outcome = _("won") if game.seat in game.winners else _("lost")
    else:
        outcome = _("unfinished")
    totals = _totals(game)[-1] if game.hands else (0,) * len(game.names)
    width = _STANDINGS_WIDTH // len(totals) - len(" 100, ")
    standings = ", ".join(
        f"{fit(name, max(width, 3))} {total}"
        for name, total in zip(game.names, totals, strict=True)
    )
    hint = ngettext("{count} hand", "{count} hands", len(game.hands)) + f" · {path}"
    return Item(f"{_date(game)}  {standings}", (path, game.seat), hint, outcome)
