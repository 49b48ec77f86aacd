"""Receives a game from one of its players: to move it here, or to heal a lost database."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import trio

from lobby.limits import BucketsByAddress, Refuse, TokenBucket
from lobby.net.requests import next_request
from lobby.tables.services import Services
from netcards.codec import Malformed
from netcards.game.game import Game
from netcards.io.link import Link
from netcards.protocol import log, messages
from netcards.protocol.messages import Refusal


class Uploads:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._limits = services.limits
        self._rates = BucketsByAddress(services.limits.uploads, Refusal.UPLOADS_BUSY)
        self._under_way = Counter[str]()

    def forget_old(self) -> None:
        self._rates.forget_old()

    async def receive(
        self, link: Link, held: messages.HeldLog, length: int, address: str
    ) -> tuple[Game, list[str]]:
        """A client's log, with every line checked and every hand audited."""
        limits = self._limits
        if not 0 < length <= log.MAX_ENTRIES:
            raise Refuse(Refusal.BAD_UPLOAD)
        is_lobby_busy = self._under_way.total() >= limits.uploads_at_once
        if is_lobby_busy or self._under_way[address] >= limits.uploads_per_address:
            raise Refuse(Refusal.UPLOADS_BUSY)
        self._rates.count(address)
        self._under_way[address] += 1
        try:
            game, lines = await self._read(link, length)
        except (Malformed, log.Forged, log.Forked, log.LogFull):
            raise Refuse(Refusal.BAD_UPLOAD) from None
        finally:
            self._under_way -= Counter([address])
        is_as_stated = held == messages.HeldLog(game.log.game, game.log.head(len(lines)))
        if not is_as_stated or len(lines) != length:
            raise Refuse(Refusal.BAD_UPLOAD)
        return game, lines

    async def _read(self, link: Link, length: int) -> tuple[Game, list[str]]:
        """Only the time spent waiting for the client counts against it."""
        game = None
        lines: list[str] = []
        bucket = TokenBucket(self._limits.messages)
        seconds_left = self._limits.seconds_to_upload
        while game is None or len(lines) < length:
            link.send(messages.Upload(len(lines)))
            asked_at = trio.current_time()
            batch = None
            with trio.move_on_after(max(min(seconds_left, self._limits.seconds_to_join), 0)):
                batch = await next_request(link, bucket)
            seconds_left -= trio.current_time() - asked_at
            if not isinstance(batch, messages.Lines):
                raise Refuse(Refusal.TOO_SLOW if batch is None else Refusal.BAD_MESSAGE)
            async with self._services.replays:
                game = await self._services.offload(partial(_check, game, batch.lines))
            lines += batch.lines
        return game, lines


def _check(game: Game | None, lines: Sequence[str]) -> Game:
    if game is None:
        game = Game(lines[0])
        lines = lines[1:]
    if game.log.charter.version == 1:
        raise Refuse(Refusal.GAME_GONE)
    for line in lines:
        body = game.check(line)
        # A line with no effect could fill the log. A version 2 lobby may have logged one honestly.
        is_padding = game.log.charter.version > 2 and not game.counts(body)
        if is_padding or game.breach(body):
            raise Refuse(Refusal.BAD_UPLOAD)
        game.add(line, body)
        if game.audit_due:
            game.conclude(game.audit())
    return game
