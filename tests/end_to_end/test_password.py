"""The password and a changed key, with the real programs, in each way of playing."""

import re
import sys

import pytest

from tests.support.programs import Lobby, Script, Window

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
TABLE = ("--bots", 3, "--level", "easy", "--hands", 1)


def key_of(lobby):
    return re.search("Lobby key: (.*)", lobby.output())[1]


def words_on(window):
    return " ".join(re.findall(r"\w+", window.text))


@pytest.mark.parametrize("mode", [(), ("--plain",)], ids=["screen", "plain"])
def test_a_person_is_asked_for_the_password_and_about_a_new_key(mode, start, tmp_path):
    with Lobby(tmp_path / "first", "--password", "sesame") as first:
        flags = (first.address, "--name", "Ann", "--data", tmp_path / "Ann", *mode)
        with Window(*flags) as window:
            window.see("needs a password")
            window.press(*"wrong", "enter")
            window.see("not the lobby's password")
            window.press(*"sesame", "enter")
            window.see("--password PASSWORD")
            assert b"sesame" not in window.raw
    second = start(Lobby(tmp_path / "second", port=first.port))
    window = start(Window(*flags, size=(120, 30) if mode else (80, 24)))
    window.see("Only then should you trust it")
    assert key_of(first) in words_on(window) and key_of(second) in words_on(window)
    if mode:
        window.press(*"yes", "enter")
    else:
        window.click_on("Yes, join this lobby")
    window.see(f"hearts-client {second.address}")


def test_a_game_that_moves_keeps_its_password(start, tmp_path, monkeypatch, unused_port):
    flags = ("--name", "Ann", "--data", tmp_path / "Ann")
    with monkeypatch.context() as environment:
        environment.setenv("NETCARDS_PASSWORD", "sésame")
        with Lobby(tmp_path / "first") as first, Script(first.address, *flags, *TABLE) as ann:
            ann.play_until("ask_play")
    address = f"127.0.0.1:{unused_port}"
    start(Script("--host", address, "--resume", *flags)).play_until("seated")
    stranger = start(Script(address, "--watch", "--data", tmp_path / "Eve"))
    assert "needs a password" in stranger.next()["message"]


def test_a_script_goes_on_when_a_new_key_proves_the_password(start, tmp_path):
    password = ("--password", "sesame")
    with Lobby(tmp_path / "first", *password) as first:
        ann = start(Script(first.address, "--data", tmp_path / "Ann", *password))
        ann.play_until("waiting")
    second = start(Lobby(tmp_path / "second", *password, port=first.port))
    assert key_of(second) in ann.play_until("key_changed")["message"]


def test_trust_new_key_accepts_a_key_that_was_shown_at_the_table(start, tmp_path):
    with Lobby(tmp_path / "first") as first:
        flags = (first.address, "--data", tmp_path / "Ann")
        ann = start(Script(*flags))
        ann.play_until("waiting")
    second = start(Lobby(tmp_path / "second", port=first.port))
    assert key_of(second) in ann.play_until("error")["message"]
    assert start(Script(*flags, "--trust-new-key")).play_until("waiting")


def test_a_game_hosted_from_the_table_keeps_a_password_that_was_typed(start, tmp_path, unused_port):
    with Lobby(tmp_path / "first", "--password", "sesame") as first:
        flags = ("--plain", "--name", "Ann", "--data", tmp_path / "Ann", *TABLE)
        window = start(Window(first.address, *flags, size=(200, 50)))
        window.see("needs a password")
        window.press(*"sesame", "enter")
        window.see("cards to pass")
    window.see("Type host")
    address = f"127.0.0.1:{unused_port}"
    window.send(f"host {address}\r")
    window.see("Left behind")
    stranger = start(Script(address, "--watch", "--data", tmp_path / "Eve"))
    assert "needs a password" in stranger.next()["message"]
