"""An evening: from the list of tables to a waiting room, a game, and back, at any lobby."""

from collections import Counter
from contextlib import AsyncExitStack
from enum import Enum, auto

from client.connect import embedded, rematch
from client.connect.lobby import LobbyAccess, Resume, sit
from client.screens.common.chat import Chat
from client.screens.playing.screen import GameScreen, Next
from client.screens.starting import join
from client.screens.starting.table_list import choose_table
from client.screens.waiting.screen import WaitingRoom
from client.text import problems
from client.text.language import N_, _
from client.ui import widgets
from client.ui.display import Display
from netcards.io import adapters
from netcards.io.address import EVERYWHERE, Address
from netcards.player.errors import RefusedByLobby
from netcards.player.table_view import TableView
from netcards.protocol.charter import Charter
from netcards.protocol.messages import Refusal, SeatRequest

_SENT_AWAY = (Refusal.REMOVED, Refusal.KICKED, Refusal.TABLE_CLOSED)


class _Move(Enum):
    HERE = auto()


class Evening:
    def __init__(self, display: Display, lobby: LobbyAccess) -> None:
        self._display, self._lobby = display, lobby
        self._wins = Counter[str]()
        self._counted: set[Charter] = set()
        self._muted: set[str] = set()

    async def run(self, request: SeatRequest | None, resume: Resume) -> None:
        display, is_first = self._display, True
        async with AsyncExitStack() as own_lobby:
            while request:
                try:
                    after = await self._sit(request, resume)
                except RefusedByLobby as refusal:
                    # What the command line asked for is refused there, unless it had been granted.
                    if is_first and refusal.why not in _SENT_AWAY:
                        raise
                    await widgets.read(display, _("Hearts"), [problems.describe(refusal)])
                    after = None
                is_first = False
                if after is _Move.HERE:
                    after = await self._host(own_lobby)
                if isinstance(after, LobbyAccess):
                    self._lobby, request, resume = after, SeatRequest(), Resume.MOVE
                elif after or self._lobby.solo:
                    request, resume = after, Resume.NO
                else:
                    request, resume = await choose_table(display, self._lobby)

    async def _sit(
        self, request: SeatRequest, resume: Resume
    ) -> SeatRequest | LobbyAccess | _Move | None:
        """One table. Returns the next game's room, where this game moves to, or None."""
        display, lobby = self._display, self._lobby
        async with sit(display.user, lobby, request, resume) as controller:
            chat = Chat(display, controller, self._muted)
            if not await WaitingRoom(display, lobby, controller, chat, self._wins).run():
                return None
            while True:
                outcome = await GameScreen(display, lobby, controller, chat, self._wins).run()
                self._count_wins(controller.snapshot.table)
                match outcome:
                    case Next.ROOM:
                        return rematch.request(controller.snapshot)
                    case Next.HOST_HERE:
                        return _Move.HERE
                    case Next.ELSEWHERE:
                        return None
                if new_lobby := await ask_new_lobby(display):
                    return new_lobby

    def _count_wins(self, table: TableView | None) -> None:
        # A watcher can come back to a game that is over.
        if table and table.result and table.charter not in self._counted:
            self._counted.add(table.charter)
            self._wins.update(table.players[seat].name for seat in table.result.winners)

    async def _host(self, stack: AsyncExitStack) -> LobbyAccess:
        """If this machine cannot host, the game stays where it was."""
        bind = _where_to_host(Address.parse(self._lobby.for_friends))
        try:
            return await stack.enter_async_context(embedded.hosting(self._display.user, bind))
        except problems.EXPECTED as error:
            await widgets.read(self._display, _("Hearts"), [problems.describe(error)])
            return self._lobby


async def ask_new_lobby(display: Display) -> LobbyAccess | None:
    intro = _("Where does the game go on? Paste what its new host sees, or type their address.")
    found = await join.choose_lobby(display, N_("Follow the game"), intro)
    return found.lobby if found else None


def _where_to_host(lost: Address) -> Address:
    """Never at the lost lobby's own address, where the others would take us for an impostor."""
    if lost.is_local:
        # A game that only this machine could reach stays that way.
        return lost._replace(port=0)
    was_here = lost.host in (str(interface.ip) for interface in adapters.interfaces())
    is_same = was_here and lost.port == EVERYWHERE.port
    return EVERYWHERE._replace(port=EVERYWHERE.port + is_same)
