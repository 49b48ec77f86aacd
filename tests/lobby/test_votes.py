"""Lost seats, votes and late friends, through the real lobby."""

import pytest
import trio

from netcards.game.events import Proposal
from netcards.game.game import Game
from netcards.hearts import Rules
from netcards.player import commands
from netcards.player.commands import Agree, Decline, Sit, Unavailable
from netcards.player.duties import SECONDS_FOR_AN_OWNER
from netcards.player.journal import Journal
from netcards.player.snapshot import Status
from netcards.protocol import entries, messages, moves
from netcards.protocol.charter import TableOptions
from netcards.protocol.identity import Identity
from netcards.protocol.messages import Refusal, SeatRequest, Setup
from tests.support.memory import game, hands_scored, refusal, until, with_bots, world

KNOCK = SeatRequest("den", knock=True)


async def stalled_by_bob(w, request=None, *, attended=True):
    """Ann and Cy play by themselves, beside a bot. Bob has been asked to pass."""
    request = request or with_bots(1, target=500)
    ann = await w.seated("Ann", request, plays=True, attended=attended)
    bob = await w.seated("Bob", attended=attended)
    cy = await w.seated("Cy", plays=True, attended=attended)
    await until(lambda: all(game(it) and game(it).deal.due == {1} for it in (ann, bob, cy)))
    await until(bob.question)
    await until(lambda: game(ann).deal.passes.keys() == {0, 2, 3})
    return ann, bob, cy


def holders(client):
    return [holder.name for holder in game(client).roster.holders]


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
        assert [each is game(ann) for each in audited].count(False) == 2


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


async def test_a_leave_that_would_cost_the_deal_is_never_logged(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob, cy = await stalled_by_bob(w)
        ann.stop()
        bob.tell(messages.Line(bob.seat.sign(moves.Leave(bob.room.stand_ins[1], None))))
        await until(lambda: holders(cy)[1] != "Bob" and cy.is_settled)
        await trio.sleep(5)
        cy.tell(messages.Line(cy.seat.sign(moves.Leave(cy.room.stand_ins[2], None))))
        await trio.sleep(100)
        assert (holders(cy)[2], game(cy).voided, cy.error) == ("Cy", [], None)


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


async def test_a_leaver_takes_the_seat_back_at_the_next_deal(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob, _cy = await stalled_by_bob(w)
        cards = bob.question().cards
        await bob.leave()
        bob.stop()
        back = await w.seated("Bob", journal=bob.journal, attended=True)
        assert (await until(back.question)).number == 2
        assert (game(ann).sheets[0].dealt[1], holders(ann)[1]) == (cards, "Bob")


async def test_leaving_while_the_link_is_down_is_done_on_reconnecting(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob, _cy = await stalled_by_bob(w)
        w.network.cut("Bob")
        await until(lambda: not bob.online)
        bob.send(commands.Leave())
        assert bob.status is Status.LEAVING
        await hands_scored(ann, 1)


async def test_a_seat_whose_file_lacks_the_seed_is_given_to_a_bot_for_the_hand(
    autojump_clock, tmp_path
):
    async with world(tmp_path) as w:
        ann, bob, _cy = await stalled_by_bob(w)
        cards = bob.question().cards
        bob.stop()
        restored = await w.seated("Bob", journal=Journal(bob.secret))
        assert (await until(restored.question)).number == 2
        assert (game(ann).sheets[0].dealt[1], game(ann).voided) == (cards, [])


async def test_an_owner_who_never_commits_holds_up_a_deal_only_briefly(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob, _cy = await stalled_by_bob(w)
        await bob.leave()
        bob.tell(messages.Sit())
        await hands_scored(ann, 1)
        await trio.sleep(SECONDS_FOR_AN_OWNER - 2)
        assert game(ann).deal.due == {1}
        await hands_scored(ann, 2)


async def test_a_late_friend_watches_knocks_and_takes_a_bots_seat_and_score(
    autojump_clock, tmp_path
):
    async with world(tmp_path) as w:
        ann, bob, cy = await stalled_by_bob(w)
        zoe = await w.seated("Zoé", SeatRequest(), attended=True)
        await until(lambda: zoe.online and ann.room.watchers)
        assert (zoe.room.name, zoe.status, ann.vote) == ("den", Status.WATCHING, None)
        zoe.send(Sit())
        for voter in (ann, bob, cy):
            voter.send(Agree((await until(lambda voter=voter: voter.vote)).proposal))
        await until(lambda: zoe.status is Status.RETURNING)
        assert zoe.table.view is None
        bob.start_playing()
        view = await until(zoe.question)
        assert (view.number, view.seat, view.totals) == (2, 3, game(ann).sheets[0].totals)
        zoe.stop()
        again = await w.seated("Zoé", SeatRequest(), journal=zoe.journal)
        assert await until(again.question) == view


async def test_a_refused_knock_goes_away(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, _bob, cy = await stalled_by_bob(w)
        zoe = await w.seated("Zoé", KNOCK)
        ann.send(Decline((await until(lambda: ann.vote)).proposal))
        await until(lambda: zoe.status is Status.WATCHING and zoe.remarks)
        w.network.cut("Zoé")
        await trio.sleep(20)
        assert (cy.vote, zoe.online, zoe.status) == (None, True, Status.WATCHING)


async def test_someone_on_a_borrowed_machine_gets_their_own_seat_in_one_vote(
    autojump_clock, tmp_path
):
    async with world(tmp_path) as w:
        ann, bob, _cy = await stalled_by_bob(w, attended=False)
        bob.stop()
        await until(lambda: ann.away)
        borrowed = await w.seated("bob", KNOCK)
        offer = await until(lambda: next((o for o in ann.offers if o.proposal.admit), None))
        ann.send(Agree(offer.proposal))
        view = await until(borrowed.question)
        assert (view.seat, view.number, game(ann).voided) == (1, 2, [])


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
        ann, bob = await w.seated("Ann", with_bots(2)), await w.seated("Bob")
        await until(ann.question)
        await ann.leave()
        await until(bob.question)
        bob.tell(messages.Line(bob.seat.sign(moves.Result((0, 0, 0, 0)))))
        await trio.sleep(10)
        assert len(await w.tables()) == 1


async def test_a_leave_must_name_the_bot_that_the_lobby_offered(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob, _cy = await stalled_by_bob(w)
        puppet = Identity(bytes(32)).player("Elsa", "normal", hosted=True)
        bob.submit(moves.Leave(puppet, None))
        await until(lambda: bob.remarks)
        assert holders(ann)[1] == "Bob"


async def test_floods_of_knocks_and_votes_are_refused(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob, _cy = await stalled_by_bob(w)
        async with w.raw("Eve", KNOCK) as link:
            for _ in range(10):
                link.send(messages.Sit())
            assert await refusal(link) is Refusal.CHAT_TOO_FAST
            bob.agree(0)
            [tally] = await until(lambda: ann.player._conversation.tallies)
            for _ in range(61):
                link.send(messages.Vote(tally.motion, None))
            assert await refusal(link) is Refusal.TOO_FAST
        assert (len(ann.ballots), ann.retries) == (1, 0)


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
        assert [[said.text for said in it.remarks] for it in (back, cy)] == [["hurry"]] * 2


async def test_nobody_is_admitted_in_place_of_an_owner_who_is_coming_back(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob = await w.seated("Ann", with_bots(2)), await w.seated("Bob")
        await until(lambda: ann.question() and bob.question())
        await ann.leave()
        ann.send(Sit())
        zoe = await w.seated("Zoé", KNOCK)
        await until(lambda: bob.knocks)
        for person in (zoe.me, Identity(bytes(32)).player("Nobody")):
            bob.agree(admit=moves.Seated(0, person))
            await trio.sleep(100)
        assert ann.status is Status.RETURNING


async def test_scripts_do_not_end_a_game_over_one_lost_seat(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann, bob, _cy = await stalled_by_bob(w, attended=False)
        bob.stop()
        ann.agree(1, end=True)
        await trio.sleep(200)
        assert [person.name for person in ann.ballots[0].missing] == ["Cy"]


async def test_someone_who_leaves_while_taking_a_seat_back_waits_to_give_it_up(
    autojump_clock, tmp_path
):
    async with world(tmp_path) as w:
        ann, bob, _cy = await stalled_by_bob(w)
        await bob.leave()
        bob.send(Sit())
        await until(lambda: not bob.is_settled, every=0.001)
        await bob.leave()
        bob.stop()
        await hands_scored(ann, 2)
