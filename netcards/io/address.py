"""A lobby's address, as people type it."""

import ipaddress
import re
import unicodedata
from typing import NamedTuple

from netcards.text import clean

DEFAULT_PORT = 5213
_ADDRESS_PATTERN = re.compile(
    r"(?:\[(?P<v6>[0-9a-f:.]+(?:%[\w.-]+)?)\]|(?P<host>\w[\w.-]{0,252}))"
    r"(?:(?: ?: ?| port | )(?P<port>[0-9]{1,5}))?"
)
# Punctuation that may surround an address that was pasted from a chat.
_WRAPPING = "`'\"“”‘’«»<>()*,;!?./ "
_SCHEME = re.compile(r"\A[a-z]+://")


class Address(NamedTuple):
    host: str
    port: int

    @classmethod
    def parse(cls, text: str) -> "Address":
        """Read `HOST`, `HOST:PORT`, `HOST PORT` or an IPv6 address, even quoted or as a URL."""
        plain = unicodedata.normalize("NFKC", clean(text)).lower()
        plain = _SCHEME.sub("", plain.strip(_WRAPPING))
        if plain.count(":") > 1 and not plain.startswith("["):
            plain = f"[{plain}]"
        match = _ADDRESS_PATTERN.fullmatch(plain)
        if match is None:
            raise ValueError(f"not an address: {text!r}")
        port = int(match["port"] or DEFAULT_PORT)
        if not 0 < port < 2**16:
            raise ValueError(f"not an address: {text!r}")
        return cls(match["v6"] or match["host"], port)

    @property
    def quoted(self) -> str:
        """The address as an argument of a shell command.

        An IPv6 address is put in quotes, because some shells read its brackets as a file pattern.
        """
        return f'"{self}"' if ":" in self.host else str(self)

    @property
    def without_zone(self) -> "Address":
        """The address without its IPv6 zone, such as the %eth0 of fe80::1%eth0.

        A zone names an adapter of this machine, so it is no use to a friend.
        """
        return self._replace(host=self.host.partition("%")[0])

    @property
    def is_local(self) -> bool:
        """Whether this address means "this machine", and so is no use to a friend."""
        try:
            address = ipaddress.ip_address(self.host)
        except ValueError:
            return self.host == "localhost"
        return address.is_loopback or address.is_unspecified

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


EVERYWHERE = Address("0.0.0.0", DEFAULT_PORT)
"""The address for listening on every adapter. A lobby that is given it listens on IPv6 too."""
