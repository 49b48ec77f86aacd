"""Going from a table to a group in `--plain`."""

import pytest
from msgspec import structs

from client.actions import keeping
from netcards.hearts import Rules
from tests.support.staged import StagedSession, waiting_room


@pytest.mark.parametrize("has_begun", [False, True])
async def test_someone_with_no_seat_can_go_to_a_group(autojump_clock, console, has_begun):
    session = waiting_room("Ann", "Bob", "Chloé", "Dev", seat=None)
    if has_begun:
        session.change(table=StagedSession(seat=None).snapshot.table)
    async with console.at(session):
        assert "group Friday" in await console.type("group")
        await console.type("group Friday")
    assert console.way_out == keeping.GoToGroup("Friday")
    assert "Friday" in session.sent[-1].text


async def test_a_player_can_follow_to_a_group_only_after_the_game(autojump_clock, console):
    session = StagedSession(Rules(hands=1))
    async with console.at(session):
        assert "has no seat or has finished" in await console.type("group Friday")
        session.advance(lambda snapshot: snapshot.table.result)
        await console.type("group Friday")
    assert console.way_out == keeping.GoToGroup("Friday")


async def test_a_private_room_leads_to_no_open_group(autojump_clock, console):
    session = waiting_room("Ann", "Bob", "Chloé", "Dev", seat=None, second_table=5)
    session.change(room=structs.replace(session.snapshot.room, private=True))
    async with console.at(session):
        assert "--group and --private" in await console.type("group Friday")
    assert console.way_out is None
