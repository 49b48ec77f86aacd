"""Each thing that can go wrong, as a message that gives the cause and any remedy."""

import sys

from client.text.language import _
from netcards.game.record import BadRecord, RecordFailure
from netcards.io import connect
from netcards.io.disk import StorageError, StorageFailure
from netcards.io.link import LinkLost
from netcards.player.commands import CommandFailure, Unavailable
from netcards.player.errors import (
    CannotCarryOn,
    CarryOnFailure,
    LobbyFault,
    LobbyOffence,
    RefusedByLobby,
)
from netcards.protocol.charter import UnknownRules
from netcards.protocol.lobby_key import key_words
from netcards.protocol.messages import Refusal


class Problem(Exception):
    """An error whose message is ready to show to the player."""


EXPECTED = (
    Problem,
    StorageError,
    BadRecord,
    LinkLost,
    Unavailable,
    UnknownRules,
    connect.Unreachable,
    connect.OtherVersion,
    connect.KeyChanged,
    RefusedByLobby,
    CannotCarryOn,
    LobbyFault,
)
"""The errors that `describe` can explain to the player. Any other error is a bug."""


def describe(error: Exception, address: object = "") -> str:
    """The message for one of the `EXPECTED` errors.

    `address` is the lobby's, if one is involved.
    """
    match error:
        case StorageError():
            sentence = _storage_failure(error.failure).format(path=error.path)
            return f"{sentence} ({error.detail})" if error.detail else sentence
        case BadRecord():
            return _record_failure(error.failure).format(line=error.line)
        case LinkLost():
            return _("The connection to the lobby was lost: try again.")
        case connect.Unreachable():
            return _unreachable(error.failure, address)
        case connect.OtherVersion():
            return _other_version(error)
        case connect.KeyChanged():
            advice = _("If its host sees the new key too, run again with --trust-new-key.")
            return changed_key(error, address) + "\n" + advice
        case _:
            return _stopped_at_a_table(error)


def _unreachable(failure: connect.ConnectFailure, address: object) -> str:
    sentence = _connect_failure(failure).format(address=address)
    if failure is connect.ConnectFailure.NO_ANSWER:
        return " ".join([sentence, *local_network_advice()])
    return sentence


def _other_version(error: connect.OtherVersion) -> str:
    if error.is_newer:
        return _("This lobby runs a newer version of netcards: update yours.")
    return _("This lobby runs an older version of netcards: ask its host to update.")


def _stopped_at_a_table(error: Exception) -> str:
    match error:
        case UnknownRules():
            return _("This table has a rule that your client does not know: update netcards.")
        case Unavailable():
            return _command_failure(error.failure)
        case RefusedByLobby():
            return refusal(error.why)
        case CannotCarryOn():
            return _carry_on_failure(error.failure).format(number=error.hands_seen)
        case LobbyFault():
            advice = _(
                "To go on elsewhere, one of you runs hearts-client --host --resume, and the others"
                " follow with --resume; --new-game starts afresh."
            )
            return f"{lobby_fault(error)} {advice}"
        case _:
            # A `Problem` already holds its message.
            return str(error)


def changed_key(change: connect.KeyChanged, address: object) -> str:
    """Three lines: the warning, the old key and the new one."""
    lines = [
        _("The lobby at {address} has a new key: it was reinstalled, or is an impostor.").format(
            address=address
        ),
        _("Old key: {key}").format(key=key_words(change.pinned)),
        _("New key: {key}").format(key=key_words(change.key)),
    ]
    return "\n".join(lines)


def lobby_fault(fault: LobbyFault) -> str:
    reassurance = _("No player is to blame. Your seat and the record are kept.")
    return f"{_lobby_offence(fault.offence)} {reassurance}"


def local_network_advice() -> list[str]:
    """On macOS, a sentence about the Local Network permission. Elsewhere, an empty list.

    Without that permission, macOS hides the LAN from a program and reports no error.
    """
    advice = _("On macOS, allow your terminal under Privacy & Security, Local Network.")
    return [advice] if sys.platform == "darwin" else []


def _connect_failure(failure: connect.ConnectFailure) -> str:
    return {
        connect.ConnectFailure.UNKNOWN_HOST: _(
            "No machine is known as {address}: check the address that the lobby printed."
        ),
        connect.ConnectFailure.REFUSED: _(
            "No lobby is listening at {address}: check the port, and that hearts-lobby is running."
        ),
        connect.ConnectFailure.NO_ANSWER: _(
            "{address} does not answer: check the address, your network and the host's firewall."
        ),
        connect.ConnectFailure.NOT_A_LOBBY: _(
            "What answers at {address} is not a Hearts lobby: check the port."
        ),
    }[failure]


def _lobby_offence(offence: LobbyOffence) -> str:
    return {
        LobbyOffence.NONSENSE: _("The lobby sent something that no honest lobby sends."),
        LobbyOffence.FORGED: _("The lobby forged or altered a move."),
        LobbyOffence.FORKED: _(
            "The lobby dropped or reordered moves, or showed players different ones."
        ),
        LobbyOffence.SHRUNK: _("The lobby has lost or removed moves that it had accepted."),
        LobbyOffence.UNFAIR_VOTE: _(
            "The lobby accepted a vote that fewer than half of the players had signed."
        ),
        LobbyOffence.UNFAIR_DEAL: _("The lobby let a deal be thrown away without a vote."),
        LobbyOffence.BOT_CHEATED: _("One of the lobby's own bots cheated."),
        LobbyOffence.BOT_WITHHELD: _(
            "The lobby's own bots are keeping back their seeds, so this hand cannot be finished."
        ),
    }[offence]


def _carry_on_failure(failure: CarryOnFailure) -> str:
    return {
        CarryOnFailure.HAS_ENDED: _("You have seen that game end, so it cannot be carried on."),
        CarryOnFailure.WENT_FURTHER: _(
            "You have seen that game go on to the end of hand {number}: carry it on from there,"
            " under Past games."
        ),
        CarryOnFailure.OTHER_TOTALS: _(
            "These totals do not fit those that you saw after hand {number} of that game: carry it"
            " on from there, under Past games."
        ),
        CarryOnFailure.OTHER_RULES_OR_SEAT: _(
            "This table carries on a game of yours, but not with the rules or the seat that you had"
            " in it."
        ),
    }[failure]


def _command_failure(failure: CommandFailure) -> str:
    return {
        CommandFailure.OFFLINE: _("That was not sent: the connection to the lobby is down."),
        CommandFailure.TOO_FEW_VOTERS: _("Too few of this game's people are here to vote on that."),
        CommandFailure.CANNOT_VOTE: _("You cannot vote on that now."),
        CommandFailure.BARRED: _("You were named as a cheat, and cannot have a seat in this game."),
        CommandFailure.NO_HINTS: _("This table plays without hints."),
    }[failure]


def refusal(why: Refusal) -> str:
    return {
        Refusal.PASSWORD_NEEDED: _("This lobby needs a password: give it with --password."),
        Refusal.WRONG_PASSWORD: _("That is not the lobby's password: ask its host."),
        Refusal.HAS_NO_PASSWORD: _(
            "This lobby has no password, so it may not be the one you expect. To join it anyway,"
            " give neither --password nor NETCARDS_PASSWORD."
        ),
        Refusal.TOO_MANY_GUESSES: _("Too many wrong passwords or codes: wait a minute."),
        Refusal.LOBBY_FULL: _("The lobby is full: try again later."),
        Refusal.ADDRESS_BUSY: _("Too many clients are connected from your address: close some."),
        Refusal.TOO_MANY_TABLES: _("The lobby has no room for another table: join an open one."),
        Refusal.TABLE_FULL: _("That table is full: choose another, or add --watch or --take-seat."),
        Refusal.TOO_MANY_WATCHING: _("That table has too many spectators: try again later."),
        Refusal.NO_SUCH_TABLE: _("There is no such table: check its name or code."),
        Refusal.NAME_TAKEN: _("A table already has that name: choose another."),
        Refusal.GAME_GONE: _(
            "The lobby no longer has your game. Your seat is kept; --new-game starts afresh."
        ),
        Refusal.SEAT_TAKEN_OVER: _("Your seat is now played from another window: use that one."),
        Refusal.TOO_FAST: _("Too many messages were sent at once: try again."),
        Refusal.TOO_SLOW: _("Joining took too long: check your network, and try again."),
        Refusal.LOG_FULL: _("This game has reached the limit on its length: start a new one."),
        Refusal.BAD_UPLOAD: _(
            "The lobby could not check your copy of the game. Your seat is kept."
        ),
        Refusal.UPLOADS_BUSY: _("The lobby is receiving other games: try again in a minute."),
        Refusal.REMOVED: _("Whoever opened that table has removed you from it."),
        Refusal.KICKED: _("The host has disconnected you."),
        Refusal.BANNED: _("The host has banned your address from this lobby."),
        Refusal.TABLE_CLOSED: _("The host has closed this table."),
        Refusal.TOO_MANY_BOTS: _("The lobby runs as many bots as it can: ask for fewer."),
        Refusal.CHAT_TOO_FAST: _("That message was not sent: you are chatting too fast."),
        Refusal.BOT_NOT_OFFERED: _(
            "You still hold your seat, because the lobby refused the bot that was to take it."
        ),
        Refusal.NOT_OPENER: _("Only whoever opened the table can change it."),
        Refusal.TOO_FEW_SEATS: _("More people are seated than that table would hold."),
        Refusal.NO_MORE_BOTS: _("No bot was added: the lobby runs as many as it can."),
        Refusal.NO_SEAT_TO_TAKE: _("No seat is free now: you are in line for the next one."),
        Refusal.WENT_ON_ELSEWHERE: _(
            "This game went on elsewhere without you, so your copy of it is out of date."
        ),
        Refusal.LOBBY_STOPPED: _("The host has stopped the lobby."),
        Refusal.TOO_FEW_PEOPLE: _(
            "A game without bots needs at least three people, or four or six for partners."
        ),
        Refusal.TERMS_FIXED: _("The rules and the seats of this table cannot be changed."),
    }.get(why, _("The lobby refused a message: check that you both run the same version."))


def _storage_failure(failure: StorageFailure) -> str:
    return {
        StorageFailure.FULL: _(
            "The disk that holds {path} is full: free some space and run again."
        ),
        StorageFailure.FORBIDDEN: _(
            "{path} is read-only or not yours: allow access, or use another path."
        ),
        StorageFailure.MISSING: _("{path} or its folder does not exist: check the path."),
        StorageFailure.IN_THE_WAY: _(
            "Something else is at {path} and was left as it is: use another path."
        ),
        StorageFailure.DAMAGED: _(
            "{path} is damaged and was left as it is: restore it, or move it away."
        ),
        StorageFailure.NEWER: _(
            "{path} is from a newer version and was left as it is: update netcards."
        ),
        StorageFailure.IN_USE: _(
            "Another program is using {path}: close it, or choose another --data."
        ),
        StorageFailure.FAILED: _(
            "Cannot read or write {path}: check that its disk has space and works."
        ),
    }[failure]


def _record_failure(failure: RecordFailure) -> str:
    return {
        RecordFailure.NOT_A_RECORD: _(
            "This is not a game record: a record starts with netcards-record."
        ),
        RecordFailure.NEWER: _("This record is from a newer version: update netcards."),
        RecordFailure.TOO_LONG: _("This file is longer than any game record can be."),
        RecordFailure.CUT_OFF: _("Unfinished: the record is cut off before the game begins."),
        RecordFailure.MALFORMED: _("Not a true record: line {line} is not a signed move."),
        RecordFailure.FORGED: _("Not a true record: the signature on line {line} does not match."),
        RecordFailure.UNFAIR: _(
            "Not a true record: on line {line}, seats or cards were changed without the agreement"
            " of enough players."
        ),
        RecordFailure.FORKED: _(
            "Not a true record: lines before line {line} were changed or removed."
        ),
    }[failure]
