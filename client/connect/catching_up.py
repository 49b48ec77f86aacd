"""On arriving at a lobby: learn how earlier games ended, and pass on the endings that it lacks."""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from client.connect import enquiry
from client.connect.enquiry import Enquiry
from client.storage import archive, summary
from client.storage.endings import StoredGame
from client.storage.seats import SavedSeat, SeatFile
from client.storage.summary import Summary
from netcards.codec import Malformed
from netcards.game import copies
from netcards.game.game import Game
from netcards.io.connect import Connector
from netcards.io.disk import StorageError
from netcards.protocol.log import Forged, Forked, Log, LogFull
from netcards.protocol.messages import HeldLog, Whereabouts

# Each game costs up to three requests, and a lobby takes thirty on one connection.
_MOST_UNFINISHED = 6
_MOST_FINISHED = 4
_SECONDS_WORTH_ASKING = 60 * 24 * 3600


class Fetched(NamedTuple):
    """A copy from a lobby that has been checked, and stored."""

    game: StoredGame
    """As this player had it before."""
    copy: Summary
    is_real: bool
    """If not, it is tied with the ending that this player signed."""

    @property
    def is_a_new_ending(self) -> bool:
        is_known = any(self.copy.has_ending_of(known.summary) for known in self.game.copies)
        return self.copy.is_over and not is_known


async def catch_up(
    connector: Connector, games: Sequence[StoredGame]
) -> tuple[dict[bytes, Whereabouts], list[Fetched]]:
    """What the lobby says of each open game, by id, and the endings that were news.

    The games must be surveyed again afterwards, because records may have grown.
    """
    unfinished = [game for game in games if game.seat and not game.summary.is_over]
    finished = [game for game in games if _lacks_a_signature(game.summary)]
    wanted = [*unfinished[:_MOST_UNFINISHED], *finished[:_MOST_FINISHED]]
    answers: dict[bytes, Whereabouts] = {}
    learned: list[Fetched] = []
    if not wanted:
        return answers, learned
    with suppress(*enquiry.FAILURES):
        async with enquiry.opened(connector) as lobby:
            for game in wanted:
                answers[game.summary.game] = await lobby.ask(game.summary.game)
            for game in wanted:
                theirs = answers[game.summary.game]
                with suppress(StorageError):
                    fetched = await _fetch_ending(connector, lobby, game, theirs)
                    if fetched and fetched.is_a_new_ending:
                        learned.append(fetched)
                    if not (fetched and fetched.is_a_new_ending and fetched.is_real):
                        await _deliver_ending(connector, lobby, game, theirs)
    return answers, learned


async def take_real_copy(connector: Connector, game: StoredGame) -> Fetched | None:
    """After a lobby has said that the game went on without this player.

    Returns its copy if that is over, or if the seat now follows it.
    """
    with suppress(*enquiry.FAILURES):
        async with enquiry.opened(connector) as lobby:
            lines = await lobby.fetch(game.summary.game)
        fetched = await connector.offload(partial(_keep, game, lines))
        if fetched is None or fetched.copy.is_over:
            return fetched
        me = fetched.copy.me
        if game.seat and me and not me.holds_seat:
            has_started = await connector.offload(partial(_start_again, game.seat, lines))
            return fetched if has_started else None
    return None


async def take_other_ending(connector: Connector, game: StoredGame) -> Fetched | None:
    """After a lobby has said that the game at this player's table was finished elsewhere."""
    async with enquiry.opened(connector) as lobby:
        lines = await lobby.fetch(game.summary.game, other_ending=True)
    fetched = await connector.offload(partial(_keep, game, lines))
    return fetched if fetched and fetched.is_a_new_ending else None


def held_log(log: Log) -> HeldLog:
    return HeldLog(log.game, log.head(len(log)))


async def _fetch_ending(
    connector: Connector, lobby: Enquiry, game: StoredGame, theirs: Whereabouts
) -> Fetched | None:
    """Fetch a finished copy, unless this player already has all its lines."""
    lengths = [copy.summary.lines for copy in game.copies if copy.summary.is_over]
    if theirs.state == "over" and not await connector.offload(partial(_has_lines, game, theirs)):
        lines = await lobby.fetch(game.summary.game)
    elif theirs.other_ending and theirs.other_ending not in lengths:
        lines = await lobby.fetch(game.summary.game, other_ending=True)
    else:
        return None
    return await connector.offload(partial(_keep, game, lines))


async def _deliver_ending(
    connector: Connector, lobby: Enquiry, game: StoredGame, theirs: Whereabouts
) -> None:
    """Offer this player's ending. The lobby asks for its lines only if it lacks some."""
    if game.summary.is_over and theirs.state in ("playing", "over"):
        mine = held_log(await connector.offload(partial(archive.saved_log, game.record)))
        if mine.head != theirs.head:
            lines = await connector.offload(partial(archive.saved_lines, game.record))
            await lobby.deliver(mine, lines)


def _lacks_a_signature(game: Summary) -> bool:
    """Whether a recent finished game is still unsigned by someone.

    They may yet sign, or may not know that the game has ended.
    """
    is_recent = time.time() - game.saved.timestamp() < _SECONDS_WORTH_ASKING
    is_signed_by_all = all(person.has_signed for person in game.people)
    return game.is_over and game.seat is not None and is_recent and not is_signed_by_all


def _has_lines(game: StoredGame, theirs: Whereabouts) -> bool:
    """Whether one of this player's copies begins with the lobby's."""
    logs = (archive.saved_log(copy.path) for copy in game.copies)
    return any(log.head(theirs.length) == theirs.head for log in logs)


def _keep(game: StoredGame, lines: Sequence[str]) -> Fetched | None:
    """Store a lobby's copy if it outweighs this player's, or is tied with one that they signed.

    A lobby can send anything, so every line is checked.
    """
    theirs = _checked(lines)
    if theirs is None or theirs.log.game != game.summary.game:
        return None
    mine = archive.load_saved(game.record)
    is_real = copies.outweighs(theirs, mine)
    if not is_real and not (game.summary.is_accepted and copies.are_tied(theirs, mine)):
        return None
    # Keep the earlier date: this player cannot know when the others finished the game.
    copy = replace(summary.of_game(theirs, game.summary.key), saved=game.summary.saved)
    archive.save(game.record.parent, copy, lines)
    return Fetched(game, copy, is_real)


def _checked(lines: Sequence[str]) -> Game | None:
    """The game in these lines, or None if any is unfit.

    Each line is checked exactly as it came, since that is how it will be stored.
    """
    if not lines:
        return None
    try:
        game = Game(lines[0])
        version = game.log.charter.version
        if version == 1:
            return None
        for line in lines[1:]:
            body = game.check(line)
            # A version 2 lobby may have logged such lines honestly.
            if version > 2 and (game.breach(body) or not game.counts(body)):
                return None
            game.read(line)
    except (Malformed, Forged, Forked, LogFull):
        return None
    return game


def _start_again(seat: SavedSeat, lines: Sequence[str]) -> bool:
    """Replace the seat's log with these lines. False if it is in use, or its own log has a result.

    The player may have signed that result, and their key must never sign two.
    """
    with SeatFile.unless_in_use(seat.path) as file:
        if file is None or archive.replay(file.journal.lines, seat.path).result:
            return False
        file.start_again_from(lines)
        return True
