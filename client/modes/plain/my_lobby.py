"""The host's commands in `--plain`. Each is typed after "lobby", as in "lobby ban Bob"."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from client.actions import hosting, pages
from client.actions.action import CannotDo
from client.connect.lobby import LobbyAccess
from client.modes.plain import words
from client.output import say
from client.text import rules
from client.text.language import _, ngettext
from netcards import text
from netcards.protocol.lobby_key import key_words

if TYPE_CHECKING:
    from client.connect.host import Host, Person, TableSummary


async def present(lobby: LobbyAccess, line: str) -> None:
    """Carries out the command in `line`. With no command, describes the lobby and lists them."""
    host = lobby.host
    assert host is not None
    typed = words.find(hosting.ACTIONS, line)
    if typed is None:
        say(*_overview(lobby, host))
        return
    match typed.kind():
        case hosting.Disconnect():
            person = _person(host, typed.rest)
            host.kick(person)
            say(_("{name} is disconnected.").format(name=person.name))
        case hosting.Ban():
            await _ban(host, _person(host, typed.rest))
        case hosting.Unban():
            _unban(host, typed.rest)
        case hosting.CloseTable():
            await _close(host, typed.rest)
        case hosting.Announce() if typed.rest:
            tables = host.say(typed.rest)
            say(ngettext("{count} table heard it.", "{count} tables heard it.", tables))
        case hosting.BackUp():
            say(_("The backup is in {path}").format(path=await host.backup()))
        case _:
            say(words.usage(typed.kind))


def _overview(lobby: LobbyAccess, host: "Host") -> Iterator[str]:
    yield _("Friends join at {address}.").format(address=lobby.for_friends)
    yield _("This lobby's key: {words}.").format(words=key_words(lobby.key))
    people = host.people()
    for table in host.tables():
        at_this_table = [
            f"{person.name} ({person.address})" for person in people if person.table.id == table.id
        ]
        yield _("{name}: {text}").format(
            name=_title(table), text=rules.listed(at_this_table) or _("none")
        )
    for ban in host.bans():
        yield _("Banned: {address}, {name}.").format(address=ban.address, name=ban.name)
    for line in words.help_lines(hosting.ACTIONS, None):
        yield f"{words.name_of(pages.MyLobby)} {line}"


def _person(host: "Host", typed: str) -> "Person":
    """The person with this name or address. An address tells apart two people with one name."""
    wanted = text.fold(typed)
    found = [
        person
        for person in host.people()
        if wanted in (text.fold(person.name), text.fold(person.address))
    ]
    if not found:
        raise CannotDo(_("Nobody here is called “{name}”.").format(name=typed[: text.NAME_LENGTH]))
    if len(found) > 1:
        raise CannotDo(_("That fits several people: give a name or an address that fits one."))
    return found[0]


async def _ban(host: "Host", person: "Person") -> None:
    if person.is_host:
        raise CannotDo(_("They connect from this machine, so they cannot be banned."))
    others = rules.listed(neighbour.name for neighbour in host.neighbours(person))
    question = _("That would also keep out {names}, at the same address. Ban it anyway?")
    if not others or await words.confirm(question.format(names=others)):
        host.ban(person)
        say(_("Banned: {address}, {name}.").format(address=person.address, name=person.name))


def _unban(host: "Host", typed: str) -> None:
    for ban in host.bans():
        if typed and text.fold(typed) in (text.fold(ban.address), text.fold(ban.name)):
            host.unban(ban.address)
            say(_("The ban on {address} is lifted.").format(address=ban.address))
            return
    raise CannotDo(_("No ban has that name or address."))


async def _close(host: "Host", typed: str) -> None:
    for table in host.tables():
        if text.fold(typed) == text.fold(table.name or table.opener):
            warning = _(
                "{table}: everyone is sent away. Its players can still choose to resume the game."
            )
            if await words.confirm(
                warning.format(table=_title(table)) + " " + _("Close the table?")
            ):
                host.close(table)
            return
    raise CannotDo(_("Give the name of a table, or of whoever opened a private room."))


def _title(table: "TableSummary") -> str:
    if table.name is None:
        return _("Private room, opened by {name}").format(name=table.opener)
    return _("Table {name}").format(name=table.name)
