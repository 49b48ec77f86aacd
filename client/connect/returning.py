"""Which stored seat, if any, a player goes back to on arriving at a lobby."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from pathlib import Path

import trio

from client.connect import catching_up, enquiry
from client.connect.catching_up import Fetched
from client.storage import archive, endings, seats, summary
from client.storage.endings import State, StoredGame, Survey
from client.storage.seats import SavedSeat, SeatFile, SeatFileOwner
from client.text import endings as words
from client.text.language import _
from client.text.problems import Problem
from client.user import User
from netcards import text
from netcards.io.connect import Connector
from netcards.io.disk import StorageError, StorageFailure
from netcards.io.session import Session
from netcards.io.tasks import background
from netcards.player.journal import DamagedJournal
from netcards.player.machine import PlayerMachine
from netcards.player.role import Role
from netcards.protocol.messages import SeatRequest, Whereabouts

_SECONDS_TO_SIGN = 5


class Resume(Enum):
    """Whether a player who arrives at a lobby goes back to an unfinished game."""

    NO = auto()
    """Always start a new game."""
    HERE = auto()
    """Go back to a recent seat at this lobby, or to a game that others are still playing here.

    `SeatFinder._goes_back_unasked` has the exact cases.
    """
    FROM_ANY_LOBBY = auto()
    """Move this player's latest unfinished game here, from any lobby and however old."""


@dataclass(frozen=True)
class SeatFinder:
    """Finds the stored seat for one player who is about to sit down at one lobby."""

    user: User
    connector: Connector
    owner: SeatFileOwner
    """The player's name and the lobby's key, by which seat files are matched."""
    folder: Path
    """Where the seat files are."""
    role: Role

    async def find_seat(self, resume: Resume | StoredGame) -> tuple[SeatFile | None, Survey]:
        """Open the seat file to go back to, or give None if the player is to start a new game.

        It first exchanges endings with the lobby, so it also returns a fresh survey of the data
        folder. The player is told, once, what became of each game that they are not going back to.
        """
        offload = self.connector.offload
        survey = await offload(partial(endings.survey, self.user.folder))
        if self.role.request.watch:
            return None, survey
        my_games = await offload(partial(self._my_games, survey))
        answers, new_endings = await catching_up.catch_up(self.connector, my_games)
        if answers:
            survey = await offload(partial(endings.survey, self.user.folder))
        file = await offload(partial(self._open_seat, survey, resume, answers))
        try:
            others = [game for game in my_games if not (file and _has_file(game, file))]
            await self._handle_other_games(
                others, survey, answers, new_endings, is_new_game=file is None
            )
            if file is None:
                await offload(partial(self._check_may_start_new_game, survey, resume))
        except BaseException:
            if file:
                file.close()
            raise
        return file, survey

    async def exchange_endings_again(self) -> None:
        """Exchange endings with the lobby again, when a game begins.

        Friends who arrived after this player may have brought endings to the lobby.
        """
        offload = self.connector.offload
        survey = await offload(partial(endings.survey, self.user.folder))
        my_games = await offload(partial(self._my_games, survey))
        answers, new_endings = await catching_up.catch_up(self.connector, my_games)
        if new_endings:
            survey = await offload(partial(endings.survey, self.user.folder))
            await self._handle_other_games(
                my_games, survey, answers, new_endings, is_new_game=False
            )

    def _my_seats(self, survey: Survey) -> list[SavedSeat]:
        here = [seat for seat in survey.seats if seat.path.parent == self.folder]
        return seats.owned_by(here, self.owner)

    def _my_games(self, survey: Survey) -> list[StoredGame]:
        """The stored games, except those whose seat is someone else's or is in use."""
        free = [seat for seat in self._my_seats(survey) if not seat.is_in_use()]
        return [game for game in survey.games if game.seat is None or game.seat in free]

    def _open_seat(
        self, survey: Survey, resume: Resume | StoredGame, answers: Mapping[bytes, Whereabouts]
    ) -> SeatFile | None:
        if resume is Resume.NO:
            return None
        if isinstance(resume, StoredGame):
            candidates = [
                seat for seat in survey.seats if resume.seat and seat.path == resume.seat.path
            ]
        else:
            # A file that cannot be read may be the very seat that is wanted.
            for error in survey.seat_errors:
                if error.path.parent == self.folder:
                    raise error
            table = self.role.request.table
            candidates = [seat for seat in self._my_seats(survey) if seat.is_at_table(table)]
        for seat in candidates:
            game = survey.game_of(seat)
            answer = answers.get(seat.game or b"")
            if resume is Resume.HERE:
                goes_back = self._goes_back_unasked(seat, game, answer)
            else:
                goes_back = _can_be_resumed(seat, game, answer)
            file = SeatFile.open(seat.path) if goes_back else None
            if file:
                file.note_lobby(self.owner.lobby)
                return file
        return None

    def _goes_back_unasked(
        self, seat: SavedSeat, game: StoredGame | None, answer: Whereabouts | None
    ) -> bool:
        """Whether to go back to this seat although the player did not ask to resume it.

        `game` is None for a seat in a waiting room. `answer` is what the lobby said of the game, or
        None if it said nothing.
        """
        if not seat.was_at(self.owner.lobby):
            return False
        if game is None:
            return endings.is_recent(seat)
        if game.summary.is_over and answer and answer.state == "playing":
            # This player's copy is over, but the lobby's is not. Go back if anyone is still at the
            # table, since they dispute that ending.
            return answer.people_here > 0
        if game.summary.is_over:
            # A player who still holds the seat goes back to sign the result. So does a script,
            # which expects its game's last event. Anyone else only gets a notice.
            has_reason = game.holds_seat or not self.role.attended
            return has_reason and _can_see_the_ending(seat, game, answer)
        is_live = game.state is State.LIVE
        if answer is None:
            return is_live
        if answer.state == "playing":
            return is_live or answer.people_here > 0
        # Going back uploads the game to a lobby that has lost it. A player who had chosen to leave
        # the game must not revive it in that way.
        has_left = game.summary.me is not None and game.summary.me.has_left
        return answer.state != "closed" and is_live and not has_left

    async def _handle_other_games(
        self,
        games: Sequence[StoredGame],
        survey: Survey,
        answers: Mapping[bytes, Whereabouts],
        new_endings: Sequence[Fetched],
        *,
        is_new_game: bool,
    ) -> None:
        """Tell the player about the games that they are not going back to, and tidy those seats.

        `games` are as they stood before the lobby was asked about them, and `survey` is from
        afterwards.
        """
        for game in games:
            answer = answers.get(game.summary.game)
            ending = next((fetched for fetched in new_endings if fetched.game is game), None)
            if ending:
                self.user.tell(ending_notice(ending))
            if game.seat is None or answer is None:
                continue
            updated = survey.game_of(game.seat)
            if (
                updated
                and updated.summary.is_over
                and updated.holds_seat
                and answer.state == "over"
            ):
                await self._sign_late(game.seat)
            elif ending:
                await self.connector.offload(partial(endings.set_aside, game.seat))
            elif is_new_game and game.can_resume:
                await self._explain_why_not_resumed(game, game.seat, answer)

    async def _explain_why_not_resumed(
        self, game: StoredGame, seat: SavedSeat, answer: Whereabouts
    ) -> None:
        if not seat.was_at(self.owner.lobby):
            if answer.state == "playing" and answer.people_here:
                self.user.tell(words.goes_on_here())
        elif not seat.header.is_set_aside and (answer.state == "closed" or game.state is State.OLD):
            is_closed = answer.state == "closed"
            self.user.tell(words.was_closed() if is_closed else words.kept_notice(game.summary))
            await self.connector.offload(partial(endings.set_aside, seat))

    async def _sign_late(self, seat: SavedSeat) -> None:
        """Rejoin a finished game just long enough to sign its result, then delete the seat file.

        This is for a player who still held the seat when the game ended.
        """
        offload = self.connector.offload
        file = await offload(partial(SeatFile.open, seat.path))
        if file is None:
            return
        try:
            player = await offload(
                partial(restore_player, file, Role(self.role.name, SeatRequest()))
            )
            session = Session(self.connector, player, file.save)
            with suppress(*enquiry.FAILURES), trio.fail_after(_SECONDS_TO_SIGN):
                async with background() as nursery:
                    nursery.start_soon(session.run)
                    await session.changed.until(lambda: player.is_done)
            if player.seat and player.is_done:
                signed = summary.of_game(player.seat.game, seat.key)
                await offload(partial(archive.save, self.user.games, signed, player.seat.lines))
                await offload(file.discard)
        finally:
            file.close()

    def _check_may_start_new_game(self, survey: Survey, resume: Resume | StoredGame) -> None:
        """No seat was opened. Raise `Problem` if the player clearly meant to go back to one."""
        if resume is Resume.NO:
            return
        name = self.owner.name
        namesakes = [
            seat
            for seat in self._my_seats(survey)
            if seat.lines and text.fold(seat.header.name) == text.fold(name)
            if seat.was_at(self.owner.lobby)
        ]
        # A person who gives the same --name twice has probably opened a second window by mistake.
        # Scripts that share a name may be playing several games at once.
        is_same_command = self.owner.name_flag and (self.role.attended or resume is not Resume.HERE)
        if is_same_command and any(seat.is_in_use() for seat in namesakes):
            sentence = _("Another window has the seat of {name}: play there, or add --new-game.")
            raise Problem(sentence.format(name=name))
        if isinstance(resume, StoredGame):
            raise Problem(_("That game is over, or is open in another window."))
        if resume is Resume.FROM_ANY_LOBBY:
            sentence = _(
                "{name} has no unfinished game that can be moved: check --name and --data."
            )
            raise Problem(sentence.format(name=name))


def restore_player(file: SeatFile, role: Role) -> PlayerMachine:
    """Rebuild the player from a seat file, which is closed if its journal is damaged.

    This replays the whole log, so call it in a thread.
    """
    try:
        return PlayerMachine(file.journal, role)
    except DamagedJournal:
        file.close()
        raise StorageError(StorageFailure.DAMAGED, file.path) from None


async def learn_what_happened(user: User, connector: Connector, key: bytes) -> None:
    """Fetch the lobby's copy of a game that went on without this player, and tell them the news.

    `key` is the player's key in that game.
    """
    survey = await connector.offload(partial(endings.survey, user.folder))
    game = survey.game_played_with(key)
    fetched = await catching_up.take_real_copy(connector, game) if game else None
    if game is None or fetched is None:
        return
    if not fetched.copy.is_over:
        user.tell(words.went_on_elsewhere())
        return
    if fetched.is_a_new_ending:
        user.tell(ending_notice(fetched))
    user.has_kept_seat = False
    if game.seat:
        await connector.offload(partial(endings.set_aside, game.seat))


def ending_notice(ending: Fetched) -> str:
    """The sentence that tells the player of an ending that was fetched."""
    if ending.game.summary.is_over:
        return words.other_ending_notice(ending.copy, is_real=ending.is_real)
    return words.ended(ending.copy)


def _can_be_resumed(seat: SavedSeat, game: StoredGame | None, answer: Whereabouts | None) -> bool:
    """Whether to go back to this seat, for a player who asked to resume a game."""
    is_being_played = answer is not None and answer.state == "playing"
    if game and game.summary.is_over and not is_being_played:
        return _can_see_the_ending(seat, game, answer)
    return bool(seat.lines)


def _can_see_the_ending(seat: SavedSeat, game: StoredGame, answer: Whereabouts | None) -> bool:
    """Whether sitting down would show this player how the game ended.

    The lobby must have the finished game, the seat must be recent and not set aside, and the stored
    ending must continue the log in the seat file.
    """
    is_here = answer is not None and answer.state == "over"
    if not (is_here and endings.is_recent(seat)):
        return False
    return archive.saved_lines(game.record)[: len(seat.lines)] == seat.lines


def _has_file(game: StoredGame, file: SeatFile) -> bool:
    return game.seat is not None and game.seat.path == file.path
