"""Each thing that can go wrong, as one sentence that says what to do."""

from client.words.language import _
from netcards import messages
from netcards.io import dial
from netcards.io.disk import StorageError, Trouble
from netcards.io.link import LinkLost
from netcards.messages import Refusal
from netcards.table.fingerprint import key_digits
from netcards.table.record import BadRecord, Damage


class Problem(Exception):
    """Already in words."""


EXPECTED = (
    Problem, StorageError, BadRecord, LinkLost,
    dial.Unreachable, dial.OtherVersion, dial.KeyChanged, dial.TurnedAway, dial.LobbyFault,
)  # fmt: skip


def describe(error: Exception, address: object = "") -> str:
    match error:
        case StorageError():
            sentence = _trouble(error.trouble).format(path=error.path)
            return f"{sentence} ({error.detail})" if error.detail else sentence
        case BadRecord():
            return _damage(error.damage).format(line=error.line)
        case LinkLost():
            return _("The connection to the lobby was lost: try again.")
        case dial.Unreachable():
            return _obstacle(error.obstacle).format(address=address)
        case dial.OtherVersion() if error.theirs > messages.VERSION:
            return _("This lobby runs a newer version of netcards: update yours.")
        case dial.OtherVersion():
            return _("This lobby runs an older version of netcards: ask its host to update.")
        case dial.KeyChanged():
            return _(
                "The lobby at {address} has a new key, {key}, so it was reinstalled or is an"
                " impostor: if its host sees that key too, run again with --trust-new-key."
            ).format(address=address, key=key_digits(error.key))
        case dial.TurnedAway():
            return _refusal(error.why)
        case dial.LobbyFault():
            advice = _("No player is to blame, and the record is kept; --new-game starts afresh.")
            return f"{_misdeed(error.misdeed)} {advice}"
        case _:
            return str(error)


def _obstacle(obstacle: dial.Obstacle) -> str:
    return {
        dial.Obstacle.UNKNOWN_HOST: _(
            "No machine is known as {address}: check the address that the lobby printed."
        ),
        dial.Obstacle.REFUSED: _(
            "No lobby is listening at {address}: check the port, and that hearts-lobby is running."
        ),
        dial.Obstacle.NO_ANSWER: _(
            "{address} does not answer: check the address, your network and the host's firewall."
        ),
        dial.Obstacle.NOT_A_LOBBY: _(
            "What answers at {address} is not a Hearts lobby: check the port."
        ),
    }[obstacle]


def _misdeed(misdeed: dial.Misdeed) -> str:
    return {
        dial.Misdeed.NONSENSE: _("The lobby sent something that no honest lobby sends."),
        dial.Misdeed.FORGED: _("The lobby forged or altered a move."),
        dial.Misdeed.FORKED: _(
            "The lobby dropped or reordered moves, or showed players different ones."
        ),
        dial.Misdeed.SHRUNK: _("The lobby has lost or removed moves that it had accepted."),
    }[misdeed]


def _refusal(why: Refusal) -> str:
    return {
        Refusal.PASSWORD_NEEDED: _("This lobby needs a password: give it with --password."),
        Refusal.WRONG_PASSWORD: _("That is not the lobby's password: ask its host."),
        Refusal.TOO_MANY_GUESSES: _("Too many wrong passwords or codes: wait a minute."),
        Refusal.LOBBY_FULL: _("The lobby is full: try again later."),
        Refusal.ADDRESS_BUSY: _("Too many clients are connected from your address: close some."),
        Refusal.TOO_MANY_TABLES: _("The lobby has no room for another table: join an open one."),
        Refusal.TABLE_FULL: _("That table is full: choose another, or add --watch to watch it."),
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
    }.get(why, _("The lobby refused a message: check that you both run the same version."))


def _trouble(trouble: Trouble) -> str:
    return {
        Trouble.FULL: _("The disk that holds {path} is full: free some space and run again."),
        Trouble.FORBIDDEN: _(
            "{path} is read-only or not yours: allow access, or use another path."
        ),
        Trouble.MISSING: _("{path} or its folder does not exist: check the path."),
        Trouble.IN_THE_WAY: _(
            "Something else is at {path} and was left as it is: use another path."
        ),
        Trouble.DAMAGED: _("{path} is damaged and was left as it is: restore it, or move it away."),
        Trouble.NEWER: _("{path} is from a newer version and was left as it is: update netcards."),
        Trouble.IN_USE: _("Another program is using {path}: close it, or choose another --data."),
        Trouble.FAILED: _("Cannot read or write {path}: check that its disk has space and works."),
    }[trouble]


def _damage(damage: Damage) -> str:
    return {
        Damage.NOT_A_RECORD: _("This is not a game record: a record starts with netcards-record."),
        Damage.NEWER: _("This record is from a newer version: update netcards."),
        Damage.TOO_LONG: _("This file is longer than any game record can be."),
        Damage.CUT_OFF: _("Unfinished: the record is cut off before the game begins."),
        Damage.MALFORMED: _("Not a true record: line {line} is not a signed move."),
        Damage.FORGED: _("Not a true record: the signature on line {line} does not match."),
        Damage.FORKED: _("Not a true record: lines before line {line} were changed or removed."),
    }[damage]
