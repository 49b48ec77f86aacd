"""The addresses that the host keeps out."""

from collections.abc import Iterator
from typing import NamedTuple

from lobby.storage.store import Store


class Ban(NamedTuple):
    address: str
    name: str
    """Who was there when it was banned, if anyone."""


class Bans:
    def __init__(self, store: Store, exempt: str | None) -> None:
        self.exempt = exempt
        """The address of a client that hosts this lobby, which could never lift a ban on itself."""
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
