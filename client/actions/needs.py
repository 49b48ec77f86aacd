"""The conditions that several of a table's actions share, and look-ups that those actions use."""

from client.actions.action import CannotDo, Need
from client.controller import Controller
from client.text.language import N_, _
from netcards import text
from netcards.player.snapshot import Snapshot
from netcards.player.table_view import TableView
from netcards.protocol.charter import Player
from netcards.protocol.messages import Room

TableNeed = Need[Controller]

AT_A_TABLE = TableNeed(
    lambda controller: controller.snapshot.room or controller.snapshot.table,
    N_("You are not at a table yet."),
)
WAITING_ROOM = TableNeed(
    lambda controller: controller.snapshot.room and not controller.snapshot.table,
    N_("That is for the waiting room, before the game begins."),
)
OPENER = TableNeed(
    lambda controller: controller.snapshot.is_opener,
    N_("Only whoever opened the table can change it."),
    "not_opener",
)
SEATED = TableNeed(
    lambda controller: controller.snapshot.seat is not None,
    N_("That is only for someone who has a seat."),
)
"""Met also while a bot plays this player's seat. `is_playing` is the stricter test."""
BEGUN = TableNeed(lambda controller: controller.snapshot.table, N_("The game has not begun."))
NOT_OVER = TableNeed(lambda controller: not is_over(controller.snapshot), N_("This game is over."))
OVER = TableNeed(lambda controller: is_over(controller.snapshot), N_("This game is not over."))
MY_TURN = TableNeed(
    lambda controller: controller.snapshot.question, N_("It is not your turn."), "not_now"
)
WITH_PEOPLE = TableNeed(
    lambda controller: not controller.is_solo, N_("There are only bots at this table.")
)
"""Met at any lobby except this client's own for a game against bots."""


def is_over(snapshot: Snapshot) -> bool:
    return snapshot.table is not None and snapshot.table.result is not None


def is_playing(snapshot: Snapshot) -> bool:
    """Whether this player holds a seat in a game that is under way."""
    return snapshot.table is not None and snapshot.table.holds_seat and not snapshot.table.result


def table_of(controller: Controller) -> TableView:
    """The game under way or finished. Raises `CannotDo` if no game has begun."""
    BEGUN.check(controller)
    assert controller.snapshot.table is not None
    return controller.snapshot.table


def room_of(controller: Controller) -> Room:
    """The waiting room. Raises `CannotDo` if the player is not in one."""
    WAITING_ROOM.check(controller)
    assert controller.snapshot.room is not None
    return controller.snapshot.room


def person_named(typed: str, snapshot: Snapshot) -> Player:
    for player in snapshot.everyone:
        if text.fold(player.name) == text.fold(typed):
            return player
    if not typed:
        raise CannotDo(_("Add the name of someone who is here."))
    raise CannotDo(_("Nobody here is called “{name}”.").format(name=typed[: text.NAME_LENGTH]))
