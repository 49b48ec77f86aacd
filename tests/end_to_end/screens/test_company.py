"""Finding the others, and going on when one drops, arrives late, or the lobby is lost."""

import re
import signal

import pytest

from tests.support.programs import Script
from tests.support.screen import ROOM, choose, in_english, labels, play_until


def to_the_tables(window, t=str):
    window.see(t(ROOM))
    window.press("escape")
    choose(window, t("Other tables"))


def start_together(opener, *guests):
    opener.see("The game starts in")
    choose(opener, "Start now")
    return [window.wait(lambda window=window: labels(window)) for window in (opener, *guests)]


@in_english
def test_a_menus_rows_stay_under_the_mouse_as_others_come_and_go(lobby, open_window, start):
    window = open_window(lobby.address)
    to_the_tables(window)
    place = window.place_of("New table…")
    for table in ("north", "south"):
        start(Script(lobby.address, "--table", table))
        window.see(table)
        assert window.place_of("New table…") == place
    window.click(*place)
    place = window.place_of("Open the table")
    choose(window, "Private  ")
    window.see("◀ yes ▶")
    assert window.place_of("Open the table") == place


def test_a_private_room_with_a_wide_name_and_one_fingerprint(lobby, open_window, t):
    ann = open_window(lobby.address)
    bob = open_window(lobby.address, name="李小龍 é")
    ann.see("李小龍 é")
    to_the_tables(bob, t)
    bob.see(t("Table {name}") + " 1 · Ann")
    to_the_tables(ann, t)
    choose(ann, t("New table…"))
    choose(ann, t("Private") + "  ")
    choose(ann, t("Open the table"))
    code = ann.wait(lambda: re.search(r"--table (\d{3}-\d{3}-\d{3})", ann.text))[1]
    choose(bob, t("Join with a code…"))
    bob.press(code.replace("-", " "), "enter")
    ann.see("李小龍 é")
    bob.see(t("Private room {name}"))
    assert t("Fingerprint: {words}") not in ann.text
    choose(ann, t("Start now"))
    for window in (ann, bob):
        window.wait(lambda window=window: labels(window))
        window.press("\x1bOQ")
        window.see(t("Fingerprint: {words}"))
    fingerprint = next(line for line in ann.lines if t("Fingerprint: {words}") in line)
    assert fingerprint in bob.lines
    assert len(fingerprint.split(":")[1].strip("│ ").split()) == 6


@in_english
def test_joining_by_a_pasted_invitation_or_by_a_code(lobby, open_window, unused_port):
    ann = open_window(lobby.address, "--private")
    bob = open_window(name="Bob")
    command = ann.wait(lambda: re.search(r"hearts-client .* --table (\S+)", ann.text))
    choose(bob, "Join friends…")
    bob.press(f"http://127.0.0.1:{unused_port}/", "enter")
    bob.see("No lobby is listening")
    bob.press("\x15")
    bob.paste(f"`{command[0]}`\n")
    bob.press("enter")
    ann.see("Bob")
    to_the_tables(bob)
    bob.see("Quick join")
    bob.press("escape")
    choose(bob, "Join friends…")
    bob.press(command[1], "enter")
    bob.see(f"Which lobby is room {command[1]} in?")
    choose(bob, "visited lately")
    bob.see(f"Private room {command[1]}")


@in_english
def test_crashing_leaving_and_coming_back(lobby, open_window):
    ann = open_window(lobby.address, "--bots", 2, "--level", "easy")
    ann.see(ROOM)
    bob = open_window(lobby.address, name="Bob")
    _, held = start_together(ann, bob)
    bob.end(signal.SIGKILL)
    ann.see("away")
    bob = open_window(name="Bob")
    bob.see("▶ Back to my game with friends")
    bob.press("enter")
    assert bob.wait(lambda: labels(bob)) == held
    bob.press("ctrl-c")
    choose(bob, "Leave, and give my seat to a bot")
    assert bob.end() == 0
    assert "You have left the game" in bob.text and "seat is kept" not in bob.text
    bob = open_window(lobby.address, name="Bob")
    bob.see("has your seat")


@in_english
@pytest.mark.parametrize("row", ["Back to my seat", "Table 1 · Ann"])
def test_someone_whom_the_host_disconnects_gets_back_from_the_list(open_window, unused_port, row):
    address = f"127.0.0.1:{unused_port}"
    ann = open_window("--host", address, "--players", 3, "--bots", 1, "--level", "easy")
    ann.see(ROOM)
    bob = open_window(address, name="Bob")
    _, held = start_together(ann, bob)
    ann.press("escape")
    for label in ("My lobby…", "People…", "Bob · Table 1", "Disconnect  "):
        choose(ann, label)
    bob.see("The host has disconnected you.")
    bob.press("escape")
    choose(bob, row)
    assert bob.wait(lambda: labels(bob)) == held


@in_english
def test_a_late_friend_sees_the_game_and_asks_for_a_seat_from_the_list(lobby, open_window):
    ann = open_window(lobby.address, "--bots", 3, "--level", "easy")
    ann.wait(lambda: labels(ann))
    zoe = open_window(lobby.address, name="Zoe")
    zoe.see("You are watching.")
    zoe.press("escape")
    choose(zoe, "Other tables")
    choose(zoe, "Table 1 · Ann")
    choose(zoe, "Ask for a seat")
    ann.see("Zoe asks for a seat.")


@in_english
def test_one_player_hosts_the_game_of_a_lost_lobby_and_the_other_follows(lobby, open_window):
    ann = open_window(lobby.address, "--players", 3, "--bots", 1, "--level", "easy")
    ann.see(ROOM)
    bob = open_window(lobby.address, name="Bob")
    hands = start_together(ann, bob)
    lobby.kill()
    for window, way in [(bob, "Follow it to another lobby"), (ann, "Host this game here")]:
        window.see("move the game")
        window.press("escape")
        choose(window, "Move the game to another lobby")
        choose(window, way)
    command = ann.wait(lambda: re.search(r"hearts-client \S+ --resume", ann.text))[0]
    bob.paste(command)
    bob.press("enter")
    for window in (ann, bob):
        window.see("Let a bot finish the hand?")
        window.press("escape")
        choose(window, "Propose a vote")
        window.press("enter")
    assert [window.wait(lambda window=window: labels(window)) for window in (ann, bob)] == hands


@in_english
def test_after_a_game_everyone_is_back_in_the_room_with_the_tally(lobby, open_window):
    rules = ("--players", 6, "--hands", 1, "--passing", "none", "--bots", 4, "--level", "easy")
    ann = open_window(lobby.address, *rules)
    ann.see(ROOM)
    zoe = open_window(lobby.address, "--table", 1, "--watch", name="Zoe")
    ann.see("Watching: Zoe")
    choose(ann, "Start now")
    play_until(ann, "Game over")
    winner = re.search(r"1\. (\w+)", ann.text)[1]
    for window in (zoe, ann):
        window.see("Game over")
        window.press("escape")
        choose(window, "Rematch")
        window.see(ROOM)
    ann.see(f"Games won this evening: {winner} 1")
    assert "6 players, 1 hand" in ann.lines[0]


@in_english
def test_a_host_with_a_password_is_asked_before_the_lobby_stops(open_window, unused_port):
    address = f"127.0.0.1:{unused_port}"
    host = open_window("--host", address, "--password", "sesame")
    host.see(f"hearts-client {address}")
    guest = open_window(address, name="Bob")
    guest.see("needs a password")
    guest.press("sesame", "enter")
    guest.see("Bob  you")
    host.press("ctrl-c")
    choose(host, "Stay")
    to_the_tables(host)
    guest.see("Bob  you, opener")
    host.see("Quick join")
    host.press("escape")
    choose(host, "Stop hosting ")
    assert host.end() == 0
    guest.see("Connection lost.")
    guest.see("The host has stopped the lobby.")


@in_english
def test_a_host_announces_disconnects_and_backs_up(open_window, unused_port, tmp_path):
    address = f"127.0.0.1:{unused_port}"
    host = open_window("--host", address)
    host.see(ROOM)
    guest = open_window(address, name="Bob")
    host.see("Bob")
    host.press("escape")
    choose(host, "My lobby…")
    host.see("This lobby's key:")
    choose(host, "Announce…")
    host.press("pizza is here", "enter")
    guest.see("pizza is here")
    host.see("1 table heard it.")
    host.press("escape")
    choose(host, "Back up")
    host.see("The backup is in")
    assert list(tmp_path.glob("Ann/lobby/backups/*/lobby.db"))
    host.press("escape")
    choose(host, "People…")
    choose(host, "Bob · Table 1")
    choose(host, "Disconnect")
    guest.see("The host has disconnected you.")
