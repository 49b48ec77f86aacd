"""A table's menus. Each row is an action, which the menu returns for its caller to carry out."""

from client.actions import leaving, table
from client.actions.kinds import Submenu, TableAction
from client.controller import Controller
from client.screens.any_table import shortcuts
from client.text.language import N_, _
from client.ui.display import Display
from client.ui.menu import Item, Menu


async def main(display: Display, controller: Controller) -> TableAction | None:
    """The table's own menu, which Escape opens. It is not the client's main menu."""

    def items() -> list[Item[TableAction]]:
        # If this menu leads to the client's main menu, it leaves out Quit, which that one has.
        hidden = [leaving.Quit()] if leaving.MainMenu.is_available(controller) else []
        return [
            Item(
                choice.label, choice.action, choice.help, shortcuts.shown(choice.action, controller)
            )
            for choice in table.main_choices(controller)
            if choice.action not in hidden
        ]

    return await Menu(N_("Menu"), items, width=60).pick(display)


async def choose(display: Display, controller: Controller, submenu: Submenu) -> TableAction | None:
    """Let the player choose from a submenu.

    Its rows are fixed as it opens, so that none can change between being read and being chosen.
    """
    submenu.check(controller)
    items = [
        Item(choice.label, choice.action, choice.help) for choice in submenu.choices(controller)
    ]
    title = submenu.label_at(controller).removesuffix("…")
    return await Menu(title, lambda: items, _(submenu.help)).pick(display)
