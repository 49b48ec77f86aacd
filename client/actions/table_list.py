"""The actions of a lobby's list of tables, for someone who is not yet at a table."""

from dataclasses import dataclass, field
from typing import ClassVar

from client import options
from client.actions import new_table
from client.actions.action import Action, CannotDo, Need
from client.connect import invitation
from client.connect.lobby import LobbyAccess, Resume, has_seat
from client.text import fields
from client.text.language import N_, NP_, _
from client.user import User
from netcards import text
from netcards.protocol.messages import Listed, SeatRequest


@dataclass
class TableList:
    """The place that these actions act on: a lobby, and its tables as the player saw them."""

    user: User
    lobby: LobbyAccess
    tables: tuple[Listed, ...] | None = ()
    """The tables that the player was last shown. None while the lobby cannot be reached."""

    @property
    def has_seat(self) -> bool:
        """Whether the player has an unfinished game at this lobby that was played in the last 48
        hours, and is not set aside.
        """
        return has_seat(self.user, self.lobby)


ListAction = Action[TableList]


@dataclass(frozen=True)
class GoToTable(ListAction):
    """An action that leaves the list of tables, by asking the lobby for a table."""

    request: SeatRequest = field(default_factory=SeatRequest)

    resume: ClassVar[Resume] = Resume.NO
    """Whether the player takes back a seat that they already have there."""


class BackToSeat(GoToTable):
    label = N_("Back to my seat")
    words = NP_("command", "back")
    help = N_("Your unfinished game at this lobby.")
    needs = (Need[TableList](lambda place: place.has_seat, N_("You have no recent game here.")),)
    resume = Resume.HERE


class QuickJoin(GoToTable):
    label = N_("Quick join")
    words = NP_("command", "play")
    help = N_("Sit at the fullest open table, or open one.")


class NewTable(GoToTable):
    label = N_("New table…")
    words = NP_("command", "new")
    argument = N_("FLAGS")
    help = N_("Choose the size and the rules. It can be private.")

    @classmethod
    def read(cls, typed: str, place: TableList) -> "NewTable":
        flags = options.with_table_flags(place.user.options, typed.split())
        profile = place.user.profile
        rules, table_options = new_table.usual_rules(flags, profile, place.tables or ())
        request = new_table.request(
            place.user,
            rules,
            table_options,
            bots=flags.bots or 0,
            name=flags.table,
            private=flags.private,
        )
        return cls(request)


class JoinTable(GoToTable):
    label = N_("Join with a code…")
    words = NP_("command", "join")
    argument = N_("NAME")
    help = N_("Sits at the table with that name or code, or asks for a seat there.")
    resume = Resume.HERE

    @classmethod
    def named(cls, table: str) -> "JoinTable":
        return cls(SeatRequest(table, knock=True))

    @classmethod
    def read(cls, typed: str, place: TableList) -> "JoinTable":
        return cls.named(_table_name(typed))


class Watch(GoToTable):
    words = NP_("command", "watch")
    argument = N_("NAME")
    help = N_("You see nobody's cards.")

    @classmethod
    def named(cls, table: str) -> "Watch":
        return cls(SeatRequest(table, watch=True))

    @classmethod
    def read(cls, typed: str, place: TableList) -> "Watch":
        return cls.named(_table_name(typed))


class Refresh(ListAction):
    words = NP_("command", "tables")
    help = N_("The tables at this lobby.")


class MyLobby(ListAction):
    label = N_("My lobby…")
    words = NP_("command", "lobby")
    argument = N_("COMMAND")
    help = N_("Who is here, and what a host can do.")
    needs = (Need[TableList](lambda place: place.lobby.hosting, N_("You do not host this lobby.")),)


class Quit(ListAction):
    words = NP_("command", "quit, menu")
    help = N_("Leaves this lobby.")


ACTIONS: tuple[type[ListAction], ...] = (
    BackToSeat,
    QuickJoin,
    NewTable,
    JoinTable,
    Watch,
    Refresh,
    MyLobby,
    Quit,
)


def _table_name(typed: str) -> str:
    if not typed:
        raise CannotDo(_("Add the table's name, or the room's code."))
    return invitation.code_in(typed) or fields.text_reader(text.TABLE_NAME_LENGTH)(typed)
