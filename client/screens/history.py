"""Past games, and the statistics drawn from them."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

import trio

from client.screens import replay, scores
from client.storage import archive
from client.storage.archive import Summary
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
    games = [(game, game.seat) for game in summaries if game.seat is not None and game.hands]
    hands = [(hand, seat) for game, seat in games for hand in game.hands]
    if not hands:
        return [_("You have not played a game yet.")]
    figures = [
        (_("Games finished"), sum(bool(game.winners) for game, _seat in games)),
        (_("Wins"), sum(seat in game.winners for game, seat in games)),
        (_("Hands"), len(hands)),
        (_("Points a hand"), rules.decimal(sum(h.points[seat] for h, seat in hands) / len(hands))),
        (_("Moons shot"), sum(hand.moon == seat for hand, seat in hands)),
        (_("Queens taken"), sum(hand.queen == seat for hand, seat in hands)),
    ]
    lines = [_("{name}: {text}").format(name=name, text=figure) for name, figure in figures]
    for game, _seat in games[:_CHARTS]:
        heading = _("Totals hand by hand, {date}").format(date=_date(game))
        lines += ["", f"# {heading}", *scores.chart(game.names, _totals(game), 40)]
    return lines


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
