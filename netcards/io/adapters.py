"""This machine's network addresses, sorted so that the likeliest to be on the LAN comes first.

They are read from the system, and no packet is sent.
"""

import re
import socket
from collections.abc import Iterable, Iterator
from ipaddress import IPv4Interface, IPv6Interface, ip_address, ip_interface, ip_network
from pathlib import Path
from typing import NamedTuple

import ifaddr

Interface = IPv4Interface | IPv6Interface

# Matches a virtual adapter: by its name on Linux and macOS, and by its description on Windows.
_VIRTUAL_NAME = re.compile(
    r"\A(docker|podman|cni|br-|bridge|lx[cd]br|virbr|vbox|vmnet|u?tun|tap|wg|zt|ppp|ipsec|awdl|llw)"
    r"|virtual|vmware|vethernet|wireguard|wintun|tailscale|zerotier|hamachi|vpn|tunnel",
    re.IGNORECASE,
)
# Tailscale and similar VPNs take their addresses from this range.
_OVERLAY_NETWORKS = ip_network("100.64.0.0/10")
_ETHERNET_OR_WIFI = "1"  # The value of /sys/class/net/NAME/type on Linux.
_ROUTE_HAS_GATEWAY = 0x2
_USUAL_IPV4_PREFIX = 24
_USUAL_IPV6_PREFIX = 64


class Adapter(NamedTuple):
    """One address of a network adapter."""

    name: str
    interface: Interface
    """The IP address, with the prefix length of its network."""
    number: int = 0
    """The system's index for the adapter. An adapter that is removed and added gets a new index."""
    is_down: bool = False
    # The fields below are known only on Linux, and are False elsewhere.
    is_tunnel: bool = False
    has_router: bool = False
    """The adapter has a default route through a gateway."""
    is_hardware: bool = False
    """A device is behind the adapter, unlike a bridge or a VPN."""

    @property
    def host(self) -> str:
        """The IP address as text."""
        return str(self.interface.ip)

    def is_on_network_of(self, host: str) -> bool:
        network = self.interface.network
        # An IPv6 address that DHCP gave out is reported as a network of one.
        if network.version == 6 and network.prefixlen > _USUAL_IPV6_PREFIX:
            network = network.supernet(new_prefix=_USUAL_IPV6_PREFIX)
        return ip_address(host) in network


def read() -> list[Adapter]:
    """Every address of this machine's adapters, except loopback."""
    routed = _with_default_route()
    found = []
    for adapter, interface in _addresses():
        device = Path("/sys/class/net", adapter.name.partition(":")[0])
        number = adapter.index or 0
        is_unplugged = _contents(device / "operstate").endswith("down")
        found.append(
            Adapter(
                adapter.nice_name,
                interface,
                number,
                is_down=is_unplugged or not _can_bind(interface, number),
                is_tunnel=_contents(device / "type") not in ("", _ETHERNET_OR_WIFI),
                has_router=device.name in routed,
                is_hardware=bool(_contents(device / "device/uevent")),
            )
        )
    return likeliest_first(found)


def connected() -> list[Adapter]:
    """The addresses of the adapters that are not down, likeliest first."""
    return [adapter for adapter in read() if not adapter.is_down]


def interfaces() -> list[Interface]:
    return [adapter.interface for adapter in read()]


def to_show_friends(adapters: list[Adapter]) -> list[Adapter]:
    """The addresses to show to a host, for their friends: one for each adapter and IP version.

    `adapters` must be sorted with the likeliest first. The first one is always included.
    """
    chosen: dict[tuple[str, int], Adapter] = {}
    for adapter in adapters:
        version = adapter.interface.version
        # Every adapter has an IPv6 link-local address. It is listed only if nothing is likelier.
        is_automatic = version == 6 and adapter.interface.is_link_local
        if not chosen or not (adapter.is_down or is_automatic):
            chosen.setdefault((adapter.name, version), adapter)
    return list(chosen.values())


def likeliest_first(adapters: Iterable[Adapter]) -> list[Adapter]:
    return sorted(adapters, key=_signs_against)


def _signs_against(adapter: Adapter) -> tuple[bool, ...]:
    """The signs that friends are not on this adapter's network, with the strongest sign first."""
    ip = adapter.interface.ip
    network = adapter.interface.network
    has_virtual_name = bool(_VIRTUAL_NAME.search(adapter.name))
    # On a real LAN the router has the network's first address, such as 192.168.1.1. If this machine
    # has that address, it probably made the network itself, for a virtual machine or a container.
    has_first_address = int(ip) == int(network.network_address) + 1
    # A VPN gives out a lone address, or one from the range that overlay networks use.
    is_like_a_vpn = ip.version == 4 and (network.num_addresses <= 4 or ip in _OVERLAY_NETWORKS)
    return (
        adapter.is_down,
        has_virtual_name and has_first_address and not adapter.has_router,
        ip.is_link_local,
        adapter.is_tunnel,
        not adapter.has_router,
        not adapter.is_hardware,
        is_like_a_vpn,
        has_virtual_name,
        ip.version == 6,
        has_first_address,
        not ip.is_private,
    )


def _addresses() -> Iterator[tuple[ifaddr.Adapter, Interface]]:
    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        return
    for adapter in adapters:
        for entry in adapter.ips:
            host = entry.ip if isinstance(entry.ip, str) else entry.ip[0]
            interface = _interface(host, entry.network_prefix)
            if not interface.ip.is_loopback and not interface.ip.is_unspecified:
                yield adapter, interface


def _interface(host: str, prefix: int) -> Interface:
    ip = ip_address(host)
    # Windows gives 255 for a prefix that it does not know.
    if prefix > ip.max_prefixlen:
        prefix = _USUAL_IPV4_PREFIX if ip.version == 4 else _USUAL_IPV6_PREFIX
    return ip_interface((host, prefix))


def _can_bind(interface: Interface, number: int) -> bool:
    """Whether a socket can use this address.

    Windows lists the address of an unplugged adapter, but lets no socket use it.
    """
    family = socket.AF_INET if interface.version == 4 else socket.AF_INET6
    socket_address: tuple[str | int, ...] = (str(interface.ip), 0)
    if interface.version == 6 and interface.is_link_local:
        socket_address += (0, number)
    try:
        with socket.socket(family, socket.SOCK_DGRAM) as probe:
            probe.bind(socket_address)
    except OSError:
        return False
    return True


def _with_default_route() -> set[str]:
    """The names of the adapters that have a default route through a gateway. Linux only."""
    names = set()
    for line in _contents(Path("/proc/net/route")).splitlines()[1:]:
        name, _to, _via, flags, _users, _uses, _metric, mask, *_ = line.split()
        if int(flags, 16) & _ROUTE_HAS_GATEWAY and not int(mask, 16):
            names.add(name)
    for line in _contents(Path("/proc/net/ipv6_route")).splitlines():
        _to, prefix, *_, flags, name = line.split()
        if int(flags, 16) & _ROUTE_HAS_GATEWAY and not int(prefix, 16):
            names.add(name)
    return names


def _contents(path: Path) -> str:
    """A file's text, or "" if it cannot be read."""
    try:
        return path.read_text(errors="replace").strip()
    except OSError:
        return ""
