"""The waiting room's buttons, and who is offered which."""

from enum import Enum
from typing import NamedTuple

from client.text.language import N_
from netcards.player.snapshot import Snapshot, Status


class Action(Enum):
    HOLD = N_("Hold the start")
    RELEASE = N_("Let it start")
    START = N_("Start now")
    ADD_BOT = N_("Add a bot")
    ASK_FOR_SEAT = N_("Ask for a seat")
    SIT = N_("Take a seat")
    RULES = N_("Rules…")
    SEATS = N_("Seats…")
    RENAME = N_("My name…")
    MUTE = N_("Mute someone…")
    HOST = N_("My lobby…")
    PREFERENCES = N_("Preferences")
    LEAVE = N_("Other tables")
    QUIT = N_("Quit")


class SeatAt(NamedTuple):
    """A click on a seat."""

    seat: int


def buttons(now: Snapshot) -> list[Action]:
    if now.room is None:
        return []
    is_seated, is_full = now.seat is not None, None not in now.room.players
    offers = {
        Action.HOLD: is_seated and now.starts_at is not None,
        Action.RELEASE: is_seated and is_full and now.room.held_by == now.me.name,
        Action.START: now.is_opener,
        Action.ADD_BOT: now.is_opener and not is_full,
        Action.ASK_FOR_SEAT: now.status is Status.WATCHING and is_full,
        Action.SIT: now.status is Status.WATCHING and not is_full,
        Action.RULES: now.is_opener,
        Action.SEATS: now.is_opener,
        Action.RENAME: True,
    }
    return [action for action, is_offered in offers.items() if is_offered]
