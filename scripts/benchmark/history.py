"""Rejoining, verifying and moving the longest possible game, and one a tenth as long."""

import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from netcards.game import record
from netcards.hearts import Rules
from netcards.hearts.rules import LAST_POSSIBLE_HAND
from scripts.benchmark.figures import mebibytes
from scripts.benchmark.games import SignedGame, signed_game
from tests.support.programs import Lobby, Script, command
from tests.support.seed_database import seed_lobby, seed_player


def long_game(hands: int, players: int) -> SignedGame:
    """It stops at the first choice of the hand with this number."""
    # The bonuses keep everyone under the target.
    rules = Rules(500, players=players, jack_of_diamonds=True, zero_tricks_bonus=True, moon="new")

    def is_far_enough(game) -> bool:
        if game.result:
            raise RuntimeError(f"the game ended after {len(game.sheets)} hands")
        return game.deal.number == hands and game.deal.step in ("pass", "play")

    return signed_game(f"{hands} hands at {players}", rules, is_far_enough)


def measure(folder: Path):
    for hands in (LAST_POSSIBLE_HAND // 10, LAST_POSSIBLE_HAND):
        game = long_game(hands, players=6)
        size = sum(map(len, game.lines)) / 2**20
        yield f"{hands} hands: {len(game.lines)} lines, {size:.1f} MiB"
        for line in _time(folder / str(hands), game, is_last=hands == LAST_POSSIBLE_HAND):
            yield f"{hands} hands: {line}"


def _time(folder: Path, game: SignedGame, *, is_last: bool):
    key = seed_lobby(folder / "lobby", [game.lines])
    flags = [seed_player(folder, key, game, seat) for seat in game.charter.rules.seats]
    path = folder / "game.hearts"
    path.write_bytes(record.dump(game.lines))
    yield f"verify {_verify(path)}"
    with Lobby(folder / "lobby") as lobby:
        yield f"rejoin {_arrive(lobby, *flags[0])}"
    with Lobby(folder / "another lobby") as lobby:
        yield f"move {_arrive(lobby, *flags[0], '--resume')}"
        if is_last:
            yield f"it ends with {_finish(lobby, flags)}"


def _verify(path: Path) -> str:
    started = time.perf_counter()
    line = command("client", "--verify", path, "--data", path.parent, "--lang", "en")
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as client:
        said = client.stdout.read()
        usage = os.wait4(client.pid, 0)[2]
    if "Fingerprint" not in said:
        raise RuntimeError(f"the record did not verify: {said}")
    return f"{time.perf_counter() - started:.1f} s, {usage.ru_maxrss / 1024:.0f} MiB"


def _arrive(lobby: Lobby, *flags) -> str:
    """From starting the client until the lobby has the game and has let the client in."""
    started = time.perf_counter()
    with Script(lobby.address, *flags) as client:
        client.play_until("seated")
        while "joins from" not in lobby.output():
            time.sleep(0.01)
        seconds = time.perf_counter() - started
        return (
            f"{seconds:.1f} s, client {mebibytes(client):.0f} MiB, lobby {mebibytes(lobby):.0f} MiB"
        )


def _finish(lobby: Lobby, flags: list) -> str:
    def play(own_flags) -> dict:
        with Script(lobby.address, *own_flags, "--resume") as client:
            ending = client.play_until("game_over")
            client.process.wait()
            return ending

    with ThreadPoolExecutor(len(flags)) as pool:
        [ending] = {str(each) for each in pool.map(play, flags)}
    return ending
