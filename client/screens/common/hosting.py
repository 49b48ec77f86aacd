"""What only the player who hosts the lobby is asked, or may do."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

from client.connect.lobby import LobbyAccess
from client.text import problems
from client.text.language import N_, _, ngettext
from client.ui import widgets
from client.ui.display import Display, Quit
from client.ui.menu import Item, Menu, confirm
from netcards import text
from netcards.io.disk import StorageError

if TYPE_CHECKING:
    from client.connect.host import Host, Person, TableSummary

T = TypeVar("T")


async def may_stop(display: Display, lobby: LobbyAccess) -> bool:
    """A host is asked before leaving, because the lobby leaves with them."""
    if not lobby.hosting:
        return True
    intro = _("Your lobby stops for everyone. Host again to resume its games.")
    items = [Item(_("Stay"), False), Item(_("Stop hosting"), True)]
    return bool(await Menu(N_("Stop hosting?"), lambda: items, intro).pick(display))


async def guarded(display: Display, lobby: LobbyAccess, screen: Callable[[], Awaitable[T]]) -> T:
    """Runs `screen` again if a host thinks better of Ctrl-C. A second Ctrl-C quits at once."""
    while True:
        try:
            return await screen()
        except Quit:
            if await may_stop(display, lobby):
                raise


async def manage(display: Display, lobby: LobbyAccess) -> None:
    if (host := lobby.host) is None:
        return

    def items() -> list[Item[Callable[[Display, "Host"], Awaitable[None]]]]:
        return [
            Item(_("People…"), _people, _("Disconnect or ban someone."), str(len(host.people()))),
            Item(_("Tables…"), _tables, _("Close a table."), str(len(host.tables()))),
            Item(_("Bans…"), _bans, _("Let someone back in."), str(len(host.bans()))),
            Item(_("Announce…"), _announce, _("One line of chat, at every table.")),
            Item(_("Back up"), _back_up, _("A copy of the lobby, with its unfinished games.")),
        ]

    menu = Menu(
        N_("My lobby"), items, _("Friends join at {address}.").format(address=lobby.for_friends)
    )
    while power := await menu.pick(display):
        await power(display, host)


async def _people(display: Display, host: "Host") -> None:
    def items() -> list[Item["Person"]]:
        return [
            Item(f"{person.name} · {_title(person.table)}", person, detail=person.address)
            for person in host.people()
        ] or [Item(_("Nobody is at a table."))]

    menu = Menu(N_("People"), items, width=74)
    while person := await menu.pick(display):
        ban = _("Refuses every connection from {address}.").format(address=person.address)
        kick = _("They can come back.")
        if person.is_host:
            kick += " " + _("They connect from this machine, so they cannot be banned.")
        powers = [Item(_("Disconnect"), host.kick, kick)]
        powers += [Item(_("Ban"), host.ban, ban)] * (not person.is_host)
        power = await Menu(N_("People"), powers.copy, person.name, width=56).pick(display)
        if power == host.ban and not await _agrees_to_ban(display, host, person):
            continue
        if power:
            power(person)


async def _agrees_to_ban(display: Display, host: "Host", person: "Person") -> bool:
    others = ", ".join(other.name for other in host.neighbours(person))
    if not others:
        return True
    intro = _("A ban keeps out everyone at {address}, so it would also keep out: {names}.")
    intro = intro.format(address=person.address, names=others)
    return await confirm(display, N_("People"), intro, yes=_("Ban anyway"), no=_("Ban nobody"))


async def _tables(display: Display, host: "Host") -> None:
    def items() -> list[Item["TableSummary"]]:
        return [
            Item(
                f"{_title(table)} · " + ", ".join(table.people),
                table,
                detail=_("playing") if table.has_begun else _("waiting"),
            )
            for table in host.tables()
        ] or [Item(_("No table is open."))]

    menu = Menu(N_("Tables"), items, width=74)
    while table := await menu.pick(display):
        intro = _(
            "{table}: everyone is sent away. Its players can still choose to resume the game."
        )
        answers = [Item(_("Keep it"), False), Item(_("Close it"), True)]
        question = Menu(N_("Close the table?"), answers.copy, intro.format(table=_title(table)))
        if await question.pick(display):
            host.close(table)


async def _bans(display: Display, host: "Host") -> None:
    def items() -> list[Item[str]]:
        hint = _("Enter lifts the ban.")
        bans = [Item(ban.address, ban.address, hint, ban.name) for ban in host.bans()]
        return bans or [Item(_("Nobody is banned."))]

    menu = Menu(N_("Bans"), items)
    while address := await menu.pick(display):
        host.unban(address)


async def _announce(display: Display, host: "Host") -> None:
    hint = _("One line of chat, at every table.")
    if line := await widgets.ask(display, _("Announcement"), hint, text.CHAT_LENGTH):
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
