"""This machine's addresses, the LAN's first. They are read from the system: no packet is sent."""

import re
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Interface, IPv6Interface, ip_interface, ip_network
from pathlib import Path
from typing import NamedTuple

import ifaddr

Interface = IPv4Interface | IPv6Interface

# A name on Linux and macOS; on Windows, words from the adapter's description.
_VIRTUAL = re.compile(
    r"\A(docker|podman|cni|br-|bridge|lx[cd]br|virbr|vbox|vmnet|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|virtual|vmware|vethernet|wireguard|wintun|tailscale|zerotier|hamachi|vpn|tunnel",
    re.IGNORECASE,
)
_OVERLAYS = ip_network("100.64.0.0/10")
_ETHERNET_OR_WIFI = "1"
_ROUTE_HAS_GATEWAY = 0x2


class Adapter(NamedTuple):
    name: str
    interface: Interface
    # Only Linux tells the rest.
    is_down: bool = False
    is_tunnel: bool = False
    has_router: bool = False
    is_hardware: bool = False


def interfaces(version: int = 4) -> list[Interface]:
    """Without loopback, and without IPv6's link-local addresses, which a friend cannot type."""
    return [
        adapter.interface
        for adapter in likeliest_first(_read())
        if adapter.interface.version == version and not adapter.interface.is_loopback
        if version == 4 or not adapter.interface.is_link_local
    ]


def likeliest_first(adapters: Iterable[Adapter]) -> list[Adapter]:
    return sorted(adapters, key=_doubts)


def _doubts(adapter: Adapter) -> tuple[bool, ...]:
    """The signs that friends are not on this network, the strongest first."""
    ip, network = adapter.interface.ip, adapter.interface.network
    return (
        adapter.is_down,
        ip.is_link_local,
        adapter.is_tunnel,
        not adapter.has_router,
        not adapter.is_hardware,
        # A VPN gives out a lone address, or one from the range that overlay networks use.
        network.num_addresses <= 4 or ip in _OVERLAYS,
        bool(_VIRTUAL.search(adapter.name)),
        # On a LAN the router has the first address. On a network of its own making, this machine.
        int(ip) == int(network.network_address) + 1,
        not ip.is_private,
    )


def _read() -> list[Adapter]:
    routed = _with_default_route()
    found = []
    with suppress(OSError):
        for adapter in ifaddr.get_adapters():
            device = Path("/sys/class/net", adapter.name.partition(":")[0])
            for entry in adapter.ips:
                host = entry.ip if isinstance(entry.ip, str) else entry.ip[0]
                found.append(
                    Adapter(
                        adapter.nice_name,
                        ip_interface((host, entry.network_prefix)),
                        is_down=_contents(device / "operstate").endswith("down"),
                        is_tunnel=_contents(device / "type") not in ("", _ETHERNET_OR_WIFI),
                        has_router=device.name in routed,
                        is_hardware=bool(_contents(device / "device/uevent")),
                    )
                )
    return found


def _with_default_route() -> set[str]:
    routes = map(str.split, _contents(Path("/proc/net/route")).splitlines()[1:])
    return {
        name
        for name, _to, _via, flags, _users, _uses, _metric, mask, *_ in routes
        if int(flags, 16) & _ROUTE_HAS_GATEWAY and not int(mask, 16)
    }


def _contents(path: Path) -> str:
    try:
        return path.read_text(errors="replace").strip()
    except OSError:
        return ""
