"""Malformed messages, floods and the lobby's limits."""

import pytest
import trio

from lobby.limits import Limits
from netcards.io.link import MAX_FRAME, open_link
from netcards.player.errors import RefusedByLobby
from netcards.protocol import log, messages
from netcards.protocol.identity import Identity
from netcards.protocol.messages import Refusal, SeatRequest
from tests.support.memory import hands_scored, refusal, until, with_bots, world

WATCH = SeatRequest("den", watch=True)


async def never_completes(_data):
    await trio.sleep_forever()


@pytest.mark.parametrize(
    "frame",
    [
        b"GET / HTTP/1.1",
        b"x" * (MAX_FRAME + 1),
        b'{"a":' + b"[" * 9000,
        b'{"type":"say","text":"' + b"x" * 201 + b'"}',
        b'{"type":"say","text":"' + b"\\u0958" * 101 + b'"}',
        b'{"type":"line","text":"hello"}',
        b'{"type":"login"}',
    ],
    ids=[
        "http",
        "too long",
        "too deep",
        "long chat",
        "grows when composed",
        "no entry",
        "out of place",
    ],
)
async def test_junk_is_refused_and_the_game_goes_on(autojump_clock, tmp_path, frame):
    async with world(tmp_path) as w:
        ann = await w.seated("Ann", with_bots(3))
        async with w.raw("Eve", WATCH) as link:
            link.send_frame(frame)
            assert await refusal(link) is Refusal.BAD_MESSAGE
        await until(ann.question)
        assert ann.failed_connections == 0


async def test_a_join_must_be_signed_by_its_key(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann = await w.seated("Ann")
        async with w.network.connector("Eve").connect() as visit:
            proof = Identity(bytes(32)).sign(messages.challenge(visit.welcome.nonce, bytes(32)))
            visit.link.send(messages.Join(ann.room.players[0], proof, SeatRequest()))
            assert await refusal(visit.link) is Refusal.BAD_MESSAGE
        assert ann.error is None


async def test_floods_are_refused(autojump_clock, tmp_path):
    async with world(tmp_path) as w, w.raw("Eve") as link:
        for _ in range(11):
            link.send(messages.Say("spam"))
        assert await refusal(link) is Refusal.CHAT_TOO_FAST
        link.send_frame(b"\n" * 3000)
        assert await refusal(link) is Refusal.TOO_FAST


async def test_a_burst_of_changes_overflows_nobodys_link(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann = await w.seated("Ann")
        table = w.lobby.tables.named("den")
        [member] = table.members
        for level in [None, "easy"] * 400:
            table.handle(member, messages.SetBot(3, level))
        await until(lambda: ann.room.players[3])
        assert list(table.members) == [member]


async def test_a_connection_that_never_joins_is_closed_in_time(autojump_clock, tmp_path):
    async with world(tmp_path) as w, open_link(w.network.connect("Eve")) as link:
        link.send_frame(await link.receive())
        with trio.fail_after(15):
            assert await refusal(link) is Refusal.TOO_SLOW


@pytest.mark.parametrize(
    ("limits", "second", "why"),
    [
        (Limits(connections=1), "Bob", Refusal.LOBBY_FULL),
        (Limits(connections_per_address=1), "Ann", Refusal.ADDRESS_BUSY),
    ],
)
async def test_connection_limits(autojump_clock, tmp_path, limits, second, why):
    async with world(tmp_path, limits=limits) as w:
        await w.seated("Ann")
        with pytest.raises(RefusedByLobby) as refused:
            async with w.network.connector(second).connect():
                pass
        assert refused.value.why is why


async def test_table_and_spectator_limits(autojump_clock, tmp_path):
    async with world(tmp_path, limits=Limits(tables=1, spectators=1)) as w:
        await w.seated("Ann")
        await w.seated("Fan", WATCH)
        assert (await w.seated("Bob", SeatRequest("other"))).error is Refusal.TOO_MANY_TABLES
        assert (await w.seated("Gus", WATCH)).error is Refusal.TOO_MANY_WATCHING


async def test_one_address_cannot_take_all_the_tables(autojump_clock, tmp_path):
    async with world(tmp_path, limits=Limits(tables_per_address=2)) as w:
        errors = [(await w.seated("Eve", SeatRequest(name))).error for name in "abc"]
        assert errors == [None, None, Refusal.TOO_MANY_TABLES]
        assert (await w.seated("Ann", SeatRequest("c"))).error is None


async def test_the_log_has_a_limit(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann = await w.seated("Ann", with_bots(3))
        await until(ann.question)
        w.lobby.tables.named("den").game.log._size = log.MAX_BYTES
        ann.start_playing()
        assert await until(lambda: ann.error) is Refusal.LOG_FULL


async def test_a_peer_that_never_reads_is_dropped_and_delays_nobody(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann = await w.seated("Ann", with_bots(3), plays=True)
        async with w.raw("Eve", WATCH) as link:
            await until(lambda: ann.room.watching == 1)
            link._stream.other.send_all = never_completes
            await hands_scored(ann, 1)
            await until(lambda: ann.room.watching == 0, seconds=20)


async def test_reconnecting_under_a_new_name_lifts_neither_the_chat_limit_nor_a_mute(
    autojump_clock, tmp_path
):
    async with world(tmp_path) as w:
        ann = await w.seated("Ann")
        for _visit in range(3):
            async with w.raw("Eve", WATCH) as link:
                link.send(messages.Rename(f"Eve {len(ann.remarks)}"))
                for _ in range(10):
                    link.send(messages.Say("spam"))
                await trio.sleep(0.3)
            await trio.sleep(0.1)
        await trio.sleep(5)
        assert len(ann.remarks) < 15
        async with w.raw("Eve", WATCH) as link:
            link.send(messages.Say("me again"))
            await until(lambda: ann.remarks[-1].text == "me again")
        assert len({said.name for said in ann.remarks}) > 1
        assert len({said.speaker for said in ann.remarks}) == 1
        ann.tell(messages.Say("hush"))
        await until(lambda: ann.remarks[-1].speaker != ann.remarks[0].speaker)
