"""What only the player who hosts the lobby is asked, or may do."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

from client.actions import hosting
from client.connect.lobby import LobbyAccess
from client.text import problems
from client.text.language import N_, _, ngettext
from client.ui import widgets
from client.ui.display import Display, Quit
from client.ui.menu import Item, Menu, confirm
from netcards import text
from netcards.io.disk import StorageError
from netcards.protocol.lobby_key import key_words

if TYPE_CHECKING:
    from client.connect.host import Host, Person, TableSummary

T = TypeVar("T")
_Page = Callable[[Display, "Host"], Awaitable[None]]


async def may_stop(display: Display, lobby: LobbyAccess) -> bool:
    """Whether to go on leaving. A host is asked first, because their lobby would stop."""
    if not lobby.hosting:
        return True
    intro = _("Your lobby stops for everyone. Host again to resume its games.")
    return await confirm(display, N_("Stop hosting?"), intro, yes=_("Stop hosting"), no=_("Stay"))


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
            if await may_stop(display, lobby):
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
            Item(f"{person.name} · {_title(person.table)}", person, detail=person.address)
            for person in host.people()
        ]
        return people or [Item(_("Nobody is at a table."))]

    async for person in Menu(N_("People"), items, width=74).choices(display):
        await _send_away(display, host, person)


async def _send_away(display: Display, host: "Host", person: "Person") -> None:
    disconnect = _(hosting.Disconnect.help)
    if person.is_host:
        disconnect += " " + _("They connect from this machine, so they cannot be banned.")
    items = [Item(_(hosting.Disconnect.label), "disconnect", disconnect)]
    if not person.is_host:
        ban = _("Refuses every connection from {address}.").format(address=person.address)
        items.append(Item(_(hosting.Ban.label), "ban", ban))
    chosen = await Menu(N_("People"), lambda: items, person.name, width=56).pick(display)
    if chosen == "disconnect":
        host.kick(person)
    elif chosen == "ban" and await _agrees_to_ban(display, host, person):
        host.ban(person)


async def _agrees_to_ban(display: Display, host: "Host", person: "Person") -> bool:
    others = ", ".join(other.name for other in host.neighbours(person))
    if not others:
        return True
    intro = _("A ban keeps out everyone at {address}, so it would also keep out: {names}.")
    intro = intro.format(address=person.address, names=others)
    return await confirm(display, N_("People"), intro, yes=_("Ban anyway"), no=_("Ban nobody"))


async def _tables(display: Display, host: "Host") -> None:
    def row(table: "TableSummary") -> Item["TableSummary"]:
        label = f"{_title(table)} · " + ", ".join(table.people)
        return Item(label, table, detail=_("playing") if table.has_begun else _("waiting"))

    def items() -> list[Item["TableSummary"]]:
        return [row(table) for table in host.tables()] or [Item(_("No table is open."))]

    warning = _("{table}: everyone is sent away. Its players can still choose to resume the game.")
    async for table in Menu(N_("Tables"), items, width=74).choices(display):
        intro = warning.format(table=_title(table))
        title = N_("Close the table?")
        if await confirm(display, title, intro, yes=_("Close it"), no=_("Keep it")):
            host.close(table)


async def _bans(display: Display, host: "Host") -> None:
    def items() -> list[Item[str]]:
        hint = _("Enter lifts the ban.")
        bans = [Item(ban.address, ban.address, hint, ban.name) for ban in host.bans()]
        return bans or [Item(_("Nobody is banned."))]

    async for address in Menu(N_("Bans"), items).choices(display):
        host.unban(address)


async def _announce(display: Display, host: "Host") -> None:
    line = await widgets.ask(display, _("Announcement"), _(hosting.Announce.help), text.CHAT_LENGTH)
    if line:
        sentence = ngettext("{count} table heard it.", "{count} tables heard it.", host.say(line))
        await widgets.read(display, _("Announcement"), [sentence])


async def _back_up(display: Display, host: "Host") -> None:
    try:
        async with widgets.busy(display, _("Backing up…")):
            sentence = _("The backup is in {path}").format(path=await host.backup())
    except StorageError as error:
        sentence = problems.describe(error)
    await widgets.read(display, _("My lobby"), [sentence])


def _title(table: "TableSummary") -> str:
    if table.name is None:
        return _("Private room opened by {name}").format(name=table.opener)
    return _("Table {name}").format(name=table.name)
