"""The waiting room's commands in `--plain`."""

from client.controller import Controller
from client.text import fields, rule_flags
from client.text.language import _, pgettext
from client.text.problems import Problem
from client.user import User
from netcards import text
from netcards.player.commands import Request
from netcards.player.snapshot import Snapshot
from netcards.protocol import messages
from netcards.protocol.charter import Player


def help_lines() -> list[str]:
    return [
        _("In the waiting room: name NAME, hold to stop the countdown, ready to let it run."),
        _(
            "Its opener may type: start or bots to fill the table, bot SEAT, move NAME SEAT,"
            " remove NAME, or rules and flags, as in rules --players 5 --target 50."
        ),
    ]


def named(now: Snapshot, typed: str) -> Player:
    """The player or watcher with this name."""
    for player in now.everyone:
        if text.fold(player.name) == text.fold(typed):
            return player
    raise Problem(_("Nobody here is called “{name}”.").format(name=typed[: text.NAME_LENGTH]))


def arrange(controller: Controller, user: User, word: str, rest: str) -> bool:
    """Carry out a line, if its first word is one of these commands."""
    words = {
        "name": pgettext("command", "name"),
        "hold": pgettext("command", "hold"),
        "ready": pgettext("command", "ready"),
        "start": pgettext("command", "start"),
        "bots": pgettext("command", "bots"),
        "bot": pgettext("command", "bot"),
        "move": pgettext("command", "move"),
        "remove": pgettext("command", "remove"),
        "rules": pgettext("command", "rules"),
    }
    command = next((it for it, said in words.items() if word in (it, text.fold(said))), None)
    if command is None:
        return False
    now = controller.snapshot
    if now.room is None or now.table:
        raise Problem(_("That is for the waiting room, before the game begins."))
    if command not in ("name", "hold", "ready") and not now.is_opener:
        raise Problem(_("Only whoever opened the table can change it."))
    controller.send(_request(command, rest, now, now.room, user))
    return True


def _request(command: str, rest: str, now: Snapshot, room: messages.Room, user: User) -> Request:
    match command:
        case "name":
            user.remember(name=fields.read_name(rest))
            return messages.Rename(user.name)
        case "hold" | "ready":
            return messages.Hold(command == "hold")
        case "bot":
            return messages.SetBot(_seat(room, rest), user.profile.bot_level)
        case "move":
            name, _space, place = rest.rpartition(" ")
            key, seat = named(now, name).key, _seat(room, place)
            sitting = room.seat_of(key)
            return messages.SwapIn(key, seat) if sitting is None else messages.Swap(sitting, seat)
        case "remove":
            return messages.Remove(named(now, rest).key)
        case "rules":
            flags = rule_flags.read(rest.split())
            table_options = flags.change_options(room.options)
            return messages.SetRules(flags.change_rules(room.rules), table_options)
        case _:
            return messages.Start(user.profile.bot_level)


def _seat(room: messages.Room, typed: str) -> int:
    if typed not in (str(seat + 1) for seat in room.rules.seats):
        raise Problem(_("A seat is a number from 1 to {most}.").format(most=room.rules.players))
    return int(typed) - 1
