"""How `--plain` answers the cards and commands that are typed during a game."""

from dataclasses import replace

import pytest

from client import assist
from client.text.cards import spoken, spoken_list
from netcards.player.snapshot import Status
from netcards.protocol.charter import TableOptions
from tests.client.modes.positions import tricks_taken
from tests.support.staged import StagedSession


async def test_the_clock_passes_the_two_picked_cards_with_a_third(
    autojump_clock, console, monkeypatch
):
    monkeypatch.setattr(assist, "best_cards", lambda view: view.cards[-3:])
    session = StagedSession(options=TableOptions(clock=20))
    first, second, *_others = session.snapshot.question.cards
    async with console.at(session) as controller:
        assert "Type 2 more cards" in await console.type(spoken(first))
        assert "Type 1 more card" in await console.type(spoken(second))
        # Agreeing on the last hand changes the view, and must lose neither picks nor time.
        deadline = controller.snapshot.deadline
        session.change(question=replace(session.snapshot.question, is_agreed_last=True))
        assert (await console.heard(), controller.snapshot.deadline) == ("", deadline)
        await controller.changed.until(lambda: session.sent)
        [passed] = session.sent
        assert f"You pass: {spoken_list(passed.cards)}." in await console.heard()
    assert passed.cards[:2] in [(first, second), (second, first)] and len(set(passed.cards)) == 3


async def test_asking_for_a_seat_always_gets_an_answer(autojump_clock, console):
    session = StagedSession(seat=None)
    session.change(status=Status.KNOCKING)
    async with console.at(session):
        assert "No seat is free" in await console.type("sit")
    async with console.at(StagedSession()):
        assert await console.type("sit") == "You already have a seat."


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("quit it", "takes nothing after it"),
        ("start", "for the waiting room"),
        ("again", "not over"),
        ("replay", "No hand has been finished"),
        ("tricks", "last trick only"),
        ("last hand now", "No hand has been scored"),
        ("mute nobody", "Nobody else here"),
        ("vote 99999999999", "nothing to vote on"),
        ("say", "1 to 200 characters"),
        ("preferences pace warp", "slow, normal, fast, instant"),
        ("preferences Turn Timer 45", "Turn timer: 45 s."),
        ("préférences language fr", "Langue : Français."),
        ("xyzzy", "not a card"),
    ],
)
async def test_each_line_gets_a_sentence(autojump_clock, console, line, answer):
    async with console.at(StagedSession()):
        assert answer in await console.type(line)
    assert console.way_out is None


async def test_an_unknown_word_on_your_turn_points_to_help(autojump_clock, console):
    session = StagedSession()
    session.advance(tricks_taken(1))
    async with console.at(session):
        assert (await console.type("pardon")).endswith("Type help for the commands.")
        assert await console.type("repeat") == await console.type("trick")
