"""The ways out of a table: to the next game, to another table or lobby, or out of the client."""

from dataclasses import dataclass

from client.actions import needs
from client.actions.action import Choice
from client.actions.kinds import Exit, Submenu
from client.actions.needs import TableNeed, is_playing, table_of
from client.controller import Controller
from client.text import fields
from client.text.language import N_, NP_, _
from netcards.io.address import Address
from netcards.player.snapshot import Snapshot
from netcards.protocol import messages

_NEEDS_FOR_MOVING = (needs.WITH_PEOPLE, needs.BEGUN, needs.NOT_OVER, needs.SEATED)


class Rematch(Exit):
    """Goes on to another game. At a group's table, it goes back to the group instead."""

    label = N_("Rematch")
    words = NP_("command", "again, rematch")
    help = N_("Another game with the same people.")
    needs = (needs.OVER,)

    @classmethod
    def label_at(cls, place: Controller) -> str:
        return _("To the group") if place.group else _(cls.label)

    async def perform(self, controller: Controller) -> None:
        has_listeners = controller.snapshot.online and not controller.is_solo
        if has_listeners and not controller.group and table_of(controller).holds_seat:
            controller.send(messages.Say(_("Rematch! Come and join me.")))


class OtherTables(Exit):
    """Goes to the lobby's list of tables. From a waiting room, it first frees the seat."""

    label = N_("Other tables")
    words = NP_("command", "other tables")
    help = N_("Leaves this table for another at the same lobby.")
    needs = (
        needs.WITH_PEOPLE,
        TableNeed(
            lambda controller: not is_playing(controller.snapshot),
            N_("You have a seat in this game: leave it first."),
        ),
    )

    @classmethod
    def label_at(cls, place: Controller) -> str:
        return _("Leave this table") if place.group else _(cls.label)

    async def perform(self, controller: Controller) -> str | None:
        if controller.snapshot.table is None and not await controller.leave():
            return _("The lobby could not be told. It frees your seat after a short wait.")
        return None


class SecondTable(Exit):
    label = N_("Second table")
    words = NP_("command", "second table")
    help = N_("A table with the same rules, for those who have no seat at this one.")
    needs = (
        TableNeed(
            lambda controller: _is_offered_second_table(controller.snapshot),
            N_("No second table is needed."),
        ),
    )


class MainMenu(Exit):
    label = N_("Main menu")
    words = NP_("command", "menu")
    help = N_("You can resume this game from the main menu.")
    needs = (TableNeed(lambda controller: controller.is_solo, N_("Leave this table first.")),)


class Leave(Exit):
    """Gives the seat to a bot, or frees it in a waiting room.

    If the lobby does not confirm it in time, the snapshot's status is still `LEAVING` afterwards.
    That is how a caller can tell that the command failed.
    """

    label = N_("Leave, and give my seat to a bot")
    words = NP_("command", "leave")
    help = N_("A bot plays on with your cards, which the host can then see. You can come back.")
    json_name = "leave"

    @classmethod
    def is_available(cls, place: Controller) -> bool:
        return is_playing(place.snapshot) and not place.is_solo

    async def perform(self, controller: Controller) -> str | None:
        was_playing = is_playing(controller.snapshot)
        if not await controller.leave():
            return _("The lobby could not be reached, so no bot has taken your seat.")
        if was_playing:
            return _("You have left the game, and a bot plays on in your seat.")
        return None


class CarryOn(Exit):
    label = N_("Carry on from these scores")
    words = NP_("command", "carry on")
    help = N_("Opens a new table with these totals, for other people or bots in the empty seats.")
    json_name = "carry_on"
    needs = (
        needs.BEGUN,
        needs.SEATED,
        TableNeed(
            lambda controller: _cannot_go_on(controller.snapshot),
            N_("That is for a game that cannot go on as it is."),
        ),
    )


class Drop(Exit):
    """Gives up the seat for good. `Evening` discards the seat file once the table is left."""

    label = N_("Drop this game")
    words = NP_("command", "drop")
    help = N_("Gives up your seat for good. The game stays among your past games.")
    json_name = "drop"
    needs = (needs.BEGUN, needs.NOT_OVER, needs.SEATED)

    @classmethod
    def is_available(cls, place: Controller) -> bool:
        """Offered if the game is against bots, or too few are here to vote, or the lobby is lost.

        If the others can play on, `Leave` is offered instead, because it can be undone.
        """
        snapshot = place.snapshot
        is_stalled = bool(snapshot.shortfall or snapshot.failed_connections)
        return super().is_available(place) and (place.is_solo or is_stalled)

    async def perform(self, controller: Controller) -> str:
        # Give the seat to a bot, or those still playing would have to wait and then vote.
        snapshot = controller.snapshot
        if (
            snapshot.online
            and is_playing(snapshot)
            and not (controller.is_solo or snapshot.shortfall)
        ):
            await controller.leave()
        return _("The game is dropped. It stays among your past games.")


class Quit(Exit):
    """Leaves without giving up a seat in a game, so the player can come back to it."""

    label = N_("Quit")
    words = NP_("command", "quit")
    help = N_("Closes netcards. A seat in a game under way is kept for you.")


@dataclass(frozen=True)
class HostHere(Exit):
    """Moves the game to a lobby that this client opens."""

    address: Address | None = None
    """The address to listen on. With None, the client chooses it."""

    label = N_("Host this game here")
    words = NP_("command", "host")
    help = N_("Your machine becomes the lobby, and shows the address that the others need.")
    needs = _NEEDS_FOR_MOVING

    @classmethod
    def is_available(cls, place: Controller) -> bool:
        return MoveGame.is_available(place)

    @classmethod
    def read(cls, typed: str, place: Controller) -> "HostHere":
        return cls(fields.read_address(typed) if typed else None)


@dataclass(frozen=True)
class Follow(Exit):
    """Moves the game to a lobby that a friend has opened for it."""

    invitation: str = ""
    """An address, or a pasted `hearts-client` command. If it is empty, the player is asked."""

    label = N_("Follow it to another lobby")
    words = NP_("command", "follow")
    argument = N_("ADDRESS")
    help = N_("A friend is already hosting it.")
    needs = _NEEDS_FOR_MOVING

    @classmethod
    def is_available(cls, place: Controller) -> bool:
        return MoveGame.is_available(place)

    @classmethod
    def read(cls, typed: str, place: Controller) -> "Follow":
        return cls(typed)


class MoveGame(Submenu):
    """The choice between `HostHere` and `Follow`.

    It is offered only while the client is offline.
    """

    label = N_("Move the game to another lobby")
    words = NP_("command", "move game")
    help = N_("Agree among you on one host. Each player's machine has the whole game.")
    needs = _NEEDS_FOR_MOVING

    @classmethod
    def is_available(cls, place: Controller) -> bool:
        return super().is_available(place) and not place.snapshot.online

    def choices(self, controller: Controller) -> list[Choice]:
        return ways_to_move()


def ways_to_move() -> list[Choice]:
    return [Choice(_(way.label), way, _(way.help)) for way in (HostHere(), Follow())]


def _is_offered_second_table(snapshot: Snapshot) -> bool:
    """Whether this player has no seat, and the lobby offers a second table for such people."""
    return snapshot.room is not None and snapshot.room.second_table > 0 and snapshot.seat is None


def _cannot_go_on(snapshot: Snapshot) -> bool:
    """Whether too few of the game's people are here to vote, or a vote has ended it unfinished."""
    result = snapshot.table.result if snapshot.table else None
    return snapshot.shortfall is not None or (result is not None and not result.winners)
