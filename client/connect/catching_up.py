"""Exchanging the endings of earlier games with a lobby.

A game can end while one of its players is away, or at another lobby. So a client that arrives at a
lobby fetches the endings that it lacks, and uploads the endings that the lobby lacks. When two
copies of a game disagree, the *real* copy is the one that `netcards.game.copies` prefers.
"""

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

# How many games to ask about. Each costs up to three requests, and a lobby answers thirty requests
# on one connection.
_MOST_UNFINISHED = 6
_MOST_FINISHED = 4
# A game that finished longer ago than this is no longer asked about.
_SECONDS_WORTH_ASKING = 60 * 24 * 3600


class Fetched(NamedTuple):
    """A lobby's copy of a game, which this client has checked and stored."""

    game: StoredGame
    """The game as this player had it before the fetch."""
    copy: Summary
    """The summary of the lobby's copy."""
    is_real: bool
    """Whether the lobby's copy now counts instead of this player's.

    If False, it is tied with the ending that this player signed, which still counts for them.
    """

    @property
    def is_a_new_ending(self) -> bool:
        """Whether the lobby's copy is over, and ends unlike every copy that this player had."""
        is_known = any(self.copy.has_ending_of(known.summary) for known in self.game.copies)
        return self.copy.is_over and not is_known


async def catch_up(
    connector: Connector, games: Sequence[StoredGame]
) -> tuple[dict[bytes, Whereabouts], list[Fetched]]:
    """Exchange endings with the lobby, for the first few `games` that are unfinished or unsigned.

    Returns the lobby's answer for each game by id, and the fetched endings that this player did not
    have. If the enquiry fails, it returns what it had learned by then. Records may have grown, so
    the caller must run `endings.survey` again.
    """
    unfinished = [game for game in games if game.seat and not game.summary.is_over]
    finished = [game for game in games if _lacks_a_signature(game.summary)]
    to_ask_about = [*unfinished[:_MOST_UNFINISHED], *finished[:_MOST_FINISHED]]
    answers: dict[bytes, Whereabouts] = {}
    new_endings: list[Fetched] = []
    if not to_ask_about:
        return answers, new_endings
    with suppress(*enquiry.FAILURES):
        async with enquiry.opened(connector) as lobby:
            for game in to_ask_about:
                answers[game.summary.game] = await lobby.ask(game.summary.game)
            for game in to_ask_about:
                answer = answers[game.summary.game]
                with suppress(StorageError):
                    fetched = await _fetch_ending(connector, lobby, game, answer)
                    if fetched and fetched.is_a_new_ending:
                        new_endings.append(fetched)
                    if not (fetched and fetched.is_a_new_ending and fetched.is_real):
                        await _deliver_ending(connector, lobby, game, answer)
    return answers, new_endings


async def take_real_copy(connector: Connector, game: StoredGame) -> Fetched | None:
    """Fetch the lobby's copy of a game that went on without this player. Store it if it counts.

    If the stored copy is unfinished and someone else holds this player's seat in it, the seat file
    is restarted from its log. Returns the copy if it is over or the seat file was restarted, and
    otherwise None.
    """
    with suppress(*enquiry.FAILURES):
        async with enquiry.opened(connector) as lobby:
            lines = await lobby.fetch(game.summary.game)
        fetched = await connector.offload(partial(_store_if_it_counts, game, lines))
        if fetched is None or fetched.copy.is_over:
            return fetched
        me = fetched.copy.me
        if game.seat and me and not me.holds_seat:
            has_restarted = await connector.offload(partial(_start_again, game.seat, lines))
            return fetched if has_restarted else None
    return None


async def take_other_ending(connector: Connector, game: StoredGame) -> Fetched | None:
    """Fetch and store an ending that was played elsewhere, of the game at this player's table.

    Returns None unless the ending passes its checks and is new to this player.
    """
    async with enquiry.opened(connector) as lobby:
        lines = await lobby.fetch(game.summary.game, other_ending=True)
    fetched = await connector.offload(partial(_store_if_it_counts, game, lines))
    return fetched if fetched and fetched.is_a_new_ending else None


def held_log(log: Log) -> HeldLog:
    """The game's id and the hash of its whole log, which tell a lobby what this client has."""
    return HeldLog(log.game_id, log.head(len(log)))


async def _fetch_ending(
    connector: Connector, lobby: Enquiry, game: StoredGame, answer: Whereabouts
) -> Fetched | None:
    """Fetch a finished copy, unless this player already has all its lines."""
    finished_lengths = [copy.summary.lines for copy in game.copies if copy.summary.is_over]
    if answer.state == "over" and not await connector.offload(partial(_has_lines, game, answer)):
        lines = await lobby.fetch(game.summary.game)
    elif answer.other_ending and answer.other_ending not in finished_lengths:
        lines = await lobby.fetch(game.summary.game, other_ending=True)
    else:
        return None
    return await connector.offload(partial(_store_if_it_counts, game, lines))


async def _deliver_ending(
    connector: Connector, lobby: Enquiry, game: StoredGame, answer: Whereabouts
) -> None:
    """Offer this player's ending. The lobby asks for its lines only if it lacks some."""
    if game.summary.is_over and answer.state in ("playing", "over"):
        mine = held_log(await connector.offload(partial(archive.saved_log, game.record)))
        if mine.head != answer.head:
            lines = await connector.offload(partial(archive.saved_lines, game.record))
            await lobby.deliver(mine, lines)


def _lacks_a_signature(game: Summary) -> bool:
    """Whether a recent finished game is still unsigned by someone.

    They may yet sign, or may not know that the game has ended.
    """
    is_recent = time.time() - game.last_advanced_at.timestamp() < _SECONDS_WORTH_ASKING
    is_signed_by_all = all(person.has_signed for person in game.people)
    return game.is_over and game.seat is not None and is_recent and not is_signed_by_all


def _has_lines(game: StoredGame, answer: Whereabouts) -> bool:
    """Whether one of this player's copies begins with all the lines of the lobby's log."""
    logs = (archive.saved_log(copy.path) for copy in game.copies)
    return any(log.head(answer.length) == answer.head for log in logs)


def _store_if_it_counts(game: StoredGame, lines: Sequence[str]) -> Fetched | None:
    """Store a lobby's copy if it is the real one, or ties with an ending that this player signed.

    Otherwise return None. A lobby can send anything, so every line is checked.
    """
    theirs = _checked(lines)
    if theirs is None or theirs.log.game_id != game.summary.game:
        return None
    mine = archive.load_saved(game.record)
    is_real = copies.outweighs(theirs, mine)
    if not is_real and not (game.summary.is_signed_by_me and copies.are_tied(theirs, mine)):
        return None
    # Keep the earlier date: this player cannot know when the others finished the game.
    copy = replace(
        summary.of_game(theirs, game.summary.key), last_advanced_at=game.summary.last_advanced_at
    )
    archive.save(game.record.parent, copy, lines)
    return Fetched(game, copy, is_real)


def _checked(lines: Sequence[str]) -> Game | None:
    """The game in these lines, or None if any line is invalid.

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
            # An honest lobby of version 2 could log a breach, or a line that has no effect.
            if version > 2 and (game.breach(body) or not game.would_take_effect(body)):
                return None
            game.read(line)
    except (Malformed, Forged, Forked, LogFull):
        return None
    return game


def _start_again(seat: SavedSeat, lines: Sequence[str]) -> bool:
    """Replace the seat file's log with these lines, and return whether that was done.

    It is not done if another client has the file open, or if the file's own log has a result. The
    player may have signed that result, and their key must never sign two.
    """
    with SeatFile.unless_in_use(seat.path) as file:
        if file is None or archive.replay(file.journal.lines, seat.path).result:
            return False
        file.start_again_from(lines)
        return True
