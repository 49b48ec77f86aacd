"""Reaching a lobby whose address may have changed, as when its laptop joins the Wi-Fi again."""

from contextlib import suppress

import trio

from netcards.io import connect, discovery
from netcards.io.address import Address
from netcards.io.connect import OpenStream
from netcards.io.tasks import background

_SECONDS_TO_SEARCH = 2.5
_SECONDS_BETWEEN_TRIES = 0.5


class Roaming:
    """Connects to a lobby, and searches the LAN for it if its last address does not answer.

    Anyone can forge an announcement on the LAN, so it only suggests an address to try. The lobby at
    that address must prove that it holds the pinned key.
    """

    def __init__(self, address: Address, key: bytes | None) -> None:
        self.address = address
        self.key = key
        """The lobby's pinned key. None until the first connection."""

    async def open(self) -> OpenStream:
        try:
            return await connect.open_tls(self.address)
        except connect.Unreachable:
            if self.key is None or self.address.is_local or not discovery.is_enabled():
                raise
            opened = await self._search()
            if opened:
                return opened
            raise

    async def _search(self) -> OpenStream | None:
        found: list[OpenStream] = []
        tried: set[Address] = set()

        async def keep_trying(address: Address) -> None:
            while True:
                with suppress(connect.Unreachable):
                    opened = await connect.open_tls(address)
                    if opened.lobby_key == self.key and not found:
                        self.address = address
                        found.append(opened)
                        nursery.cancel_scope.cancel()
                    else:
                        await trio.aclose_forcefully(opened.stream)
                    return
                await trio.sleep(_SECONDS_BETWEEN_TRIES)

        def consider(nearby: tuple[discovery.Nearby, ...]) -> None:
            # Keep trying the old address too, so that a lobby which is only restarting is found as
            # soon as it is back.
            addresses = {
                self.address,
                *(lobby.address for lobby in nearby if lobby.key == self.key),
            }
            for address in addresses - tried:
                tried.add(address)
                nursery.start_soon(keep_trying, address)

        async with background() as nursery:
            consider(())
            nursery.start_soon(discovery.browse, consider)
            await trio.sleep(_SECONDS_TO_SEARCH)
        return found[0] if found else None
