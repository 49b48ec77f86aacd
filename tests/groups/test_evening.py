"""An evening at the real lobby: who is let in, what they are sent, and the rounds."""

import random

import pytest
import trio

from client.groups import asking
from lobby.host import Host
from lobby.limits import Limits
from netcards.groups import group as limits
from netcards.groups import messages
from netcards.groups.facts import Membership, UsualRules
from netcards.groups.keys import GroupKey
from netcards.groups.messages import GroupRefusal, GroupRefused, StartRound
from netcards.hearts import Rules
from netcards.protocol.messages import Chat, Refusal, Refused, Say, SeatRequest
from tests.support import seasons
from tests.support.fast_masks import fast_masks
from tests.support.members import FRIDAY, Laptop, crowd
from tests.support.memory import names, until, world
from tests.support.seasons import member_id, summary

ONE_HAND = [UsualRules(0, Rules(hands=1))]
A_GAME = [summary(1, {"Ann": 0, "Bob": 5, "Dan": 21})]


@pytest.fixture(autouse=True)
def _cheap_masks():
    with fast_masks():
        yield


async def test_someone_who_missed_weeks_gets_them_and_keeps_them(tmp_path, autojump_clock):
    facts = list(seasons.random_group(300, random.Random(0)).facts.values())
    async with world(tmp_path / "lobby") as lobby:
        await (await Laptop(tmp_path, "Ann").come(lobby, facts)).go()
        bob = await Laptop(tmp_path, "Bob").come(lobby, facts[:20])
        await bob.go()
        assert len((await bob.load(lobby)).games) == 300


async def test_two_groups_with_one_name_stay_apart(tmp_path, autojump_clock):
    async with world(tmp_path / "lobby") as lobby:
        ann = await Laptop(tmp_path, "Ann").come(lobby, A_GAME)
        other_game = summary(2, {"Eve": 0, "Gus": 5, "Ivo": 21})
        eve = await Laptop(tmp_path, "Eve", GroupKey("friday", bytes(32))).come(lobby, [other_game])
        await trio.sleep(5)
        assert (ann.here, eve.here, len(ann.kept.games)) == (["Ann"], ["Eve"], 1)
        with pytest.raises(asking.RefusedForGroup) as refusal:
            await asking.key_by_name(lobby.network.connector("Zoe"), GroupKey("Friday", b"z" * 32))
        assert refusal.value.why is GroupRefusal.SEVERAL_GROUPS


async def test_newcomers_who_ask_at_once_for_one_name_get_one_group(tmp_path, autojump_clock):
    keys = []

    async def ask(number):
        proposed = GroupKey("Café" if number else "cafe", bytes([number]) * 32)
        keys.append(await asking.key_by_name(lobby.network.connector(str(number)), proposed))

    async with world(tmp_path / "lobby") as lobby, trio.open_nursery() as nursery:
        for number in range(5):
            nursery.start_soon(ask, number)
    assert len(set(keys)) == 1


async def test_a_newcomer_who_came_first_is_sent_on_to_the_real_group(tmp_path, autojump_clock):
    async with world(tmp_path / "lobby") as lobby:
        early = await Laptop(tmp_path, "Eve", GroupKey("Friday", bytes(32))).come(lobby)
        await Laptop(tmp_path, "Ann").come(lobby, A_GAME)
        assert await until(lambda: early.error) is GroupRefusal.SUPERSEDED
        assert await asking.key_by_name(lobby.network.connector("Eve"), early.key) == FRIDAY


async def test_a_name_that_looks_like_another_members_is_numbered_and_then_kept(
    tmp_path, autojump_clock
):
    async with world(tmp_path / "lobby") as lobby:
        await Laptop(tmp_path, "Alex").come(lobby)
        for _ in range(2):
            other = await Laptop(tmp_path, "other").come(
                lobby, name="\N{CYRILLIC CAPITAL LETTER A}lex"
            )
            assert other.here[1][1:] == "lex 2"
            await other.go()


async def test_a_member_whom_someone_renamed_or_removed_is_themselves_on_arriving(
    tmp_path, autojump_clock
):
    ann = member_id("Ann")
    lies = [Membership(ann, 0, "Ann"), Membership(ann, 1, "Loser", has_left=True)]
    async with world(tmp_path / "lobby") as lobby:
        await Laptop(tmp_path, "Bob").come(lobby, lies)
        laptop = await Laptop(tmp_path, "Ann").come(lobby)
        assert laptop.kept.group.members[ann] == (ann, "Ann", False)


async def test_the_61st_member_is_refused_until_one_leaves(tmp_path, autojump_clock):
    sixty = seasons.memberships([f"P{number}" for number in range(60)])
    async with world(tmp_path / "lobby") as lobby:
        member = await Laptop(tmp_path, "P0").come(lobby, sixty)
        assert (await Laptop(tmp_path, "Zoe").come(lobby)).error is GroupRefusal.TOO_MANY_MEMBERS
        await member.kept.play_as(member_id("P0"))
        await member.kept.leave()
        await member.visit.wait_until_synced()
        assert (await Laptop(tmp_path, "Zoe").come(lobby)).error is None


async def test_32_people_make_eight_tables_and_the_33rd_is_refused(tmp_path, autojump_clock):
    async with world(tmp_path / "lobby") as lobby:
        people = await crowd(lobby, tmp_path, 32)
        assert (await Laptop(tmp_path, "Zoe").come(lobby)).error is GroupRefusal.TOO_MANY_PRESENT
        await trio.sleep(60)
        assert people[0].evening.round is None
        this_round = await people[0].start()
        assert [len(table.members) for table in this_round.tables] == [4] * 8
        assert this_round.hands == 4


async def test_a_flood_of_games_is_refused_and_costs_the_others_nothing(
    tmp_path, autojump_clock, monkeypatch
):
    monkeypatch.setattr(limits, "MAX_SUMMARIES", 60)
    flood = seasons.random_group(200, random.Random(0)).facts.values()
    async with world(tmp_path / "lobby") as lobby:
        ann = await Laptop(tmp_path, "Ann").come(lobby, A_GAME)
        assert (await Laptop(tmp_path, "Bob").come(lobby, flood)).error is GroupRefusal.GROUP_FULL
        await trio.sleep(5)
        assert (ann.error, A_GAME[0] in ann.kept.group.facts.values()) == (None, True)
        assert sum(map(len, ann.kept.group.summaries.values())) == 60


@pytest.mark.parametrize(
    ("count", "usual", "seats"),
    [
        (1, UsualRules(0), 4),
        (3, UsualRules(0), 3),
        (3, UsualRules(0, least_seats=4), 4),
        (5, UsualRules(0, Rules(partners=True)), 6),
    ],
)
async def test_bots_fill_only_a_table_that_is_too_small(
    tmp_path, autojump_clock, count, usual, seats
):
    async with world(tmp_path / "lobby") as lobby:
        people = await crowd(lobby, tmp_path, count, [usual])
        await people[0].start()
        first = people[0].sit(lobby)
        await until(lambda: first.room)
        assert (first.room.rules.players, first.room.rules.hands) == (seats, 0)
        assert sum(bool(it and it.hosted) for it in first.room.players) == seats - count


async def test_a_round_with_a_restart_a_watcher_one_chat_and_someone_sitting_out(
    tmp_path, autojump_clock
):
    def said(client):
        return [it.text for it in client.remarks if isinstance(it, Chat)]

    async with world(tmp_path / "lobby") as lobby:
        people = await crowd(lobby, tmp_path, 7, ONE_HAND)
        resting = await Laptop(tmp_path, "Zoe").come(lobby, sits_out=True)
        drawn = await resting.start()
        assert drawn.table_of(member_id("Zoe")) is None
    async with world(tmp_path / "lobby") as lobby:
        for laptop in [*people, resting]:
            await laptop.come(lobby)
        players = [laptop.sit(lobby) for laptop in people]
        await until(lambda: all(player.table for player in players))
        for laptop, player in zip(people, players, strict=True):
            assert names(player) == [
                laptop.kept.name_of(it) for it in laptop.visit.my_table.members
            ]
        resting.visit.send(StartRound("easy"))
        await until(lambda: GroupRefused(GroupRefusal.ROUND_UNDER_WAY) in resting.visit.heard)
        watcher = lobby.sit("Zoe", SeatRequest(drawn.tables[0].name, watch=True))
        await until(lambda: watcher.table)

        players[0].send(Say("from a table"))
        resting.visit.send(Say("from the sofa"))
        await trio.sleep(10)
        assert all(sorted(said(it)) == ["from a table", "from the sofa"] for it in players)
        assert "from a table" in [getattr(it, "text", "") for it in resting.visit.heard]

        for player in players:
            player.start_playing()
        await until(lambda: all(table.is_over for table in resting.evening.round.tables))
        shown = {table.totals for table in resting.evening.round.tables}
        assert shown == {player.seat.game.totals for player in players}
        assert (await resting.start()).number == 2


async def test_a_table_that_everyone_has_walked_away_from_does_not_block_the_next_round(
    tmp_path, autojump_clock
):
    async with world(tmp_path / "lobby") as lobby:
        ann, bob = await crowd(lobby, tmp_path, 2)
        first = await ann.start()
        await bob.go()
        ann.visit.change_wishes(left_table=first.tables[0].name)
        await until(lambda: not ann.evening.is_playing)
        assert (await ann.start()).tables[0].members == (member_id(ann.name),)


async def test_reconnecting_does_not_reset_the_limit_on_chat(tmp_path, autojump_clock):
    async with world(
        tmp_path / "lobby", limits=Limits(chat=Limits.chat._replace(per_second=0))
    ) as lobby:
        await Laptop(tmp_path, "Ann").come(lobby)
        for _ in range(2):
            bob = await Laptop(tmp_path, "Bob").come(lobby)
            for _ in range(6):
                bob.visit.send(Say("spam"))
            await trio.sleep(5)
            await bob.go()
        assert list(bob.visit.heard).count(Refused(Refusal.CHAT_TOO_FAST)) == 2


async def test_a_damaged_season_at_the_lobby_is_rebuilt_from_a_member(
    tmp_path, autojump_clock, caplog
):
    async with world(tmp_path / "lobby") as lobby:
        await (await Laptop(tmp_path, "Ann").come(lobby, A_GAME)).go()
    [path] = tmp_path.glob("lobby/groups/*.season")
    path.write_bytes(path.read_bytes().replace(b'"total":21', b'"total":20'))
    caplog.set_level("INFO", "lobby")
    async with world(tmp_path / "lobby") as lobby:
        await Laptop(tmp_path, "Ann").come(lobby)
        bob = await Laptop(tmp_path, "Bob").come(lobby)
        assert [game.summary for game in bob.kept.games] == A_GAME
    assert str(path) in caplog.text


async def test_the_host_can_reach_and_ban_someone_between_rounds(tmp_path, autojump_clock):
    async with world(tmp_path / "lobby") as lobby:
        host = Host(lobby.lobby.tables, lobby.lobby.groups, lobby.lobby.bans, tmp_path, "Host")
        ann, pest = await crowd(lobby, tmp_path, 2)
        assert host.say("Five minutes") == 1
        host.ban(host.people()[1])
        await until(lambda: pest.error and ann.here == [ann.name])
        assert (pest.error, ann.visit.heard[0].text) == (Refusal.BANNED, "Five minutes")
        assert (await pest.come(lobby)).error is Refusal.BANNED


async def test_a_lobby_holds_only_so_many_groups(tmp_path, autojump_clock):
    async with world(tmp_path / "lobby", limits=Limits(groups=2)) as lobby:
        keys = [GroupKey(f"G{number}", bytes([number]) * 32) for number in range(3)]
        errors = [(await Laptop(tmp_path, key.name, key).come(lobby)).error for key in keys]
        assert errors == [None, None, GroupRefusal.TOO_MANY_GROUPS]


@pytest.mark.parametrize(
    "first", [StartRound("easy"), messages.Facts((), is_last=True), messages.Register(FRIDAY)]
)
async def test_nothing_is_done_for_someone_who_has_proved_nothing(tmp_path, autojump_clock, first):
    async with world(tmp_path / "lobby") as lobby:
        async with asking.connect(lobby.network.connector("Zoe")) as connection:
            connection.link.send(first)
            reply = messages.read_reply(await connection.link.receive_message())
        assert reply == Refused(Refusal.BAD_MESSAGE)
