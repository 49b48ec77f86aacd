"""Which copy of a game is the real one, whether it is over, and who is told."""

import shutil
from copy import deepcopy

import pytest
import trio

from lobby.host import Host
from netcards.game import record
from netcards.game.copies import outweighs
from netcards.hearts import Rules
from netcards.io.connect import receive_reply
from netcards.player.commands import Agree
from netcards.player.journal import Journal
from netcards.protocol import entries
from netcards.protocol.messages import Refusal, Refused, SeatRequest, Setup
from netcards.protocol.moves import Seated
from tests.lobby.games import (
    begin,
    come_back,
    commitments,
    deliver,
    fetch,
    holders,
    holding,
    stalled_by_bob,
    whereabouts,
)
from tests.support.memory import game, hands_scored, run_sql, until, with_bots, world
from tests.support.memory_game import MemoryGame

ONE_HAND = Rules(hands=1)


def parted_copies():
    """The host played a card that nobody else saw. The others voted the host out, and finished."""
    stale = MemoryGame(rules=ONE_HAND)
    real = MemoryGame(rules=ONE_HAND)
    for copy in (stale, real):
        copy.run(until=lambda copy=copy: copy.game.deal.board and copy.game.deal.due == {0})
    stale.step()
    real.carry(0)
    return stale, real.run()


def has_a_choice_of_card(seat):
    view = seat.question()
    return view is not None and view.board is not None and len(view.legal_moves()) > 1


def test_the_copy_that_more_people_signed_is_the_real_one():
    stale, real = parted_copies()
    assert (outweighs(real.game, stale.game), outweighs(stale.game, real.game)) == (True, False)
    assert not outweighs(real.game, real.game)


def test_one_of_two_who_finished_with_a_late_friend_has_the_real_copy():
    stale = MemoryGame(rules=Rules(hands=2))
    real = MemoryGame(rules=Rules(hands=2))
    for copy in (stale, real):
        copy.leave(2)
        copy.leave(3)
        copy.run(until=lambda copy=copy: copy.game.deal.board and copy.game.deal.due == {0})
    stale.step()
    real.carry(0)
    zoe = real.newcomer("Zoé")
    real.carry(admit=Seated(2, zoe))
    real.run(until=lambda: real.game.sheets)
    real.seat_again(2, real.identity(zoe))
    real.make(2, real.seats[2].commit())
    assert outweighs(real.run().game, stale.game)


def test_a_card_that_its_player_never_saw_logged_does_not_count_against_their_own_copy():
    """Two people are left. The host's lobby logged a card from each before it fell asleep."""
    stale = MemoryGame(rules=ONE_HAND)
    real = MemoryGame(rules=ONE_HAND)
    for copy in (stale, real):
        copy.leave(2)
        copy.leave(3)
        copy.run(until=lambda copy=copy: copy.game.deal.board and copy.game.deal.due == {1})
    stale.step()
    stale.run(until=lambda: stale.game.last_signed[stale.identities[0].key] >= len(real.lines))
    real.carry(0)
    real.run()
    assert outweighs(real.game, stale.game)


@pytest.mark.parametrize("people", [2, 3, 4])
def test_one_person_cannot_take_a_card_back_by_leaving_in_another_copy(people):
    played = MemoryGame(rules=ONE_HAND)
    forged = MemoryGame(rules=ONE_HAND)
    for copy in (played, forged):
        for seat in range(people, 4):
            copy.leave(seat)
        copy.run(until=lambda copy=copy: has_a_choice_of_card(copy.seats[0]))
    first, second, *_ = played.seats[0].question().legal_moves()
    played.make(0, played.seats[0].play(first))
    forged.make(0, forged.seats[0].play(second))
    forged.leave(0)
    assert not outweighs(forged.game, played.game)


async def test_a_game_that_one_of_two_finished_alone_does_not_end_the_one_being_played(
    autojump_clock, tmp_path
):
    forged = MemoryGame(rules=ONE_HAND)
    forged.leave(2)
    forged.leave(3)
    async with world(tmp_path) as w:
        journals = [Journal(secret, list(forged.lines)) for secret in forged.secrets[:2]]
        ann = await w.seated("Ann", journal=journals[0])
        await w.seated("Hal", journal=journals[1])
        await trio.sleep(5)
        for line in ann.seat.lines[len(forged.lines) :]:
            forged.post(line)
        forged.carry(0, 2, 3)
        assert forged.run().game.result.winners
        assert (await deliver(w, forged.lines)).state == "playing"
        assert (ann.error, game(ann).result) == (None, None)


async def test_signatures_on_an_open_vote_cannot_be_uploaded_to_hurry_it(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob, cy = await stalled_by_bob(w)
        for voter in (ann, cy):
            voter.agree(1)
        await until(lambda: ann.ballots and not ann.ballots[0].missing)
        [tally] = ann.player._conversation.tallies
        await deliver(w, [*ann.seat.lines, entries.write(tally.motion, tally.signatures)])
        await trio.sleep(5)
        assert (holders(ann)[1], bob.error) == ("Bob", None)


async def test_asking_about_a_game_uploads_nothing_and_gets_its_record(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        assert (await whereabouts(w, bytes(32))).state == "unknown"
        assert (await deliver(w, MemoryGame().lines)).state == "unknown"
        ann = await w.seated("Ann", with_bots(2, hands=1))
        dan = await w.seated("Dan")
        await until(lambda: ann.question() and dan.question())
        await dan.leave()
        dan.stop()
        await trio.sleep(1)
        game_id = game(ann).log.game_id
        answer = await whereabouts(w, game_id)
        assert (answer.state, answer.people_here, len(w.lobby.tables)) == ("playing", 1, 1)
        ann.start_playing()
        await until(lambda: ann.player.is_done)
    run_sql(tmp_path / "lobby.db", "UPDATE tables SET finished_at = finished_at - 7 * 86400")
    async with world(tmp_path) as w:
        await trio.sleep(10)
        assert (await whereabouts(w, game_id)).state == "over"
        assert await fetch(w, game_id) == ann.seat.lines


@pytest.mark.parametrize("way", ["the friends deliver it", "the host follows"])
async def test_a_host_who_slept_is_told_and_can_fetch_the_real_game(autojump_clock, tmp_path, way):
    stale, real = parted_copies()
    async with world(tmp_path) as w:
        if way == "the host follows":
            await w.seated("Bob", journal=Journal(real.secrets[1], list(real.lines)))
        host = await w.seated("Ann", journal=Journal(stale.secrets[0], list(stale.lines)))
        if way == "the friends deliver it":
            assert (await deliver(w, real.lines)).state == "over"
        assert await until(lambda: host.error) is Refusal.WENT_ON_ELSEWHERE
        assert await fetch(w, real.game.log.game_id) == real.lines


async def test_a_signature_given_at_another_lobby_reaches_those_still_there(
    autojump_clock, tmp_path
):
    table = MemoryGame(rules=ONE_HAND)
    table.run(until=lambda: table.game.result)
    async with world(tmp_path / "other", machine=1) as w:
        bob = await w.seated("Bob", journal=Journal(table.secrets[1], list(table.lines)))
        await until(lambda: bob.player.is_done)
    async with world(tmp_path) as w:
        ann = await w.seated("Ann", journal=Journal(table.secrets[0], list(table.lines)))
        await until(lambda: ann.player.is_done)
        await deliver(w, bob.seat.lines)
        await until(lambda: len(game(ann).confirmed) == 2)
        assert ann.error is None


async def test_a_closed_game_stays_closed_until_a_player_chooses_to_resume_it(
    autojump_clock, tmp_path
):
    async with world(tmp_path) as w:
        clients = await begin(w, bots=2)
        same_hand = commitments(clients[0])
        host = Host(w.lobby.tables, w.lobby.groups, w.lobby.bans, tmp_path, "Host")
        host.close(*host.tables())
        await until(lambda: all(client.error for client in clients))
    async with world(tmp_path) as w:
        assert (await whereabouts(w, game(clients[0]).log.game_id)).state == "closed"
        [ann] = come_back(w, clients[:1])
        assert await until(lambda: ann.error) is Refusal.TABLE_CLOSED
        [ann] = come_back(w, clients[:1], asked_to_resume=True)
        await until(lambda: ann.online)
        come_back(w, clients[1:])
        await hands_scored(ann, 1)
        assert game(ann).sheets[0].commitments == same_hand


async def back_up(w, folder):
    return await Host(w.lobby.tables, w.lobby.groups, w.lobby.bans, folder, "Host").backup(
        folder / "copy"
    )


@pytest.mark.parametrize("copied", ["in the waiting room", "before a vote"])
async def test_a_restored_lobby_goes_on_with_the_same_hand_its_bots_and_its_watcher(
    autojump_clock, tmp_path, copied
):
    (tmp_path / "lobby.pem").touch()
    async with world(tmp_path) as w:
        ann = await w.seated("Ann", with_bots(1))
        bob = await w.seated("Bob")
        older = await back_up(w, tmp_path)
        cy = await w.seated("Cy")
        fan = await w.seated("Fan", SeatRequest("den", watch=True))
        await until(lambda: all(client.question() for client in (ann, bob, cy)))
        if copied == "before a vote":
            shutil.rmtree(older)
            older = await back_up(w, tmp_path)
        cy.stop()
        for voter in (ann, bob):
            voter.send(Agree((await until(lambda voter=voter: voter.vote)).proposal))
        await until(lambda: game(fan).roster.holders[2].hosted and ann.question())
        same_hand = commitments(ann)
    async with world(older) as w:
        w.network.rng.seed(1)
        seen = Journal(fan.secret, list(fan.seat.lines))
        watcher = w.sit("Fan", SeatRequest("den", watch=True), journal=seen)
        watcher.player._table_id = fan.player._table_id
        await trio.sleep(5)
        ann, _bob = come_back(w, [ann, bob])
        await hands_scored(watcher, 1)
        assert (game(watcher).sheets[0].commitments, game(watcher).voided) == (same_hand, [])
        assert [table.seating.name for table in w.lobby.tables] == ["den"]


async def test_last_weeks_game_does_not_keep_its_name_when_the_lobby_starts(
    autojump_clock, tmp_path
):
    async with world(tmp_path) as w:
        await begin(w, bots=3)
    run_sql(tmp_path / "lobby.db", "UPDATE lines SET at = at - 7 * 86400")
    async with world(tmp_path) as w:
        w.network.rng.seed(1)
        zoe = await w.seated("Zoé", attended=True)
        assert zoe.snapshot.seat == 0


async def test_a_friend_admitted_in_mid_game_follows_a_move(autojump_clock, tmp_path):
    async with world(tmp_path / "old") as w:
        [ann] = await begin(w, bots=3)
        zoe = await w.seated("Zoé", SeatRequest("den", knock=True))
        ann.send(Agree((await until(lambda: ann.vote)).proposal))
        ann.start_playing()
        await until(zoe.question)
    async with world(tmp_path / "new", machine=1) as w:
        zoe = w.sit("Zoé", SeatRequest(), journal=zoe.journal, plays=True, asked_to_resume=True)
        await until(lambda: zoe.online)
        come_back(w, [ann], asked_to_resume=True)
        zoe.send(Agree((await until(lambda: zoe.vote)).proposal))
        await hands_scored(zoe, 2)
        assert zoe.me in game(zoe).sheets[1].players


async def test_a_private_game_has_no_code_in_its_record_and_stays_private_when_it_moves(
    autojump_clock, tmp_path
):
    request = SeatRequest(setup=Setup(bots=("easy",) * 3, private=True))
    async with world(tmp_path / "old") as w:
        ann = await w.seated("Ann", request)
        await until(ann.question)
    code = ann.room.name
    assert len(code.replace("-", "")) == 9
    assert code.encode() not in record.dump(ann.seat.lines)
    for machine, asked in enumerate([SeatRequest(), SeatRequest(code)], start=1):
        async with world(tmp_path / str(machine), machine) as w:
            moved = await w.seated(
                "Ann", asked, journal=deepcopy(ann.journal), asked_to_resume=True
            )
            assert (moved.room.private, await w.tables()) == (True, ())
            assert (moved.room.name == code) == (asked.table == code)
            async with w.raw("Eve", SeatRequest(watch=True), **holding(ann.seat.lines[:1])) as link:
                assert await receive_reply(link) == Refused(Refusal.NO_SUCH_TABLE)


async def test_guests_are_told_when_the_host_quits(autojump_clock, tmp_path):
    async with world(tmp_path / "unused") as w:
        async with w.network.lobby(tmp_path / "lobby.db"):
            ann = await w.seated("Ann")
        await until(lambda: not ann.online)
        assert ann.remarks == [Refused(Refusal.LOBBY_STOPPED)]
