"""Lobbies and clients on networks of every kind. No other test may use multicast."""

import re
import shlex
import signal
import subprocess
import sys

import pytest

from tests.support.commands import eventually
from tests.support.namespaces import lay_cable, two_machines
from tests.support.programs import PATIENCE, Lobby, Program, Script, Window, command
from tests.support.screen import SOLO

IPV4 = "10.77.0.{}/24"
LINK_LOCAL = "fe80::{}/64"
NETWORKS = {
    "IPv4": ([IPV4], "10.77.0.20:5213"),
    "IPv6": (["fd77::{}/64", LINK_LOCAL], "[fd77::20]:5213"),
    "IPv4 link-local": (["169.254.7.{}/16"], "169.254.7.20:5213"),
    "IPv6 link-local": ([LINK_LOCAL], "[fe80::20]:5213"),
    "both": ([IPV4, "fd77::{}/64", LINK_LOCAL], "10.77.0.20:5213"),
}
# What "Join friends" would list, at each change.
BROWSE = """
import trio
from netcards.io import discovery, mdns
mdns._ASK_AGAIN = 0.2
print("looking", flush=True)
trio.run(discovery.browse, lambda found: print(*(it.address for it in found), flush=True))
"""
COUNT_QUESTIONS = """
import socket
ear = socket.socket(type=socket.SOCK_DGRAM)
ear.bind(("", 5353))
group = socket.inet_aton("224.0.0.251") + socket.inet_aton("10.77.0.20")
ear.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, group)
for _ in range(5):
    assert b"_netcards" in ear.recv(2000)
"""


@pytest.fixture
def machines():
    with two_machines() as both:
        yield both


@pytest.fixture
def lan(machines):
    lay_cable(*machines, IPV4)
    return machines


def browse(machine):
    browser = Program([*machine.prefix, sys.executable, "-c", BROWSE], stdout=subprocess.PIPE)
    assert browser.process.stdout.readline() == b"looking\n"
    return browser


def wait_for_list(browser, *addresses):
    assert any(line.decode().split() == list(addresses) for line in browser.process.stdout)


@pytest.mark.parametrize("name", NETWORKS)
def test_a_late_lobby_is_listed_and_its_printed_command_works(name, machines, start, tmp_path):
    host, guest = machines
    patterns, address = NETWORKS[name]
    # The guest has another network too, on which a link-local address could just as well be.
    guest.ip("link add other type veth peer nobody")
    guest.plug_in("other", "nobody")
    guest.add_address("fe80::99/64", "other")
    lay_cable(host, guest, *patterns)
    browser = start(browse(guest))
    lobby = start(Lobby(tmp_path / "lobby", prefix=host.prefix))
    [printed] = shlex.split(re.search(r"hearts-client (.*)", lobby.output())[1])
    assert printed == address
    assert start(Script(printed, prefix=guest.prefix)).play_until("waiting")
    wait_for_list(browser, address)


def test_join_friends_on_a_link_local_network(machines, start, tmp_path):
    host, guest = machines
    lay_cable(host, guest, LINK_LOCAL)
    start(Lobby(tmp_path / "lobby", prefix=host.prefix))
    window = start(Window(line=[*guest.prefix, *command("client", "--name", "Ann")]))
    window.click_on("Join friends")
    window.click_on("[fe80::20]:5213")
    window.see('hearts-client "[fe80::20]:5213"')


@pytest.mark.parametrize("name", ["IPv4", "IPv6 link-local"])
def test_an_adapter_that_is_made_again(name, machines, start, tmp_path):
    host, guest = machines
    patterns, address = NETWORKS[name]
    lay_cable(host, guest, *patterns)
    browser = start(browse(guest))
    start(Lobby(tmp_path / "lobby", prefix=host.prefix))
    wait_for_list(browser, address)
    host.ip("link delete lan")
    lay_cable(host, guest, *patterns)
    wait_for_list(browser)
    wait_for_list(browser, address)
    assert start(Script(address, prefix=guest.prefix)).play_until("waiting")


def test_the_list_goes_on_asking(lan, start):
    """By itself zeroconf asks four times, and then a lobby whose announcement is lost is missed."""
    host, guest = lan
    start(browse(guest))
    line = [*host.prefix, sys.executable, "-c", COUNT_QUESTIONS]
    subprocess.run(line, check=True, timeout=PATIENCE)


def test_ipv6_from_beyond_the_lan_needs_advertise(machines, start, tmp_path):
    host, guest = machines
    host.ip(f"link add lan type veth peer lan netns {guest.name}")
    # Addresses that count as public. They exist only on this cable.
    for machine, address in ((host, "2a77:1::20/64"), (guest, "2a77:2::21/64")):
        machine.plug_in("lan")
        machine.add_address(address)
    for machine in machines:
        machine.ip("route add 2a77::/16 dev lan")
    start(Lobby(tmp_path / "lan", prefix=host.prefix))
    start(Lobby(tmp_path / "all", "--port=7000", "--advertise=2a77:1::20", prefix=host.prefix))
    assert start(Script("[2a77:1::20]:7000", prefix=guest.prefix)).play_until("waiting")
    assert start(Script("[2a77:1::20]:5213", prefix=guest.prefix)).next()["code"] == "fatal"


def test_a_game_survives_a_cut_link(lan, start, tmp_path):
    host, guest = lan
    lobby = start(Lobby(tmp_path / "lobby", "--no-announce", prefix=host.prefix))
    client = start(Script(lobby.address, *SOLO, prefix=guest.prefix))
    question = client.play_until("ask_play", 3)
    assert host.mdns_sockets() == []
    guest.ip("link set lan down")
    client.answer(question)
    eventually(lambda: "has dropped" in lobby.output())
    guest.ip("link set lan up")
    assert client.play_until("played")["card"] == question["legal"][0]
    assert client.play_until("scored")
    assert lobby.output().count("joins from 10.77.0.21") == 2


def test_a_lobby_is_found_at_its_lan_address_with_who_waits_in_public(lan, start, tmp_path):
    host, guest = lan
    # Only the route to a router tells these two apart.
    host.ip("link add aaa type veth peer aab")
    host.add_address("10.66.0.20/24", "aaa")
    host.plug_in("aaa", "aab")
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

    def both_lobbies():
        lines = sorted(guest.find())
        return lines if len(lines) == 2 and "Zoé" in lines[0] else None

    first, second = eventually(both_lobbies)
    assert first.startswith(lobby.address) and first.endswith("  waiting: Zoé")
    assert second.startswith(locked.address) and second.endswith("  needs a password")
    assert guest.find("NETCARDS_DISCOVERY=off") == []


def test_a_client_follows_its_lobby_to_a_new_address(lan, start, tmp_path):
    host, guest = lan
    lobby = start(Lobby(tmp_path / "lobby", prefix=host.prefix))
    client = start(Script(lobby.address, *SOLO, prefix=guest.prefix))
    question = client.play_until("ask_play", 3)
    lobby.process.send_signal(signal.SIGTERM)
    assert lobby.process.wait(PATIENCE) == 0
    host.add_address("10.77.0.30/24")
    lobby = start(Lobby(tmp_path / "lobby", "--bind", "10.77.0.30", prefix=host.prefix))
    client.answer(question)
    assert client.play_until("played")["card"] == question["legal"][0]
