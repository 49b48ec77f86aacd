"""The actions of a lobby's list of tables, for someone who is not yet at a table.

Only their names, help and needs are here. The screen and `--plain` each carry them out.
"""

from typing import NamedTuple

from client.actions.action import Action, Need
from client.text.language import N_, NP_


class TableList(NamedTuple):
    """The facts that decide which of these actions are available."""

    has_seat: bool
    """The player has an unfinished game at this lobby."""
    is_hosting: bool


ListAction = Action[TableList]


class BackToSeat(ListAction):
    label = N_("Back to my seat")
    words = NP_("command", "back")
    help = N_("Your unfinished game at this lobby.")
    needs = (Need[TableList](lambda place: place.has_seat, N_("You have no unfinished game.")),)


class QuickJoin(ListAction):
    label = N_("Quick join")
    words = NP_("command", "play")
    help = N_("Sit at the fullest open table, or open one.")


class NewTable(ListAction):
    label = N_("New table…")
    words = NP_("command", "new")
    argument = N_("FLAGS")
    help = N_("Choose the size and the rules. It can be private.")


class JoinTable(ListAction):
    label = N_("Join with a code…")
    words = NP_("command", "join")
    argument = N_("NAME")
    help = N_("Sits at the table with that name or code, or asks for a seat there.")


class Watch(ListAction):
    words = NP_("command", "watch")
    argument = N_("NAME")
    help = N_("You see nobody's cards.")


class Refresh(ListAction):
    words = NP_("command", "tables")
    help = N_("The tables at this lobby.")


class MyLobby(ListAction):
    label = N_("My lobby…")
    words = NP_("command", "lobby")
    argument = N_("COMMAND")
    help = N_("Who is here, and what a host can do.")
    needs = (Need[TableList](lambda place: place.is_hosting, N_("You do not host this lobby.")),)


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
