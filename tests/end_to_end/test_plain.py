"""Every command of `--plain`."""

import os
import re
import subprocess
import sys

import pytest

from tests.support.programs import Program, Script, Window, command


class Plain(Program):
    def __init__(self, *arguments):
        self.said = []
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        line = command("client", "--plain", "--lang", "en", "--level", "easy", *arguments)
        super().__init__(line, env=os.environ | {"PYTHONUTF8": "1"}, **pipes)

    def type(self, line, then=None):
        print(line, file=self.process.stdin, flush=True)
        return then and self.read(then)

    def read(self, wanted):
        for line in self.process.stdout:
            if wanted in line:
                return line.strip()
            self.said.append(line)
        raise EOFError(f"{wanted!r} never came after {self.said}")


@pytest.fixture
def plain(start, lobby, tmp_path):
    def open_one(name, *flags):
        return start(Plain(lobby.address, "--name", name, "--data", tmp_path / name, *flags))

    return open_one


def test_the_waiting_room(plain):
    ann = plain("Ann")
    ann.read("Seated so far: 1. Ann.")
    bob = plain("Bob", "--table", 1, "--target", 50)
    bob.read("its own rules apply: to 100")
    bob.type("hold")
    for line, reply in [
        ("bots", "Only whoever opened"),
        ("name Robert", "2. Robert"),
        ("hand", "has not begun"),
        ("help", "rules --players 5"),
    ]:
        bob.type(line, reply)
    for line, reply in [
        ("rules --players 9", "not one of"),
        ("rules --players 3 --no-hints", "3 players"),
        ("move nobody 1", "Nobody here"),
        ("move Robert 7", "from 1 to 3"),
        ("MOVE robert 3", "3. Robert"),
        ("bot 2", "1. Ann, 2. "),
    ]:
        ann.type(line, reply)
    pest = plain("Pest")
    pest.read("You have asked for a seat")
    ann.read("Watching: Pest")
    ann.type("remove pest")
    assert pest.process.wait(30) == 1
    bob.type("ready", "starts in a few seconds")
    ann.type("start", "Type three cards")
    ann.type("hint", "without hints")
    ann.type("hold", "before the game begins")


def test_the_commands_of_a_hand(plain, start, lobby):
    ann = plain("Ann", "--bots", 2, "--passing", "none")
    ann.read("Seated so far")
    ann.type("hold")
    bob = start(Script(lobby.address, "--name", "Bob"))
    ann.read("2. Bob")
    ann.type("start", "Your cards")
    bob.play_until("dealt")
    for line, reply in [
        ("hand", "Your cards"),
        ("last", "No trick"),
        ("yes", "nothing to vote on"),
        ("no", "nothing to vote on"),
        ("say hello", "Ann: hello"),
        ("mute bob", "Bob is muted"),
        ("?", "Commands:"),
    ]:
        ann.type(line, reply)
    bob.send({"do": "say", "text": "unheard"})
    bob.play_until("chat", 2)
    ann.type("say again", "Ann: again")
    assert not any("unheard" in line for line in ann.said)
    ann.type("mute Bob", "no longer muted")
    ann.type("quit", "Your seat is kept")
    assert ann.process.wait(30) == 0


def test_hints_claims_and_scores(plain):
    ann = plain("Ann", "--bots", 3)
    ann.read("Type three cards")
    ann.type("hint", "Hint")
    ann.type("score", "Totals: Ann 0")
    ann.type("claim", "not your turn")
    ann.type("nudge", "not waiting for anyone else")


def test_votes_knocks_and_coming_back(plain):
    ann = plain("Ann", "--bots", 2)
    ann.read("Seated so far")
    bob = plain("Bob")
    ann.read("2. Bob")
    ann.type("start", "Type three cards")
    bob.read("Type three cards")
    ann.type("nudge", "You nudge Bob")
    bob.read("Ann nudges you")
    for name, answer, outcome in [("Eve", "no", "Bob voted no"), ("Zoe", "yes", "You take it at")]:
        guest = plain(name)
        guest.read("Type sit")
        guest.type("sit")
        for player in (ann, bob):
            player.read(f"{name} asks for a seat")
        ann.type("yes", "Still to agree: Bob")
        bob.type(answer)
        for player in (guest, ann, bob) if answer == "no" else (guest,):
            player.read(outcome)
    ann.read("Agreed: give Zoe a seat")
    ann.type("vote", "vote 1 to let a bot finish the hand for Bob")
    ann.type("vote 1", "All agree")
    bob.type("leave", "Type yes or no")
    bob.type("yes", "Your seat is kept")
    ann.read("Bob has left")
    ann.type("vote 1", "cannot vote on that")
    guest.type("leave")
    assert guest.process.wait(30) == 0


def test_hosting_a_game_here_and_following_it(plain, lobby, unused_port):
    ann = plain("Ann", "--players", 3, "--bots", 1)
    ann.read("Seated so far")
    bob = plain("Bob")
    ann.read("2. Bob")
    ann.type("start")
    cards = [player.read("Your cards") for player in (ann, bob)]
    lobby.kill()
    for player in (ann, bob):
        player.read("type host to host this game here")
    moved = ann.type(f"host 127.0.0.1:{unused_port}", "The others follow with:")
    assert bob.type("follow " + moved, "Your cards") == cards[1]
    for player in (ann, bob):
        player.read("Let a bot finish the hand?")
    for player in (ann, bob):
        player.type("yes")
    ann.read("Agreed: let a bot finish the hand")
    assert ann.type("hand", "Your cards") == cards[0]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_someone_at_a_keyboard_stays_for_a_rematch_with_the_same_rules(lobby, start, tmp_path):
    flags = ("--players", 3, "--bots", 2, "--level", "easy", "--target", 75, "--lang", "en")
    ann = start(Window(lobby.address, "--plain", "--name", "Ann", "--data", tmp_path, *flags))
    ann.see("Type three cards")
    ann.send("again\nvote\n")
    ann.see("This game is not over.")
    number = ann.wait(lambda: re.search(r"vote (\d) to end the game", ann.text))[1]
    ann.send(f"vote {number}\n")
    ann.see("Type again for a rematch, or quit.")
    ann.send("again\n")
    ann.wait(lambda: ann.raw.count(b"The game begins: 3 players, to 75") == 2)
    ann.send("quit\n")
    assert ann.end() == 0
