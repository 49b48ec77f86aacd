"""The opener's say over who sits where."""

from collections.abc import Iterator

from client.controller import Controller
from client.text import narration, rules
from client.text.language import N_, _
from client.ui.display import Display
from client.ui.menu import Item, Menu
from netcards.protocol import messages
from netcards.protocol.messages import Arrangement, Room, Watcher


async def arrange(display: Display, controller: Controller) -> None:
    def items() -> Iterator[Item[int | Watcher]]:
        room = _room(controller)
        for seat, player in enumerate(room.players):
            yield Item(_seat(room, seat), seat, detail=narration.who_runs(player) if player else "")
        for watcher in room.watchers:
            state = _("wants a seat") if watcher.wants_seat else _("watching")
            yield Item(watcher.player.name, watcher, detail=state)

    menu = Menu(N_("Seats"), lambda: list(items()), _("Play goes round in this order."))
    while controller.snapshot.is_opener and (chosen := await menu.pick(display)) is not None:
        if isinstance(chosen, Watcher):
            offers = list(_for_watcher(_room(controller), chosen))
            await _offer(display, controller, chosen.player.name, offers)
        else:
            await arrange_seat(display, controller, chosen)


async def arrange_seat(display: Display, controller: Controller, seat: int) -> None:
    room = _room(controller)
    if seat in room.rules.seats:
        offers = list(_for_seat(room, seat, is_mine=seat == controller.snapshot.seat))
        await _offer(display, controller, _seat(room, seat), offers)


async def _offer(
    display: Display, controller: Controller, subject: str, offers: list[Item[Arrangement]]
) -> None:
    if chosen := await Menu(N_("Seats"), lambda: offers, subject, width=56).pick(display):
        controller.send(chosen)


def _for_seat(room: Room, seat: int, is_mine: bool) -> Iterator[Item[Arrangement]]:
    player = room.players[seat]
    for watcher in room.watchers:
        if watcher.wants_seat:
            label = _("Give this seat to {name}").format(name=watcher.player.name)
            yield Item(label, messages.SwapIn(watcher.player.key, seat))
    if player is None or player.hosted:
        for level, word in rules.levels().items():
            if player is None or player.bot != level:
                yield Item(
                    _("Seat a bot: {level}").format(level=word), messages.SetBot(seat, level)
                )
    for other in room.rules.seats:
        if other != seat and (player or room.players[other]):
            label = _("Swap with {seat}").format(seat=_seat(room, other))
            yield Item(label, messages.Swap(seat, other))
    if player and player.hosted:
        yield Item(_("Remove the bot"), messages.SetBot(seat, None))
    elif player and not is_mine:
        yield Item(_("Send {name} away").format(name=player.name), messages.Remove(player.key))


def _for_watcher(room: Room, watcher: Watcher) -> Iterator[Item[Arrangement]]:
    player = watcher.player
    for seat in room.rules.seats if watcher.wants_seat else ():
        label = _("Seat them in place of {seat}").format(seat=_seat(room, seat))
        yield Item(label, messages.SwapIn(player.key, seat))
    yield Item(_("Send {name} away").format(name=player.name), messages.Remove(player.key))


def _seat(room: Room, seat: int) -> str:
    player = room.players[seat]
    return f"{seat + 1}. " + (player.name if player else _("empty seat"))


def _room(controller: Controller) -> Room:
    room = controller.snapshot.room
    assert room is not None
    return room
