"""Leaving a game, coming back, and joining it late, through the real lobby."""

import trio

from netcards.player import commands
from netcards.player.commands import Agree, Decline, Sit
from netcards.player.duties import SECONDS_FOR_AN_OWNER
from netcards.player.journal import Journal
from netcards.player.snapshot import Status
from netcards.protocol import messages, moves
from netcards.protocol.identity import Identity
from netcards.protocol.messages import Refusal, SeatRequest
from tests.lobby.games import KNOCK, holders, stalled_by_bob
from tests.support.memory import game, hands_scored, refusal, until, with_bots, world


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
        assert (len(ann.ballots), ann.failed_connections) == (1, 0)


async def test_nobody_is_admitted_in_place_of_an_owner_who_is_coming_back(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann = await w.seated("Ann", with_bots(2))
        bob = await w.seated("Bob")
        await until(lambda: ann.question() and bob.question())
        await ann.leave()
        ann.send(Sit())
        zoe = await w.seated("Zoé", KNOCK)
        await until(lambda: bob.knocks)
        for person in (zoe.me, Identity(bytes(32)).player("Nobody")):
            bob.agree(admit=moves.Seated(0, person))
            await trio.sleep(100)
        assert ann.status is Status.RETURNING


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
