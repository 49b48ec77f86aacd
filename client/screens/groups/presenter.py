"""Carries out a group's actions on the screen: submenus, pages, commands and exits."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from client.actions.action import CannotDo, Choice, menu
from client.actions.groups.kinds import (
    GroupAction,
    GroupCommand,
    GroupExit,
    GroupPage,
    GroupSubmenu,
)
from client.groups.place import GroupPlace
from client.text.language import N_, _
from client.ui import widgets
from client.ui.display import Display
from client.ui.menu import Item, Menu, confirm
from client.ui.widgets import Line

ShowPage = Callable[["Presenter", Any], Awaitable[GroupAction | None]]
"""A function that shows a `GroupPage`. It returns the action that the player chose, if any."""


@dataclass
class Presenter:
    """Runs the actions of a group's screens, and holds what their pages need."""

    display: Display
    place: GroupPlace
    pages: Mapping[type[GroupPage], ShowPage]
    """How to show each kind of page. Any other page is shown as plain text."""
    reply: Line | None = field(default=None, init=False)
    """What the latest action had to say, or why it could not be done."""

    async def present(self, action: GroupAction | None) -> GroupExit | None:
        """Run an action, and any that its menus and pages lead to.

        Returns the exit if the player is leaving this screen, and otherwise None.
        """
        self.reply = None
        try:
            while action is not None and not isinstance(action, GroupCommand):
                action = await self._open(action)
            if action is None or not await self._is_confirmed(action):
                return None
            news = await action.do(self.place)
        except CannotDo as refusal:
            self.reply = (str(refusal), "alarm")
            return None
        self.reply = (news, "felt.news") if news else None
        return action if isinstance(action, GroupExit) else None

    async def choose_among(self, kinds: Iterable[type[GroupAction]]) -> GroupAction | None:
        return await self._choose(N_("Menu"), menu(kinds, self.place))

    async def _open(self, action: GroupAction) -> GroupAction | None:
        action.check(self.place)
        title = action.label_at(self.place).removesuffix("…") if action.label else ""
        if isinstance(action, GroupSubmenu):
            return await self._choose(title, await action.choices(self.place), _(action.help))
        assert isinstance(action, GroupPage)
        if type(action) in self.pages:
            return await self.pages[type(action)](self, action)
        await widgets.read(self.display, title, action.sentences(self.place))
        return None

    async def _choose(
        self, title: str, choices: list[Choice], intro: str = ""
    ) -> GroupAction | None:
        items = [Item(choice.label, choice.action, choice.help) for choice in choices]
        return await Menu(title, lambda: items, intro).pick(self.display)

    async def _is_confirmed(self, command: GroupCommand) -> bool:
        """Ask the command's question, if it has one. Raises `CannotDo` if it cannot be done."""
        command.check(self.place)
        question = command.question(self.place)
        if not question:
            return True
        title = N_("Are you sure?")
        return await confirm(self.display, title, question, yes=_("Yes"), no=_("No, go back"))
