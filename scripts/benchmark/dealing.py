"""The wait between hands, as a player on a slow link feels it."""

import os
import select
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from netcards.hearts import Rules
from scripts.benchmark.latency import SlowLink
from tests.support.memory_game import MemoryGame
from tests.support.programs import PATIENCE, Lobby, Script, Window
from tests.support.seed_database import seed_lobby, seed_player

_ONE_WAY = 0.075
_READING = 2.0


def score_sheet(folder: Path):
    """From dismissing the sheet to being asked for the next pass, with default preferences."""
    for players in (4, 6):
        waits = [_after_sheet(folder / f"{players}-{seed}", players, seed) for seed in range(5)]
        shown = ", ".join(f"{1000 * wait:.0f}" for wait in waits)
        yield f"{players} seats: median {1000 * statistics.median(waits):.0f} ms ({shown})"


def _after_sheet(folder: Path, players: int, seed: int) -> float:
    """The hand is signed in advance but for its last card, so that the screen is not behind."""
    game = MemoryGame(seed, Rules(players=players))
    deal = game.game.deal
    game.run(until=lambda: deal.board and len(deal.board.unplayed) == 1)
    last = deal.board.turn
    key = seed_lobby(folder / "lobby", [game.lines])
    flags = [seed_player(folder, key, game, seat) for seat in range(players)]
    with ThreadPoolExecutor(players) as pool, ExitStack() as stack:
        lobby = stack.enter_context(Lobby(folder / "lobby"))
        address = stack.enter_context(SlowLink(lobby.port, _ONE_WAY)).address
        script = stack.enter_context(Script(address, *flags.pop(last)))
        window = stack.enter_context(Window(address, *flags.pop(), "--lang", "en"))
        others = [stack.enter_context(Script(address, *theirs)) for theirs in flags]
        question = script.play_until("ask_play")
        window.wait(lambda: lobby.output().count("joins from") == players)
        window.see("to play")
        time.sleep(1)
        script.answer(question)
        for client in (script, *others):
            pool.submit(client.play_until, "ask_pass")
        window.see("next hand")
        time.sleep(_READING)
        window.pump(0)
        dismissed_at = time.perf_counter()
        window.send("\r")
        return _when_shown(window, lambda it: "Choose 3 cards" in it.text) - dismissed_at


def _when_shown(window: Window, condition) -> float:
    """Output is timed as it comes and read afterwards: emulating a terminal would steal a core."""
    deadline = time.monotonic() + PATIENCE
    shown_at = None
    while shown_at is None and time.monotonic() < deadline:
        chunks = []
        while select.select([window.terminal], [], [], 0.4)[0]:
            chunks.append((time.perf_counter(), os.read(window.terminal, 1 << 16)))
        for arrived, data in chunks:
            window.feed(data)
            shown_at = shown_at or (arrived if condition(window) else None)
    if shown_at is None:
        raise TimeoutError(f"the next hand never appeared on:\n{window.text}")
    return shown_at
