"""The list of tables, "My lobby" and hosting from the main menu, as typed in `--plain`."""

from contextlib import asynccontextmanager
from types import SimpleNamespace
from unittest.mock import create_autospec

import pytest
import trio

from client.actions import main_menu
from client.connect.lobby import Resume
from client.modes import keyboard
from client.modes.plain import table_list
from client.modes.plain.front import PlainFront
from client.modes.plain.home import MainMenu
from client.options import Options
from client.user import User
from lobby.host import Host, Person, TableSummary
from netcards import text
from netcards.hearts import Rules
from netcards.io.tasks import background
from netcards.protocol.messages import Listed, SeatRequest
from tests.support.plain import Console

DEN = Listed("den", Rules(players=5, hands=4), ("Bob",), 0)
ROOM = TableSummary(1, None, "Bob", ("Bob",), 0, 4, 0, 1, has_begun=True)
ANN = Person("Ann", "127.0.0.1", ROOM, is_seated=True, key=b"a", is_host=True)
BOB = Person("Bob", "10.0.0.7", ROOM, is_seated=True, key=b"b", is_host=False)
EVE = BOB._replace(name="Eve", key=b"e")


@pytest.fixture
def host():
    host = create_autospec(Host, instance=True)
    host.people.return_value = [ANN, BOB, EVE]
    host.others_at_same_address.return_value = [EVE]
    host.tables.return_value = [ROOM]
    host.say.return_value = 1
    return host


@pytest.fixture
def at_the_list(monkeypatch, tmp_path, autojump_clock):
    """Yields the console, and a list that gets what the player chooses."""

    async def list_tables(lobby, show):
        show((DEN,))

    async def look_for_unfinished(user):
        pass

    monkeypatch.setattr(table_list, "list_tables", list_tables)
    monkeypatch.setattr(User, "look_for_unfinished", look_for_unfinished)
    console = Console(monkeypatch)
    front = PlainFront(User(Options(tmp_path)))

    @asynccontextmanager
    async def open_list(host=None):
        chosen = []

        async def choose():
            lobby = SimpleNamespace(host=host, hosting=host is not None)
            chosen.append(await front.choose_table(lobby))

        async with background() as nursery:
            nursery.start_soon(choose)
            yield console, chosen

    return open_list


async def request_for(line, at_the_list):
    async with at_the_list() as (console, chosen):
        await console.type(line)
    return chosen[0].request


@pytest.mark.parametrize("line", ["quit", "menu"])
async def test_a_host_is_asked_before_the_lobby_stops(at_the_list, host, line):
    async with at_the_list(host) as (console, chosen):
        assert "Stop hosting?" in await console.type(line)
        assert await console.type("no") == "You stay."
        assert chosen == []
        await console.type(line)
        await console.type("yes")
        assert chosen == [None]


async def test_a_guest_leaves_without_a_question(at_the_list):
    async with at_the_list() as (console, chosen):
        assert (await console.type("quit"), chosen) == ("", [None])


async def test_a_pipe_stops_hosting_without_a_question(at_the_list, host, monkeypatch):
    monkeypatch.setattr(keyboard, "is_terminal", lambda: False)
    async with at_the_list(host) as (console, chosen):
        assert (await console.type("quit"), chosen) == ("", [None])


@pytest.mark.parametrize("flags", ["--group Friday", "--stay"])
async def test_a_flag_that_a_new_table_cannot_use_is_refused(at_the_list, flags):
    async with at_the_list() as (console, chosen):
        assert flags.split()[0] in await console.type(f"new {flags}")
        assert chosen == []


async def test_joining_by_a_code_asks_for_a_seat(at_the_list):
    request = await request_for("join 482 913 057", at_the_list)
    assert request == SeatRequest("482-913-057", knock=True)


async def test_a_new_table_has_the_typed_rules_or_else_the_first_tables(at_the_list):
    first = await request_for("new --players 3 --private", at_the_list)
    assert (first.setup.rules, first.setup.private) == (Rules(players=3), True)
    second = await request_for("new", at_the_list)
    assert (second.setup.rules, second.setup.private) == (DEN.rules, False)


async def test_a_long_announcement_is_refused_and_not_cut(at_the_list, host):
    longest = "x" * text.CHAT_LENGTH
    async with at_the_list(host) as (console, _chosen):
        assert "1 to 200 characters" in await console.type(f"lobby announce {longest}x")
        assert await console.type(f"lobby announce {longest}") == "1 table heard it."
    host.say.assert_called_once_with(longest)


async def test_a_ban_spares_the_host_and_warns_of_a_shared_address(at_the_list, host):
    async with at_the_list(host) as (console, _chosen):
        assert "cannot be banned" in await console.type("lobby ban ann")
        assert "also keep out: Eve." in await console.type("lobby ban bob")
        assert await console.type("no") == "Nothing has changed."
        await console.type("lobby ban bob")
        await console.type("yes")
    host.ban.assert_called_once_with(BOB)


async def test_a_table_is_closed_only_after_a_yes(at_the_list, host):
    async with at_the_list(host) as (console, _chosen):
        assert "Private room opened by Bob" in await console.type("lobby close bob")
        await console.type("no")
        await console.type("lobby close bob")
        assert await console.type("yes") == "The table is closed."
    host.close.assert_called_once_with(ROOM)


@pytest.mark.parametrize(("answer", "resume"), [("yes", "the game"), ("no", Resume.NO)])
async def test_hosting_again_offers_the_unfinished_game(monkeypatch, tmp_path, answer, resume):
    async def read_line():
        await trio.lowlevel.checkpoint()
        return answer

    monkeypatch.setattr(keyboard, "read_line", read_line)
    monkeypatch.setattr(keyboard, "is_terminal", lambda: True)
    monkeypatch.setattr(main_menu.Host, "unfinished_hosted_game", lambda user: "the game")
    journey = await MainMenu(User(Options(tmp_path))).presenters[main_menu.Host]("")
    assert journey.resume == resume


async def test_choosing_by_number_counts_as_using_the_menu(tmp_path):
    menu = MainMenu(User(Options(tmp_path)))
    await menu._obey("what")
    assert not menu.has_been_used
    await menu._obey("1")
    assert menu.has_been_used
