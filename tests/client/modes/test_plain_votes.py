"""How `--plain` puts a vote to the player, and what it says when no vote can be held."""

from dataclasses import replace

from client.actions import leaving
from client.text.cards import spoken
from netcards.game import events
from netcards.game.events import Proposal
from netcards.player import commands
from netcards.player.happenings import Happening
from netcards.player.snapshot import Ballot, Shortfall
from tests.client.modes.positions import tricks_taken
from tests.support.plain import Console
from tests.support.staged import StagedSession


def last_hand_vote(session):
    ann, bob, *others = session.charter.players
    return Ballot(Proposal(last="hand"), (bob,), (ann, *others), voids_hand=False)


async def test_a_player_answers_on_the_last_hand_before_their_next_card(autojump_clock, console):
    session = StagedSession().advance(tricks_taken(1), shown=False)
    card = session.snapshot.question.legal_moves()[0]
    async with console.at(session):
        session.change(vote=last_hand_vote(session))
        assert "Bob proposes that this hand be the last." in await console.heard()
        assert "First say yes or no" in await console.type(spoken(card))
        assert session.sent == []
        await console.type("y")
        session.change(vote=None)
        await console.type(spoken(card))
        session.happenings.append(
            Happening(events.LastHandLapsed(), session.snapshot.table, is_old=False)
        )
        session.change()
        assert "Not everyone agreed in time" in await console.heard()
    assert session.sent == [commands.Agree(Proposal(last="hand")), commands.Choose((card,))]


async def test_a_forced_card_waits_for_the_answer_on_the_last_hand(autojump_clock, monkeypatch):
    console = Console(monkeypatch, play_forced=True)
    session = StagedSession()
    session.advance(
        lambda snapshot: snapshot.question and len(snapshot.question.legal_moves()) == 1,
        shown=False,
    )
    session.change(vote=last_hand_vote(session))
    async with console.at(session):
        await console.heard(seconds=30)
        assert session.sent == []
        session.change(vote=None)
        await console.heard()
    assert isinstance(session.sent[0], commands.Choose)


async def test_the_last_person_here_is_told_why_and_can_carry_on(autojump_clock, console):
    session = StagedSession()
    async with console.at(session):
        assert "cannot go on as it is" in await console.type("carry on")
        missing = session.charter.players[1:]
        session.change(shortfall=Shortfall(1, 2, missing), away=dict.fromkeys([1, 2, 3], 0))
        said = await console.heard()
        assert "Missing: Bob, Chloé and Dev. It takes 2 of the game's people" in said
        assert said.endswith("Type carry on.")
        await console.type("carry on")
    assert console.way_out == leaving.CarryOn()


async def test_a_question_names_the_missing_seeds_and_is_asked_once(autojump_clock, console):
    session = StagedSession()
    ann, bob, chloe, dev = session.charter.players
    ballot = Ballot(
        Proposal((1, 2)),
        (),
        (ann, dev),
        voids_hand=True,
        missing_seeds=(bob, chloe),
        cost_a_deal_before=True,
    )
    async with console.at(session):
        await console.heard()
        session.change(vote=ballot, away={1: 0, 2: 0})
        said = await console.heard(seconds=20)
        assert "seeds are missing for Bob and Chloé. That has already cost a deal" in said
        session.change(online=True)
        assert await console.heard() == ""


async def test_a_long_wait_says_that_a_vote_is_possible(autojump_clock, console):
    session = StagedSession().advance(
        lambda snapshot: snapshot.table.board and 1 in snapshot.table.due
    )
    session.change(offers=(Ballot(Proposal((1,)), (), (), voids_hand=False),))
    async with console.at(session):
        assert "vote" not in await console.heard(seconds=61)
        session.change(online=True)
        assert "a long time for Bob. You can type nudge, or vote." in await console.heard()


async def test_a_vote_does_not_wait_for_the_reader_by_name(autojump_clock, console):
    session = StagedSession()
    ann, bob, chloe, dev = session.charter.players
    async with console.at(session):
        vote = last_hand_vote(session)
        session.change(vote=vote, ballots=(vote,))
        assert "Still to agree: Chloé and Dev." in await console.heard()
        vote = replace(vote, agreed=(bob, chloe, dev), missing=(ann,))
        session.change(vote=None, ballots=(vote,))
        assert (await console.heard()).endswith("Everyone else has agreed.")
