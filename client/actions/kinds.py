"""The four base classes of a table's actions: `Command`, `Exit`, `Submenu` and `Page`.

A front has code for each base class, so a new command needs no change in any front.
"""

from client.actions.action import Action, CannotDo, Choice
from client.controller import Controller
from client.text import problems
from netcards.player.commands import Unavailable

TableAction = Action[Controller]


class Command(TableAction):
    """An action that changes something. A front carries it out by calling `do`."""

    async def do(self, controller: Controller) -> str:
        """Checks the action's needs, and then performs it.

        Returns a sentence for the player, or "". May raise `CannotDo` or `IllegalMove`.
        """
        self.check(controller)
        try:
            return await self.perform(controller) or ""
        except Unavailable as error:
            raise CannotDo(problems.describe(error), error.failure) from None

    async def perform(self, controller: Controller) -> str | None:
        """The effect, which a subclass supplies. It may return a sentence for the player."""
        raise NotImplementedError


class Exit(Command):
    """A command after which this client leaves the table.

    `perform` does only what must happen before leaving. The caller, in `client/evening.py` or
    `client/group_evening`, decides from the exit's class where the player goes next.
    """

    async def perform(self, controller: Controller) -> str | None:
        return None


class Submenu(TableAction):
    """A choice among other actions."""

    def choices(self, controller: Controller) -> list[Choice]:
        raise NotImplementedError


class Page(TableAction):
    """Something to read or a form to fill in. The screen draws it, and `--plain` prints it."""
