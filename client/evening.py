"""One player's run of games: from each table to the next, and to another lobby if a game moves."""

from collections import Counter
from contextlib import AsyncExitStack
from typing import NamedTuple, Protocol

import trio

from client.actions import leaving
from client.actions.action import Choice
from client.actions.kinds import Exit
from client.connect import carrying_on, embedded, rematch
from client.connect.lobby import LobbyAccess, Resume, sit
from client.controller import Controller
from client.storage import endings
from client.storage.endings import StoredGame
from client.storage.summary import game_id
from client.text import problems
from client.text.language import _
from client.user import User
from netcards.io import adapters
from netcards.io.address import EVERYWHERE, Address
from netcards.player.errors import CannotCarryOn, LobbyFault, RefusedByLobby
from netcards.player.snapshot import Snapshot
from netcards.protocol.charter import Charter
from netcards.protocol.messages import Refusal, SeatRequest

_SENT_AWAY_REFUSALS = (
    Refusal.REMOVED,
    Refusal.KICKED,
    Refusal.TABLE_CLOSED,
    Refusal.WENT_ON_ELSEWHERE,
)
"""The refusals that send a player away from a table.

`REMOVED` is the doing of the table's opener, and `KICKED` of the lobby's host. `WENT_ON_ELSEWHERE`
means that this client's copy of the game has diverged from the one that the lobby keeps.
"""


class NextSeat(NamedTuple):
    """Where a player goes next: the seat to ask for, and any unfinished game to go back to."""

    request: SeatRequest
    resume: Resume | StoredGame = Resume.NO
    name: str | None = None
    """The player's name at that table, if it is not their usual name."""


class Front(Protocol):
    """What an `Evening` needs from the screen, from `--plain`, from `--json` or from
    `--autoplay`."""

    @property
    def can_ask(self) -> bool:
        """Whether a person is there to be asked where to go next.

        They are asked after a refusal or a lobby's fault, which is otherwise raised, and after they
        leave a table at a lobby that they host.
        """

    async def play(self, evening: "Evening", controller: Controller) -> Exit:
        """Present one table until the player has done an `Exit`, and return that action."""

    async def choose_table(self, lobby: LobbyAccess) -> NextSeat | None:
        """Let the player choose among the lobby's tables. None means that they leave the lobby."""

    async def follow_moved_game(self, invitation: str) -> LobbyAccess | None:
        """Connect to the lobby that a game has moved to. None if the player gives up.

        If `invitation` is empty, ask the player for the address.
        """

    async def tell(self, sentence: str) -> None: ...

    async def offer(self, sentence: str, choices: list[Choice]) -> Choice | None:
        """Say the sentence, and return the player's choice. None if they want none of them."""


class Evening:
    """Seats the player at one table after another. How they leave each decides the next."""

    def __init__(self, user: User, lobby: LobbyAccess, front: Front) -> None:
        self.user = user
        self.lobby = lobby
        self.wins = Counter[str]()
        """How many of this evening's games each player has won, by name."""
        self._front = front
        self._counted_games: set[Charter] = set()
        self._last_snapshot: Snapshot | None = None
        """The snapshot as it was when the player left the latest table.

        It is None if they never reached that table.
        """

    async def run(self, first: NextSeat) -> Exit:
        """Returns how the player left the last table."""
        next_seat: NextSeat | None = first
        way_out: Exit = leaving.MainMenu()
        async with AsyncExitStack() as own_lobbies:
            while next_seat:
                try:
                    way_out = await self.play_table(next_seat)
                except (RefusedByLobby, CannotCarryOn) as refusal:
                    way_out = await self._after_refusal(refusal, is_first=next_seat is first)
                except LobbyFault as fault:
                    way_out = await self._after_fault(fault)
                next_seat = await self._choose_next_seat(way_out, own_lobbies)
        return way_out

    async def play_table(self, next_seat: NextSeat) -> Exit:
        """One table, from its waiting room until the player leaves it."""
        options = self.user.options
        is_attended = not (options.json or options.autoplay)
        bot = self.user.profile.bot_level if options.autoplay else None
        self._last_snapshot = None
        async with sit(
            self.user,
            self.lobby,
            next_seat.request,
            next_seat.resume,
            attended=is_attended,
            autoplay=bot,
            name=next_seat.name,
        ) as controller:
            try:
                await self._tell_notices()
                return await self._front.play(self, controller)
            finally:
                self._last_snapshot = controller.snapshot
                self._count_wins(self._last_snapshot)

    async def _tell_notices(self) -> None:
        for sentence in self.user.take_notices():
            await self._front.tell(sentence)

    def _count_wins(self, snapshot: Snapshot) -> None:
        table = snapshot.table
        # A watcher can come back to a game that is over, which must not be counted twice.
        if table and table.result and table.charter not in self._counted_games:
            self._counted_games.add(table.charter)
            self.wins.update(table.players[seat].name for seat in table.result.winners)

    async def _after_refusal(
        self, refusal: RefusedByLobby | CannotCarryOn, *, is_first: bool
    ) -> Exit:
        """Say why the table was refused, and lead to the lobby's other tables, or else raise.

        `is_first` means that the request was the one with which the evening began.
        """
        was_sent_away = isinstance(refusal, RefusedByLobby) and refusal.why in _SENT_AWAY_REFUSALS
        # A refusal of the first request is the caller's to report, unless the player was sent away.
        if (is_first and not was_sent_away) or not self._front.can_ask:
            raise refusal
        await self._front.tell(problems.describe(refusal))
        await self._tell_notices()
        return leaving.OtherTables()

    async def _after_fault(self, fault: LobbyFault) -> Exit:
        """The lobby was caught breaking the protocol. Offer to move the game, if that is possible.

        This client has stopped playing there, but still has its seat. The fault is raised instead
        if the game is against bots, if the player has no seat in it, if it has not begun or is
        over, or if nobody can be asked.
        """
        table = self._last_snapshot.table if self._last_snapshot else None
        has_seat = table is not None and table.seat is not None and not table.result
        if self.lobby.solo or not has_seat or not self._front.can_ask:
            raise fault
        chosen = await self._front.offer(problems.lobby_fault(fault), leaving.ways_to_move())
        if chosen and isinstance(chosen.action, Exit):
            return chosen.action
        return leaving.MainMenu()

    async def _choose_next_seat(
        self, way_out: Exit, own_lobbies: AsyncExitStack
    ) -> NextSeat | None:
        """Where this exit leads. None ends the evening.

        A lobby that is opened for a moved game is added to `own_lobbies`, which keeps it running.
        """
        snapshot = self._last_snapshot
        match way_out:
            case leaving.Rematch() if snapshot:
                return NextSeat(rematch.request(snapshot))
            case leaving.SecondTable() if snapshot and snapshot.room:
                return NextSeat(SeatRequest(snapshot.room.name, second_table=True))
            case leaving.HostHere(address):
                return self._move_to(await self._host(address, own_lobbies))
            case leaving.Follow(invitation):
                return self._move_to(await self._front.follow_moved_game(invitation))
            case leaving.CarryOn() if snapshot and snapshot.table:
                return await self._carry_on(snapshot.table.charter)
            case leaving.Drop() if snapshot and snapshot.table:
                await trio.to_thread.run_sync(self._drop, snapshot.table.charter, snapshot.me.key)
        return await self._another_table(way_out)

    async def _another_table(self, way_out: Exit) -> NextSeat | None:
        match way_out:
            case leaving.OtherTables() if not self.lobby.solo:
                return await self._front.choose_table(self.lobby)
            case leaving.Leave() | leaving.Drop() if self.lobby.hosting and self._front.can_ask:
                # Ending the evening would stop this client's lobby, where others may be playing.
                return await self._front.choose_table(self.lobby)
        return None

    async def _carry_on(self, charter: Charter) -> NextSeat:
        """The seat at a new table, whose game starts from the scores of the game of `charter`."""

        def request() -> SeatRequest:
            record = endings.survey(self.user.folder).record_of(game_id(charter))
            if record is None:
                raise problems.Problem(_("The record of this game could not be saved."))
            return carrying_on.request(self.user, record, solo=self.lobby.solo)

        return NextSeat(await trio.to_thread.run_sync(request))

    def _drop(self, charter: Charter, key: bytes) -> None:
        """Give up for good the seat that `key` has in this game, by discarding its seat file.

        The game's record stays among the past games.
        """
        for game in endings.survey(self.user.folder).games:
            if game.summary.game == game_id(charter) and game.summary.key == key:
                endings.drop(game)
        self.user.has_kept_seat = False

    def _move_to(self, lobby: LobbyAccess | None) -> NextSeat:
        """Take the game to this lobby. With None, go back to the game at its present lobby."""
        if lobby is None:
            return NextSeat(SeatRequest(), Resume.HERE)
        self.lobby = lobby
        return NextSeat(SeatRequest(), Resume.FROM_ANY_LOBBY)

    async def _host(
        self, address: Address | None, own_lobbies: AsyncExitStack
    ) -> LobbyAccess | None:
        """Open a lobby to move the game to. If that fails, tell the player and return None."""
        bind = address or _where_to_host(Address.parse(self.lobby.for_friends))
        try:
            opening = embedded.hosting(self.user, bind, moving=True)
            return await own_lobbies.enter_async_context(opening)
        except problems.EXPECTED as error:
            await self._front.tell(problems.describe(error))
            return None


def _where_to_host(old_address: Address) -> Address:
    """The address at which to host a game whose lobby has been lost.

    It is never `old_address`, because the others expect the old lobby's key there, and would take
    this lobby for an impostor.
    """
    if old_address.is_local:
        # Only this machine could reach the game, so keep it that way. Port 0 is any free port.
        return old_address._replace(port=0)
    was_on_this_machine = old_address.host in (
        str(interface.ip) for interface in adapters.interfaces()
    )
    if was_on_this_machine and old_address.port == EVERYWHERE.port:
        return EVERYWHERE._replace(port=EVERYWHERE.port + 1)
    return EVERYWHERE
