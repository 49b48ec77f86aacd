"""The waiting room: starting the game, and arranging its rules and seats."""

from dataclasses import dataclass

from client.actions import needs
from client.actions.action import CannotDo, Choice
from client.actions.kinds import Command, Page, Submenu, TableAction
from client.actions.needs import TableNeed, person_named, room_of
from client.controller import Controller
from client.text import fields, rule_flags, rules
from client.text.language import N_, NP_, _
from netcards import text
from netcards.hearts import Rules
from netcards.hearts.rules import PARTNER_SIZES, SIZES
from netcards.protocol import messages
from netcards.protocol.charter import Level, Player, TableOptions, hosted_levels

_OPENER_IN_WAITING_ROOM = (needs.WAITING_ROOM, needs.OPENER)
_NOT_FIXED = TableNeed(
    lambda controller: not room_of(controller).is_fixed,
    N_("The rules and the seats of this table cannot be changed."),
)
_CHOOSING_PARTNERS = (
    needs.WAITING_ROOM,
    needs.SEATED,
    TableNeed(
        lambda controller: room_of(controller).rules.partners, N_("This game has no partners.")
    ),
    _NOT_FIXED,
)
_EMPTY_SEAT = TableNeed(
    lambda controller: None in room_of(controller).players, N_("Every seat is taken.")
)


class Start(Command):
    """Begins the game now: at a smaller table if `_can_start_smaller`, and otherwise with bots."""

    label = N_("Start now")
    words = NP_("command", "start")
    help = N_("Begins with the people who are here. If they are too few, bots join them.")
    json_name = "start"
    needs = _OPENER_IN_WAITING_ROOM

    @classmethod
    def label_at(cls, place: Controller) -> str:
        room = room_of(place)
        if _can_start_smaller(room):
            return _("Start with {count}").format(count=len(_people_here(room)))
        return _(cls.label)

    async def perform(self, controller: Controller) -> None:
        if _can_start_smaller(room_of(controller)):
            # With no level for bots, the lobby shrinks the table instead of filling it.
            controller.send(messages.Start(level=None))
        else:
            await StartWithBots().perform(controller)


class StartWithBots(Command):
    label = N_("Start with bots")
    words = NP_("command", "bots")
    help = N_("Fills the empty seats with bots, and begins.")
    needs = _OPENER_IN_WAITING_ROOM

    @classmethod
    def is_available(cls, place: Controller) -> bool:
        """Offered only where `Start` would add no bot. Anywhere else, it would repeat `Start`."""
        return super().is_available(place) and _can_start_smaller(room_of(place))

    async def perform(self, controller: Controller) -> None:
        controller.send(messages.Start(controller.user.profile.bot_level))


class Hold(Command):
    """Keeps the game from starting, until this player does `Release` or leaves.

    It is offered during the countdown to the start.
    """

    label = N_("Hold the start")
    words = NP_("command", "hold")
    help = N_("Keeps the game from starting.")
    needs = (needs.WAITING_ROOM, needs.SEATED)

    @classmethod
    def is_available(cls, place: Controller) -> bool:
        return super().is_available(place) and place.snapshot.starts_at is not None

    async def perform(self, controller: Controller) -> None:
        controller.send(messages.Hold(on=True))


class Release(Command):
    """Undoes this player's `Hold`. It is offered once every seat is taken."""

    label = N_("Let it start")
    words = NP_("command", "ready")
    help = N_("Stops holding the start.")
    needs = (needs.WAITING_ROOM, needs.SEATED)

    @classmethod
    def is_available(cls, place: Controller) -> bool:
        if not super().is_available(place):
            return False
        room = room_of(place)
        return None not in room.players and room.held_by == place.snapshot.me.name

    async def perform(self, controller: Controller) -> None:
        controller.send(messages.Hold(on=False))


class AddBot(Command):
    """Seats a bot. By default it takes the last empty seat, at the player's preferred level."""

    label = N_("Add a bot")
    words = NP_("command", "bot")
    argument = N_("SEAT LEVEL")
    help = N_("Seats a bot. The seat and the level may be left out.")
    needs = _OPENER_IN_WAITING_ROOM

    @classmethod
    def is_available(cls, place: Controller) -> bool:
        return super().is_available(place) and bool(_EMPTY_SEAT.is_met(place))

    @classmethod
    def read(cls, typed: str, place: Controller) -> "SetBot":
        seat = None
        level = place.user.profile.bot_level
        for word in typed.split():
            if word.isdecimal():
                seat = _read_seat(word, place)
            else:
                level = _read_level(word)
        return SetBot(_last_empty_seat(place) if seat is None else seat, level)

    async def perform(self, controller: Controller) -> None:
        level = controller.user.profile.bot_level
        await SetBot(_last_empty_seat(controller), level).perform(controller)


@dataclass(frozen=True)
class SetBot(Command):
    """Puts a bot of this level in a seat that is empty, or that another bot has."""

    seat: int
    level: Level

    needs = _OPENER_IN_WAITING_ROOM

    async def perform(self, controller: Controller) -> None:
        occupant = room_of(controller).players[self.seat]
        if occupant and not occupant.hosted:
            raise CannotDo(_("{name} has that seat.").format(name=occupant.name))
        controller.send(messages.SetBot(self.seat, self.level))


@dataclass(frozen=True)
class MoveToSeat(Command):
    """Puts the person or bot that has this key in `seat`.

    Someone who is already seated swaps with the seat's occupant. A watcher can be given the seat
    only if they have asked for one.
    """

    key: bytes
    seat: int

    words = NP_("command", "move")
    argument = N_("NAME SEAT")
    help = N_("Puts someone in that seat.")
    needs = _OPENER_IN_WAITING_ROOM

    @classmethod
    def read(cls, typed: str, place: Controller) -> "MoveToSeat":
        name, _space, typed_number = typed.rpartition(" ")
        seat = _read_seat(typed_number, place)
        return cls(person_named(name, place.snapshot).key, seat)

    async def perform(self, controller: Controller) -> None:
        current_seat = room_of(controller).seat_of(self.key)
        if current_seat is not None:
            controller.send(messages.Swap(current_seat, self.seat))
        elif any(person.key == self.key for person in controller.snapshot.knocks):
            controller.send(messages.SwapIn(self.key, self.seat))
        else:
            raise CannotDo(_("Only someone who has asked for a seat can be given one."))


@dataclass(frozen=True)
class Remove(Command):
    key: bytes
    """The key of the person or bot to send away."""

    words = NP_("command", "remove")
    argument = N_("NAME")
    help = N_("Sends a person or a bot away from this table.")
    needs = _OPENER_IN_WAITING_ROOM

    @classmethod
    def read(cls, typed: str, place: Controller) -> "Remove":
        return cls(person_named(typed, place.snapshot).key)

    async def perform(self, controller: Controller) -> None:
        if self.key == controller.snapshot.me.key:
            raise CannotDo(_("You cannot send yourself away. Leave instead."))
        room = room_of(controller)
        for seat, player in enumerate(room.players):
            if player and player.key == self.key and player.hosted:
                controller.send(messages.SetBot(seat, None))
                return
        controller.send(messages.Remove(self.key))


@dataclass(frozen=True)
class PartnerWith(Command):
    """Asks to be the partner of whoever is in `seat`."""

    seat: int

    json_name = "partner"
    needs = _CHOOSING_PARTNERS

    async def perform(self, controller: Controller) -> None:
        is_a_seat = self.seat in room_of(controller).rules.seats
        if not is_a_seat or self.seat == controller.snapshot.seat:
            raise CannotDo(_("Your partner must be someone else who has a seat."))
        controller.send(messages.ChoosePartner(self.seat))


class ChoosePartner(Submenu):
    label = N_("Partner…")
    words = NP_("command", "partner")
    argument = N_("NAME")
    help = N_("Sits you opposite them. If that moves someone else, they must ask for you too.")
    needs = _CHOOSING_PARTNERS

    @classmethod
    def is_available(cls, place: Controller) -> bool:
        return super().is_available(place) and bool(cls().choices(place))

    @classmethod
    def read(cls, typed: str, place: Controller) -> TableAction:
        if not typed:
            return cls()
        snapshot = place.snapshot
        seat = room_of(place).seat_of(person_named(typed, snapshot).key)
        if seat is None:
            raise CannotDo(_("Your partner must be someone else who has a seat."))
        return PartnerWith(seat)

    def choices(self, controller: Controller) -> list[Choice]:
        room = room_of(controller)
        my_side = room.rules.side_of(controller.snapshot.seat or 0)
        return [
            Choice(_("Play with {name}").format(name=player.name), PartnerWith(seat))
            for seat, player in enumerate(room.players)
            if player and seat not in my_side
        ]


class ArrangeSeats(Page):
    """The page on which the opener chooses a `SetBot`, a `MoveToSeat` or a `Remove`."""

    label = N_("Seats…")
    words = NP_("command", "seats")
    help = N_("Who sits where, and how to change it.")
    needs = _OPENER_IN_WAITING_ROOM


@dataclass(frozen=True)
class SetRules(Command):
    rules: Rules
    options: TableOptions

    needs = (*_OPENER_IN_WAITING_ROOM, _NOT_FIXED)

    async def perform(self, controller: Controller) -> None:
        controller.send(messages.SetRules(self.rules, self.options))


class ChangeRules(Page):
    """Asks for the rules that `SetRules` needs."""

    label = N_("Rules…")
    words = NP_("command", "change rules")
    help = N_("Changes the size of the table and its rules.")
    needs = SetRules.needs

    @classmethod
    def read(cls, typed: str, place: Controller) -> TableAction:
        if not typed:
            return cls()
        room = room_of(place)
        flags = rule_flags.read(typed.split())
        return SetRules(flags.change_rules(room.rules), flags.change_options(room.options))


@dataclass(frozen=True)
class Rename(Command):
    name: str

    needs = (needs.WAITING_ROOM,)

    async def perform(self, controller: Controller) -> None:
        controller.send(messages.Rename(self.name))
        controller.user.remember(name=self.name)


class ChangeName(Page):
    """Asks for the name that `Rename` needs."""

    label = N_("My name…")
    words = NP_("command", "name")
    argument = N_("NAME")
    help = N_("The name that the others see.")
    needs = Rename.needs

    @classmethod
    def read(cls, typed: str, place: Controller) -> TableAction:
        return Rename(fields.read_name(typed)) if typed else cls()


def _people_here(room: messages.Room) -> list[Player]:
    """The people who have a seat and are connected."""
    return [
        player
        for player in room.players
        if player and not player.hosted and player.key not in room.absent
    ]


def _can_start_smaller(room: messages.Room) -> bool:
    """Whether the people here can start by themselves, at a table with fewer seats.

    They cannot if the opener has seated a bot, because that shows that bots are wanted.
    """
    count = len(_people_here(room))
    sizes = PARTNER_SIZES if room.rules.partners else SIZES
    can_shrink = count in sizes and count < room.rules.players and not room.is_fixed
    return can_shrink and not hosted_levels(room.players)


def _last_empty_seat(controller: Controller) -> int:
    _EMPTY_SEAT.check(controller)
    return max(seat for seat, player in enumerate(room_of(controller).players) if not player)


def _read_seat(typed: str, controller: Controller) -> int:
    """The seat, counted from 0, that a typed number names. People count seats from 1."""
    table_rules = room_of(controller).rules
    for seat in table_rules.seats:
        if typed == str(seat + 1):
            return seat
    raise CannotDo(_("A seat is a number from 1 to {most}.").format(most=table_rules.players))


def _read_level(typed: str) -> Level:
    levels = rules.levels()
    for level, word in levels.items():
        if text.fold(typed) in (level, text.fold(word)):
            return level
    raise CannotDo(
        _("A bot's level is one of: {levels}.").format(levels=", ".join(levels.values()))
    )
