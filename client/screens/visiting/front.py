"""The full-screen front for an evening: it shows each table in turn, and asks what follows."""

from client.actions.action import Choice
from client.actions.kinds import Exit
from client.connect.lobby import LobbyAccess
from client.controller import Controller
from client.evening import Evening, NextSeat
from client.screens.any_table.chat import Chat
from client.screens.any_table.presenter import Pages, Presenter
from client.screens.playing.screen import GameScreen
from client.screens.visiting import join, table_list
from client.screens.waiting.screen import WaitingRoom
from client.text.language import N_, _
from client.ui import widgets
from client.ui.display import Display
from client.ui.menu import Item, Menu


class ScreenFront:
    """The full screen's `Front`, at any lobby: a friend's, the player's own, or one for bots."""

    can_ask = True
    """A person is at the keyboard, and can choose what comes next.

    That matters after an error, when a host leaves a game that goes on at their lobby, and in what
    a group does once a game has ended.
    """

    def __init__(self, display: Display, pages: Pages | None = None) -> None:
        """`pages` adds or replaces pages of the table, such as a group's standings."""
        self._display = display
        self._pages = pages or {}

    async def play(self, evening: Evening, controller: Controller) -> Exit:
        chat = Chat(self._display, controller)
        presenter = Presenter(self._display, evening.lobby, controller, chat, self._pages)
        way_out = await WaitingRoom(presenter, evening.wins).run()
        return way_out or await GameScreen(presenter, evening.wins).run()

    async def choose_table(self, lobby: LobbyAccess) -> NextSeat | None:
        return await table_list.choose_table(self._display, lobby)

    async def follow_moved_game(self, invitation: str) -> LobbyAccess | None:
        """Always asks where the game went. `invitation` is empty here, because the screen offers
        `Follow` only as a choice in a menu, with nothing typed."""
        return await join.ask_where_game_moved(self._display)

    async def tell(self, sentence: str) -> None:
        await widgets.read(self._display, _("Hearts"), [sentence])

    async def offer(self, sentence: str, choices: list[Choice]) -> Choice | None:
        items = [Item(choice.label, choice, choice.help) for choice in choices]
        return await Menu(N_("Hearts"), lambda: items, sentence).pick(self._display)
