"""Lost seats and votes, through the real lobby."""

import pytest
import trio

from netcards.game.events import Proposal
from netcards.game.game import Game
from netcards.hearts import Rules
from netcards.player import commands
from netcards.player.commands import Agree, Decline, Sit, Unavailable
from netcards.player.snapshot import Status
from netcards.protocol import entries, messages, moves
from netcards.protocol.charter import TableOptions
from netcards.protocol.identity import Identity
from netcards.protocol.messages import Refusal, SeatRequest, Setup
from tests.lobby.games import holders, stalled_by_bob
from tests.support.memory import game, hands_scored, until, with_bots, world


async def test_a_dead_laptop_costs_one_key_each_and_not_the_hand(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob, cy = await stalled_by_bob(w)
        cards = bob.question().cards
        bob.stop()
        await trio.sleep(25)
        assert (set(ann.away), ann.vote) == ({1}, None)
        asked = await until(lambda: ann.vote, seconds=10)
        assert (asked.proposal.out, asked.voids_hand) == ((1,), False)
        ann.send(Agree(asked.proposal))
        await until(lambda: cy.ballots)
        assert [[p.name for p in group] for group in (cy.vote.agreed, cy.vote.missing)] == [
            ["Ann"],
            ["Cy"],
        ]
        await trio.sleep(300)
        assert (holders(ann)[1], ann.vote) == ("Bob", None)
        cy.send(Agree(cy.vote.proposal))
        await hands_scored(ann, 1)
        assert (game(ann).sheets[0].dealt[1], game(ann).voided) == (cards, [])


async def test_a_pest_cannot_ask_again_at_once(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, _bob, cy = await stalled_by_bob(w)
        ann.agree(end=True)
        cy.send(Decline((await until(lambda: cy.vote)).proposal))
        await until(lambda: not ann.ballots)
        await trio.sleep(1)
        ann.agree(end=True)
        [ballot] = await until(lambda: cy.ballots)
        assert (cy.vote, ballot in cy.offers) == (None, True)
        assert await until(lambda: cy.vote, seconds=60) == ballot


async def test_the_lobby_and_its_bots_share_one_audit_of_each_hand(
    autojump_clock, tmp_path, monkeypatch
):
    audited = []
    audit = Game.audit
    monkeypatch.setattr(Game, "audit", lambda game: audited.append(game) or audit(game))
    async with world(tmp_path) as w:
        ann = await w.seated("Ann", with_bots(3, hands=2), plays=True)
        await until(lambda: ann.player.is_done)
        assert [audited_game is game(ann) for audited_game in audited].count(False) == 2


async def test_two_rival_proposals_are_each_asked_once(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, _bob, cy = await stalled_by_bob(w)
        ann.agree(1, end=True)
        await until(lambda: cy.ballots)
        ann.agree(1)
        await until(lambda: len(cy.ballots) == 2)
        for _ in range(2):
            cy.send(Agree(cy.vote.proposal))
        assert cy.vote is None


async def test_everyone_can_agree_that_this_hand_is_the_last(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob, cy = await stalled_by_bob(w)
        for person in (ann, bob, cy):
            person.agree(last="hand")
        await until(lambda: game(bob).is_last_hand)
        bob.start_playing()
        await until(lambda: game(ann).is_confirmed)
        assert (len(game(ann).sheets), await w.tables()) == (1, ())
        assert game(ann).result.winners


async def test_someone_replaced_while_away_is_asked_before_signing(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob, cy = await stalled_by_bob(w)
        bob.stop()
        for voter in (ann, cy):
            voter.agree(1)
        await until(lambda: holders(ann)[1] != "Bob")
        back = await w.seated("Bob", journal=bob.journal, attended=True, plays=True)
        signed = bob.journal.unsent
        await hands_scored(ann, 2)
        assert (back.status, back.journal.unsent) == (Status.REPLACED, signed)
        back.send(Sit())
        hand = (await until(back.question)).number
        await hands_scored(ann, hand)
        assert game(ann).sheets[hand - 1].players[1].name == "Bob"


@pytest.mark.parametrize(
    ("options", "patience"), [(TableOptions(), 60), (TableOptions(clock=90), 120)]
)
async def test_a_player_who_is_there_gets_the_tables_patience(
    autojump_clock, tmp_path, options, patience
):
    async with world(tmp_path) as w:
        request = SeatRequest("den", Setup(Rules(), ("easy",), options=options))
        ann, bob, cy = await stalled_by_bob(w, request)
        for voter in (ann, cy):
            voter.agree(1)
        await trio.sleep(patience - 10)
        assert (holders(ann)[1], ann.ballots[0].missing) == ("Bob", ())
        await until(lambda: bob.status is Status.REPLACED, seconds=20)


async def test_a_vote_ends_when_the_slow_player_moves(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob, cy = await stalled_by_bob(w)
        ann.agree(1)
        await until(lambda: cy.vote)
        bob.send(commands.Choose(bob.question().cards[:3]))
        await until(bob.question)
        await trio.sleep(100)
        assert (ann.ballots, cy.ballots) == ((), ())


async def test_a_no_withdraws_the_motion_for_everyone(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, _bob, cy = await stalled_by_bob(w)
        for _ in range(2):
            ann.agree(1)
            cy.send(Decline((await until(lambda: cy.vote)).proposal))
            await trio.sleep(100)
            assert (ann.ballots, cy.vote, ann.remarks[-1].name) == ((), None, "Cy")


async def test_a_staller_cannot_evict_a_player_whose_link_blips(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob, cy = await stalled_by_bob(w, attended=False)
        bob.agree(0)
        await trio.sleep(100)
        for _ in range(5):
            w.network.cut("Ann")
            await trio.sleep(20)
        assert (holders(cy)[0], [p.name for p in cy.ballots[0].agreed]) == ("Ann", ["Bob"])
        assert ann.status is Status.SEATED


async def test_a_motion_short_of_half_the_people_is_never_logged(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob, cy = await stalled_by_bob(w)
        ann.stop()
        cy.stop()
        await trio.sleep(100)
        body = game(bob).motions.body(Proposal((0, 2)), [bob.me], bob.room.stand_ins)
        signature = Identity(bob.secret).sign(entries.to_sign(body))
        bob.tell(messages.Vote(body, signature))
        await trio.sleep(100)
        assert (holders(bob)[::2], bob.error) == (["Ann", "Cy"], None)
        bob.tell(messages.Line(entries.write(body, [signature])))
        assert await until(lambda: bob.error) is Refusal.BAD_MESSAGE
        assert holders(bob)[::2] == ["Ann", "Cy"]


async def test_scripts_follow_a_fair_vote_and_start_none(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob, _cy = await stalled_by_bob(w, attended=False)
        bob.stop()
        await trio.sleep(300)
        assert ann.ballots == ()
        ann.agree(1)
        await until(lambda: holders(ann)[1] != "Bob", seconds=10)


async def test_scripts_put_out_a_cheat_who_then_stays_out(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob, _cy = await stalled_by_bob(w, attended=False)
        bob.submit(moves.Play("2C", b""))
        await hands_scored(ann, 2)
        assert (game(ann).voided[0].proof.signer.name, bob.status) == ("Bob", Status.BARRED)
        with pytest.raises(Unavailable):
            bob.send(Sit())


async def test_someone_who_was_replaced_can_replace_the_other_of_two(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann = await w.seated("Ann", with_bots(2), attended=True)
        bob = await w.seated("Bob")
        await until(lambda: ann.question() and bob.question())
        bob.agree(0)
        await until(lambda: ann.status is Status.REPLACED)
        ann.send(Sit())
        bob.stop()
        ann.send(Agree((await until(lambda: ann.vote)).proposal))
        assert (await until(ann.question)).seat == 0


async def test_a_false_result_cannot_close_the_table(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann = await w.seated("Ann", with_bots(2))
        bob = await w.seated("Bob")
        await until(ann.question)
        await ann.leave()
        await until(bob.question)
        bob.tell(messages.Line(bob.seat.sign(moves.Result((0, 0, 0, 0)))))
        await trio.sleep(10)
        assert len(await w.tables()) == 1


async def test_nudges_hints_and_chat_history(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob, cy = await stalled_by_bob(w)
        for request in (messages.Nudge(1), messages.Hinted(), messages.Say("hurry")):
            ann.send(request)
        await until(lambda: cy.room.hints == (1, 0, 0, 0) and len(bob.remarks) == 2)
        assert (type(bob.remarks[0]), len(cy.remarks)) == (messages.Nudged, 1)
        bob.stop()
        w.network.cut("Cy")
        back = await w.seated("Bob", journal=bob.journal)
        await trio.sleep(20)
        assert [[said.text for said in client.remarks] for client in (back, cy)] == [["hurry"]] * 2


async def test_scripts_do_not_end_a_game_over_one_lost_seat(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob, _cy = await stalled_by_bob(w, attended=False)
        bob.stop()
        ann.agree(1, end=True)
        await trio.sleep(200)
        assert [person.name for person in ann.ballots[0].missing] == ["Cy"]
