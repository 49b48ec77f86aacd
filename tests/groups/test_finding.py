"""A newcomer who gives only a group's name is taken to the lobby at which it is meeting."""

import pytest
import trio

from client.groups import finding
from netcards.io.address import Address
from netcards.io.discovery import Nearby
from tests.support.members import SECRET_CLUB, Laptop
from tests.support.memory import world

ADDRESS = Address("192.168.1.7", 5213)


@pytest.mark.parametrize(
    ("name", "is_found"), [("friday", True), ("Monday", False), ("Secret club", False)]
)
async def test_only_an_open_group_is_found_by_its_name(
    tmp_path, autojump_clock, monkeypatch, name, is_found
):
    async def browse(show):
        show((Nearby(ADDRESS, b"", "Ann", (), has_password=False, groups=(b"tag",)),))
        await trio.sleep_forever()

    async with world(tmp_path / "lobby") as lobby:
        await Laptop(tmp_path, "Ann").come(lobby)
        await Laptop(tmp_path, "Bob", SECRET_CLUB).come(lobby)
        connector = lobby.network.connector("Zoe")
        monkeypatch.setattr(finding.discovery, "is_enabled", lambda: True)
        monkeypatch.setattr(finding.discovery, "browse", browse)
        monkeypatch.setattr(finding.connect, "Connector", lambda _open: connector)
        found = await finding.find_open(name)
        assert (found and found.address) == (ADDRESS if is_found else None)
