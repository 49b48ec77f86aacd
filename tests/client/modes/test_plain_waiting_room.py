"""The waiting room in `--plain`: its news, its partners and starting the game."""

import pytest
from msgspec import structs

from netcards.hearts import Rules
from netcards.protocol import messages
from tests.support.staged import person, waiting_room


@pytest.mark.parametrize(
    ("names", "line", "level"),
    [
        (("Ann", "Bob", "Chloé", None), "start", None),
        (("Ann", "Bob", "Chloé", None), "bots", "normal"),
        (("Ann", "Bob", None, None), "start", "normal"),
    ],
)
async def test_three_people_start_with_no_bot(autojump_clock, console, names, line, level):
    session = waiting_room(*names)
    async with console.at(session):
        await console.type(line)
    assert session.sent == [messages.Start(level)]


async def test_two_people_are_warned_that_one_machine_would_hold_the_other_hands(
    autojump_clock, console
):
    async with console.at(waiting_room("Ann", "Bob", None, None, seat=1)):
        assert "Ann could work out your cards" in await console.heard()
    async with console.at(waiting_room("Ann", "Bob", "Chloé", None, seat=1)):
        assert "your cards" not in await console.heard()


async def test_a_partner_who_asks_can_be_accepted(autojump_clock, console):
    session = waiting_room(
        *("Ann", "Bob", "Chloé", "Dev"),
        rules=Rules(partners=True),
        partner_wishes=(None, 0, None, None),
        held_by="Bob",
    )
    async with console.at(session):
        assert "Bob asks to be your partner. Type yes to accept." in await console.heard()
        await console.type("yes")
    assert session.sent == [messages.ChoosePartner(1)]


async def test_the_waiting_room_says_only_what_has_changed(autojump_clock, console):
    session = waiting_room(
        "Ann", "Bob", "Chloé", None, None, None, rules=Rules(players=6, partners=True)
    )
    ann, bob, chloe, *_empty = session.snapshot.room.players
    async with console.at(session):
        assert "Seated so far: 1. Ann, 2. Bob and 3. Chloé." in await console.heard()
        for players, news in [
            ((ann, None, chloe, bob, None, None), "Bob takes seat 4.\nAnn and Bob are partners."),
            (
                (ann, None, chloe, bob, None, person("Dev")),
                "Dev takes seat 6.\nChloé and Dev are partners.",
            ),
            ((ann, None, chloe, bob, None, None), "Dev has left the table."),
        ]:
            session.change(room=structs.replace(session.snapshot.room, players=players))
            assert await console.heard() == news
