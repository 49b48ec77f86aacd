"""Receives a game's log from a client, to move the game here or to restore one that was lost."""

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
        """Ask the client for its log, check every line, and audit every hand.

        `held` and `length` are what the client has said that its log is. The lines must match them.
        """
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
        is_as_stated = held == messages.HeldLog(game.log.game_id, game.log.head(len(lines)))
        if not is_as_stated or len(lines) != length:
            raise Refuse(Refusal.BAD_UPLOAD)
        return game, lines

    async def _read(self, link: Link, length: int) -> tuple[Game, list[str]]:
        """Ask for the log in parts until `length` lines have come, checking each part as it
        arrives.

        The time limit covers only waiting for the client, and not checking its lines.
        """
        checker = _Checker()
        lines: list[str] = []
        bucket = TokenBucket(self._limits.messages)
        seconds_left = self._limits.seconds_to_upload
        while checker.game is None or len(lines) < length:
            link.send(messages.Upload(len(lines)))
            asked_at = trio.current_time()
            batch = None
            with trio.move_on_after(max(min(seconds_left, self._limits.seconds_to_join), 0)):
                batch = await next_request(link, bucket)
            seconds_left -= trio.current_time() - asked_at
            if not isinstance(batch, messages.Lines):
                raise Refuse(Refusal.TOO_SLOW if batch is None else Refusal.BAD_MESSAGE)
            await self._services.replay_part(partial(checker.add, batch.lines))
            lines += batch.lines
        return checker.game, lines


class _Checker:
    """Replays a log as its lines arrive, and checks them. `add` is slow, so call it in a thread."""

    def __init__(self) -> None:
        self.game: Game | None = None
        self._lines_without_effect = 0

    def add(self, lines: Sequence[str]) -> None:
        if self.game is None:
            self.game = Game(lines[0])
            lines = lines[1:]
        game = self.game
        # A version 1 game can no longer be played.
        if game.log.charter.version == 1:
            raise Refuse(Refusal.GAME_GONE)
        for line in lines:
            body = game.check(line)
            if not game.would_take_effect(body):
                self._lines_without_effect += 1
            if game.breach(body) or self._lines_without_effect > _most_lines_without_effect(game):
                raise Refuse(Refusal.BAD_UPLOAD)
            game.add(line, body)
            if game.audit_due:
                game.conclude(game.audit())


def _most_lines_without_effect(game: Game) -> int:
    """How many lines with no effect an uploaded log may have.

    A version 3 game may have none, because they could be used to fill the log. A version 2 game may
    have a few, because a version 2 lobby logged moves that arrived after their deal had been
    halted, or after the next deal had begun.
    """
    if game.log.charter.version > 2:
        return 0
    # `serial` counts the game's deals, so this allows two lines for each seat in each deal.
    return 2 * game.rules.players * game.deal.serial
