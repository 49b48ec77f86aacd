"""The menus with which the opener arranges the seats of a waiting room."""

from collections.abc import Iterator
from dataclasses import dataclass

from client.actions.kinds import Command, Page
from client.actions.needs import room_of
from client.actions.room import ArrangeSeats, MoveToSeat, Remove, SetBot
from client.screens.any_table.presenter import Presenter
from client.text import narration, rules
from client.text.language import N_, _
from client.ui.menu import Item, Menu
from netcards.protocol.messages import Room, Watcher


@dataclass(frozen=True)
class ArrangeSeat(Page):
    """The menu for one seat. A click on the seat opens it, as does its row in the list of seats."""

    seat: int

    needs = ArrangeSeats.needs


async def arrange(presenter: Presenter, _page: ArrangeSeats) -> None:
    controller = presenter.controller

    def items() -> list[Item[int | Watcher]]:
        room = controller.snapshot.room
        return list(_seats_and_watchers(room)) if room else []

    menu = Menu(N_("Seats"), items, _("Play goes round in this order."))
    while ArrangeSeats.is_available(controller):
        chosen = await menu.pick(presenter.display)
        if chosen is None:
            return
        if isinstance(chosen, Watcher):
            offers = list(_offers_for_watcher(room_of(controller), chosen))
            change = await _offer(presenter, chosen.player.name, offers)
        else:
            change = await arrange_seat(presenter, ArrangeSeat(chosen))
        if change:
            await change.do(controller)


async def arrange_seat(presenter: Presenter, page: ArrangeSeat) -> Command | None:
    room = room_of(presenter.controller)
    # The table may have shrunk since the seat was drawn.
    if page.seat not in room.rules.seats:
        return None
    is_mine = page.seat == presenter.controller.snapshot.seat
    offers = list(_offers_for_seat(room, page.seat, is_mine=is_mine))
    return await _offer(presenter, _seat_label(room, page.seat), offers)


async def _offer(presenter: Presenter, subject: str, offers: list[Item[Command]]) -> Command | None:
    return await Menu(N_("Seats"), lambda: offers, subject, width=56).pick(presenter.display)


def _seats_and_watchers(room: Room) -> Iterator[Item[int | Watcher]]:
    for seat, player in enumerate(room.players):
        yield Item(
            _seat_label(room, seat), seat, detail=narration.describe_bot(player) if player else ""
        )
    for watcher in room.watchers:
        state = _("wants a seat") if watcher.wants_seat else _("watching")
        yield Item(watcher.player.name, watcher, detail=state)


def _offers_for_seat(room: Room, seat: int, *, is_mine: bool) -> Iterator[Item[Command]]:
    player = room.players[seat]
    for watcher in room.watchers:
        if watcher.wants_seat:
            label = _("Give this seat to {name}").format(name=watcher.player.name)
            yield Item(label, MoveToSeat(watcher.player.key, seat))
    for level, word in rules.levels().items():
        if player is None or (player.hosted and player.bot != level):
            yield Item(_("Seat a bot: {level}").format(level=word), SetBot(seat, level))
    if not room.is_fixed:
        yield from _swaps(room, seat)
    if player and player.hosted:
        yield Item(_("Remove the bot"), Remove(player.key))
    elif player and not is_mine:
        yield Item(_("Send {name} away").format(name=player.name), Remove(player.key))


def _swaps(room: Room, seat: int) -> Iterator[Item[Command]]:
    player = room.players[seat]
    for other_seat, other in enumerate(room.players):
        label = _("Swap with {seat}").format(seat=_seat_label(room, other_seat))
        if player and other_seat != seat:
            yield Item(label, MoveToSeat(player.key, other_seat))
        elif other and not player:
            yield Item(label, MoveToSeat(other.key, seat))


def _offers_for_watcher(room: Room, watcher: Watcher) -> Iterator[Item[Command]]:
    player = watcher.player
    if watcher.wants_seat:
        for seat in room.rules.seats:
            label = _("Seat them in place of {seat}").format(seat=_seat_label(room, seat))
            yield Item(label, MoveToSeat(player.key, seat))
    yield Item(_("Send {name} away").format(name=player.name), Remove(player.key))


def _seat_label(room: Room, seat: int) -> str:
    player = room.players[seat]
    return f"{seat + 1}. " + (player.name if player else _("empty seat"))
