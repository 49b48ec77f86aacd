"""The main menu. What it leads to is imported once chosen, so that the menu appears at once."""

from contextlib import suppress

from client.screens.common.cards import SMALL, draw_card
from client.screens.starting import welcome
from client.text.language import N_, _
from client.ui import widgets
from client.ui.canvas import Box, Canvas
from client.ui.display import Display, Quit, open_display
from client.ui.menu import Item, Menu
from client.user import User
from netcards.cards import Card
from netcards.io.address import Address


async def run(user: User) -> None:
    def draw_title(canvas: Canvas) -> None:
        widgets.title_bar(canvas, _("Hearts"), user.name)

    async with open_display(user) as display:
        display.set_title(_("Hearts"))
        with suppress(Quit), display.layer(draw_title):
            is_on_the_way = bool(user.options.address or user.options.host)
            if not user.profile.name:
                await welcome.ask_name(display, is_on_the_way)
            if is_on_the_way:
                await _follow(display, user.options.address or "host")
            else:
                await _main_menu(display)
    if user.has_kept_seat:
        print(_("Your seat is kept: run the same command to take it back."))


async def _main_menu(display: Display) -> None:
    menu = Menu(N_("Hearts"), lambda: _offers(display.user), width=60, escape=N_("quit"))
    while True:
        await display.user.look_for_unfinished()
        notices = display.user.take_notices()
        if notices:
            await widgets.read(display, _("Hearts"), notices)
        with display.layer(_draw_emblem):
            chosen = await menu.pick(display)
        if chosen is None or chosen == "quit":
            return
        from client.text import problems

        try:
            await _follow(display, chosen)
        except problems.EXPECTED as error:
            await widgets.read(display, _("Hearts"), [problems.describe(error)])


def _offers(user: User) -> list[Item[str | Address]]:
    offers: list[Item[str | Address]] = []
    if user.has_game_with_friends:
        hint = _("At the same lobby, at a new one, or on this machine.")
        offers.append(Item(_("Resume my game with friends…"), "resume with friends", hint))
    if user.has_solo_game:
        offers.append(Item(_("Resume my game against bots"), "resume", _("Where you left it.")))
    offers += [
        Item(_("Play against bots"), "solo", _("You and two to five bots, on this machine.")),
        Item(_("Host for friends"), "host", _("Open a lobby on your network, and play in it.")),
        Item(_("Join friends…"), "join", _("Find their lobby, or paste their invitation.")),
    ]
    for address in user.recent_lobbies:
        label = _("Join {address}").format(address=address)
        offers.append(Item(label, address, _("A lobby that you visited lately.")))
    return [
        *offers,
        Item(_("How to play"), "help", _("One guided hand, for a first-time player.")),
        Item(_("Past games"), "past", _("Replay any game, and ask the coach.")),
        Item(
            _("Standings"),
            "standings",
            _("You against your friends, and your error rate over time."),
        ),
        Item(_("Statistics"), "statistics", _("Your wins, moons and queens.")),
        Item(_("Preferences"), "preferences", _("Name, language, pace and colours.")),
        Item(_("Quit"), "quit"),
    ]


async def _follow(display: Display, chosen: str | Address) -> None:
    from client.screens.common import preferences
    from client.screens.looking_back import history, standings
    from client.screens.starting import start_game, tutorial

    match chosen:
        case Address():
            await start_game.join_at(display, chosen)
        case "solo" | "resume":
            await start_game.play_bots(display, resume=chosen == "resume")
        case "resume with friends":
            await start_game.resume_with_friends(display)
        case "host" if display.user.options.host:
            await start_game.host(display, display.user.options.host)
        case "host":
            await start_game.ask_and_host(display)
        case "join":
            await start_game.ask_and_join(display)
        case "help":
            await tutorial.run(display)
        case "past":
            await history.show_past_games(display)
        case "standings":
            await standings.show(display)
        case "statistics":
            await history.show_statistics(display)
        case "preferences":
            await preferences.edit_preferences(display)


def _draw_emblem(canvas: Canvas) -> None:
    y = max(canvas.height // 2 - 12, 1)
    for place, name in enumerate(("2C", "JD", "QS", "AH")):
        box = Box(canvas.width // 2 - 16 + 8 * place, y, *SMALL)
        draw_card(canvas, box, Card.parse(name))
