"""Joining a group with a long season, and starting a round for the most people that it allows."""

import random
import statistics
import time
from contextlib import ExitStack
from pathlib import Path

from client.storage import groups
from netcards.groups.keys import GroupKey
from scripts.benchmark.figures import cpu_seconds
from tests.support.programs import Lobby, Script
from tests.support.seasons import FIRST_EVENING, member_id, random_group

_RUNS = 5
_CROWD = 32


def season(folder: Path):
    """The baseline is the same with no games, which is mostly the start of the program."""
    for games in (0, 500, 5000):
        key = GroupKey("Friday", random.randbytes(32))
        here = folder / str(games)
        facts = tuple(random_group(games, random.Random(0)).facts.values())
        groups.save_entry(here / "Ann", groups.GroupEntry(key, FIRST_EVENING, (member_id("Ann"),)))
        groups.save_season(here / "Ann", key, groups.SeasonFile(facts))
        with Lobby(here / "lobby") as lobby, _come(lobby, here, "Ann") as ann:
            ann.play_until("waiting")
            names = [f"New {run}" for run in range(_RUNS)]
            first = statistics.median(_join_and_show(lobby, here, name, games) for name in names)
            again = statistics.median(_join_and_show(lobby, here, name, games) for name in names)
        yield (
            f"{games} games, from starting the client to its standings: {first:.2f} s for someone"
            f" who lacks them all, {again:.2f} s for someone who has them"
        )


def start_round(folder: Path):
    with ExitStack() as stack:
        lobby = stack.enter_context(Lobby(folder / "lobby"))
        scripts = []
        for number in range(_CROWD):
            scripts.append(stack.enter_context(_come(lobby, folder, f"P{number}")))
            scripts[-1].play_until("waiting")
        cpu = -sum(map(cpu_seconds, [lobby, *scripts]))
        started = time.perf_counter()
        scripts[0].send({"do": "start"})
        tables = {script.play_until("seated")["table"] for script in scripts}
        seated = time.perf_counter() - started
        cpu += sum(map(cpu_seconds, [lobby, *scripts]))
        for script in scripts:
            script.play_until("dealt")
        dealt = time.perf_counter() - started
    yield (
        f"{_CROWD} clients on this machine: all seated at {len(tables)} tables in {seated:.2f} s"
        f" ({cpu:.2f} s of CPU in all the programs), and dealt their cards in {dealt:.2f} s"
    )


def _come(lobby: Lobby, folder: Path, name: str) -> Script:
    return Script(lobby.address, "--group", "Friday", "--name", name, "--data", folder / name)


def _join_and_show(lobby: Lobby, folder: Path, name: str, games: int) -> float:
    started = time.perf_counter()
    with _come(lobby, folder, name) as script:
        script.send({"do": "standings"})
        rows = script.play_until("standings")["rows"]
        elapsed = time.perf_counter() - started
        script.send({"do": "leave"})
        script.process.wait()
    # Each game has three to six players.
    assert 3 * games <= sum(row["games"] for row in rows) <= 6 * games
    return elapsed
