"""Rejoining a long game, verifying its record, and moving it to another lobby."""

import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

from netcards.game import record
from netcards.hearts import Rules
from scripts.benchmark.figures import milliseconds
from tests.support.memory_game import MemoryGame
from tests.support.programs import Lobby, Script, command
from tests.support.seed_database import seed_lobby, seed_player

# The bonuses keep everyone under the target for 100 hands.
_RULES = Rules(500, jack_of_diamonds=True, zero_tricks_bonus=True, moon="new")


def measure(folder: Path):
    game = MemoryGame(rules=_RULES)
    for hands in (10, 100):
        game.run(until=lambda n=hands: len(game.game.sheets) == n and game.seats[0].question())
        if game.game.result:
            raise RuntimeError(f"the game ended after {len(game.game.sheets)} hands")
        for line in _time(folder / str(hands), game, runs=3 if hands == 10 else 1):
            yield f"{hands} hands: {line}"


def _time(folder: Path, game: MemoryGame, runs: int):
    key = seed_lobby(folder / "lobby", [game.lines])
    flags = [seed_player(folder, key, game, seat) for seat in game.game.rules.seats]
    (path := folder / "game.hearts").write_bytes(record.dump(game.lines))

    def rejoin() -> None:
        with Script(lobby.address, *flags[0]) as client:
            _until_asked(client)

    def verify() -> None:
        line = command("client", "--verify", path, "--data", folder, "--lang", "en")
        said = subprocess.run(line, capture_output=True, text=True).stdout
        if f"{len(game.game.sheets)} hands verified" not in said:
            raise RuntimeError(f"the record did not verify: {said}")

    with Lobby(folder / "lobby") as lobby:
        rejoining = milliseconds(rejoin, runs)
    yield f"rejoin {rejoining:.0f} ms, verify {milliseconds(verify, runs):.0f} ms"

    with ExitStack() as stack:
        lobby = stack.enter_context(Lobby(folder / "another lobby"))
        started = time.perf_counter()
        clients = [stack.enter_context(Script(lobby.address, *flags[0], "--resume"))]
        first = _until_asked(clients[0])
        while "joins from" not in lobby.output():
            time.sleep(0.01)
        moved = time.perf_counter()
        clients += (stack.enter_context(Script(lobby.address, *f, "--resume")) for f in flags[1:])
        clients[0].answer(first)
        for client in clients[1:]:
            client.answer(_until_asked(client))
        clients[0].play_until("received" if first["event"] == "ask_pass" else "played")
        followed = time.perf_counter()
    yield (
        f"move {1000 * (moved - started):.0f} ms;"
        f" the other three follow and play goes on {1000 * (followed - moved):.0f} ms later"
    )


def _until_asked(client: Script) -> dict:
    while not (event := client.next())["event"].startswith("ask"):
        pass
    return event
