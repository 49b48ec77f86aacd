"""The four kinds of action at a table. Each front handles each kind in one place."""

from client.actions.action import Action, CannotDo, Choice
from client.controller import Controller
from client.text import problems
from netcards.player.commands import Unavailable

TableAction = Action[Controller]


class Command(TableAction):
    """Changes something, in the same way however it was asked for."""

    async def do(self, controller: Controller) -> str:
        """Returns what to tell the player, if anything. May raise `CannotDo` or `IllegalMove`."""
        self.check(controller)
        try:
            return await self.perform(controller) or ""
        except Unavailable as error:
            raise CannotDo(problems.describe(error), error.failure) from None

    async def perform(self, controller: Controller) -> str | None:
        raise NotImplementedError


class Exit(Command):
    """A command after which this client leaves the table. `Evening` knows where each one leads."""

    async def perform(self, controller: Controller) -> str | None:
        return None


class Submenu(TableAction):
    """A choice among other actions."""

    def choices(self, controller: Controller) -> list[Choice]:
        raise NotImplementedError


class Page(TableAction):
    """Something to read or to fill in, which the screen draws and `--plain` says."""
