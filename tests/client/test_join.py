"""The list of lobbies under Join friends, with the network staged."""

import trio

from client.screens.visiting import join
from netcards.io import discovery
from netcards.io.address import Address
from netcards.io.discovery import Nearby
from tests.support.staged import StagedTerminal

ANNS = Nearby(Address("10.0.0.5", 5213), bytes(32), "Ann", ("Ann", "Bob"), has_password=False)
LOCKED = Nearby(Address("10.0.0.9", 5213), bytes(32), "", (), has_password=True)


async def test_a_code_goes_only_to_the_lobby_that_the_player_picks(autojump_clock, monkeypatch):
    async def browse(show):
        await trio.sleep(1)
        show((ANNS, LOCKED))

    async def reach(_user, address, *_):
        reached.append(address)
        return "the lobby"

    reached, terminal = [], StagedTerminal()
    monkeypatch.setattr(discovery, "browse", browse)
    monkeypatch.setattr(join, "reach_asking", reach)
    user = terminal.display.user
    user.recent_lobbies = [ANNS.address]
    async with terminal.running(lambda: join.choose_lobby(terminal.display, "Join friends", "")):
        assert "10.0.0.5:5213 visited lately" in terminal.words
        await terminal.type("482 913")
        await terminal.press("enter")
        assert "Ann's lobby · waiting: Ann, Bob 10.0.0.5:5213" in terminal.words
        assert "visited lately" not in terminal.words and not reached
        await terminal.click_on("10.0.0.9:5213 · password")
    assert (reached, terminal.outcome) == ([LOCKED.address], ("the lobby", "482-913"))
