"""Audits each deal once, in a thread, and shares the findings between a table and all its bots."""

import trio

from netcards.game.audit import Findings
from netcards.game.game import Game
from netcards.io.tasks import Offload


class SharedAudits:
    def __init__(self, offload: Offload) -> None:
        self._offload = offload
        self._lock = trio.Lock()
        self._latest: tuple[bytes, Findings] | None = None
        """The hash of the log that was last audited, and what that audit found."""

    async def audit(self, game: Game) -> Findings:
        head = game.log.head(len(game.log))
        async with self._lock:
            if self._latest is None or self._latest[0] != head:
                self._latest = (head, await self._offload(game.audit))
            return self._latest[1]
