"""Finding a friend's lobby: picked from a list, or typed or pasted in any form."""

import argparse
from contextlib import AbstractAsyncContextManager
from typing import NamedTuple

from client.connect import invitation, passwords
from client.connect.lobby import LobbyAccess
from client.connect.reaching import reach_asking
from client.text import problems
from client.text.language import N_, _
from client.ui import widgets
from client.ui.display import Display
from client.ui.editor import LineEditor
from client.ui.menu import Field, Item, Menu, confirm
from netcards import text
from netcards.io import discovery
from netcards.io.address import Address
from netcards.io.discovery import Nearby
from netcards.io.tasks import background


class Destination(NamedTuple):
    """A lobby that was reached, and the table that the invitation named, if any."""

    lobby: LobbyAccess
    table: str | None


class _Questions:
    """Shows the questions that come up while connecting to a lobby."""

    def __init__(self, display: Display) -> None:
        self._display = display

    async def password(self, why: str) -> str | None:
        limit = text.PASSWORD_LENGTH
        return await widgets.ask(self._display, _("Password"), why, limit, secret=True)

    async def agrees(self, question: str) -> bool:
        yes = _("Yes, join this lobby")
        no = _("No, go back")
        return await confirm(self._display, N_("Trust this lobby?"), question, yes=yes, no=no)

    def connecting(self, address: Address) -> AbstractAsyncContextManager[None]:
        return widgets.busy(self._display, _("Connecting to {address}…").format(address=address))


async def connect(
    display: Display, address: Address, *, moving: bool = False
) -> LobbyAccess | None:
    """Connect to a lobby. None if the player gives no password, or will not trust the lobby.

    `moving` says that the player is moving a game there. Unless the command line gives a password,
    that of their latest unfinished game is then tried first.
    """
    user = display.user
    password = await passwords.to_use(user, moving=moving)
    return await reach_asking(user, address, password, user.tell, _Questions(display))


async def find_friends(display: Display) -> Destination | None:
    intro = _("Paste their invitation, or type the address or the code that they see.")
    return await choose_lobby(display, N_("Join friends"), intro)


async def ask_where_game_moved(display: Display) -> LobbyAccess | None:
    """Ask which lobby an unfinished game has moved to, and connect to it."""
    intro = _("Where does the game go on? Paste what its new host sees, or type their address.")
    found = await choose_lobby(display, N_("Follow the game"), intro, moving=True)
    return found.lobby if found else None


async def choose_lobby(
    display: Display, title: str, intro: str, *, moving: bool = False
) -> Destination | None:
    nearby: tuple[Nearby, ...] = ()

    def show(found: tuple[Nearby, ...]) -> None:
        nonlocal nearby
        nearby = found
        display.refresh()

    def items() -> list[Item[str]]:
        found = [lobby.address for lobby in nearby]
        recent = [str(address) for address in display.user.recent_lobbies if address not in found]
        rows = [_row(lobby) for lobby in nearby]
        rows += [Item(address, address, detail=_("visited lately")) for address in recent]
        if discovery.is_enabled() and not nearby:
            rows.append(Item(_("Looking for lobbies on your network…")))
            rows += [Item(advice) for advice in problems.local_network_advice()]
        return rows

    editor = LineEditor(invitation.LONGEST)
    async with background() as nursery:
        nursery.start_soon(discovery.browse, show)
        menu = Menu(title, items, intro, width=74, field=Field(editor, str))
        return await _ask(display, menu, editor, moving=moving)


def _row(lobby: Nearby) -> Item[str]:
    address = str(lobby.address)
    label = _("{name}'s lobby").format(name=lobby.host) if lobby.host else address
    if lobby.has_password:
        label += " · " + _("password")
    elif lobby.waiting:
        label += " · " + _("waiting: {names}").format(names=", ".join(lobby.waiting))
    return Item(label, address, detail=address if lobby.host else "")


async def _ask(
    display: Display, menu: Menu[str], editor: LineEditor, *, moving: bool
) -> Destination | None:
    """Ask until a lobby is reached. None if the player backs out.

    A room's code that is typed without an address is kept until the player gives one. It is not
    tried at the lobbies nearby, since any of them could be a stranger's.
    """
    code = None
    while True:
        typed = await menu.pick(display)
        if typed is None:
            return None
        try:
            address, table = invitation.read(typed)
            if address is None:
                editor.clear()
                code = table
                question = _("Which lobby is room {code} in? Choose it, or type its address.")
                menu.intro = question.format(code=code)
                continue
            lobby = await connect(display, address, moving=moving)
            if lobby:
                return Destination(lobby, table or code)
        except (argparse.ArgumentTypeError, *problems.EXPECTED) as error:
            menu.intro = problems.describe(error)
