"""The main menu. What it leads to is imported once chosen, so that the menu appears at once."""

import importlib
from contextlib import suppress

import trio

from client.actions import main_menu
from client.actions.main_menu import MenuAction
from client.screens.common.cards import SMALL, draw_card
from client.screens.starting import welcome
from client.text.language import N_, _
from client.ui import widgets
from client.ui.canvas import Box, Canvas
from client.ui.display import Display, Quit, open_display
from client.ui.menu import Item, Menu
from client.user import User
from netcards.cards import Card
from netcards.io.tasks import background

_EMBLEM = ("2C", "JD", "QS", "AH")


async def run(user: User) -> None:
    def draw_title(canvas: Canvas) -> None:
        widgets.title_bar(canvas, _("Hearts"), user.name)

    async with open_display(user) as display:
        display.set_title(_("Hearts"))
        with suppress(Quit), display.layer(draw_title):
            await _begin(display)
    if display.parting_words:
        print(display.parting_words)
    elif user.has_kept_seat:
        print(_("Your seat is kept: run the same command to take it back."))


async def _begin(display: Display) -> None:
    options = display.user.options
    if not display.user.profile.name:
        await welcome.ask_name(display, has_destination=options.has_destination)
    if options.has_destination:
        from client.screens.starting import destinations

        await destinations.follow_the_command_line(display)
    else:
        await _main_menu(display)


async def _main_menu(display: Display) -> None:
    def items() -> list[Item[MenuAction]]:
        return [
            Item(choice.label, choice.action, choice.help)
            for choice in main_menu.choices(display.user)
        ]

    first_label = None
    while True:
        await display.user.look_for_unfinished()
        await display.user.look_for_groups()
        # The cursor stays where it was, unless there is a new first choice.
        if items()[0].label != first_label:
            first_label = items()[0].label
            menu = Menu(N_("Hearts"), items, width=60, escape=N_("quit"))
        notices = display.user.take_notices()
        if notices:
            await widgets.read(display, _("Hearts"), notices)
        with display.layer(_draw_emblem):
            async with background() as nursery:
                nursery.start_soon(_follow_groups, display)
                chosen = await menu.pick(display)
        if chosen is None or isinstance(chosen, main_menu.Quit):
            return
        await _go(display, chosen)


async def _follow_groups(display: Display) -> None:
    """Keep looking on the network for the player's groups, so the menu can say who is hosting."""
    if display.user.groups:
        # In a thread, so that the menu answers keys while this loads.
        await trio.to_thread.run_sync(importlib.import_module, "client.groups.finding")
        from client.groups import finding

        await finding.follow_my_groups(display.user, display.refresh)


async def _go(display: Display, action: MenuAction) -> None:
    from client.screens.starting import destinations
    from client.text import problems

    try:
        await destinations.go(display, action)
    except problems.EXPECTED as error:
        await widgets.read(display, _("Hearts"), [problems.describe(error)])


def _draw_emblem(canvas: Canvas) -> None:
    y = max(canvas.height // 2 - 12, 1)
    step = SMALL.width + 1
    left = (canvas.width - step * len(_EMBLEM)) // 2
    for place, name in enumerate(_EMBLEM):
        draw_card(canvas, Box(left + step * place, y, *SMALL), Card.parse(name))
