"""How a lobby says no, and the reasons that it can give."""

from enum import StrEnum

from netcards.protocol.messages.base import Message


class Refusal(StrEnum):
    """Why a lobby refuses a request, or disconnects a client."""

    PASSWORD_NEEDED = "password_needed"
    WRONG_PASSWORD = "wrong_password"
    HAS_NO_PASSWORD = "has_no_password"
    """The client offered to prove a password, and the lobby has none."""
    TOO_MANY_GUESSES = "too_many_guesses"
    """Too many wrong passwords or table codes have been tried lately."""
    LOBBY_FULL = "lobby_full"
    """The lobby has as many connections as it allows."""
    ADDRESS_BUSY = "address_busy"
    """Too many clients are connected from this client's address."""
    TOO_MANY_TABLES = "too_many_tables"
    TABLE_FULL = "table_full"
    """The table has no free seat or is already playing, and the client did not ask to watch."""
    TOO_MANY_WATCHING = "too_many_watching"
    NO_SUCH_TABLE = "no_such_table"
    NAME_TAKEN = "name_taken"
    """A table with the name that was asked for exists, and the client wanted a new table or another
    setup."""
    GAME_GONE = "game_gone"
    """The game cannot go on here: the lobby lacks its log, or the log is damaged or is of version
    1."""
    SEAT_TAKEN_OVER = "seat_taken_over"
    """A newer connection has joined with the same player's key."""
    BAD_MESSAGE = "bad_message"
    TOO_FAST = "too_fast"
    """The client has sent more messages or requests than a rate limit allows."""
    TOO_SLOW = "too_slow"
    """The client took too long to log in, to make a request, or to upload its log."""
    LOG_FULL = "log_full"
    """The game's log has no room for the line that the client sent."""
    BAD_UPLOAD = "bad_upload"
    """The client's log is invalid or is not the one that it announced, or the client has no right
    to bring that game here."""
    UPLOADS_BUSY = "uploads_busy"
    """The client should try again later. Either there are too many uploads, or it is a watcher of a
    game that the players have yet to upload."""
    REMOVED = "removed"
    """The table's opener sent this client away."""
    KICKED = "kicked"
    """The lobby's host disconnected this client."""
    BANNED = "banned"
    TABLE_CLOSED = "table_closed"
    """The lobby's host has closed the table."""
    TOO_MANY_BOTS = "too_many_bots"
    """The lobby cannot run the bots that a new table would need."""
    WENT_ON_ELSEWHERE = "went_on_elsewhere"
    """The client's copy of the game has diverged from the lobby's, and the lobby keeps its own."""
    LOBBY_STOPPED = "lobby_stopped"
    """The lobby is shutting down, so the connection is about to end."""
    TOO_FEW_PEOPLE = "too_few_people"
    """The opener asked to start without bots, and the rules allow no game for that many people."""
    TERMS_FIXED = "terms_fixed"
    """This table's rules and the order of its seats cannot be changed."""
    CHAT_TOO_FAST = "chat_too_fast"
    BOT_NOT_OFFERED = "still_here"
    """The client's `Leave` named a bot that the lobby had not offered, so the client still holds
    its seat."""
    NOT_OPENER = "not_opener"
    TOO_FEW_SEATS = "too_few_seats"
    """The opener asked for a table size that would not hold the people who are seated."""
    NO_SEAT_TO_TAKE = "no_seat_to_take"
    """The client knocked, and there is no seat that it could be given now."""
    NO_MORE_BOTS = "no_more_bots"
    """The lobby cannot add a bot to this waiting room. `TOO_MANY_BOTS` refuses a whole new
    table."""


NOTICES = frozenset(
    {
        Refusal.LOBBY_STOPPED,
        Refusal.TOO_FEW_PEOPLE,
        Refusal.TERMS_FIXED,
        Refusal.CHAT_TOO_FAST,
        Refusal.BOT_NOT_OFFERED,
        Refusal.NOT_OPENER,
        Refusal.TOO_FEW_SEATS,
        Refusal.NO_SEAT_TO_TAKE,
        Refusal.NO_MORE_BOTS,
    }
)
"""The refusals that are only shown to the player. The lobby hangs up after any other, and also
after `LOBBY_STOPPED`, because it is shutting down."""


class Refused(Message, frozen=True, tag="refused"):
    """From a lobby: refuses a message, or says why the lobby is about to hang up."""

    why: Refusal
