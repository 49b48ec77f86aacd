"""Tables that follow from another: rematches, second tables, carried-on games and drawn rounds."""

import pytest
import trio

from netcards.hearts import Rules
from netcards.player.commands import Sit
from netcards.player.snapshot import Status
from netcards.protocol import messages
from netcards.protocol.charter import CarriedScores, TableOptions
from netcards.protocol.messages import Refusal, Refused, Rematch, SeatRequest, Setup
from tests.support.memory import game, names, until, with_bots, world

THREE = SeatRequest("den", Setup(Rules(players=3, hands=1)))
SCORES = CarriedScores(bytes(32), bytes(32), hands=2, totals=(10, 20, 22, 0))


async def finish(clients):
    for client in clients:
        client.start_playing()
    await until(lambda: all(client.player.is_done for client in clients))


async def again(w, client, **asked):
    """What a player's client does when they choose a rematch."""
    client.stop()
    earlier = Rematch(game(client).log.game_id, client.me.key)
    request = SeatRequest(
        client.room.name, client.player.role.request.setup, rematch=earlier, **asked
    )
    return await w.seated(client.player.role.name, request, attended=True)


async def three_who_have_played(w, people=("Ann", "Bob", "Cy")):
    """Three people who have finished a game. The first opened the table, and has the last seat."""
    clients = [await w.seated(name, THREE, attended=True) for name in people]
    clients[0].send(messages.Swap(0, 2))
    await finish(clients)
    return clients


async def test_a_rematch_has_the_same_people_in_the_same_seats_and_the_same_opener(
    autojump_clock, tmp_path
):
    async with world(tmp_path) as w:
        ann, bob, cy = await three_who_have_played(w)
        bob = await again(w, bob)
        assert (bob.room.name, bob.room.kept_for) == ("den", ("Cy", None, "Ann"))
        cy = await again(w, cy)
        ann = await again(w, ann)
        assert (names(ann), ann.is_opener) == (["Cy", "Bob", "Ann"], True)


async def test_whoever_stops_to_read_the_coach_keeps_their_seat(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob, cy = await three_who_have_played(w)
        zoe = await w.seated("Zoé", SeatRequest(), attended=True)
        ann = await again(w, ann)
        await again(w, bob)
        await trio.sleep(300)
        assert (names(ann), zoe.status) == ([None, "Bob", "Ann"], Status.KNOCKING)
        cy = await again(w, cy)
        await until(lambda: cy.seat)
        assert cy.seat.number == 0


async def test_a_rematch_keeps_its_seats_when_the_lobby_restarts(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob, cy = await three_who_have_played(w)
        bob = await again(w, bob)
        await w.lobby.tables.wait_until_durable()
    async with world(tmp_path) as w:
        bob, ann, cy = [
            await w.seated(client.me.name, journal=client.journal, attended=True)
            for client in (bob, ann, cy)
        ]
        zoe = await w.seated("Zoé", SeatRequest("den"), attended=True)
        await trio.sleep(300)
        assert (bob.room.kept_for, zoe.status) == (("Cy", None, "Ann"), Status.KNOCKING)
        await again(w, cy)
        ann = await again(w, ann)
        assert (names(ann), ann.is_opener) == (["Cy", "Bob", "Ann"], True)


async def test_the_seat_of_someone_who_goes_home_is_soon_free(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, _bob, cy = await three_who_have_played(w)
        ann = await again(w, ann)
        await w.seated("Zoé", SeatRequest("den"), attended=True)
        cy.stop()
        await until(lambda: names(ann)[0] == "Zoé", seconds=20)


async def test_a_knock_holds_into_the_rematch_and_gets_a_bots_seat(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann = await w.seated("Ann", with_bots(3, hands=1), attended=True)
        zoe = await w.seated("Zoé", SeatRequest("den", knock=True), attended=True)
        await finish([ann])
        ann = await again(w, ann)
        assert (ann.room.kept_for[1], names(ann)[2:]) == ("Zoé", ["Colette", "Dario"])
        zoe = await again(w, zoe, knock=True)
        await until(lambda: zoe.seat and zoe.seat.number == 1)


async def test_a_private_rematch_keeps_its_code_and_needs_it(autojump_clock, tmp_path):
    private = Setup(Rules(hands=1), ("easy",) * 3, private=True)
    async with world(tmp_path) as w:
        ann = await w.seated("Ann", SeatRequest(setup=private), attended=True)
        await finish([ann])
        with_the_record = SeatRequest(rematch=Rematch(game(ann).log.game_id, ann.me.key))
        assert not (await w.seated("Eve", with_the_record)).room.private
        assert (await again(w, ann)).room.name == ann.room.name


@pytest.mark.parametrize(("first", "second"), [("den", "den 2"), ("1", "2")])
async def test_nine_people_are_offered_a_second_table_with_the_same_rules(
    autojump_clock, tmp_path, first, second
):
    setup = Setup(Rules(moon="new"), options=TableOptions(hints=False))
    async with world(tmp_path) as w:
        await w.seated("P0", SeatRequest(first, setup), attended=True)
        nine = [await w.seated(f"P{n}", SeatRequest(first), attended=True) for n in range(1, 9)]
        await w.seated("Fan", SeatRequest(first, watch=True), attended=True)
        moved = []
        for left_out in nine[3:]:
            await trio.sleep(5)
            assert left_out.room.second_table == 5
            left_out.stop()
            await trio.sleep(0.1)
            request = SeatRequest(first, second_table=True)
            moved.append(await w.seated(left_out.me.name, request, attended=True))
        charter = (await until(lambda: game(moved[0]))).log.charter
        assert (charter.name, charter.options) == (second, setup.options)
        assert charter.rules == Rules(moon="new", players=5)


def carrying_on(seat, bots=("easy",), table="den"):
    earlier = ("Ann", "Basile", "Cy", "Dev")
    return SeatRequest(table, Setup(Rules(), bots, carried=SCORES, names=earlier, seat=seat))


async def test_a_carried_on_table_keeps_each_name_in_its_seat(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        cy = await w.seated("Cy", carrying_on(2), attended=True)
        assert cy.room.kept_for == ("Ann", None, None, "Dev")
        await w.seated("Zoé", SeatRequest("den"), attended=True)
        await w.seated("ann", SeatRequest(), attended=True)
        view = await until(cy.question)
        assert names(cy) == ["ann", "Basile", "Cy", "Zoé"]
        assert (view.number, view.totals) == (3, SCORES.totals)


async def test_a_carried_on_table_cannot_be_changed_but_starts_with_whoever_is_there(
    autojump_clock, tmp_path
):
    async with world(tmp_path) as w:
        cy = await w.seated("Cy", carrying_on(2), attended=True)
        changes = [messages.Swap(2, 3), messages.SetRules(Rules(target=25), TableOptions())]
        for change in (*changes, messages.Start(None), messages.Start("easy")):
            cy.send(change)
        view = await until(cy.question)
        assert cy.remarks == [Refused(Refusal.TERMS_FIXED)] * 3
        assert (view.seat, view.rules) == (2, Rules())


async def test_those_who_carry_one_game_on_meet_and_nobody_else_gets_its_scores_unasked(
    autojump_clock, tmp_path
):
    async with world(tmp_path) as w:
        other = await w.seated("Eve", SeatRequest("den"))
        assert (await w.seated("Cy", carrying_on(2))).error is Refusal.NAME_TAKEN
        cy = await w.seated("Cy", carrying_on(2, table=None))
        dev = await w.seated("Devi", carrying_on(3, table=None))
        assert (dev.room.name, names(dev)[2:]) == (cy.room.name, ["Cy", "Dev"])
        script = await w.seated("Gus", SeatRequest(setup=Setup()))
        assert script.room.name == other.room.name


async def test_the_lobby_can_open_a_table_for_given_people_and_read_its_scores(
    autojump_clock, tmp_path
):
    async with world(tmp_path) as w:
        setup = Setup(Rules(hands=1), ("easy",))
        table = w.lobby.tables.open_round_table(setup, ["Ann", "Dario", "Cy"], "a group")
        await trio.sleep(40)
        request = SeatRequest(table.seating.name)
        people = [await w.seated(name, request, attended=True) for name in ("Cy", "Ann", "Dario")]
        await until(lambda: game(people[0]), seconds=4)
        assert names(people[0])[:3] == ["Ann", "Dario", "Cy"]
        await finish(people)
        assert (table.is_over, table.game.totals) == (True, game(people[0]).totals)


async def test_a_drawn_table_that_nobody_comes_to_goes(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        w.lobby.tables.open_round_table(Setup(Rules(players=3)), ["Ann", "Bob", "Cy"], "a group")
        await trio.sleep(70)
        assert len(w.lobby.tables) == 0


@pytest.mark.parametrize("has_begun", [False, True])
async def test_asking_for_a_seat_when_none_is_free_says_so(autojump_clock, tmp_path, has_begun):
    async with world(tmp_path) as w:
        ann = await w.seated("Ann", THREE, attended=True)
        ann.send(messages.Hold(on=not has_begun))
        for name in ("Bob", "Cy"):
            await w.seated(name, THREE)
        await trio.sleep(10)
        fan = await w.seated("Fan", SeatRequest("den", watch=True))
        await until(lambda: fan.online)
        fan.send(Sit())
        assert await until(lambda: fan.remarks) == [Refused(Refusal.NO_SEAT_TO_TAKE)]
