"""Two machines on a cable, as network namespaces. Multicast may be used only inside them."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from tests.support.commands import eventually
from tests.support.programs import ROOT, command


class Machine:
    def __init__(self, name):
        self.name = f"netcards-{name}-{os.getpid()}"
        self.prefix = ["ip", "netns", "exec", self.name, "env", "NETCARDS_DISCOVERY=on"]

    def ip(self, line):
        line = ["ip", "-n", self.name, *line.split()]
        return subprocess.run(line, check=True, capture_output=True, text=True).stdout

    def add_address(self, address, adapter="lan"):
        # Otherwise an IPv6 address spends a second looking for a duplicate of itself.
        self.ip(f"address add {address} dev {adapter}" + " nodad" * (":" in address))

    def plug_in(self, *adapters):
        for adapter in adapters:
            self.ip(f"link set {adapter} addrgenmode none")
            self.ip(f"link set {adapter} up")

    def find(self, *environment):
        line = [*self.prefix, *environment, *command("client", "--find")]
        done = subprocess.run(line, cwd=ROOT, capture_output=True, text=True, check=True)
        return done.stdout.splitlines()

    def mdns_sockets(self):
        return subprocess.check_output([*self.prefix, "ss", "-Hlun", "sport", "5353"]).splitlines()


def lay_cable(host, guest, *patterns):
    """In each pattern of an address, {} is 20 for the host and 21 for the guest."""
    host.ip(f"link add lan type veth peer lan netns {guest.name}")
    for number, machine in enumerate((host, guest), start=20):
        machine.plug_in("lan")
        for pattern in patterns:
            machine.add_address(pattern.format(number))
    for machine in (host, guest):
        eventually(lambda machine=machine: "state UP" in machine.ip("link show lan"))


@contextmanager
def two_machines():
    host = Machine("host")
    guest = Machine("guest")
    if not shutil.which("ip") or subprocess.run(["ip", "netns", "add", host.name]).returncode:
        pytest.skip("needs Linux, iproute2 and root")
    try:
        subprocess.run(["ip", "netns", "add", guest.name], check=True)
        yield host, guest
    finally:
        for machine in (host, guest):
            subprocess.run(["ip", "netns", "delete", machine.name])
