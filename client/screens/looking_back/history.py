"""The list of past games."""

from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

import trio

from client.screens.looking_back import replay
from client.standings import Saved
from client.storage import endings
from client.storage.archive import PlayedGame
from client.storage.endings import StoredGame
from client.storage.summary import Summary
from client.text import narration, problems
from client.text.language import N_, _, ngettext
from client.text.standings import outcome
from client.ui import widgets
from client.ui.canvas import fit_all, width_of
from client.ui.display import Display
from client.ui.menu import Item, Menu
from netcards.game.record import BadRecord
from netcards.io.disk import StorageError

_WIDTH = 76
_AROUND_A_ROW = 7
"""The columns that a row needs besides its day, its names and its outcome."""


async def saved_games(display: Display, title: str) -> list[Saved]:
    """Read the saved games. Any file that cannot be read is reported on a page with `title`."""
    return (await _survey(display, title)).saved


async def _survey(display: Display, title: str) -> endings.Survey:
    """Read the stored games, and tell the player about any file that cannot be read."""
    async with widgets.busy(display, _("Reading your games…")):
        survey = await trio.to_thread.run_sync(endings.survey, display.user.folder)
    await report_problems(display, title, [problems.describe(error) for error in survey.errors])
    return survey


async def report_problems(display: Display, title: str, sentences: Sequence[str]) -> None:
    if sentences:
        await widgets.read(display, title, sentences)


async def show_past_games(
    display: Display, open_unfinished: Callable[[StoredGame], Awaitable[object]] | None = None
) -> None:
    """List the past games, and replay the one that is chosen.

    A game that could be carried on is passed to `open_unfinished` instead, if that is given.
    """
    survey = await _survey(display, _("Past games"))
    if not survey.games:
        await widgets.read(display, _("Past games"), [_("You have not played a game yet.")])
        return
    items = [row(game) for game in survey.games]
    async for game in Menu(N_("Past games"), lambda: items, width=_WIDTH).choices(display):
        if open_unfinished and game.can_carry_on:
            # That may change the stored games, so this list closes afterwards.
            await open_unfinished(game)
            return
        await replay_game(display, game)


async def replay_game(display: Display, game: StoredGame) -> None:
    played = await open_game(display, game.record, game.summary)
    if played:
        await replay.show_game(display, played)


async def open_game(display: Display, path: Path, summary: Summary) -> PlayedGame | None:
    """Read and check the record at `path`. If that fails, say why and return None."""
    try:
        async with widgets.busy(display, _("Checking the record…")):
            return await trio.to_thread.run_sync(PlayedGame.of_record, path, summary)
    except StorageError as error:
        trouble = problems.describe(error)
    except BadRecord as error:
        trouble = _("{name}: {text}").format(name=path, text=problems.describe(error))
    await report_problems(display, date(summary), [trouble])
    return None


def date(game: Summary) -> str:
    return f"{game.last_advanced_at:%Y-%m-%d %H:%M}"


def row(stored: StoredGame) -> Item[StoredGame]:
    """The day, the names and the outcome. The totals and the rest are in the row's hint."""
    game = stored.summary
    result = outcome(stored)
    day = f"{game.last_advanced_at:%Y-%m-%d}"
    separators = len(", ") * (len(game.names) - 1)
    room = _WIDTH - _AROUND_A_ROW - width_of(day) - width_of(result) - separators
    label = f"{day}  " + ", ".join(fit_all(game.names, room))
    notes = [
        f"{game.last_advanced_at:%H:%M}",
        ngettext("{count} hand", "{count} hands", game.hands_scored),
    ]
    played = len(game.hands_played_by(game.seat))
    if game.seat is not None and played < len(game.hands):
        notes.append(_("played by you: {count}").format(count=played))
    notes.append(narration.by_side(game.rules, game.names, game.totals))
    return Item(label, stored, " · ".join(notes), result)
