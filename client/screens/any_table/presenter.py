"""Carries out a table's actions on the screen: submenus, pages, commands and exits."""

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
"""A function that shows a `Page`. It returns the action that the player chose there, if any."""
Pages = Mapping[type[Page], ShowPage]


@dataclass
class Presenter:
    """Runs the actions of the waiting room and the game, and holds what their pages need."""

    display: Display
    lobby: LobbyAccess
    controller: Controller
    chat: Chat
    pages: Pages
    reply: Line | None = field(default=None, init=False)
    """What the latest action had to say, or why it could not be done."""

    async def present(self, action: TableAction | None) -> Exit | None:
        """Run an action, and any that its menus and pages lead to.

        Returns the exit if the player left the table, and otherwise None.
        """
        self.reply = None
        try:
            while action is not None and not isinstance(action, Exit):
                action = await self._step(action)
            if action is None:
                return None
            return await exits.confirm_and_leave(self.display, self.lobby, self.controller, action)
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
