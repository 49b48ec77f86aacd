"""Where an evening goes after a table, whichever interface presents it."""

from contextlib import asynccontextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from client import evening
from client.actions import leaving
from client.connect.lobby import Resume
from client.evening import Evening, NextSeat
from client.modes import joining, keyboard
from client.modes.json_mode import JsonFront
from client.options import Options
from client.text import problems
from netcards.io.address import Address
from netcards.player.errors import LobbyFault, LobbyOffence
from netcards.protocol.messages import SeatRequest
from tests.support.plain import Console
from tests.support.staged import StagedSession

OLD_LOBBY = SimpleNamespace(solo=False, hosting=False)
NEW_LOBBY = SimpleNamespace(solo=False, hosting=False)


@pytest.fixture
def sittings(monkeypatch):
    """Where the player has sat down. Every table has a game under way."""
    noted = []

    @asynccontextmanager
    async def sit(user, lobby, request, resume, **_role):
        noted.append((lobby is NEW_LOBBY, resume))
        yield SimpleNamespace(snapshot=StagedSession().snapshot)

    monkeypatch.setattr(evening, "sit", sit)
    return noted


def evening_at_a_faulty_lobby(front, offence):
    async def play(tonight, controller):
        if tonight.lobby is OLD_LOBBY:
            raise LobbyFault(offence)
        return leaving.Quit()

    front.play = play
    user = SimpleNamespace(options=Options(Path()), take_notices=list)
    return Evening(user, OLD_LOBBY, front).run(NextSeat(SeatRequest()))


@pytest.mark.parametrize("offence", [LobbyOffence.UNFAIR_VOTE, LobbyOffence.BOT_CHEATED])
async def test_after_a_fault_of_the_lobby_a_person_is_offered_the_move(
    offence, sittings, monkeypatch, autojump_clock
):
    async def reach(user, address, **_options):
        assert address == Address("10.0.0.9", 5213)
        return NEW_LOBBY

    monkeypatch.setattr(joining, "reach_lobby", reach)
    console = Console(monkeypatch)
    for line in ("what?", "follow hearts-client 10.0.0.9:5213 --resume"):
        await console.type(line)
    assert await evening_at_a_faulty_lobby(console.front, offence) == leaving.Quit()
    assert sittings == [(False, Resume.NO), (True, Resume.FROM_ANY_LOBBY)]
    said = await console.heard()
    assert said.startswith(problems.lobby_fault(LobbyFault(offence)))
    assert "Type host to host this game here." in said


async def test_a_script_or_a_pipe_stops_and_is_told_how_to_move(sittings, monkeypatch):
    piped = Console(monkeypatch).front
    monkeypatch.setattr(keyboard, "is_terminal", lambda: False)
    for front in (JsonFront(), piped):
        with pytest.raises(LobbyFault) as fault:
            await evening_at_a_faulty_lobby(front, LobbyOffence.UNFAIR_DEAL)
        assert "--resume" in problems.describe(fault.value)


@pytest.mark.parametrize("way_out", [leaving.Leave(), leaving.Drop()])
async def test_a_host_who_gives_up_their_seat_goes_on_hosting(way_out, sittings, monkeypatch):
    lists_shown = []

    async def play(tonight, controller):
        return way_out

    async def choose_table(lobby):
        lists_shown.append(lobby)

    monkeypatch.setattr(Evening, "_drop", lambda *_: None)
    lobby = SimpleNamespace(solo=False, hosting=True)
    front = SimpleNamespace(play=play, choose_table=choose_table, can_ask=True, is_attended=True)
    user = SimpleNamespace(options=Options(Path()), take_notices=list)
    await Evening(user, lobby, front).run(NextSeat(SeatRequest()))
    assert lists_shown == [lobby]
