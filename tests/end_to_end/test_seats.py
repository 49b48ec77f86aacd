"""Seats that change hands, through `--json` and real processes."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.commands import eventually, finish, run
from tests.support.programs import Lobby, Script

EASY = ("--level", "easy")


@pytest.fixture
def script(start, tmp_path):
    def open_one(lobby, name, *flags):
        own = ("--name", name, "--data", tmp_path / name, "--record", tmp_path / f"{name}.hearts")
        return start(Script(lobby.address, "--table", "den", *own, *EASY, *flags))

    return open_one


def together(*jobs):
    pool = ThreadPoolExecutor()
    return [future.result() for future in [pool.submit(*job) for job in jobs]]


@pytest.mark.parametrize("players", [3, 5, 6])
def test_a_game_at_each_size(lobby, script, tmp_path, players):
    flags = ("--players", players, "--bots", players - 2, "--hands", 1, "--preset", "Omnibus")
    clients = [script(lobby, name, *flags, "--sun") for name in ("Ann", "Bob")]
    assert len(finish(*clients)["totals"]) == players
    [seated], dealt = clients[0].all("seated"), clients[0].all("dealt")[0]
    assert (seated["rules"]["zero_tricks_bonus"], seated["rules"]["sun"]) == (True, True)
    assert len(dealt["cards"]) == {3: 17, 5: 10, 6: 8}[players]
    assert run("client", "--verify", tmp_path / "Ann.hearts", "--strict")[0] == 0


def test_a_late_friend_is_admitted_and_a_leaver_is_stood_in_for(lobby, script, tmp_path):
    ann, bob = (script(lobby, name, "--bots", 2, "--hands", 2) for name in ("Ann", "Bob"))
    questions = together((ann.play_until, "ask_pass"), (bob.play_until, "ask_pass"))
    zoe = script(lobby, "Zoe", "--take-seat")
    assert ann.next() == {"event": "knock", "name": "Zoe"}
    for command, code in [
        ({"do": "admit", "name": "Eve"}, "cannot_vote"),
        ({"do": "replace", "seats": [9]}, "cannot_vote"),
        ({"do": "claim"}, "not_now"),
        ({"do": "dance"}, "unreadable"),
    ]:
        ann.send(command)
        assert ann.next()["code"] == code
    ann.send({"do": "admit", "name": " zoe"})
    ann.send({"do": "say", "text": "welcome"})
    assert bob.play_until("chat") == {"event": "chat", "name": "Ann", "text": "welcome"}
    bob.send({"do": "leave"})
    assert bob.play_until("seat_changed")["bot"] and bob.process.wait(30) == 0
    ann.answer(questions[0])
    finish(ann, zoe)
    changes = [(it["hand"], it["name"], it["bot"]) for it in ann.all("seat_changed")]
    assert changes[1:] == [(2, "Zoe", False)]
    assert (zoe.all("dealt")[0]["hand"], ann.all("voted_out")) == (2, [])
    status, said = run("client", "--verify", tmp_path / "Zoe.hearts")
    assert (status, "signed by: Ann and Zoe (joined later)." in said) == (3, True)


def test_the_hosts_machine_dies_and_the_same_hand_goes_on_elsewhere(start, script, tmp_path):
    old = start(Lobby(tmp_path / "old"))
    names, flags = ("Ann", "Bob", "Host"), ("--players", 3, "--hands", 1)
    clients = [script(old, name, *flags) for name in names]
    ann_asked, _, _ = together(*((client.play_until, "ask_pass") for client in clients))
    seat = clients[2].all("seated")[0]["seat"]
    [file] = tmp_path.glob("Ann/seats/*.seat")
    size = file.stat().st_size
    old.kill()
    # The deal's last line may be the host's, and Ann saves it only on losing the lobby.
    eventually(lambda: file.stat().st_size > size)
    for client in clients:
        client.kill()
    new = start(Lobby(tmp_path / "new"))
    ann, bob = (script(new, name, "--resume") for name in names[:2])
    assert ann.play_until("ask_pass") == ann_asked
    ann.answer(ann_asked)
    ann.send({"do": "replace", "seats": [seat]})
    finish(ann, bob)
    assert (ann.all("voted_out"), ann.all("seat_changed")[0]["seat"]) == ([], seat)
    assert run("client", "--verify", tmp_path / "Ann.hearts")[0] == 3
    status, said = run("client", "--verify", tmp_path / "Ann.hearts", "--strict")
    assert (status, "not signed by: Host." in said) == (1, True)


def test_a_lobby_that_loses_its_database_is_healed_while_the_client_runs(start, script, tmp_path):
    lobby = start(Lobby(tmp_path / "lobby"))
    ann = script(lobby, "Ann", "--bots", 3, "--hands", 1)
    question = ann.play_until("ask_play", 3)
    lobby.kill()
    (tmp_path / "empty").mkdir()
    shutil.copy(tmp_path / "lobby/lobby.pem", tmp_path / "empty")
    start(Lobby(tmp_path / "empty", port=lobby.port))
    ann.answer(question)
    assert finish(ann)["winners"] and not ann.all("seat_changed")


def test_the_clock_plays_for_a_script_that_does_not_answer(lobby, script):
    ann = script(lobby, "Ann", "--bots", 3, "--clock", 1)
    while ann.next()["event"] != "received":
        pass
    assert len(ann.all("ask_pass")) == 1


def test_what_cannot_be_done_gets_one_sentence(lobby, script, tmp_path):
    script(lobby, "Ann", "--bots", 3).play_until("ask_pass")
    ann = (lobby.address, "--name", "Ann", "--data", tmp_path / "Ann")
    for arguments, sentence in [
        (ann, "Another window has the seat of Ann"),
        ((lobby.address, "--resume"), "no unfinished game"),
        (("--players", 7), "not one of 3, 4, 5, 6"),
        (("--players", 3, "--bots", 3), "room for 2 bots"),
        (("--target", 24), "from 25 to 500"),
        (("--preset", "poker"), "not one of"),
        (("--strict",), "needs --verify"),
    ]:
        status, said = run("client", *arguments)
        assert status != 0 and sentence in said.strip().splitlines()[-1]
