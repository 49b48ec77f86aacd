"""Two machines on a cable, as network namespaces. No other test may use multicast."""

import os
import shutil
import signal
import subprocess

import pytest

from tests.support.commands import eventually
from tests.support.programs import PATIENCE, ROOT, Lobby, Script, command
from tests.support.screen import SOLO


class Machine:
    def __init__(self, name):
        self.name = f"netcards-{name}-{os.getpid()}"
        # Discovery is turned back on inside the namespace, and only there.
        self.prefix = ["ip", "netns", "exec", self.name, "env", "NETCARDS_DISCOVERY=on"]

    def ip(self, line):
        subprocess.run(["ip", "-n", self.name, *line.split()], check=True, capture_output=True)

    def find(self, *environment):
        line = [*self.prefix, *environment, *command("client", "--find")]
        done = subprocess.run(line, cwd=ROOT, capture_output=True, text=True, check=True)
        return done.stdout.splitlines()

    def mdns_sockets(self):
        return subprocess.check_output([*self.prefix, "ss", "-Hlun", "sport", "5353"]).splitlines()


@pytest.fixture
def machines():
    host, guest = Machine("host"), Machine("guest")
    if not shutil.which("ip") or subprocess.run(["ip", "netns", "add", host.name]).returncode:
        pytest.skip("needs Linux, iproute2 and root")
    try:
        subprocess.run(["ip", "netns", "add", guest.name], check=True)
        host.ip(f"link add lan type veth peer lan netns {guest.name}")
        for number, machine in enumerate((host, guest), start=20):
            machine.ip("link set lan addrgenmode none")
            machine.ip(f"address add 10.77.0.{number}/24 dev lan")
            machine.ip("link set lan up")
        yield host, guest
    finally:
        for machine in (host, guest):
            subprocess.run(["ip", "netns", "delete", machine.name])


def test_a_game_survives_a_cut_link(machines, start, tmp_path):
    host, guest = machines
    lobby = start(Lobby(tmp_path / "lobby", "--no-announce", prefix=host.prefix))
    client = start(Script(lobby.address, *SOLO, prefix=guest.prefix))
    question = client.play_until("ask_play", 3)
    assert host.mdns_sockets() == []
    guest.ip("link set lan down")
    client.answer(question)
    eventually(lambda: "has dropped" in lobby.output())
    guest.ip("link set lan up")
    assert client.play_until("played")["card"] == question["legal"][0]
    assert client.play_until("game_over")["winners"]
    assert lobby.output().count("joins from 10.77.0.21") == 2


def test_a_lobby_is_found_at_its_lan_address_with_who_waits_in_public(machines, start, tmp_path):
    host, guest = machines
    # Only the route to a router tells these two apart.
    host.ip("link add aaa type veth peer aab")
    host.ip("address add 10.66.0.20/24 dev aaa")
    host.ip("link set aaa up")
    host.ip("link set aab up")
    host.ip("route add default via 10.77.0.21")
    lobby = start(Lobby(tmp_path / "open", prefix=host.prefix))
    locked = start(Lobby(tmp_path / "locked", "--port", 5214, "--password=x", prefix=host.prefix))
    assert lobby.address == "10.77.0.20:5213"
    for flags in [
        (lobby.address, "--name", "Bob", "--private"),
        (locked.address, "--name", "Cy", "--password", "x"),
        (lobby.address, "--name", "Zoé"),
    ]:
        start(Script(*flags, prefix=guest.prefix)).play_until("waiting")

    first, second = eventually(
        lambda: len(lines := sorted(guest.find())) == 2 and "Zoé" in lines[0] and lines
    )
    assert first.startswith(lobby.address) and first.endswith("  waiting: Zoé")
    assert second.startswith(locked.address) and second.endswith("  needs a password")
    assert guest.find("NETCARDS_DISCOVERY=off") == []


def test_a_client_follows_its_lobby_to_a_new_address(machines, start, tmp_path):
    host, guest = machines
    lobby = start(Lobby(tmp_path / "lobby", prefix=host.prefix))
    client = start(Script(lobby.address, *SOLO, prefix=guest.prefix))
    question = client.play_until("ask_play", 3)
    lobby.process.send_signal(signal.SIGTERM)
    assert lobby.process.wait(PATIENCE) == 0
    host.ip("address add 10.77.0.30/24 dev lan")
    lobby = start(Lobby(tmp_path / "lobby", "--bind", "10.77.0.30", prefix=host.prefix))
    client.answer(question)
    assert client.play_until("played")["card"] == question["legal"][0]
