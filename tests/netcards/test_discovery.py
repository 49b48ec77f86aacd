"""What is made of adapters and announcements. The packets are in `test_namespaces.py`."""

import subprocess
import sys
from ipaddress import ip_interface
from itertools import permutations

import ifaddr
import pytest
import trio
from hypothesis import given
from hypothesis import strategies as st

from netcards import text
from netcards.io import adapters as adapters_module
from netcards.io import discovery
from netcards.io.adapters import Adapter, likeliest_first
from netcards.io.address import Address
from netcards.io.discovery import Announcement, Nearby, read_service, write_properties
from netcards.io.mdns import Service
from tests.support.programs import ROOT

KEY = bytes(range(32))


def adapter(name, address, **facts):
    return Adapter(name, ip_interface(address), **facts)


OWN = [adapter("x0", "192.168.1.30/24"), adapter("x1", "172.17.0.1/16")]


@pytest.mark.parametrize(
    "adapters",
    [
        # Linux, which says what each adapter is.
        [adapter("x0", "192.168.1.20/24", has_router=True), adapter("x1", "10.0.0.7/24")],
        [adapter("br-lan", "192.168.1.20/24", has_router=True), adapter("x1", "10.0.0.7/24")],
        [adapter("x0", "192.168.1.1/24", is_hardware=True), adapter("x1", "10.0.0.7/24")],
        [
            adapter("x0", "192.168.1.20/24"),
            adapter("office", "10.8.0.6/24", is_tunnel=True, has_router=True),
            adapter("x1", "10.0.0.7/24", is_hardware=True, is_down=True),
        ],
        [adapter("x0", "192.168.1.1/24"), adapter("x0", "fd00::20/64")],
        [adapter("x0", "2001:db8::20/128"), adapter("x0", "fe80::20/64")],
        [adapter("x0", "fe80::20/64"), adapter("docker0", "172.17.0.1/16")],
        # Windows and macOS, where there is only the address and a description.
        [
            adapter("Intel(R) Wi-Fi 6 AX201 160MHz", "192.168.178.20/24"),
            adapter("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1/24"),
            adapter("Hyper-V Virtual Ethernet Adapter", "172.20.48.1/20"),
            adapter("TAP-Windows Adapter V9", "10.8.0.6/24"),
        ],
        [
            adapter("Hyper-V Virtual Ethernet Adapter #2", "192.168.1.20/24"),
            adapter("Hyper-V Virtual Ethernet Adapter", "172.20.48.1/20"),
        ],
        [
            adapter("en0", "131.215.9.20/22"),
            adapter("unheard-of", "10.88.0.1/16"),
            adapter("unheard-of", "10.2.0.2/32"),
            adapter("unheard-of", "100.101.5.9/10"),
            adapter("unheard-of", "169.254.3.4/16"),
        ],
    ],
)
def test_the_lan_comes_first(adapters):
    assert {likeliest_first(order)[0] for order in permutations(adapters)} == {adapters[0]}


def test_an_announcement_is_read_back_at_the_address_that_we_share():
    said = Announcement(KEY, "Zoé", ("Ann", "😀" * 20), has_password=True)
    service = Service(("172.17.0.1", "10.8.0.2", "192.168.1.20"), 5213, write_properties(said))
    assert read_service(service, OWN) == Nearby(Address("192.168.1.20", 5213), *said)


@pytest.mark.parametrize(
    ("host", "port", "key"),
    [
        ("203.0.113.5", 5213, KEY.hex()),
        ("127.0.0.1", 5213, KEY.hex()),
        ("192.168.1.20", 0, KEY.hex()),
        ("192.168.1.20", 5213, "abcd"),
        ("192.168.1.20", 5213, "é"),
    ],
)
def test_what_is_not_a_nearby_lobby_is_left_out(host, port, key):
    assert read_service(Service((host,), port, {"key": key}), OWN) is None


@given(st.text(), st.lists(st.text()))
def test_announced_text_is_short_and_harmless(host, names):
    said = {"key": KEY.hex(), "host": host} | {f"waiting{n}": it for n, it in enumerate(names)}
    nearby = read_service(Service(("192.168.1.20",), 5213, said), OWN)
    assert len(nearby.waiting) <= discovery.MOST_NAMES
    for shown in (nearby.host, *nearby.waiting):
        assert (len(shown) <= text.NAME_LENGTH, text.clean(shown)) == (True, shown)


@pytest.mark.parametrize(
    ("setting", "own"), [("off", OWN), ("", []), ("", [OWN[0]._replace(is_down=True)])]
)
async def test_nothing_is_announced_when_off_or_unplugged(
    setting, own, monkeypatch, autojump_clock
):
    monkeypatch.setenv("NETCARDS_DISCOVERY", setting)
    monkeypatch.setattr(discovery, "_on_thread", lambda *_: pytest.fail("it would send"))
    with trio.move_on_after(60):
        said = Announcement(KEY, "Ann", (), has_password=False)
        await discovery.announce(lambda: own, 5213, lambda: said)


def test_a_lobby_heard_over_both_families_is_listed_once():
    said = {"key": KEY.hex()}
    heard = [{"one": Service((host,), 5213, said)} for host in ("192.168.1.20", "fe80::20")]
    own = [*OWN, adapter("x0", "fe80::30/64")]
    assert [it.address.host for it in discovery.merge_services(heard, own)] == ["192.168.1.20"]


def test_adapters_as_windows_reports_them(monkeypatch):
    """An unknown prefix is 255, and an unplugged adapter keeps an address that cannot be bound."""
    addresses = [ifaddr.IP("192.0.2.7", 255, "x"), ifaddr.IP(("2001:db8::7", 0, 0), 255, "x")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("{x}", "x", addresses, 9)])
    found = adapters_module.read()
    assert [str(it.interface) for it in found] == ["192.0.2.7/24", "2001:db8::7/64"]
    assert adapters_module.connected() == []
    assert adapters_module.to_show_friends([OWN[0], *found]) == [OWN[0]]


def test_neither_program_loads_zeroconf_to_start():
    code = "import sys, lobby.main, client.main, client.screens.starting.home; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert ("lobby.main" in loaded, "zeroconf" in loaded) == (True, False)
