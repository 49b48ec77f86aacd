"""Muting someone in `--plain`."""

from msgspec import structs

from netcards.protocol import messages
from tests.support.staged import StagedSession, person, waiting_room


async def test_a_mute_follows_a_new_name_and_a_reconnection(autojump_clock, console):
    session = waiting_room("Ann", "Pest", None, None)
    ann, pest, *empty = session.snapshot.room.players

    async def is_heard(name, speaker, *players):
        session.change(room=structs.replace(session.snapshot.room, players=(ann, *players)))
        session.hear(messages.Chat(name, "psst", 1, speaker=speaker))
        return "psst" in await console.heard()

    async with console.at(session):
        assert await is_heard("Pest", 7, pest, *empty)
        assert await console.type("mute PEST") == "Pest is muted."
        renamed = structs.replace(pest, name="Saint")
        assert not await is_heard("Saint", 0, renamed, *empty)
        assert not await is_heard("Angel", 7, person("Angel"), *empty)
        assert await is_heard("Bob", 8, person("Angel"), person("Bob"), None)
        assert await console.type("mute angel") == "Angel is no longer muted."
        assert await is_heard("Angel", 7, person("Angel"), *empty)


async def test_a_mute_lasts_into_the_next_game(autojump_clock, console):
    async with console.at(StagedSession()):
        await console.type("mute Bob")
    session = StagedSession()
    async with console.at(session):
        session.hear(messages.Chat("Bob", "psst", 1, speaker=3))
        session.hear(messages.Chat("Dev", "hello", 3, speaker=1))
        said = await console.heard()
    assert "Dev: hello" in said and "psst" not in said
