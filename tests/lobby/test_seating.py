"""Which table and seat each client gets, and how long a table is kept."""

from copy import deepcopy

import trio

from lobby.limits import Limits
from netcards.hearts import Rules
from netcards.protocol import messages
from netcards.protocol.messages import Refusal, SeatRequest, Setup
from tests.support.memory import DEN, game, hands_scored, names, until, with_bots, world


async def test_players_who_name_no_table_meet_at_one_and_a_fifth_starts_another(
    autojump_clock, tmp_path
):
    async with world(tmp_path) as w:
        players = [await w.seated("Ann", SeatRequest()) for _ in range(5)]
        await until(lambda: all(player.seat for player in players[:4]))
        assert names(players[0]) == ["Ann", "Ann 2", "Ann 3", "Ann 4"]
        assert (players[4].room.name, players[4].seat) == ("2", None)


async def test_the_log_has_every_join_before_the_game_begins(autojump_clock, tmp_path, caplog):
    caplog.set_level("INFO")
    async with world(tmp_path) as w:
        ann = await w.seated("Ann", with_bots(3))
        await until(lambda: ann.seat)
    assert caplog.text.index("Ann joins") < caplog.text.index("the game begins")


async def test_whoever_opens_a_table_picks_the_rules_and_the_bots(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann = await w.seated("Ann", SeatRequest("Café", Setup(Rules(moon="new"), ("expert",))))
        bob = await w.seated("Bob", SeatRequest(" CAFE ", Setup(Rules(target=150))))
        assert bob.room.rules == Rules(moon="new")
        bob.tell(messages.SetBot(2, "easy"))
        ann.tell(messages.SetBot(1, "easy"))
        ann.tell(messages.SetBot(3, None))
        await trio.sleep(10)
        assert names(bob) == ["Ann", "Bob", None, None]
        [listed] = await w.tables()
        assert (listed.name, listed.names, listed.rules.moon) == ("Café", ("Ann", "Bob"), "new")


async def test_a_seated_players_name_gives_no_access_to_the_seat(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann = await w.seated("Ann", with_bots(3))
        await until(lambda: ann.seat)
        ann.stop()
        impostor = await w.seated("Ann")
        assert (impostor.error, impostor.seat) == (Refusal.TABLE_FULL, None)
        await trio.sleep(40)
        assert names(await w.seated("Ann")) == ["Ann", None, None, None]
        back = await w.seated("laptop", journal=ann.journal)
        assert (await until(back.question)).seat == 0


async def test_the_same_key_in_a_second_window_takes_the_seat_over(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        first = await w.seated("Ann", with_bots(3))
        await until(first.question)
        second = await w.seated("laptop", journal=deepcopy(first.journal))
        await until(lambda: first.error and second.question())
        assert (first.error, second.seat.number) == (Refusal.SEAT_TAKEN_OVER, 0)


async def test_a_private_room_is_unlisted_and_takes_its_code_however_typed(
    autojump_clock, tmp_path
):
    async with world(tmp_path) as w:
        ann = await w.seated("Ann", SeatRequest(setup=Setup(private=True)))
        assert await w.tables() == ()
        stranger = await w.seated("Eve", SeatRequest())
        friend = await w.seated("Bob", SeatRequest(ann.room.name.replace("-", " ")))
        assert (names(stranger)[:2], names(friend)[:2]) == (["Eve", None], ["Ann", "Bob"])
        guesses = [await w.seated("Eve", SeatRequest(f"000-00{n}")) for n in range(5)]
        assert {guess.error for guess in guesses} == {Refusal.NO_SUCH_TABLE}
        assert (await w.seated("Eve", SeatRequest(ann.room.name))).error is Refusal.TOO_MANY_GUESSES


async def test_a_waiting_seat_is_held_a_while_and_an_empty_table_goes(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann = await w.seated("Ann")
        bob = await w.seated("Bob")
        bob.stop()
        await trio.sleep(20)
        assert (names(ann)[1], ann.room.players[1].key not in ann.room.absent) == ("Bob", False)
        await until(lambda: names(ann)[1] is None, seconds=25)
        await ann.leave()
        assert len(w.lobby.tables) == 0


async def test_a_spectator_sees_no_hand_and_can_leave_without_harm(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann = await w.seated("Ann", with_bots(3), plays=True)
        fan = await w.seated("Fan", SeatRequest("den", watch=True))
        await hands_scored(fan, 1)
        await hands_scored(ann, 1)
        assert all(table.view is None for _, table in fan.events)
        assert game(fan).sheets[0].dealt == game(ann).sheets[0].dealt
        fan.tell(messages.Say("bravo \x1b[2J"))
        await until(lambda: ann.remarks)
        assert [(chat.name, chat.text, chat.seat) for chat in ann.remarks] == [
            ("Fan", "bravo [2J", None)
        ]
        fan.stop()
        await hands_scored(ann, 2)


async def test_a_finished_game_frees_its_name_and_is_kept_for_a_time(
    autojump_clock, tmp_path, caplog
):
    caplog.set_level("INFO")
    async with world(tmp_path) as w:
        ann = await w.seated("Ann", with_bots(3, hands=1), plays=True)
        await until(lambda: ann.player.is_done)
        assert "game over: Ann" in caplog.text
        ann.stop()
        await until(lambda: len(w.lobby.tables) == 0)
        assert names(await w.seated("Bob", DEN))[0] == "Bob"
        await w.lobby.tables.wait_until_durable()
    async with world(tmp_path, limits=Limits(seconds_idle_is_kept=-1)) as w:
        again = await w.seated("Ann", secret=ann.secret)
        await until(lambda: again.online)
        assert game(again).result == game(ann).result
        assert "[table den] cleared away" in caplog.text
    async with world(tmp_path, limits=Limits(seconds_confirmed_is_kept=-1)) as w:
        await trio.sleep(1)
        too_late = await w.seated("Ann", secret=ann.secret)
        assert (too_late.seat, names(too_late)[1]) == (None, None)


async def test_a_code_that_a_person_mistypes_without_dashes_opens_no_table(
    autojump_clock, tmp_path
):
    async with world(tmp_path) as w:
        typed = SeatRequest("123456789")
        assert (await w.seated("Ann", typed, attended=True)).error is Refusal.NO_SUCH_TABLE
        assert (await w.seated("A script", typed)).room.name == "123456789"
