"""`--plain` as a real program, at a real lobby."""

import re
import sys

import pytest

from tests.support.plain import Plain
from tests.support.programs import Window


@pytest.fixture
def plain(start, lobby, tmp_path):
    def open_one(name, *flags):
        return start(Plain(lobby.address, "--name", name, "--data", tmp_path / name, *flags))

    return open_one


def cards_in(line):
    return line.split(": ")[1].rstrip(".").split(", ")


def play_to_the_end(player, *, held, passing, turn, ending):
    while True:
        line = player.read(held, passing, turn, ending)
        if line.startswith(held):
            cards = cards_in(line)
        elif line.startswith(passing):
            player.type(", ".join(cards[:3]))
        elif line.startswith(turn):
            player.type(cards_in(line)[0])
        else:
            return


def test_the_waiting_room(plain):
    ann = plain("Ann")
    ann.read("Seated so far: 1. Ann.")
    bob = plain("Bob", "--table", 1, "--target", 50)
    bob.read("its own rules apply: to 100")
    bob.type("hold")
    for line, reply in [
        ("bots", "Only whoever opened"),
        ("name Robert", "Bob is now called Robert."),
        ("hand", "has not begun"),
        ("tables", "Table 1: Ann and Robert; 2 seats free; to 100 points."),
        ("who", "Seat 1: Ann, opened the table."),
    ]:
        bob.type(line, reply)
    for line, reply in [
        ("rules --players 9", "not one of"),
        ("rules --players 3 --partners", "four or six players"),
        ("change rules", "--hands: play this many hands"),
        ("rules --players 3 --no-hints", "Ann changed the rules: 3 players"),
        ("move nobody 1", "Nobody here"),
        ("MOVE robert 3", "Robert takes seat 3."),
        ("move Robert 7", "from 1 to 3"),
        ("bot 3", "Robert has that seat"),
        ("bot 2 easy", "(bot) takes seat 2."),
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
    ann.type("say hello", "Ann: hello")
    ann.type("quit", "Your seat is kept")
    assert ann.process.wait(30) == 0


def test_votes_knocks_and_leaving(plain):
    ann = plain("Ann", "--bots", 2)
    ann.read("Seated so far")
    bob = plain("Bob")
    ann.read("Bob takes seat 2.")
    ann.type("start", "Type three cards")
    bob.read("Type three cards")
    ann.type("nudge", "You nudged Bob")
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
    bob.type("yes", "You have left the game")
    ann.read("Bob has left")
    ann.type("vote 1", "no longer possible")
    guest.type("leave")
    assert (bob.process.wait(30), guest.process.wait(30)) == (0, 0)


def test_hosting_a_game_here_and_following_it(plain, lobby, unused_port):
    ann = plain("Ann", "--players", 3, "--bots", 1)
    ann.read("Seated so far")
    bob = plain("Bob")
    ann.read("Bob takes seat 2.")
    ann.type("start")
    cards = [player.read("Your cards") for player in (ann, bob)]
    lobby.kill()
    for player in (ann, bob):
        player.read("Type host to host this game here")
    moved = ann.type(f"host 127.0.0.1:{unused_port}", "The others follow with:")
    bob.type("follow " + moved)
    for player in (ann, bob):
        player.read("Let a bot finish the hand?")
    for player in (ann, bob):
        player.type("yes")
    for player, held in zip((ann, bob), cards, strict=True):
        player.read("Agreed: let a bot finish the hand")
        assert sum(line.startswith(("The game begins", "Your cards")) for line in player.said) == 2
        assert player.type("hand", "Your cards") == held
    ann.type("lobby", "This lobby's key: ")
    ann.type("lobby announce tea is ready", "1 table heard it")
    bob.read("From the host: tea is ready")


def test_a_game_against_bots_in_french_and_looking_back_at_it(start, tmp_path):
    ann = start(Plain("--name", "Ann", "--data", tmp_path, language="fr"))
    ann.type("jouer --players 6", "Tapez trois cartes")
    ann.type("conseil", "Conseil : ")
    ann.type("DERNIERE MANCHE", "faire de cette manche la dernière")
    ann.type("main")
    ann.type("")
    play_to_the_end(
        ann, held="Vos cartes", passing="Tapez trois", turn="À vous. ", ending="Le relevé"
    )
    assert ann.process.wait(30) == 0
    later = start(Plain("--name", "Ann", "--data", tmp_path, language="fr"))
    for line, reply in [
        ("historique", "Partie 1, "),
        ("classement", "Ann (vous) : "),
        ("revoir", "Pli 8 : "),
        ("revoir 1 2", "Ann avait : "),
        ("pourquoi", " de "),
        ("entraîneur", "vrai"),
        ("préférences rythme rapide", "Rythme : rapide."),
    ]:
        later.type(line, reply)
    later.type("quitter")
    assert later.process.wait(30) == 0
    said = "\n".join(line for line in ann.said + later.said if "Le relevé" not in line)
    assert not re.search(r"[♠♥♦♣·✓│─\t]|  ", said)


def test_an_unfinished_game_is_gone_back_to_carried_on_and_dropped(start, tmp_path):
    ann = start(Plain("--name", "Ann", "--data", tmp_path))
    cards = ann.type("play --hands 2", "Your cards")
    ann.type("menu", "You have an unfinished game")
    ann.type("unfinished", "Game 1, unfinished")
    ann.type("continue 1", "Type three cards")
    assert ann.type("hand", "Your cards") == cards
    ann.type("menu", "You have an unfinished game")
    ann.type("carry on", "Where?")
    ann.type("bots", "It carries on an earlier game from hand 1")
    ann.type("drop", "Drop this game?")
    ann.type("yes", "The game is dropped")
    ann.type("quit")
    assert (ann.process.wait(30), list(tmp_path.rglob("*.seat"))) == (0, [])


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_someone_at_a_keyboard_stays_to_carry_on_or_for_a_rematch(lobby, start, tmp_path):
    flags = ("--players", 3, "--bots", 2, "--level", "easy", "--target", 75, "--lang", "en")
    ann = start(Window(lobby.address, "--plain", "--name", "Ann", "--data", tmp_path, *flags))
    for games, command in enumerate(["carry on", "again"], start=1):
        ann.wait(lambda games=games: ann.raw.count(b"Type three cards") == games)
        ann.send("vote\n")
        ann.wait(lambda games=games: ann.raw.count(b"to end the game") == games)
        ann.send("vote " + re.findall(r"vote (\d) to end the game", ann.raw.decode())[-1] + "\n")
        ann.wait(lambda games=games: ann.raw.count(b"Type again for a rematch") == games)
        ann.send(command + "\n")
    ann.wait(lambda: ann.raw.count(b"The game begins: 3 players, to 75") == 3)
    assert b"It carries on an earlier game" in ann.raw
    ann.send("quit\n")
    assert ann.end() == 0
