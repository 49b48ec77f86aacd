"""Receives a game from one of its players: to move it here, or to heal a lost database."""

import trio

from lobby.limits import BucketsByAddress, Limits, Refuse, TokenBucket
from lobby.net.handlers import next_request
from lobby.tables.registry import Registry
from lobby.tables.table import Table
from netcards.codec import Malformed
from netcards.game.game import Game
from netcards.io.link import Link
from netcards.protocol import log, messages
from netcards.protocol.messages import Refusal


class Uploads:
    def __init__(self, tables: Registry, limits: Limits) -> None:
        self.by_address = BucketsByAddress(limits.uploads, Refusal.UPLOADS_BUSY)
        self._tables, self._limits = tables, limits
        self._under_way = 0

    async def table_for(self, link: Link, join: messages.Join, address: str) -> Table | None:
        """The table that has this client's log, uploaded first if need be."""
        table = self._tables.find(join)
        if table is None and join.have:
            table = await self._receive(link, join, address)
        if table and join.log and table.stored.durable < join.have:
            # The client is told the lobby's length next, and must find its own lines in it.
            await self._tables.settle()
            # Meanwhile the table may have been put away or deleted.
            if (table := self._tables.find(join)) is None:
                raise Refuse(Refusal.UPLOADS_BUSY)
        return table

    async def _receive(self, link: Link, join: messages.Join, address: str) -> Table:
        """No table is touched until every line has been checked."""
        if join.log is None:
            raise Refuse(Refusal.GAME_GONE)
        if join.have > log.MAX_ENTRIES:
            raise Refuse(Refusal.BAD_UPLOAD)
        if self._under_way >= self._limits.uploads_at_once:
            raise Refuse(Refusal.UPLOADS_BUSY)
        self.by_address.count(address)
        self._under_way += 1
        try:
            with trio.fail_after(self._limits.seconds_to_upload):
                game, lines = await self._read(link, join.have)
        except trio.TooSlowError:
            raise Refuse(Refusal.TOO_SLOW) from None
        except (Malformed, log.Forged, log.Forked, log.LogFull):
            raise Refuse(Refusal.BAD_UPLOAD) from None
        finally:
            self._under_way -= 1
        uploader = game.roster.everyone.get(join.player.key)
        is_as_stated = join.log == messages.HeldLog(game.log.game, game.log.head(len(lines)))
        if uploader is None or uploader.hosted or not is_as_stated or len(lines) != join.have:
            raise Refuse(Refusal.BAD_UPLOAD)
        return self._tables.adopt(game, lines, address)

    async def _read(self, link: Link, length: int) -> tuple[Game, list[str]]:
        game, lines, bucket = None, list[str](), TokenBucket(self._limits.messages)
        while game is None or len(lines) < length:
            link.send(messages.Upload(len(lines)))
            if not isinstance(batch := await next_request(link, bucket), messages.Lines):
                raise Refuse(Refusal.BAD_MESSAGE)
            for line in batch.lines:
                if game is None:
                    game = Game(line)
                else:
                    game.read(line)
                # The stand-ins of a version 1 game exist only in its own lobby's database.
                if game.log.charter.version == 1:
                    raise Refuse(Refusal.GAME_GONE)
                lines.append(line)
                await trio.lowlevel.checkpoint()
        return game, lines
