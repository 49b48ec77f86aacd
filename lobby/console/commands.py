"""The commands that the host can type at the lobby's console. Each returns the text to show."""

import ipaddress
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import NamedTuple, TypeVar

import trio

from lobby import problems
from lobby.host import Host, Person, TableSummary
from netcards import text
from netcards.io import disk
from netcards.io.disk import StorageError
from netcards.protocol.table_names import table_key

_MOST_ROWS = 200
_Thing = TypeVar("_Thing")


class _Mistake(Exception):
    """What was typed cannot be done, and the message says why."""


class _Command(NamedTuple):
    argument: str
    """How the help shows its argument. It is in brackets if optional, and empty if there is none.
    """
    purpose: str
    run: Callable[[str], Awaitable[str]]
    choices: Callable[[], Iterable[str]] = tuple
    """Returns the arguments that Tab can complete."""


class Commands:
    def __init__(self, host: Host) -> None:
        self.stopped = trio.Event()
        """Set when the host asks the lobby to stop."""
        self._host = host
        self._awaiting_yes: Callable[[], str] | None = None
        """What to do if the next line is "yes"."""
        self._commands = {
            "who": _Command("", "list the people who are connected", self._who),
            "tables": _Command("", "list the tables", self._tables),
            "say": _Command("TEXT", "write in every table's chat", self._say),
            "kick": _Command(
                "NAME", "send someone away for now", self._kick, self._people_by_label
            ),
            "ban": _Command(
                "[NAME|ADDRESS]",
                "keep an address out, or list the bans",
                self._ban,
                self._people_by_label,
            ),
            "unban": _Command("NAME|ADDRESS", "lift a ban", self._unban, self._banned),
            "close": _Command(
                "TABLE", "end a table for everyone", self._close, self._tables_by_label
            ),
            "backup": _Command("[FOLDER]", "copy the lobby while it runs", self._backup),
            "stop": _Command("", "stop the lobby; its games resume when it starts", self._stop),
            "help": _Command("", "show this list; Tab completes", self._help),
        }

    async def run(self, line: str) -> str:
        words = line.split(maxsplit=1)
        word = text.fold(words[0]) if words else ""
        argument = "".join(words[1:]).strip()
        pending_ban = self._awaiting_yes
        self._awaiting_yes = None
        if pending_ban and word not in self._commands:
            return pending_ban() if word in ("y", "yes") else "Nobody was banned."
        if not words:
            return ""
        command = self._commands.get(word)
        if command is None:
            return f"There is no command “{word}”. Type help to see them."
        is_optional = command.argument.startswith("[")
        if bool(argument) != bool(command.argument) and not is_optional:
            return f"Type: {word} {command.argument}".strip()
        try:
            return await command.run(argument)
        except _Mistake as mistake:
            return str(mistake)

    def complete(self, typed: str) -> tuple[str, list[str]]:
        """The end of `typed` that is to be replaced, and what could replace it."""
        word, space, prefix = typed.lstrip().partition(" ")
        command = self._commands.get(text.fold(word))
        choices: Iterable[str] = ()
        if not space:
            prefix = word
            choices = self._commands
        elif command:
            choices = command.choices()
        return prefix, [
            choice for choice in choices if text.fold(choice).startswith(text.fold(prefix))
        ]

    async def _who(self, _: str) -> str:
        rows = [
            f"{label}  {person.address}  {'plays' if person.is_seated else 'watches'}"
            f" at {_described(person.table)}"
            for label, person in self._people_by_label().items()
        ]
        return _listed(rows, "Nobody is here.")

    async def _tables(self, _: str) -> str:
        rows = [
            f"{label}  {'playing' if table.has_begun else 'waiting'}"
            f"  {', '.join([*table.people, *['a bot'] * table.bots])}"
            f"  ({table.seats} seats, {table.connected} connected, {table.watching} watching)"
            for label, table in self._tables_by_label().items()
        ]
        return _listed(rows, "There is no table.")

    async def _say(self, said: str) -> str:
        if len(text.clean(said)) > text.CHAT_LENGTH:
            raise _Mistake(f"That is too long: the limit is {text.CHAT_LENGTH} characters.")
        return f"Tables that heard it: {self._host.say(said)}."

    async def _kick(self, name: str) -> str:
        person = self._person(name)
        self._host.kick(person)
        return f"{person.name} was kicked. Use ban to keep someone out."

    async def _ban(self, whom: str) -> str:
        if not whom:
            rows = [f"{ban.address}  {ban.name}".strip() for ban in self._host.bans()]
            return _listed(rows, "Nobody is banned.")
        address = _as_address(whom)
        if address:
            there = [person for person in self._host.people() if person.address == address]
            return self._ban_or_ask(partial(self._ban_address, address), there, address)
        person = self._person(whom)
        others = self._host.others_at_same_address(person)
        return self._ban_or_ask(partial(self._ban_person, person), others, person.address)

    def _ban_or_ask(self, ban: Callable[[], str], also_affected: list[Person], address: str) -> str:
        """Ban at once, unless that would also keep out people whom the host did not name."""
        if not also_affected:
            return ban()
        self._awaiting_yes = ban
        names = ", ".join(person.name for person in also_affected)
        return (
            f"A ban keeps out everyone at {address}, so it would also keep out: {names}."
            " Type yes to ban anyway. To send just one person away, use kick."
        )

    def _ban_address(self, address: str) -> str:
        self._host.ban_address(address)
        return f"{address} is banned."

    def _ban_person(self, person: Person) -> str:
        self._host.ban(person)
        return f"{person.name} is banned, with everyone else who connects from {person.address}."

    async def _unban(self, whom: str) -> str:
        lifted = [
            ban.address
            for ban in self._host.bans()
            if ban.address == _as_address(whom) or text.fold(ban.name) in _spellings(whom)
        ]
        for address in lifted:
            self._host.unban(address)
        if not lifted:
            raise _Mistake(f"“{whom}” is not banned. Type ban to see who is.")
        return f"No longer banned: {', '.join(lifted)}."

    async def _close(self, name: str) -> str:
        wanted = {table_key(spelling) for spelling in _spellings(name)}
        for label, table in self._tables_by_label().items():
            if {table_key(label), table_key(_described(table))} & wanted:
                self._host.close(table)
                return f"Closed {_described(table)}."
        raise _Mistake(f"There is no table “{name}”. Type tables to see them.")

    async def _backup(self, folder: str) -> str:
        try:
            copy = await self._host.backup(disk.typed_path(folder.strip("\"'")) if folder else None)
        except StorageError as error:
            raise _Mistake(problems.describe_backup_error(error)) from None
        return f"Copied to {copy}. To run that copy, give it to hearts-lobby as --data."

    async def _stop(self, _: str) -> str:
        self.stopped.set()
        return ""

    async def _help(self, _: str) -> str:
        usages = {
            f"{word} {command.argument}": command.purpose
            for word, command in self._commands.items()
        }
        return "\n".join(f"{usage:20} {purpose}" for usage, purpose in usages.items())

    def _people_by_label(self) -> dict[str, Person]:
        return _labelled(
            self._host.people(), lambda person: person.name, lambda person: person.key[:2].hex()
        )

    def _tables_by_label(self) -> dict[str, TableSummary]:
        return _labelled(
            self._host.tables(),
            lambda table: table.name or _described(table),
            lambda table: f"{table.id:x}"[-4:],
        )

    def _banned(self) -> list[str]:
        return [word for ban in self._host.bans() for word in (ban.name, ban.address) if word]

    def _person(self, name: str) -> Person:
        people = self._people_by_label()
        wanted = _spellings(name)
        for label, person in people.items():
            if text.fold(label) in wanted:
                return person
        alike = [label for label, person in people.items() if text.fold(person.name) in wanted]
        if alike:
            raise _Mistake(f"Several people have that name. Choose one: {', '.join(alike)}.")
        raise _Mistake(f"Nobody here is called “{name}”. Type who to see them.")


def _labelled(
    things: list[_Thing], name: Callable[[_Thing], str], mark: Callable[[_Thing], str]
) -> dict[str, _Thing]:
    """Each thing by its label, which is usually just its name.

    Things that share a name get a mark after it, as in "Ann #3f2a". A thing's mark stays the same
    when others come and go.
    """
    uses = Counter(text.fold(name(thing)) for thing in things)
    return {
        name(thing) + (f" #{mark(thing)}" if uses[text.fold(name(thing))] > 1 else ""): thing
        for thing in things
    }


def _spellings(typed: str) -> set[str]:
    """The name with and without quotes, which people put round a name that has a space in it.

    Both have been through `text.fold`, so compare them with folded names.
    """
    typed = typed.replace("’", "'")
    return {text.fold(typed), text.fold(typed.strip("\"'“”"))} - {""}


def _as_address(typed: str) -> str | None:
    try:
        return str(ipaddress.ip_address(typed))
    except ValueError:
        return None


def _described(table: TableSummary) -> str:
    return f"table {table.name}" if table.name else f"{table.opener}'s private room"


def _listed(rows: list[str], if_none: str) -> str:
    more = [f"and {len(rows) - _MOST_ROWS} more"] if len(rows) > _MOST_ROWS else []
    return "\n".join(rows[:_MOST_ROWS] + more) or if_none
