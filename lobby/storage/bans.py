"""The addresses that the host keeps out."""

from collections.abc import Iterator
from typing import NamedTuple

from lobby.storage.store import Store


class Ban(NamedTuple):
    address: str
    name: str
    """The name of the person who was banned. Empty if the host banned the address itself."""


class Bans:
    def __init__(self, store: Store, exempt: str | None) -> None:
        self.exempt = exempt
        """The address of the client that hosts this lobby, if one does. No ban applies to it, since
        a host who was locked out could not lift the ban."""
        self._store = store
        self._names = dict(store.bans())

    def __contains__(self, address: str) -> bool:
        return address in self._names and address != self.exempt

    def __iter__(self) -> Iterator[Ban]:
        return map(Ban._make, self._names.items())

    def add(self, ban: Ban) -> None:
        self._names[ban.address] = ban.name
        self._store.ban(*ban)

    def remove(self, address: str) -> None:
        self._names.pop(address, None)
        self._store.unban(address)
