"""A game between two network namespaces, with the cable pulled out and put back."""

import os
import shutil
import subprocess
import time

import pytest

from scripts.programs import Lobby, Script


def ip(*arguments):
    subprocess.run(["ip", *arguments], check=True, capture_output=True)


@pytest.fixture
def machines():
    host, guest = (f"netcards-{side}-{os.getpid()}" for side in ("host", "guest"))
    if not shutil.which("ip") or subprocess.run(["ip", "netns", "add", host]).returncode:
        pytest.skip("needs Linux, iproute2 and root")
    try:
        ip("netns", "add", guest)
        ip("-n", host, "link", "add", "lan", "type", "veth", "peer", "lan", "netns", guest)
        for number, machine in enumerate((host, guest), start=1):
            ip("-n", machine, "link", "set", "lan", "addrgenmode", "none")
            ip("-n", machine, "link", "set", "lan", "address", f"02:00:00:00:00:0{number}")
            ip("-n", machine, "address", "add", f"10.77.0.{number}/24", "dev", "lan")
            plug(machine, other=3 - number)
        yield host, guest
    finally:
        for machine in (host, guest):
            subprocess.run(["ip", "netns", "delete", machine])


def plug(machine, other):
    ip("-n", machine, "link", "set", "lan", "up")
    # A fixed neighbour, so that nothing is broadcast to find it.
    neighbour = (f"10.77.0.{other}", "lladdr", f"02:00:00:00:00:0{other}", "dev", "lan")
    ip("-n", machine, "neighbour", "replace", *neighbour)


def test_a_game_survives_a_cut_link(machines, start, tmp_path):
    host, guest = machines
    lobby = start(Lobby(tmp_path / "lobby", prefix=["ip", "netns", "exec", host]))
    assert lobby.address == "10.77.0.1:5213"
    flags = ("--bots", 3, "--target", 50, "--level", "easy")
    client = start(Script(lobby.address, *flags, prefix=["ip", "netns", "exec", guest]))
    question = client.play_until("ask_play", 3)
    ip("-n", guest, "link", "set", "lan", "down")
    client.answer(question)
    deadline = time.monotonic() + 60
    while "has dropped" not in lobby.output():
        assert time.monotonic() < deadline
        time.sleep(0.2)
    plug(guest, other=1)
    plug(host, other=2)
    assert client.next()["card"] == question["legal"][0]
    assert client.play_until("game_over")["winners"]
    assert lobby.output().count("joins from 10.77.0.2") == 2
