"""The two commands as real processes, over TCP and TLS."""

import json
import os
import shutil
import signal
import socket
import ssl
import stat
import subprocess
import sys

import pytest

from netcards.game.record import dump
from netcards.io.address import Address
from netcards.protocol.moves import Reveal
from tests.support.commands import finish, run
from tests.support.memory_game import MemoryGame
from tests.support.programs import ROOT, Lobby, Program, Script, command

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")


def test_four_clients_of_one_user_play_a_whole_game(lobby, start, tmp_path):
    with socket.create_connection(("127.0.0.1", lobby.port)) as stranger:
        stranger.sendall(b"GET / HTTP/1.1\r\n\r\n")
    clients = [start(Script(lobby.address, "--hands", 1)) for _ in range(4)]
    ending = finish(*clients)
    assert sorted(client.all("seated")[0]["seat"] for client in clients) == [0, 1, 2, 3]
    dealt = [card for client in clients for card in client.all("dealt")[0]["cards"]]
    assert len(set(dealt)) == 52
    assert len(clients[0].all("played")) == 52 * len(clients[0].all("scored"))
    assert ending["totals"] == clients[0].all("scored")[-1]["totals"]
    records = list(tmp_path.rglob("*.hearts"))
    assert (len(records), list(tmp_path.rglob("*.seat"))) == (4, [])
    assert run("client", "--verify", records[0])[0] == 0
    assert "game over" in lobby.output()


def test_a_bad_answer_is_explained_and_the_question_asked_again(lobby, start):
    client = start(Script(lobby.address, "--bots", 3, "--level", "easy"))
    question = client.play_until("ask_pass")
    one, two, *_ = question["cards"]
    for answer, complaint in [
        ({"pass": [one] * 3}, "three different"),
        ({"pass": [one, two]}, "exactly three"),
        ({"pass": [one, two, "1Z"]}, "not a card"),
        ({"play": one}, "Answer with"),
        (b"\xff{" + b"[" * 9000, "Answer with"),
    ]:
        client.send(answer)
        assert complaint in client.next()["message"]
        assert client.next() == question
    passed = [card.lower() for card in question["cards"][:3]]
    client.send(b"\xef\xbb\xbf" + json.dumps({"pass": passed}).encode() + b"\r")
    question = client.play_until("ask_play")
    client.send({"play": one})
    assert (client.next()["code"], client.next()) == ("not_held", question)


def test_kill_nine_of_either_program_loses_nothing(start, tmp_path):
    lobby = start(Lobby(tmp_path / "lobby"))
    arguments = (lobby.address, "--bots", 3, "--level", "easy", "--hands", 2, "--name", "Ann")
    before = []
    for event, count in [("seated", 1), ("ask_pass", 1), ("ask_play", 3), ("scored", 1)]:
        client = start(Script(*arguments))
        client.play_until(event, count)
        client.kill()
        lobby.kill()
        lobby = start(Lobby(tmp_path / "lobby", port=lobby.port))
        story = [past for past in client.events if past["event"] in ("seated", "dealt", "played")]
        assert story[: len(before)] == before
        before = story
    client = start(Script(*arguments))
    question = client.play_until("ask_play")
    assert question["hand"] == 2
    lobby.kill()
    client.answer(question)
    start(Lobby(tmp_path / "lobby", port=lobby.port))
    assert finish(client)["winners"]


@posix_only
def test_keys_are_private_and_the_lobby_stops_cleanly(lobby, start, tmp_path):
    start(Script(lobby.address, "--bots", 3, "--data", tmp_path / "ann")).play_until("ask_pass")
    files = [path for folder in ("ann", "lobby") for path in (tmp_path / folder).rglob("*")]
    assert {".seat", ".pem", ".db", ".db-wal"} <= {path.suffix for path in files}
    assert {stat.S_IMODE(path.stat().st_mode) & 0o077 for path in files} == {0}
    lobby.process.send_signal(signal.SIGTERM)
    assert lobby.process.wait(20) == 0
    assert "Stopped" in lobby.output()


def test_autoplay_plays_a_whole_game_even_where_there_are_no_accents(tmp_path):
    record = tmp_path / "game.hearts"
    flags = ("--autoplay", "--hands", 1, "--jack-of-diamonds", "--lang", "fr", "--record", record)
    status, output = run("client", *flags, PYTHONIOENCODING="ascii")
    assert status == 0
    assert "Autour de la table : " in output
    assert "carreau vaut moins 10" in output and "?" not in output
    assert run("client", "--verify", record, LANG="fr_CA.UTF-8")[1].endswith("authentique.\n")
    record.write_bytes(record.read_bytes()[:-500])
    status, output = run("client", "--verify", record)
    assert (status, "Unfinished" in output) == (1, True)


def test_verify_names_a_cheat_and_the_line_that_proves_it(tmp_path):
    table = MemoryGame()
    table.strategies[1] = lambda move: Reveal(bytes(32)) if isinstance(move, Reveal) else move
    (tmp_path / "game").write_bytes(dump(table.run().lines))
    status, output = run("client", "--verify", tmp_path / "game")
    assert (status, "Bob cheated: revealed a seed" in output) == (1, True)
    assert f"proof is on line {len(table.lines) - 1}." in output


def test_the_example_bot_plays_a_whole_game():
    line = [sys.executable, "scripts/example_bot.py", "--hands", "1", "--level", "easy"]
    done = subprocess.run(line, cwd=ROOT, capture_output=True, text=True, timeout=120, check=True)
    assert "game_over" in done.stdout.splitlines()[-1]


def test_a_whole_game_in_plain_lines(start):
    line = command("client", "--hands", 1, "--level", "easy")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    client = start(Program(line, env=os.environ | {"PYTHONUTF8": "1"}, **pipes)).process
    print("1", file=client.stdin, flush=True)
    for said in client.stdout:
        cards = said.rpartition(": ")[2].rstrip(".\n").split(", ")
        if said.startswith("Your cards"):
            held = cards
        elif said.startswith("Type three cards"):
            print(", ".join(held[:3]), file=client.stdin, flush=True)
        elif said.startswith("Your turn."):
            print("score", "last", cards[0], sep="\n", file=client.stdin, flush=True)
        assert "\x1b" not in said
    assert (said.startswith("The record"), client.wait(30)) == (True, 0)


def test_each_mistake_gets_one_sentence(lobby, start, tmp_path):
    def complaint(program, *arguments):
        status, output = run(program, *arguments)
        assert status != 0
        return output.strip().splitlines()[-1]

    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        nobody = f"127.0.0.1:{unused.getsockname()[1]}"
        assert "No lobby is listening" in complaint("client", nobody)
    assert "is not an address" in complaint("client", "127.0.0.1:99999")
    assert "is in use" in complaint("lobby", "--bind", "127.0.0.1", "--port", lobby.port)
    same_folder = ("--bind", "127.0.0.1", "--port", 0, "--data", tmp_path / "lobby")
    assert "Another lobby is using" in complaint("lobby", *same_folder)
    start(Script(lobby.address, "--table", "den", "--bots", 3)).play_until("seated")
    assert "table is full" in complaint("client", lobby.address, "--table", "den", "--autoplay")
    assert "does not exist" in complaint("client", "--verify", tmp_path / "nothing")
    assert "does not exist" in complaint("client", "--verify", "~nobody.hearts")
    assert "--private or --table" in complaint("client", "--private", "--table", "den")
    assert "no such table" in complaint("client", lobby.address, "--table", "202-612")
    assert len(list(tmp_path.rglob("*.seat"))) == 1
    assert "left as it is" in complaint("client", "--autoplay", "--record", tmp_path / "lobby.log")


def test_a_number_can_name_a_table(lobby, start):
    assert start(Script(lobby.address, "--table", 202612)).next()["table"] == "202612"


def test_a_new_game_against_bots_deletes_only_the_last_ones_seat(tmp_path):
    run("client", "--data", tmp_path, typed=b"1\nhand\n")
    [old_seat] = tmp_path.rglob("*.seat")
    notes = tmp_path / "solo/notes.txt"
    notes.write_text("mine")
    run("client", "--data", tmp_path, "--new-game", typed=b"1\n")
    assert (notes.read_text(), old_seat.exists()) == ("mine", False)


@pytest.mark.skipif(sys.platform != "linux", reason="shrinks a pipe")
def test_a_lobby_whose_log_nobody_reads_still_serves_and_stops(start, tmp_path):
    import fcntl

    line = command("lobby", "--bind", "127.0.0.1", "--port", 0, "--data", tmp_path)
    lobby = start(Program(line, stdout=subprocess.PIPE)).process
    fcntl.fcntl(lobby.stdout, fcntl.F_SETPIPE_SZ, 4096)
    address = Address.parse(lobby.stdout.readline().split()[-1].decode())
    context = ssl.create_default_context()
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    for _ in range(150):
        with context.wrap_socket(socket.create_connection(address, timeout=20)) as stranger:
            stranger.sendall(b"junk\n")
            assert any(b"refused" in line for line in stranger.makefile("rb"))
    lobby.terminate()
    assert lobby.wait(20) == 0


def test_a_lobby_with_a_new_key_is_explained_and_can_be_trusted(lobby, start, tmp_path):
    start(Script(lobby.address)).play_until("waiting")
    lobby.kill()
    other = start(Lobby(tmp_path / "other", port=lobby.port))
    key = other.output().split("Lobby key: ")[1].splitlines()[0]
    status, output = run("client", lobby.address)
    assert (status, f"New key: {key}" in output) == (1, True)
    assert start(Script(lobby.address, "--trust-new-key")).next()["event"] == "waiting"


def test_a_lobby_that_starts_once_without_its_database_costs_no_seat(start, tmp_path):
    lobby = start(Lobby(tmp_path / "lobby"))
    arguments = (lobby.address, "--bots", 3, "--level", "easy")
    with Script(*arguments) as client:
        question = client.play_until("ask_pass")
    lobby.kill()
    (tmp_path / "empty").mkdir()
    shutil.copy(tmp_path / "lobby/lobby.pem", tmp_path / "empty")
    with Lobby(tmp_path / "empty", port=lobby.port):
        assert "input has ended" in run("client", "--json", *arguments)[1]
    start(Lobby(tmp_path / "lobby", port=lobby.port))
    assert start(Script(*arguments)).play_until("ask_pass") == question
