"""Where each action of the main menu leads."""

from collections.abc import Awaitable, Callable

from client.actions import main_menu
from client.actions.main_menu import MenuAction
from client.screens.common import preferences
from client.screens.groups import front as groups
from client.screens.looking_back import standings
from client.screens.starting import start_game, tutorial, unfinished
from client.ui.display import Display
from netcards.io.address import Address

_SCREENS: dict[type[MenuAction], Callable[[Display], Awaitable[None]]] = {
    main_menu.UnfinishedGames: unfinished.show_unfinished,
    main_menu.GoBack: unfinished.go_back_to_the_latest,
    main_menu.PlayBots: start_game.play_bots,
    main_menu.Host: start_game.ask_and_host,
    main_menu.Join: start_game.ask_and_join,
    main_menu.Learn: tutorial.run,
    main_menu.PastGames: unfinished.show_past_games,
    main_menu.Standings: standings.show,
    main_menu.Preferences: preferences.edit_preferences,
}


async def go(display: Display, action: MenuAction) -> None:
    if isinstance(action, main_menu.Join) and action.invitation:
        await start_game.join_at(display, Address.parse(action.invitation))
    elif isinstance(action, main_menu.MeetGroup) and action.key:
        await groups.meet(display, action.key)
    elif isinstance(action, main_menu.GroupSeason) and action.key:
        await groups.show_season(display, action.key)
    else:
        await _SCREENS[type(action)](display)


async def follow_the_command_line(display: Display) -> None:
    """Go to the record, lobby or group that the command line names, in place of the main menu."""
    options = display.user.options
    if options.carry_on:
        await unfinished.carry_on(display, options.carry_on)
    elif options.address:
        await start_game.join_at(display, options.address)
    elif options.host:
        await start_game.host(display, options.host)
    elif options.group:
        await groups.meet(display, options.group)
