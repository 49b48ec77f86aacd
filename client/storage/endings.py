"""Works out what has become of each stored game, and which of its copies counts.

A player can have several copies of one game that disagree, if the game was moved to another lobby.
The copy that counts is called the *real* one.

`survey`, `real_copies` and the functions that drop or set aside use the disk, so call them in a
thread.
"""

import datetime
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from client.storage import archive, seats, summary
from client.storage.archive import Saved
from client.storage.seats import SavedSeat, SeatFile
from client.storage.summary import Summary
from netcards.game.copies import outweighs
from netcards.io.disk import StorageError, StorageFailure

SECONDS_UNTIL_OLD = 48 * 3600
"""Two days, so that a game played at any time today is still live all of tomorrow."""


class State(Enum):
    """What has become of a stored game."""

    LIVE = auto()
    """Its seat file was saved in the last 48 hours, and is not set aside.

    The client normally goes back to its seat without being asked.
    """
    OLD = auto()
    """Played longer ago, or set aside.

    The client goes back to its seat only if the player asks, or if others are playing it.
    """
    CARRIED_ON = auto()
    """This player has started a later game from its scores."""
    DROPPED = auto()
    """Has no winner, and no seat to go back to. It can only be carried on."""
    OVER = auto()
    """Has a winner."""


@dataclass(frozen=True)
class StoredGame:
    """The real copy of a game, for one of the players who use this folder."""

    record: Path
    summary: Summary
    state: State
    seat: SavedSeat | None
    copies: Sequence[Saved] = ()
    """All of this player's copies of the game, including the real one."""

    @property
    def can_resume(self) -> bool:
        return self.state in (State.LIVE, State.OLD)

    @property
    def can_carry_on(self) -> bool:
        is_open = self.state in (State.LIVE, State.OLD, State.DROPPED)
        return is_open and self.summary.seat is not None

    @property
    def holds_seat(self) -> bool:
        """Whether this player, and not a bot, has the seat where the record ends."""
        me = self.summary.me
        return me is not None and me.holds_seat

    @property
    def is_solo(self) -> bool:
        """Whether its seat is at the lobby that this client runs for playing bots."""
        return self.seat is not None and self.seat.path.parent.parent.name == "solo"


class Survey(NamedTuple):
    """The games and seats that `survey` found in a data folder."""

    games: list[StoredGame]
    """The real copy of each game for each of the folder's players, latest first."""
    copies: list[Saved]
    """Every copy of every game, real or not."""
    seats: list[SavedSeat]
    """Every seat that is still of use, even if it is in a waiting room or open in a client."""
    seat_errors: list[StorageError]
    record_errors: list[StorageError]

    @property
    def errors(self) -> list[StorageError]:
        return [*self.seat_errors, *self.record_errors]

    @property
    def saved(self) -> list[Saved]:
        return [Saved(game.record, game.summary) for game in self.games]

    @property
    def unfinished(self) -> list[StoredGame]:
        """The games that have a seat to go back to."""
        return [game for game in self.games if game.can_resume]

    def game_of(self, seat: SavedSeat) -> StoredGame | None:
        return next((game for game in self.games if _is_seat_in(seat, game.summary)), None)

    def game_played_with(self, key: bytes) -> StoredGame | None:
        return next((game for game in self.games if game.summary.key == key), None)

    def record_of(self, game_id: bytes) -> Path | None:
        """The path of the real copy of a game. `game_id` may be only the first bytes of its id."""
        copies = [saved for saved in self.saved if saved.summary.game.startswith(game_id)]
        return max(copies, key=_precedence).path if copies else None


def survey(folder: Path) -> Survey:
    """Read all the games and seats in a data folder.

    It also tidies the folder: it writes any record that a killed client did not save, and removes
    the seat files that are of no more use.
    """
    with_friends, errors = seats.saved_seats(folder / "seats")
    solo, solo_errors = seats.saved_seats(folder / "solo" / "seats")
    errors += solo_errors
    copies, record_errors = archive.past_games(folder / "games")
    usable_seats = []
    for seat in [*with_friends, *solo]:
        try:
            copies += _record_what_is_missing(seat, copies, folder / "games")
            if not _remove_if_of_no_use(seat, copies):
                usable_seats.append(seat)
        except StorageError as error:
            errors.append(error)
    real = real_copies(copies)
    by_player = _by_player(copies)
    carried_on = {
        game.carried_from for _path, game in real if _replaces_earlier_game(game, usable_seats)
    }
    games = []
    for path, game in real:
        its_seat = next((seat for seat in usable_seats if _is_seat_in(seat, game)), None)
        state = State.CARRIED_ON if game.game in carried_on else _state(game, its_seat)
        state = State.OVER if game.winners else state
        games.append(StoredGame(path, game, state, its_seat, tuple(by_player[game.game, game.key])))
    return Survey(games, copies, usable_seats, errors, record_errors)


def real_copies(copies: Iterable[Saved]) -> list[Saved]:
    """The real copy of each game for each of the folder's players, latest first.

    A watcher's copy is left out if someone who uses the folder played in that game.
    """
    by_player = _by_player(copies)
    played = {game for game, key in by_player if key is not None}
    real = [
        _real_copy(copies_of_player)
        for (game, key), copies_of_player in by_player.items()
        if key is not None or game not in played
    ]
    return sorted(real, key=lambda copy: copy.summary.last_advanced_at, reverse=True)


def carried_on_together(games: Iterable[Summary]) -> list[list[Summary]]:
    """Group the games, so that each is with those that carry it on or that it carries on."""
    games = list(games)
    earlier = {game.game: game.carried_from for game in games if game.carried_from}
    by_first = defaultdict[bytes, list[Summary]](list)
    for game in games:
        first = game.game
        # A game's id is a hash that includes the id of the game it carries on, so this loop cannot
        # go round in a circle.
        while first in earlier:
            first = earlier[first]
        by_first[first].append(game)
    return list(by_first.values())


def is_recent(seat: SavedSeat) -> bool:
    """Whether the seat file was saved in the last 48 hours, and has not been set aside."""
    return not seat.header.is_set_aside and time.time() - seat.saved_at < SECONDS_UNTIL_OLD


def drop(game: StoredGame) -> None:
    """Give up the seat for good. The record stays among the past games."""
    if game.seat is None:
        return
    file = SeatFile.open(game.seat.path)
    if file:
        file.discard()
    elif game.seat.path.exists():
        raise StorageError(StorageFailure.IN_USE, game.seat.path)


def set_aside(seat: SavedSeat) -> None:
    """Stop going back to this seat unless the player asks. A seat that is in use is left alone."""
    with SeatFile.unless_in_use(seat.path) as file:
        if file:
            file.set_aside()


def set_aside_game(folder: Path, game_id: bytes) -> None:
    """Set aside every seat in a game. `game_id` may be only the first bytes of its id."""
    saved, _errors = seats.saved_seats(folder / "seats")
    for seat in saved:
        if seat.game and seat.game.startswith(game_id):
            set_aside(seat)


def drop_solo_games(folder: Path) -> None:
    """Drop any unfinished game against bots. This is done when the player starts a new one."""
    for game in survey(folder).games:
        if game.is_solo:
            drop(game)


def _by_player(copies: Iterable[Saved]) -> dict[tuple[bytes, bytes | None], list[Saved]]:
    """By the game's id and the player's key."""
    by_player = defaultdict[tuple[bytes, bytes | None], list[Saved]](list)
    for copy in copies:
        by_player[copy.summary.game, copy.summary.key].append(copy)
    return by_player


def _real_copy(copies: Sequence[Saved]) -> Saved:
    """The copy that counts, among one player's copies of one game.

    That is usually the first by `_precedence`. But a player who was cut off may have signed an
    ending that the others never saw, while they dealt that hand again. So between two different
    endings, the signatures in the logs decide, by the rule that a lobby uses.
    """
    best, *others = sorted(copies, key=_precedence, reverse=True)
    for other in others:
        is_another_ending = other.summary.is_over and not other.summary.has_ending_of(best.summary)
        with suppress(StorageError):
            if is_another_ending and _outweighs(other, best):
                return other
    return best


@cache
def _outweighs(copy: Saved, other: Saved) -> bool:
    """Whether `copy` should replace `other`.

    Replaying is slow, so the answer is cached. It cannot go stale: the summaries are part of the
    cache's key, and a summary changes whenever its record does.
    """
    return outweighs(archive.load_saved(copy.path), archive.load_saved(other.path))


def _precedence(copy: Saved) -> tuple[bool, bool, int, int, int]:
    """An ending that I signed comes first, then any ending, then the copy that went furthest."""
    game = copy.summary
    signatures = sum(person.has_signed for person in game.people)
    return game.is_signed_by_me, game.is_over, len(game.hands), signatures, game.lines


def _state(game: Summary, seat: SavedSeat | None) -> State:
    if seat is None or game.is_over:
        return State.DROPPED
    return State.LIVE if is_recent(seat) else State.OLD


def _replaces_earlier_game(later: Summary, usable_seats: Sequence[SavedSeat]) -> bool:
    """Whether `later` replaces the game that it carries on.

    It does not if this player only watched it, or dropped it before its first score.
    """
    has_seat = any(_is_seat_in(seat, later) for seat in usable_seats)
    return later.seat is not None and (has_seat or bool(later.hands))


def _is_seat_in(seat: SavedSeat, game: Summary) -> bool:
    return seat.game == game.game and seat.key == game.key


def _record_what_is_missing(seat: SavedSeat, copies: Sequence[Saved], folder: Path) -> list[Saved]:
    """Write a record from the seat file, if that has more lines than any stored copy.

    That happens when a client is killed. A seat that is open in a client is skipped. Returns a list
    with the new copy, or an empty list.
    """
    lengths = [
        game.lines
        for _path, game in copies
        if game.game == seat.game and game.key in (seat.key, None)
    ]
    if len(seat.lines) <= max(lengths, default=0) or seat.is_in_use():
        return []
    played = datetime.datetime.fromtimestamp(seat.saved_at).astimezone()
    game = replace(
        summary.of_game(archive.replay(seat.lines, seat.path), seat.key), last_advanced_at=played
    )
    return [Saved(archive.save(folder, game, seat.lines), game)]


def _remove_if_of_no_use(seat: SavedSeat, copies: Sequence[Saved]) -> bool:
    """Delete or retire the seat file if it is of no more use, and return whether that is so.

    It is deleted if its player signed the result, or chose to leave a game that has since ended. If
    it is of version 1 or has expired, it is moved to the folder of retired seats. A file that
    another client has open is left in place.
    """
    endings = [copy for copy in copies if _is_seat_in(seat, copy.summary) and copy.summary.is_over]
    if seat.is_version_1:
        put_away = SeatFile.retire
    elif any(copy.summary.is_signed_by_me or _ended_after_leaving(seat, copy) for copy in endings):
        put_away = SeatFile.discard
    elif _has_expired(seat, [copy.summary for copy in endings]):
        put_away = SeatFile.retire
    else:
        return False
    file = SeatFile.open(seat.path)
    if file:
        put_away(file)
    return True


def _ended_after_leaving(seat: SavedSeat, ending: Saved) -> bool:
    """Whether the player left, and this ending's log continues the one in their seat file.

    A copy that has diverged from the player's own could hide that they came back.
    """
    me = ending.summary.me
    if me is None or not me.has_left:
        return False
    return archive.saved_lines(ending.path)[: len(seat.lines)] == seat.lines


def _has_expired(seat: SavedSeat, endings: Sequence[Summary]) -> bool:
    """Whether the seat is of no more use, after 48 hours without a save.

    That is so if it never left the waiting room, or is in a finished game whose result it cannot
    sign. `endings` are the finished copies of its game.
    """
    if time.time() - seat.saved_at < SECONDS_UNTIL_OLD:
        return False
    may_sign = any(game.me and game.me.holds_seat for game in endings)
    return not seat.lines or (bool(endings) and not may_sign)
