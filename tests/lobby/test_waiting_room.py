"""A table before its game: the countdown, the opener's changes, names and partners."""

import pytest
import trio

from netcards.hearts import Rules
from netcards.player.commands import Sit
from netcards.player.snapshot import Status
from netcards.protocol import messages
from netcards.protocol.charter import TableOptions
from netcards.protocol.messages import Refusal, Refused, SeatRequest, Setup
from netcards.protocol.moves import Result
from tests.support.memory import DEN, game, names, until, with_bots, world


async def people(w, *names, request=DEN):
    return [await w.seated(name, request, attended=True) for name in names]


async def test_people_get_a_countdown_that_anyone_can_hold(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob = await people(w, "Ann", "Bob", request=with_bots(2))
        assert bob.starts_at - trio.current_time() == pytest.approx(5, abs=0.5)
        bob.send(messages.Hold(on=True))
        await trio.sleep(60)
        assert (ann.seat, ann.starts_at, ann.room.held_by) == (None, None, "Bob")
        bob.send(messages.Hold(on=False))
        await trio.sleep(4)
        assert ann.seat is None
        await until(lambda: ann.seat, seconds=10)


async def test_scripts_and_solo_games_and_the_opener_start_at_once(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        scripts = [await w.seated(name, with_bots(2)) for name in ("Ann", "Bob")]
        [solo] = await people(w, "Cy", request=SeatRequest("solo", with_bots(3).setup))
        dev, eli = await people(w, "Dev", "Eli", request=SeatRequest("early"))
        eli.send(messages.Hold(on=True))
        dev.send(messages.Start("easy"))
        await until(lambda: all(client.seat for client in (*scripts, solo, dev)), seconds=4)


async def test_the_opener_changes_the_size_and_moves_people_and_stays_the_opener(
    autojump_clock, tmp_path
):
    async with world(tmp_path) as w:
        ann, bob, cy, _dev = await people(w, "Ann", "Bob", "Cy", "Dev")
        six = Rules(players=6, sun=True)
        no_hints = TableOptions(hints=False)
        bob.send(messages.SetRules(six, no_hints))
        ann.send(messages.SetRules(Rules(players=3), no_hints))
        ann.send(messages.SetRules(six, no_hints))
        ann.send(messages.SetBot(4, "easy"))
        ann.send(messages.Swap(0, 4))
        cy.send(messages.Rename("bob"))
        await trio.sleep(20)
        before = messages.SetRules(DEN.setup.rules, TableOptions())
        change = messages.RulesChanged("Ann", before, messages.SetRules(six, no_hints))
        assert set(bob.remarks) == {Refused(Refusal.NOT_OPENER), change}
        assert ann.remarks == [Refused(Refusal.TOO_FEW_SEATS), change]
        assert (names(bob), ann.is_opener) == (["Ada", "Bob", "bob 2", "Dev", "Ann", None], True)
        ann.send(messages.Start("easy"))
        view = await until(cy.question)
        assert (view.rules, len(view.cards), cy.table.charter.options) == (six, 8, no_hints)


async def test_a_fifth_waits_in_the_room_and_can_be_swapped_in(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob, *_ = await people(w, "Ann", "Bob", "Cy", "Dev")
        ann.send(messages.Hold(on=True))
        [eli] = await people(w, "Eli", request=SeatRequest())
        [knock] = await until(lambda: ann.knocks)
        ann.send(messages.SwapIn(knock.key, 1))
        ann.send(messages.Hold(on=False))
        await until(lambda: eli.question() and bob.table)
        assert (eli.seat.number, bob.status, bob.error) == (1, Status.WATCHING, None)


async def test_someone_removed_is_told_and_stays_away(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, pest = await people(w, "Ann", "Pest")
        ann.send(messages.Remove(pest.me.key))
        await until(lambda: pest.error and names(ann)[1] is None)
        assert pest.error is (await w.seated("Pest")).error is Refusal.REMOVED
        assert (await w.seated("Pest", SeatRequest())).room.name != "den"


async def test_a_spectator_who_asks_first_waits_for_the_rematch(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        fan = await w.seated("Fan", SeatRequest("den", with_bots(2).setup, watch=True))
        await trio.sleep(100)
        ann = await w.seated("Ann", with_bots(2))
        fan.send(Sit())
        await until(lambda: ann.question() and fan.question())


async def test_the_opener_of_a_private_room_wakes_in_the_same_room(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann = await w.seated("Ann", SeatRequest(setup=Setup(private=True), must_be_new=True))
        code = ann.room.name
        serving = w.network._serving
        w.network.cut("Ann")
        w.network._serving = None
        await trio.sleep(45)
        assert len(w.lobby.tables) == 0
        w.network._serving = serving
        await until(lambda: ann.online)
        assert names(await w.seated("Bob", SeatRequest(code)))[:2] == ["Ann", "Bob"]


async def test_a_rematch_need_not_wait_for_someone_who_never_signed(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        request = with_bots(2, hands=1)
        ann, bob = [await w.seated(name, request, plays=True) for name in ("Ann", "Bob")]
        bob.player._own_log.submit = lambda move, submit=bob.player._own_log.submit: (
            None if isinstance(move, Result) else submit(move)
        )
        await until(lambda: game(ann) and game(ann).confirmed)
        for client in (ann, bob):
            client.stop()
        await trio.sleep(2)
        assert (await w.seated("Ann", request, attended=True)).status is Status.SEATED


async def test_three_people_can_start_with_no_bot_and_two_cannot(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, _bob = await people(w, "Ann", "Bob", request=with_bots(1, players=6))
        ann.send(messages.Start(None))
        assert await until(lambda: ann.remarks) == [Refused(Refusal.TOO_FEW_PEOPLE)]
        await people(w, "Cy")
        ann.send(messages.Start(None))
        view = await until(ann.question)
        assert (view.rules.players, names(ann)) == (3, ["Ann", "Bob", "Cy"])


@pytest.mark.parametrize("drops", ["before the table fills", "in the countdown"])
async def test_no_game_starts_with_someone_who_has_dropped(autojump_clock, tmp_path, drops):
    async with world(tmp_path) as w:
        ann, bob, _cy = await people(w, "Ann", "Bob", "Cy")
        if drops == "in the countdown":
            await people(w, "Dev")
            bob.stop()
        else:
            bob.stop()
            await people(w, "Dev")
        await trio.sleep(60)
        assert ann.seat is None
        await people(w, "Eli")
        await until(lambda: ann.seat)
        assert names(ann) == ["Ann", "Eli", "Cy", "Dev"]


async def test_starting_now_leaves_out_someone_who_has_dropped(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob = await people(w, "Ann", "Bob")
        bob.stop()
        await until(lambda: ann.room.absent)
        ann.send(messages.Start("easy"))
        await until(ann.question)
        assert "Bob" not in names(ann)


@pytest.mark.parametrize("name", ["Dario", "dário", "Dаrio"])
async def test_a_bot_gives_up_a_name_that_a_person_has(autojump_clock, tmp_path, name):
    async with world(tmp_path) as w:
        await w.seated("Ann", with_bots(2))
        person = await w.seated(name)
        await until(person.question)
        assert names(person) == ["Ann", name, "Colette", "Maya"]


async def test_the_bot_that_takes_a_seat_has_no_persons_name(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann = await w.seated("Ann", with_bots(2))
        elsa = await w.seated("Elsa")
        await w.seated("Maya", SeatRequest("den", watch=True))
        await until(lambda: ann.question() and ann.room.watchers)
        await ann.leave()
        await until(lambda: game(elsa).roster.holders[0].hosted)
        assert game(elsa).roster.holders[0].name == "Nino"


@pytest.mark.parametrize(("size", "seats"), [(4, (0, 2)), (6, (0, 3))])
async def test_two_people_among_bots_are_partners(autojump_clock, tmp_path, size, seats):
    async with world(tmp_path) as w:
        couple = await people(
            w, "Ann", "Bob", request=with_bots(size - 2, players=size, partners=True)
        )
        assert tuple(person.snapshot.seat for person in couple) == seats


async def test_partners_choose_each_other(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob, cy = await people(w, "Ann", "Bob", "Cy", request=with_bots(0, partners=True))
        ann.send(messages.Hold(on=True))
        await people(w, "Dev")
        bob.send(messages.ChoosePartner(2))
        await until(lambda: cy.room.partner_wishes == (None, 2, None, None))
        assert names(cy) == ["Ann", "Bob", "Cy", "Dev"]
        cy.send(messages.ChoosePartner(1))
        await until(lambda: names(cy) == ["Ann", "Bob", "Dev", "Cy"])
        assert cy.room.partner_wishes == (None,) * 4


async def test_someone_with_no_wish_lands_with_the_people_who_are_there(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        [gone] = await people(w, "Gus", request=SeatRequest("attic"))
        gone.stop()
        ann, _bob = await people(w, "Ann", "Bob", request=with_bots(2))
        await until(ann.question)
        [zoe] = await people(w, "Zoé", request=SeatRequest())
        assert zoe.room.name == "den"
