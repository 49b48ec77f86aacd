"""The commands of the "My lobby" page, for a player whose client hosts the lobby."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from client.actions import questions
from client.actions.action import Action, CannotDo, Choice
from client.actions.questions import Agrees, Question
from client.actions.talking import chat_message
from client.connect.lobby import LobbyAccess
from client.text import rules
from client.text.language import N_, NP_, _, ngettext
from netcards import text

if TYPE_CHECKING:
    from client.connect.host import Host, Person, TableSummary

_CANNOT_BE_BANNED = N_("They connect from this machine, so they cannot be banned.")


class HostCommand(Action["Host"]):
    """An action on the lobby itself. A front calls `perform`, with its way to ask a question."""

    async def perform(self, host: "Host", agrees: Agrees) -> str:
        """The effect, which a subclass supplies. May raise `CannotDo`.

        Returns a sentence for the host, or "" if they were asked a question and said no.
        """
        raise NotImplementedError


@dataclass(frozen=True)
class Disconnect(HostCommand):
    person: "Person"

    label = N_("Disconnect")
    words = NP_("command", "disconnect")
    argument = N_("NAME")
    help = N_("They can come back.")

    @classmethod
    def read(cls, typed: str, place: "Host") -> "Disconnect":
        return cls(_person_named(typed, place))

    async def perform(self, host: "Host", agrees: Agrees) -> str:
        host.kick(self.person)
        return _("{name} is disconnected.").format(name=self.person.name)


@dataclass(frozen=True)
class Ban(HostCommand):
    person: "Person"

    label = N_("Ban")
    words = NP_("command", "ban")
    argument = N_("NAME")
    help = N_("Refuses every connection from their address.")

    @classmethod
    def read(cls, typed: str, place: "Host") -> "Ban":
        return cls(_person_named(typed, place))

    async def perform(self, host: "Host", agrees: Agrees) -> str:
        person = self.person
        # `is_host` is true of anyone who connects from the host's own address.
        if person.is_host:
            raise CannotDo(_(_CANNOT_BE_BANNED))
        others = host.others_at_same_address(person)
        if others and not await agrees(self._question(others)):
            return ""
        host.ban(person)
        return _("Banned: {address}, {name}.").format(address=person.address, name=person.name)

    def _question(self, others: list["Person"]) -> Question:
        names = rules.listed(other.name for other in others)
        warning = _("A ban keeps out everyone at {address}, so it would also keep out: {names}.")
        warning = warning.format(address=self.person.address, names=names)
        return Question(_("Ban anyway?"), warning, yes=_("Ban anyway"), no=_("Ban nobody"))


@dataclass(frozen=True)
class Unban(HostCommand):
    address: str

    words = NP_("command", "unban")
    argument = N_("ADDRESS")
    help = N_("Let someone back in.")

    @classmethod
    def read(cls, typed: str, place: "Host") -> "Unban":
        for ban in place.bans():
            if typed and text.fold(typed) in (text.fold(ban.address), text.fold(ban.name)):
                return cls(ban.address)
        raise CannotDo(_("No ban has that name or address."))

    async def perform(self, host: "Host", agrees: Agrees) -> str:
        host.unban(self.address)
        return _("The ban on {address} is lifted.").format(address=self.address)


@dataclass(frozen=True)
class CloseTable(HostCommand):
    table: "TableSummary"

    words = NP_("command", "close")
    argument = N_("NAME")
    help = N_("Close a table.")

    @classmethod
    def read(cls, typed: str, place: "Host") -> "CloseTable":
        for table in place.tables():
            if text.fold(typed) == text.fold(table.name or table.opener):
                return cls(table)
        raise CannotDo(_("Give the name of a table, or of whoever opened a private room."))

    async def perform(self, host: "Host", agrees: Agrees) -> str:
        warning = _(
            "{table}: everyone is sent away. Its players can still choose to resume the game."
        )
        warning = warning.format(table=title(self.table))
        question = Question(_("Close the table?"), warning, yes=_("Close it"), no=_("Keep it"))
        if not await agrees(question):
            return ""
        host.close(self.table)
        return _("The table is closed.")


@dataclass(frozen=True)
class Announce(HostCommand):
    text: str

    label = N_("Announce…")
    words = NP_("command", "announce")
    argument = N_("TEXT")
    help = N_("One line of chat, at every table.")

    @classmethod
    def read(cls, typed: str, place: "Host") -> "Announce":
        return cls(typed)

    async def perform(self, host: "Host", agrees: Agrees) -> str:
        tables = host.say(chat_message(self.text).text)
        return ngettext("{count} table heard it.", "{count} tables heard it.", tables)


class BackUp(HostCommand):
    label = N_("Back up")
    words = NP_("command", "backup")
    help = N_("A copy of the lobby, with its unfinished games.")

    async def perform(self, host: "Host", agrees: Agrees) -> str:
        return _("The backup is in {path}").format(path=await host.backup())


ACTIONS: tuple[type[HostCommand], ...] = (Disconnect, Ban, Unban, CloseTable, Announce, BackUp)


async def confirm_leaving(lobby: LobbyAccess, agrees: Agrees) -> bool:
    """Whether to go on leaving this lobby. Its host is asked first, because it would stop."""
    return not lobby.hosting or await agrees(questions.stop_hosting())


def ways_to_send_away(person: "Person") -> list[Choice]:
    """Disconnect and Ban. Someone at the host's own address can only be disconnected."""
    disconnect = Choice(_(Disconnect.label), Disconnect(person), _(Disconnect.help))
    if person.is_host:
        why_no_ban = _(_CANNOT_BE_BANNED)
        return [disconnect._replace(help=f"{disconnect.help} {why_no_ban}")]
    return [disconnect, Choice(_(Ban.label), Ban(person), _(Ban.help))]


def title(table: "TableSummary") -> str:
    """What the host sees a table called. A private room's name is its code, which stays secret."""
    if table.name is None:
        return _("Private room opened by {name}").format(name=table.opener)
    return _("Table {name}").format(name=table.name)


def _person_named(typed: str, host: "Host") -> "Person":
    """The person with this name or address. An address tells apart two people with one name."""
    if not typed:
        raise CannotDo(_("Add the name of someone who is here."))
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
