"""The host's commands in `--plain`. Each is typed after "lobby", as in "lobby ban Bob"."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from client.actions import hosting, pages
from client.connect.lobby import LobbyAccess
from client.modes import keyboard
from client.modes.plain import words
from client.output import say
from client.text import rules
from client.text.language import _
from netcards.protocol.lobby_key import key_words

if TYPE_CHECKING:
    from client.connect.host import Host


async def present(lobby: LobbyAccess, line: str) -> None:
    """Carries out the command in `line`. If it has none, describes the lobby and its commands."""
    host = lobby.host
    assert host is not None
    typed = words.find(hosting.ACTIONS, line)
    if typed is None:
        say(*_overview(lobby, host))
        return
    command = typed.kind.read(typed.rest, host)
    assert isinstance(command, hosting.HostCommand)
    sentence = await command.perform(host, words.agrees)
    say(sentence or _("Nothing has changed."))


async def confirm_leaving(lobby: LobbyAccess) -> bool:
    """Whether to go on leaving. A pipe is not asked, because its lines were written beforehand."""
    return not keyboard.is_terminal() or await hosting.confirm_leaving(lobby, words.agrees)


def _overview(lobby: LobbyAccess, host: "Host") -> Iterator[str]:
    yield _("Friends join at {address}.").format(address=lobby.for_friends)
    yield _("This lobby's key: {words}.").format(words=key_words(lobby.key))
    people = host.people()
    for table in host.tables():
        at_this_table = [
            f"{person.name} ({person.address})" for person in people if person.table.id == table.id
        ]
        yield _("{name}: {text}").format(
            name=hosting.title(table), text=rules.listed(at_this_table) or _("none")
        )
    for ban in host.bans():
        yield _("Banned: {address}, {name}.").format(address=ban.address, name=ban.name)
    for line in words.help_lines(hosting.ACTIONS, host):
        yield f"{words.name_of(pages.MyLobby)} {line}"
