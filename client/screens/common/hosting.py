"""The screens for the player who hosts the lobby: "My lobby", and the question before leaving."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from client.actions import hosting
from client.actions.action import CannotDo
from client.connect.lobby import LobbyAccess
from client.screens.common.questions import agrees
from client.text import problems
from client.text.language import N_, _
from client.ui import widgets
from client.ui.display import Display, Quit
from client.ui.menu import Item, Menu
from netcards import text
from netcards.io.disk import StorageError
from netcards.protocol.lobby_key import key_words

if TYPE_CHECKING:
    from client.connect.host import Host, Person, TableSummary

T = TypeVar("T")
_Page = Callable[[Display, "Host"], Awaitable[None]]


async def confirm_leaving(display: Display, lobby: LobbyAccess) -> bool:
    """Whether to go on leaving. A host is asked first, because their lobby would stop."""
    return await hosting.confirm_leaving(lobby, partial(agrees, display))


async def confirming_quit(
    display: Display, lobby: LobbyAccess, screen: Callable[[], Awaitable[T]]
) -> T:
    """Run `screen`. On Ctrl-C a host is asked to confirm, and if they stay it runs again.

    A second Ctrl-C quits at once.
    """
    while True:
        try:
            return await screen()
        except Quit:
            if await confirm_leaving(display, lobby):
                raise


async def manage(display: Display, lobby: LobbyAccess) -> None:
    """The "My lobby" menu."""
    host = lobby.host
    if host is None:
        return

    def items() -> list[Item[_Page]]:
        return [
            Item(_("People…"), _people, _("Disconnect or ban someone."), str(len(host.people()))),
            Item(_("Tables…"), _tables, _(hosting.CloseTable.help), str(len(host.tables()))),
            Item(_("Bans…"), _bans, _(hosting.Unban.help), str(len(host.bans()))),
            Item(_(hosting.Announce.label), _announce, _(hosting.Announce.help)),
            Item(_(hosting.BackUp.label), _back_up, _(hosting.BackUp.help)),
        ]

    address = _("Friends join at {address}.").format(address=lobby.for_friends)
    key = _("This lobby's key: {words}").format(words=key_words(lobby.key))
    async for page in Menu(N_("My lobby"), items, f"{address}\n{key}").choices(display):
        await page(display, host)


async def _people(display: Display, host: "Host") -> None:
    def items() -> list[Item["Person"]]:
        people = [
            Item(f"{person.name} · {hosting.title(person.table)}", person, detail=person.address)
            for person in host.people()
        ]
        return people or [Item(_("Nobody is at a table."))]

    async for person in Menu(N_("People"), items, width=74).choices(display):
        await _send_away(display, host, person)


async def _send_away(display: Display, host: "Host", person: "Person") -> None:
    choices = hosting.ways_to_send_away(person)
    items = [Item(choice.label, choice.action, choice.help) for choice in choices]
    intro = f"{person.name} · {person.address}"
    command = await Menu(N_("People"), lambda: items, intro, width=56).pick(display)
    if isinstance(command, hosting.HostCommand):
        await _tell(display, await _perform(display, host, command))


async def _tables(display: Display, host: "Host") -> None:
    def row(table: "TableSummary") -> Item["TableSummary"]:
        label = f"{hosting.title(table)} · " + ", ".join(table.people)
        return Item(label, table, detail=_("playing") if table.has_begun else _("waiting"))

    def items() -> list[Item["TableSummary"]]:
        return [row(table) for table in host.tables()] or [Item(_("No table is open."))]

    async for table in Menu(N_("Tables"), items, width=74).choices(display):
        await _tell(display, await _perform(display, host, hosting.CloseTable(table)))


async def _bans(display: Display, host: "Host") -> None:
    def items() -> list[Item[str]]:
        hint = _("Enter lifts the ban.")
        bans = [Item(ban.address, ban.address, hint, ban.name) for ban in host.bans()]
        return bans or [Item(_("Nobody is banned."))]

    async for address in Menu(N_("Bans"), items).choices(display):
        await _tell(display, await _perform(display, host, hosting.Unban(address)))


async def _announce(display: Display, host: "Host") -> None:
    line = await widgets.ask(display, _("Announcement"), _(hosting.Announce.help), text.CHAT_LENGTH)
    if line:
        await _tell(display, await _perform(display, host, hosting.Announce(line)))


async def _back_up(display: Display, host: "Host") -> None:
    async with widgets.busy(display, _("Backing up…")):
        sentence = await _perform(display, host, hosting.BackUp())
    await _tell(display, sentence)


async def _perform(display: Display, host: "Host", command: hosting.HostCommand) -> str:
    """Returns what the command has to say, or why it failed."""
    try:
        return await command.perform(host, partial(agrees, display))
    except (CannotDo, StorageError) as error:
        return problems.describe(error)


async def _tell(display: Display, sentence: str) -> None:
    if sentence:
        await widgets.read(display, _("My lobby"), [sentence])
