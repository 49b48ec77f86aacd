"""On arriving at a lobby: learn how earlier games ended, and pass on the endings that it lacks."""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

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
from netcards.protocol.log import Forged, Forked, LogFull
from netcards.protocol.messages import HeldLog, Whereabouts

# Each game costs up to three requests, and a lobby takes thirty on one connection.
_MOST_UNFINISHED = 6
_MOST_FINISHED = 4
_SECONDS_WORTH_ASKING = 60 * 24 * 3600


async def catch_up(
    connector: Connector, games: Sequence[StoredGame]
) -> tuple[dict[bytes, Whereabouts], list[Summary]]:
    """What the lobby says of each open game, by id, and the endings that were news.

    The games must be surveyed again afterwards, because records may have grown.
    """
    unfinished = [game for game in games if game.seat and not game.summary.is_over]
    finished = [game for game in games if _lacks_a_signature(game.summary)]
    wanted = [*unfinished[:_MOST_UNFINISHED], *finished[:_MOST_FINISHED]]
    answers: dict[bytes, Whereabouts] = {}
    learned: list[Summary] = []
    if not wanted:
        return answers, learned
    with suppress(*enquiry.FAILURES):
        async with enquiry.opened(connector) as lobby:
            for game in wanted:
                answers[game.summary.game] = await lobby.ask(game.summary.game)
            for game in wanted:
                with suppress(StorageError):
                    fuller = await _exchange(connector, lobby, game, answers[game.summary.game])
                    if fuller and fuller.is_over and not game.summary.is_over:
                        learned.append(fuller)
    return answers, learned


async def take_real_copy(connector: Connector, game: StoredGame) -> Summary | None:
    """After a lobby has said that the game went on without this player.

    Returns the real copy if it is over, or if the seat now follows it.
    """
    with suppress(*enquiry.FAILURES):
        async with enquiry.opened(connector) as lobby:
            lines = await lobby.fetch(game.summary.game)
        real = await connector.offload(partial(_keep_if_real, game, lines))
        if real is None or real.is_over:
            return real
        is_out = real.me is not None and not real.me.holds_seat
        if game.seat and is_out:
            has_started = await connector.offload(partial(_start_again, game.seat, lines))
            return real if has_started else None
    return None


def held_log(game: Game) -> HeldLog:
    return HeldLog(game.log.game, game.log.head(len(game.log)))


async def _exchange(
    connector: Connector, lobby: Enquiry, game: StoredGame, theirs: Whereabouts
) -> Summary | None:
    """Fetch the game's ending if this player lacks it, or upload it if the lobby does.

    Returns this player's summary, if it has changed.
    """
    mine = game.summary
    if theirs.state == "over" and (not mine.is_over or theirs.length > mine.lines):
        lines = await lobby.fetch(mine.game)
        return await connector.offload(partial(_keep_if_real, game, lines))
    is_behind = theirs.state == "playing" or (theirs.state == "over" and theirs.length < mine.lines)
    if mine.is_over and is_behind:
        await lobby.deliver(*await connector.offload(partial(_read_log, game.record)))
    return None


def _lacks_a_signature(game: Summary) -> bool:
    """Whether a recent finished game is still unsigned by someone.

    They may yet sign, or may not know that the game has ended.
    """
    is_recent = time.time() - game.saved.timestamp() < _SECONDS_WORTH_ASKING
    is_signed_by_all = all(person.has_signed for person in game.people)
    return game.is_over and game.seat is not None and is_recent and not is_signed_by_all


def _read_log(path: Path) -> tuple[HeldLog, list[str]]:
    return held_log(archive.load_saved(path)), archive.saved_lines(path)


def _keep_if_real(game: StoredGame, lines: Sequence[str]) -> Summary | None:
    """Store the lobby's copy if it outweighs this player's, and return its summary.

    A lobby can send anything, so every line is checked.
    """
    theirs = _checked(lines)
    if theirs is None or theirs.log.game != game.summary.game:
        return None
    if not copies.outweighs(theirs, archive.load_saved(game.record)):
        return None
    # Keep the earlier date: this player cannot know when the others finished the game.
    real = replace(summary.of_game(theirs, game.summary.key), saved=game.summary.saved)
    archive.save(game.record.parent, real, lines)
    return real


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
