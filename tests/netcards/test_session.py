"""When a session tells its screen that something has changed."""

from contextlib import asynccontextmanager

import pytest
from trio.testing import wait_all_tasks_blocked

from lobby.net.pipe import pipe
from netcards.game.deal import Step
from netcards.hearts import Rules
from netcards.io.connect import Connector, OpenStream
from netcards.io.link import open_link
from netcards.io.session import Session
from netcards.io.tasks import background
from netcards.player.journal import Journal
from netcards.player.machine import PlayerMachine
from netcards.player.role import Role
from netcards.protocol.greeting import GREETING
from netcards.protocol.messages import Chat, Joined, Line, SeatRequest, Welcome
from tests.support.memory_game import MemoryGame


@asynccontextmanager
async def watching(table):
    """A way to send a spectator messages, and the step that it shows at each change."""
    (ours, theirs), shown = pipe(), []

    async def connect():
        return OpenStream(ours, bytes(32))

    async def show():
        while True:
            await session.changed.wait()
            shown.append(session.snapshot.table and session.snapshot.table.step)

    async def send(*messages):
        for message in messages:
            link.send(message)
            await wait_all_tasks_blocked()

    player = PlayerMachine(Journal(bytes(32)), Role("Zoe", SeatRequest()))
    session = Session(Connector(connect, None), player)
    async with open_link(theirs) as link, background() as nursery:
        nursery.start_soon(session.run)
        nursery.start_soon(show)
        link.send_frame(GREETING)
        await send(
            Welcome(bytes(32), ""), Joined(1, 1, None, table.game.log.game_id), Line(table.lines[0])
        )
        shown.clear()
        yield send, shown


def played_to(step, passing="none"):
    table = MemoryGame(rules=Rules(passing=passing))
    return table.run(until=lambda: table.game.deal.step is step)


@pytest.mark.parametrize(("passing", "step"), [("none", Step.PLAY), ("no-hold", Step.PASS)])
async def test_a_quick_deal_is_shown_once_and_without_delay(mock_clock, passing, step):
    table = played_to(step, passing)
    async with watching(table) as (send, shown):
        await send(*map(Line, table.lines[1:]))
        assert shown == [step]


@pytest.mark.parametrize("step", [Step.SHUFFLE, Step.UNMASK, Step.SEAL])
async def test_a_deal_that_stalls_is_shown_where_it_stopped(mock_clock, step):
    table = played_to(step)
    async with watching(table) as (send, shown):
        await send(*map(Line, table.lines[1:]))
        mock_clock.jump(0.25)
        await wait_all_tasks_blocked()
        assert shown == [step]


async def test_lines_that_keep_coming_do_not_put_off_the_report(mock_clock):
    table = played_to(Step.SEAL)
    async with watching(table) as (send, shown):
        for line in table.lines[1:]:
            await send(Line(line))
            mock_clock.jump(0.13)
            await wait_all_tasks_blocked()
        assert len(shown) == len(table.lines[1:]) // 2


async def test_chat_does_not_wait_for_a_deal(mock_clock):
    table = played_to(Step.SHUFFLE)
    async with watching(table) as (send, shown):
        await send(*map(Line, table.lines[1:]), Chat("Ann", "hello", 0))
        assert shown == [Step.SHUFFLE]
