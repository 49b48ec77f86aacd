"""Games that are cut short, through `--json` and real processes."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.commands import eventually, finish, run
from tests.support.plain import Plain
from tests.support.programs import Lobby, Script
from tests.support.stored import FIXTURES, copy_of_release


@pytest.fixture
def script(start, tmp_path):
    def open_one(lobby, name, *flags):
        own = ("--name", name, "--data", tmp_path / name, "--level", "easy")
        return start(Script(lobby.address, *own, *flags))

    return open_one


def play_until(clients, event, count=1):
    return list(ThreadPoolExecutor().map(lambda it: it.play_until(event, count), clients))


def test_one_player_carries_a_game_on_and_another_drops_it(lobby, script, tmp_path):
    flags = ("--players", 3, "--hands", 2)
    ann, bob, cy = clients = [script(lobby, name, *flags) for name in ("Ann", "Bob", "Cy")]
    play_until(clients, "ask_pass", 2)
    [scored] = ann.all("scored")
    for client in (ann, bob, cy):
        client.kill()
    run("client", "--standings", "--data", tmp_path / "Ann")
    ann = script(lobby, "Ann", "--carry-on", *tmp_path.glob("Ann/games/*.hearts"))
    ann.play_until("waiting")
    ann.send({"do": "start"})
    ending = finish(ann)
    [second] = ann.all("scored")
    assert second["hand"] == 2
    assert ending["totals"] == [*map(sum, zip(scored["totals"], second["points"], strict=True))]
    _status, said = run("client", "--standings", "--json", "--data", tmp_path / "Ann")
    assert {row["name"]: row["games"] for row in json.loads(said)["rows"]}["Ann"] == 1

    bob = script(lobby, "Bob")
    assert bob.play_until("ask_pass")["hand"] == 2
    bob.send({"do": "drop"})
    assert bob.process.wait(30) == 0
    assert not list(tmp_path.glob("Bob/seats/*.seat"))
    assert len(list(tmp_path.glob("Bob/games/*.hearts"))) == 1


def test_the_ending_of_a_moved_game_reaches_the_lobby_that_it_left(start, lobby, script, tmp_path):
    names = ("Ann", "Bob", "Cy")
    clients = [script(lobby, name, "--players", 3, "--hands", 1) for name in names]
    play_until(clients, "ask_pass")
    for client in clients:
        client.process.terminate()
        client.process.wait(30)
    backup = shutil.copytree(tmp_path / "Cy", tmp_path / "backup")
    elsewhere = start(Lobby(tmp_path / "elsewhere"))
    finish(*(script(elsewhere, name, "--resume") for name in names))
    cy = start(Script(lobby.address, "--name", "Cy", "--data", backup))
    assert "has ended without you" in cy.next()["message"]
    assert cy.next()["event"] == "waiting"


def test_a_version_1_game_is_carried_on_against_bots(start, tmp_path):
    record = FIXTURES / "v1/records/cheat.hearts"
    bob = start(Script("--carry-on", record, "--name", "Bob", "--data", tmp_path))
    assert bob.play_until("seated")["seat"] == 1
    assert bob.play_until("dealt")["hand"] == 2
    scored = bob.play_until("scored")
    before = [total - it for total, it in zip(scored["totals"], scored["points"], strict=True)]
    assert before == [23, 3, 0, 0]


def test_carrying_on_in_plain_mode_skips_the_main_menu(start, tmp_path):
    record = FIXTURES / "v1/records/cheat.hearts"
    bob = start(Plain("--carry-on", record, "--name", "Bob", "--data", tmp_path))
    assert bob.read("Type three cards")


def test_a_version_2_game_goes_on_with_the_same_hand_and_its_stand_in(start, tmp_path):
    lobby = start(Lobby(shutil.copytree(FIXTURES / "v2/lobby", tmp_path / "lobby")))
    ann = start(Script(lobby.address, "--name", "Ann", "--data", copy_of_release(2, tmp_path)))
    question = ann.play_until("ask_play")
    assert question["cards"] == "7H 8H TH QH 4S 6S JS".split()
    ann.answer(question)
    assert len(ann.play_until("scored")["points"]) == 5
    assert [it["name"] for it in ann.all("seat_changed")] == ["Félix"]


def test_a_version_3_game_goes_on_with_the_same_hand_and_the_lobby_has_its_group(start, tmp_path):
    lobby = start(Lobby(shutil.copytree(FIXTURES / "v3/lobby", tmp_path / "lobby")))
    ann = start(Script(lobby.address, "--data", copy_of_release(3, tmp_path)))
    assert ann.play_until("ask_play")["cards"][:4] == ["KC", "AC", "4D", "5D"]
    flags = ("--group", "Friday", "--name", "Dan", "--data", tmp_path / "Dan")
    start(Script(lobby.address, *flags)).play_until("waiting")

    def season():
        return run("client", "--standings", "--json", *flags)[1]

    eventually(lambda: '"name": "Ann", "games": 1, "wins": 1' in season())
