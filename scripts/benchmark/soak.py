"""Many whole games through one lobby, to show that it gives back all that it takes."""

import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import psutil
import trio

from lobby.logs import Output
from lobby.main import serve
from lobby.net.listener import Publicity
from netcards.bots import make_bot
from netcards.hearts import Rules
from netcards.io import connect, turns
from netcards.io.address import Address
from netcards.io.session import Session
from netcards.io.tasks import background
from netcards.player.journal import Journal
from netcards.player.machine import PlayerMachine
from netcards.player.role import Role
from netcards.protocol.messages import SeatRequest, Setup
from tests.support.programs import Program, command

_AT_ONCE = 4
_ROUNDS = (2, 3, 3)
# For the last connections to close.
_REST = 2


async def _at_once(work):
    return work()


async def _play(port: int, request: SeatRequest) -> None:
    connector = connect.Connector(partial(connect.open_tls, Address("127.0.0.1", port)))
    player, bot = PlayerMachine(Journal(os.urandom(32)), Role("Ann", request)), make_bot("easy")
    session = Session(connector, player)
    async with background() as nursery:
        nursery.start_soon(session.run)
        nursery.start_soon(
            turns.take_turns, session, lambda view: _at_once(partial(turns.choose, bot, view))
        )
        await session.changed.until(lambda: player.seat and player.seat.game.is_closed)


async def _round(port: int, name: str) -> None:
    """Tables with no bot, one, two and three."""
    async with trio.open_nursery() as nursery:
        for bots in range(_AT_ONCE):
            request = SeatRequest(f"{name}-{bots}", Setup(Rules(target=25), ("easy",) * bots))
            for _ in range(4 - bots):
                nursery.start_soon(_play, port, request)


def measure(folder: Path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with Program(command(__name__, folder), **pipes) as lobby:
        lines = iter(lobby.process.stdout)
        port, games = int(next(lines).rpartition(":")[2]), 0
        for rounds in (0, *_ROUNDS):
            for _ in range(rounds):
                trio.run(_round, port, f"round {games}")
                games += _AT_ONCE
            time.sleep(_REST)
            print(file=lobby.process.stdin, flush=True)
            report = next(line for line in lines if "MiB" in line)
            yield f"after {games} games: {report.strip()}"


async def _host(folder: Path) -> None:
    """The real lobby, which also reports on itself for each line of input."""
    async with background() as nursery:
        bind, unannounced = Address("127.0.0.1", 0), Publicity("", announce=False)
        nursery.start_soon(serve, Output(), folder / "lobby", bind, None, unannounced)
        while await trio.to_thread.run_sync(sys.stdin.readline):
            me, tasks = psutil.Process(), trio.lowlevel.current_statistics().tasks_living
            print(
                f"{me.memory_info().rss / 2**20:.1f} MiB, {sys.getallocatedblocks()} blocks,",
                f"{me.num_fds()} descriptors, {tasks} tasks",
            )


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    trio.run(_host, Path(sys.argv[1]))
