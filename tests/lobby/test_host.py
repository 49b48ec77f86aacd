"""The host's powers, through the console's commands."""

import pytest
import trio

from lobby.console.commands import Commands
from lobby.host import Host
from lobby.limits import Limits
from lobby.storage import backup, database
from netcards.hearts import Rules
from netcards.io import disk
from netcards.protocol.messages import Refusal, Refused, SeatRequest, Setup, Start
from tests.support.memory import game, hands_scored, until, with_bots, world

PRIVATE = SeatRequest(setup=Setup(private=True))


def console(w, folder):
    return Commands(Host(w.lobby.tables, w.lobby.groups, w.lobby.bans, folder, "Host"))


async def test_who_and_tables_show_everyone_but_no_room_code(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        run = console(w, tmp_path).run
        assert (await run("who"), await run("tables")) == ("Nobody is here.", "There is no table.")
        await w.seated("Ann", with_bots(1))
        await w.seated("Cy", SeatRequest("den", watch=True))
        bob = await w.seated("Bob", PRIVATE)
        who = await run("  WHO ")
        tables = await run("tables")
        assert "Ann  Ann  plays at table den" in who and "Cy  Cy  watches at table den" in who
        assert "den  waiting  Ann, a bot" in tables
        assert "Bob's private room" in who and bob.room.name not in who + tables
        assert await run("close bob’s private room") == "Closed Bob's private room."


@pytest.mark.parametrize("version", [1, 2])
async def test_say_reaches_every_table_as_plain_text(version, autojump_clock, tmp_path):
    async with world(tmp_path, version) as w:
        guests = [await w.seated("Ann"), await w.seated("Bob", PRIVATE)]
        await console(w, tmp_path).run("say Pizza\x1b is  here")
        await until(lambda: all(guest.remarks for guest in guests))
        assert {(g.remarks[0].name, g.remarks[0].text) for g in guests} == {
            ("Host", "Pizza is here")
        }


async def test_a_kick_frees_a_waiting_seat_and_namesakes_are_told_apart(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        commands = console(w, tmp_path)
        ann = await w.seated("Ann")
        first = await w.seated("Zoé")
        second = await w.seated("zoe", PRIVATE)
        assert "Several people" in await commands.run("kick zoe")
        begun, labels = commands.complete("kick z")
        assert (begun, len(labels)) == ("z", 2)
        await commands.run(f'kick "{labels[0]}"')
        await until(lambda: first.error and ann.room.players[1] is None, seconds=10)
        assert (first.error, second.error) == (Refusal.KICKED, None)


async def test_a_kick_in_a_game_costs_no_deal(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob = (w.sit(name, with_bots(2), plays=True) for name in ("Ann", "Bob"))
        await until(lambda: ann.seat and (board := game(ann).deal.board) and board.tricks)
        deal = game(ann).deal
        seat = bob.seat.number
        await console(w, tmp_path).run("kick bob")
        await trio.sleep(40)
        assert bob.error is Refusal.KICKED
        ann.agree(seat)
        await until(lambda: game(ann).roster.holders[seat].hosted)
        assert game(ann).deal is deal
        await hands_scored(ann, 1)


async def test_a_ban_lasts_across_a_restart_until_it_is_lifted(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        bob = await w.seated("Bob")
        await console(w, tmp_path).run("ban Bob")
        await console(w, tmp_path).run("ban 192.0.2.7")
        assert await until(lambda: bob.error) is Refusal.BANNED
        await w.lobby.tables.wait_until_durable()
    async with world(tmp_path) as w:
        run = console(w, tmp_path).run
        assert set((await run("ban")).splitlines()) == {"Bob  Bob", "192.0.2.7"}
        assert (await w.seated("Bob")).error is Refusal.BANNED
        assert (await w.seated("Ann")).error is None
        await run("unban bob")
        assert (await w.seated("Bob")).error is None


async def test_a_ban_says_who_else_it_would_keep_out_and_asks(autojump_clock, tmp_path):
    async with world(tmp_path) as w, w.raw("Ann", SeatRequest("den")):
        await until(lambda: len(w.lobby.tables))
        await w.seated("Ann")
        run = console(w, tmp_path).run
        for answer in ("no", "", "who"):
            assert "would also keep out: Ann 2" in await run("ban Ann")
            await run(answer)
            assert "There is no command" in await run("yes")
        assert list(w.lobby.bans) == []
        await run("ban Ann")
        assert "Ann is banned" in await run(" YES ")
        assert list(w.lobby.bans) == [("Ann", "Ann")]


async def test_a_backup_is_synced_with_its_folders(tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(disk, "sync_folder", synced.append)
    database.connect(tmp_path / "lobby.db").close()
    (tmp_path / "lobby.pem").touch()
    copy = backup.make(tmp_path, None)
    assert synced[-3:] == [copy, tmp_path / "backups", tmp_path]


async def test_a_client_that_hosts_cannot_be_banned_from_its_own_lobby(autojump_clock, tmp_path):
    async with world(tmp_path, hosts_address="Ann") as w:
        ann = await w.seated("Ann")
        host = Host(w.lobby.tables, w.lobby.groups, w.lobby.bans, tmp_path, "Ann")
        host.ban(*host.people())
        host.ban_address("Ann")
        assert ((await w.seated("Ann")).error, ann.error) == (None, None)


@pytest.mark.parametrize("seconds", [1, 5.5, 6, 7, 9])
async def test_a_closed_table_is_gone_for_good(seconds, autojump_clock, tmp_path, caplog):
    """During the countdown, the deal or the play, with moves still on their way."""
    async with world(tmp_path) as w:
        players = [w.sit(name, with_bots(2), plays=True, attended=True) for name in ("Ann", "Bob")]
        await until(lambda: all(player.room for player in players))
        await trio.sleep(seconds)
        assert await console(w, tmp_path).run("close table DEN") == "Closed table den."
        await trio.sleep(60)
        assert [player.error for player in players] == [Refusal.TABLE_CLOSED] * 2
        assert (len(w.lobby.tables), caplog.text) == (0, "")
    async with world(tmp_path) as w:
        assert len(w.lobby.tables) == 0


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("", ""),
        ("dance", "There is no command"),
        ("kick", "Type: kick NAME"),
        ("stop it", "Type: stop"),
        ("kick %s", "Nobody here is called"),
        ("unban ''", "is not banned"),
        ("close 482-913", "There is no table"),
        ("say " + "a" * 201, "too long"),
        ("backup {folder}/lobby.db", "wrong kind of file or folder"),
    ],
)
async def test_each_mistake_is_explained(line, answer, autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        commands = console(w, tmp_path)
        assert answer in await commands.run(line.format(folder=tmp_path))
        assert not commands.stopped.is_set()


async def test_a_table_that_would_pass_the_limit_on_bots_is_refused(autojump_clock, tmp_path):
    def solo(name):
        return SeatRequest(name, Setup(Rules(), ("easy",) * 3))

    async with world(tmp_path, limits=Limits(bots=6, bots_per_address=3)) as w:
        for name, table, error in [
            ("Ann", "a", None),
            ("Ann", "b", Refusal.TOO_MANY_BOTS),
            ("Bob", "c", None),
            ("Cy", "d", Refusal.TOO_MANY_BOTS),
        ]:
            client = w.sit(name, solo(table))
            await until(lambda client=client: client.question() or client.error)
            assert client.error is error
        cy = await w.seated("Cy")
        cy.tell(Start("easy"))
        assert await until(lambda: cy.remarks) == [Refused(Refusal.NO_MORE_BOTS)]
        assert (cy.error, cy.seat, len(w.lobby.tables)) == (None, None, 3)
