"""Games that move to another lobby, and lobbies that recover their games from the players' logs."""

import shutil
import time
from contextlib import AsyncExitStack

import pytest
import trio
from msgspec.structs import replace
from trio.testing import wait_all_tasks_blocked

from lobby.limits import Limits
from netcards.game.events import Proposal
from netcards.hearts import Rules
from netcards.io.connect import receive_reply
from netcards.player.commands import Agree, Choose
from netcards.player.journal import Journal
from netcards.player.seat import Seat
from netcards.protocol import entries, log, messages, moves
from netcards.protocol.charter_line import write_charter
from netcards.protocol.identity import Identity
from netcards.protocol.messages import Refusal, SeatRequest
from tests.lobby.games import NAMES, begin, come_back, commitments, holding, upload
from tests.support.memory import DEN, game, hands_scored, refusal, run_sql, until, with_bots, world
from tests.support.memory_game import MemoryGame


@pytest.mark.parametrize("bots", [0, 1, 2])
async def test_the_game_goes_on_at_another_lobby(autojump_clock, tmp_path, bots):
    async with world(tmp_path / "old") as w:
        clients = await begin(w, bots)
        same_hand = commitments(clients[0])
    async with world(tmp_path / "new", machine=1) as w:
        ann, *_ = come_back(w, clients, asked_to_resume=True)
        if bots:
            ann.send(Agree((await until(lambda: ann.vote)).proposal))
        await hands_scored(ann, 1)
        assert (game(ann).sheets[0].commitments == same_hand) == (bots < 2)


async def test_the_table_takes_only_a_motion_until_everyone_has_arrived(autojump_clock, tmp_path):
    async with world(tmp_path / "old") as w:
        ann, *others, _host = await begin(w)
        same_hand = commitments(ann)
        ann.send(Choose(ann.question().legal_moves()[:1]))
        await wait_all_tasks_blocked()
    async with world(tmp_path / "new", machine=1) as w:
        ann, *_ = come_back(w, [ann, *others], asked_to_resume=True)
        await trio.sleep(10)
        assert (ann.room.gathering, ann.is_settled, set(ann.away)) == (True, False, {3})
        ann.agree(3)
        await hands_scored(ann, 1)
        assert game(ann).sheets[0].commitments == same_hand


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: shutil.rmtree(path.parent),
        lambda path: run_sql(path, "DELETE FROM lines WHERE place > 6"),
        lambda path: run_sql(path, "DELETE FROM lines WHERE place = 3"),
        lambda path: run_sql(path, "UPDATE lines SET text = CAST(x'ff' AS TEXT) WHERE place = 3"),
        lambda path: run_sql(path, "UPDATE tables SET plan = CAST(x'ff' AS TEXT)"),
    ],
    ids=["lost", "older copy", "line missing", "line not UTF-8", "table not UTF-8"],
)
async def test_the_players_logs_heal_a_lobby_and_its_bots_play_on(autojump_clock, tmp_path, spoil):
    async with world(tmp_path) as w:
        clients = await begin(w, bots=2)
        same_hand = commitments(clients[0])
    spoil(tmp_path / "lobby.db")
    async with world(tmp_path) as w:
        w.network.rng.seed(1)
        ann, _bob = come_back(w, clients)
        await hands_scored(ann, 1)
        assert (game(ann).sheets[0].commitments, game(ann).voided) == (same_hand, [])


@pytest.mark.parametrize("lie", ["altered", "line dropped", "stranger", "as a bot", "other head"])
async def test_a_forged_upload_is_refused_and_leaves_no_table(autojump_clock, tmp_path, lie):
    table = MemoryGame()
    table.run(until=lambda: len(table.lines) > 30).leave(1)
    lines = list(table.lines)
    me = table.identities[{"stranger": 7, "as a bot": 5}.get(lie, 0)]
    if lie == "altered":
        lines[25] = lines[25].replace('"2C"', '"3C"')
    elif lie == "line dropped":
        del lines[20]
    claimed = holding([*lines[:-1], "other"] if lie == "other head" else lines)
    async with world(tmp_path) as w, w.raw("Eve", me=me, **claimed) as link:
        assert await upload(link, lines) == messages.Refused(Refusal.BAD_UPLOAD)
        assert len(w.lobby.tables) == 0


@pytest.mark.parametrize("end", [False, True])
async def test_an_upload_takes_no_game_from_someone_who_is_playing_it(
    autojump_clock, tmp_path, end
):
    async with world(tmp_path) as w:
        ann, bob = await begin(w, bots=2)
        await until(lambda: bob.seat.lines == ann.seat.lines)
        lines = with_lone_motion(bob, 0, end=end)
        async with w.raw("Bob", me=Identity(bob.secret), **holding(lines)) as link:
            assert await upload(link, lines) == messages.Refused(Refusal.WENT_ON_ELSEWHERE)
        ann.start_playing()
        await hands_scored(ann, 1)
        assert (len(w.lobby.tables), game(ann).sheets[0].players[0].name) == (1, "Ann")


async def test_an_address_that_stalls_its_uploads_holds_up_nobody_else(autojump_clock, tmp_path):
    table = MemoryGame()
    me = table.identities[0]
    claimed = holding(table.lines)
    async with world(tmp_path) as w, AsyncExitStack() as links:
        async with w.raw("Eve", me=me, **claimed | {"have": log.MAX_ENTRIES + 1}) as link:
            assert await refusal(link) is Refusal.BAD_UPLOAD
        stalled = [
            await links.enter_async_context(w.raw("Eve", me=me, **claimed)) for _ in range(8)
        ]
        answers = [type(await receive_reply(link)) for link in stalled]
        assert answers.count(messages.Upload) == Limits().uploads_per_address
        async with w.raw("Ann", me=me, **claimed) as link:
            assert isinstance(await upload(link, table.lines), messages.Joined)
        assert await refusal(stalled[answers.index(messages.Upload)]) is Refusal.TOO_SLOW


@pytest.mark.parametrize(("version", "repeats"), [(3, 1), (2, 9)])
async def test_an_upload_padded_with_lines_that_do_nothing_is_refused(
    autojump_clock, tmp_path, version, repeats
):
    table = MemoryGame(version=version)
    table.step()
    lines = [*table.lines, *[table.lines[-1]] * repeats]
    async with world(tmp_path) as w, w.raw("Ann", me=table.identities[0], **holding(lines)) as link:
        assert await upload(link, lines) == messages.Refused(Refusal.BAD_UPLOAD)


async def test_a_leave_signed_for_the_old_lobbys_bot_does_not_block_its_author(
    autojump_clock, tmp_path
):
    async with world(tmp_path / "old") as w:
        ann, *others = await begin(w)
        w.network.cut("Ann", silently=True)
        ann.submit(ann.seat.leave(ann.room.stand_ins))
        await trio.sleep(1)
    async with world(tmp_path / "new", machine=1) as w:
        ann, bob, *_ = come_back(w, [ann, *others], asked_to_resume=True)
        await until(lambda: bob.away and game(bob).roster.holders[0].hosted)
        bob.agree(0)
        await hands_scored(bob, 1)
        assert game(bob).voided == []


async def test_a_clock_that_is_a_month_ahead_costs_no_game(autojump_clock, tmp_path, monkeypatch):
    async with world(tmp_path) as w:
        await begin(w, bots=3)
    later = time.time() + 31 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    async with world(tmp_path) as w:
        await trio.sleep(7200)
        assert len(w.lobby.tables) == 1


async def test_deserted_games_lock_nobody_out(autojump_clock, tmp_path):
    async with world(tmp_path, limits=Limits(tables_per_address=2)) as w:
        for name in "abc":
            ann = await w.seated("Ann", SeatRequest(name, with_bots(3).setup))
            await until(ann.question)
            ann.stop()
            await trio.sleep(40)
        assert (await w.seated("Ann", DEN)).error is None
        assert [table.seating.name for table in w.lobby.tables] == ["c", "den"]


def with_lone_motion(client, *out, end=False):
    """The client's log, and a motion that only it has signed."""
    body = game(client).motions.body(Proposal(out, end=end), [client.me], client.room.stand_ins)
    signature = Identity(client.secret).sign(entries.to_sign(body))
    return [*client.seat.lines, entries.write(body, [signature])]


async def test_an_upload_in_which_one_of_four_votes_out_the_rest_is_refused(
    autojump_clock, tmp_path
):
    table = MemoryGame()
    table.run(until=lambda: table.game.deal.board)
    lines = [*table.lines, table.motion(1, 2, 3, by=[0])]
    async with world(tmp_path) as w, w.raw("Ann", me=table.identities[0], **holding(lines)) as link:
        assert await upload(link, lines) == messages.Refused(Refusal.BAD_UPLOAD)
        assert len(w.lobby.tables) == 0


async def test_a_bot_that_a_player_invents_gets_no_line_into_a_live_table(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob = await begin(w, bots=2)
        await until(lambda: bob.seat.lines == ann.seat.lines)
        me = Identity(bob.secret)
        puppet = Identity(bytes(32))
        bob.stop()
        lines = [
            *bob.seat.lines,
            bob.seat.sign(moves.Leave(puppet.player("Gaby", "easy", hosted=True), None)),
        ]
        bot = Seat(lines[0], puppet)
        for line in lines[1:]:
            bot.read(line)
        for tried in (lines, [*lines, bot.sign(moves.Reveal(None))]):
            async with w.raw("Bob", me=me, **holding(tried)) as link:
                await upload(link, tried)
        await trio.sleep(5)
        assert (ann.table.holders[1].name, ann.table.halted, ann.room.gathering) == (
            "Bob",
            False,
            False,
        )


async def test_a_game_that_was_cleared_away_does_not_get_its_bots_back(autojump_clock, tmp_path):
    """Otherwise a player could learn the bots' cards by playing a copy of the game alone, and then
    have that copy deleted too."""
    async with world(tmp_path) as w:
        clients = await begin(w, bots=2)
    async with world(tmp_path) as w:
        w.lobby.tables.delete(*w.lobby.tables)
        ann, _bob = come_back(w, clients)
        await until(lambda: set(ann.away) == {2, 3})


async def test_a_player_with_a_shorter_log_who_arrives_first_joins_the_others(
    autojump_clock, tmp_path
):
    async with world(tmp_path / "old") as w:
        ann, bob, *others = await begin(w)
        ann.stop()
        bob.agree(0)
        await hands_scored(bob, 1)
    async with world(tmp_path / "new", machine=1) as w:
        [ann] = come_back(w, [ann], asked_to_resume=True)
        await until(lambda: ann.online)
        come_back(w, [bob, *others], asked_to_resume=True)
        await hands_scored(ann, 1)
        assert len(w.lobby.tables) == 1


async def test_two_who_sign_a_finished_games_result_late_share_one_table(autojump_clock, tmp_path):
    table = MemoryGame(rules=Rules(hands=1))
    table.run(until=lambda: table.game.result)
    async with world(tmp_path) as w:
        journals = [Journal(table.secrets[seat], list(table.lines)) for seat in (0, 1)]
        late = [await w.seated(NAMES[seat], journal=journals[seat]) for seat in (0, 1)]
        await until(lambda: all(len(game(client).confirmed) == 2 for client in late))
        assert len(w.lobby.tables) == 1


async def test_an_invented_charter_takes_no_watcher_from_their_table(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        await begin(w, bots=3)
        fan = await w.seated("Fan", SeatRequest("den", watch=True))
        other = MemoryGame()
        lines = [
            write_charter(replace(other.charter, players=(*other.charter.players[:3], fan.me)))
        ]
        async with w.raw("Ann", me=other.identities[0], **holding(lines)) as link:
            await upload(link, lines)
        w.network.cut("Fan")
        await trio.sleep(10)
        assert (fan.online, fan.error) == (True, None)
