"""Finding the others, and going on when one drops, leaves or cheats."""

import re
import signal
from functools import partial

import pytest
import trio

from netcards.io import connect
from netcards.io.address import Address
from netcards.io.session import Journal, Session
from netcards.io.tasks import background
from netcards.protocol import moves
from netcards.protocol.messages import SeatRequest
from scripts.programs import Script
from tests.support.screen import choose, labels


def test_a_menus_rows_stay_under_the_mouse_as_others_come_and_go(lobby, open_window, start, t):
    window = open_window(lobby.address)
    window.see(t("Friends join with:"))
    window.press("escape")
    place = window.place_of(t("New table…"))
    for table in ("north", "south"):
        start(Script(lobby.address, "--table", table))
        window.see(table)
        assert window.place_of(t("New table…")) == place
    window.click(*place)
    place = window.place_of(t("Open the table"))
    choose(window, t("Private") + "  ")
    window.see(f"◀ {t('yes')} ▶")
    assert window.place_of(t("Open the table")) == place


def test_a_private_room_with_chat_and_wide_names(lobby, open_window, t):
    ann, bob = open_window(lobby.address), open_window(lobby.address, name="李小龍 é")
    for window in (ann, bob):
        window.see(t("Friends join with:"))
    bob.press("escape")
    bob.see(t("Table {name}") + " 1 · Ann")
    ann.press("escape")
    choose(ann, t("New table…"))
    choose(ann, t("Private") + "  ")
    choose(ann, t("Open the table"))
    code = ann.wait(lambda: re.search(r"--table (\d{3}-\d{3})", ann.text))[1]
    choose(bob, t("Join with a code…"))
    bob.press(code.replace("-", " "), "enter")
    ann.see("李小龍 é")
    bob.see(t("Private room {name}"))
    assert ann.lines[15] == bob.lines[15] and len(ann.lines[15].split()) == 8
    assert {ann.screen.buffer[y][77].data for y in range(2, 22)} == {"│"}
    ann.press("enter")
    bot = t("{level} bot, run by the host")
    for window in (ann, bob):
        window.see(bot)
    ann.press("backspace")
    for window in (ann, bob):
        window.wait(lambda window=window: bot not in window.text)
    ann.press("b")
    for window in (ann, bob):
        window.see(t("{choose} to pass to {name}"))
    ann.press("dame de")
    ann.see("> dame de▌")
    bob.press("/", "<3 <b>hi", "enter")
    ann.see("<3 <b>hi")
    assert "> dame de▌" in ann.text


def test_joining_by_pasting_the_waiting_rooms_command(lobby, open_window, t, unused_port):
    ann, bob = open_window(lobby.address, "--private"), open_window(name="Bob")
    command = ann.wait(lambda: re.search(r"hearts-client .* --table \S+", ann.text))[0]
    choose(bob, t("How to play"))
    bob.see(t("The rules at this table"))
    bob.press("escape")
    choose(bob, t("Join friends…"))
    bob.press(f"127.0.0.1:{unused_port}", "enter")
    bob.see(f"> 127.0.0.1:{unused_port}▌")
    bob.see("hearts-lobby")
    bob.press("\x15", command, "enter")
    ann.see("2. Bob")


def test_crashing_leaving_and_coming_back(lobby, open_window, t):
    ann = open_window(lobby.address, "--bots", 2, "--level", "easy")
    ann.see(t("Friends join with:"))
    bob = open_window(lobby.address, name="Bob")
    bob.see(t("{choose} to pass to {name}"))
    held = labels(bob)
    bob.end(signal.SIGKILL)
    ann.see(t("away"))
    bob = open_window(lobby.address, name="Bob")
    bob.see(t("{choose} to pass to {name}"))
    assert labels(bob) == held
    bob.press("ctrl-c")
    choose(bob, t("Leave, and give my seat to a bot"))
    assert bob.end() == 0
    assert t("Your seat is kept: run the same command to take it back.") in bob.text
    ann.see(t("bot for {name}"))
    bob = open_window(lobby.address, name="Bob")
    bob.see(t("The bot {bot} has your seat. You get it back after this hand."))
    lobby.kill()
    ann.see(t("Connection lost. Reconnecting…"))


def test_the_screen_names_a_cheat_and_offers_a_vote(lobby, open_window, t):
    ann = open_window(lobby.address, "--bots", 2, "--level", "easy")
    ann.see(t("Friends join with:"))

    async def cheat():
        connector = connect.Connector(partial(connect.open_tls, Address.parse(lobby.address)))
        session = Session(connector, Journal(bytes(32)), "Mallory", SeatRequest())
        async with background() as nursery:
            nursery.start_soon(session.run)
            await session.changed.until(session.question)
            session.submit(moves.Play("2C", b""))
            await session.changed.until(lambda: len(session.seat.game.deal.seeds) == 4)

    trio.run(cheat)
    ann.see("Mallory " + t("{name} cheated: moved out of turn."))
    ann.press("enter")
    ann.see(t("All the remaining players must agree. The scores so far are kept.")[:30])
    ann.press("enter")
    ann.see(t("{choose} to pass to {name}"))
    assert t("bot for {name}") + " Mallory" in ann.text


@pytest.mark.parametrize("language", ["en"])
def test_hosting_with_a_password(open_window, unused_port):
    address = f"127.0.0.1:{unused_port}"
    open_window("--host", address, "--password", "sesame").see(f"hearts-client {address}")
    guest = open_window(address, name="Bob")
    guest.see("needs a password")
    guest.press("sesame", "enter")
    guest.see("1. Ann")
