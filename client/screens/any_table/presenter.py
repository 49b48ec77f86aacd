"""Carries out a table's actions on the screen, with one way for each of their four kinds."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from client.actions.action import CannotDo
from client.actions.kinds import Command, Exit, Page, Submenu, TableAction
from client.connect.lobby import LobbyAccess
from client.controller import Controller
from client.screens.any_table import exits, menus
from client.screens.any_table.chat import Chat
from client.text import problems, rules
from client.ui.display import Display
from client.ui.widgets import Line
from netcards.hearts import IllegalMove
from netcards.player.commands import Unavailable

ShowPage = Callable[["Presenter", Any], Awaitable[TableAction | None]]
"""Shows the page of one kind of `Page`, which it is given. Returns the action that it led to."""
Pages = Mapping[type[Page], ShowPage]


@dataclass
class Presenter:
    display: Display
    lobby: LobbyAccess
    controller: Controller
    chat: Chat
    pages: Pages
    reply: Line | None = field(default=None, init=False)
    """What the latest action had to say, or why it could not be done."""

    async def present(self, action: TableAction | None) -> Exit | None:
        """Follows an action through its menus and pages. Returns it if it leaves the table."""
        self.reply = None
        try:
            while action is not None and not isinstance(action, Exit):
                action = await self._step(action)
            if action is None:
                return None
            return await exits.take(self.display, self.lobby, self.controller, action)
        except CannotDo as refusal:
            self.reply = (str(refusal), "alarm")
        except IllegalMove as illegal:
            self.reply = (rules.objection(illegal), "alarm")
        except Unavailable as unavailable:
            self.reply = (problems.describe(unavailable), "alarm")
        return None

    async def _step(self, action: TableAction) -> TableAction | None:
        match action:
            case Submenu():
                return await menus.choose(self.display, self.controller, action)
            case Page():
                action.check(self.controller)
                return await self.pages[type(action)](self, action)
            case Command():
                news = await action.do(self.controller)
                self.reply = (news, "felt.news") if news else None
        return None
