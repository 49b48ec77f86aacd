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
    LOBBY_FULL = "lobby_full"
    ADDRESS_BUSY = "address_busy"
    """Too many clients are connected from this client's address."""
    TOO_MANY_TABLES = "too_many_tables"
    TABLE_FULL = "table_full"
    TOO_MANY_WATCHING = "too_many_watching"
    NO_SUCH_TABLE = "no_such_table"
    NAME_TAKEN = "name_taken"
    """Another table has the name that was asked for."""
    GAME_GONE = "game_gone"
    SEAT_TAKEN_OVER = "seat_taken_over"
    """A newer connection has joined with the same player's key."""
    BAD_MESSAGE = "bad_message"
    TOO_FAST = "too_fast"
    TOO_SLOW = "too_slow"
    """The client took too long to join."""
    LOG_FULL = "log_full"
    BAD_UPLOAD = "bad_upload"
    UPLOADS_BUSY = "uploads_busy"
    REMOVED = "removed"
    """The table's opener sent this client away."""
    KICKED = "kicked"
    """The lobby's host disconnected this client."""
    BANNED = "banned"
    TABLE_CLOSED = "table_closed"
    TOO_MANY_BOTS = "too_many_bots"
    WENT_ON_ELSEWHERE = "went_on_elsewhere"
    """The client's copy of the game has diverged from the lobby's, and the lobby keeps its own."""
    LOBBY_STOPPED = "lobby_stopped"
    TOO_FEW_PEOPLE = "too_few_people"
    """The opener asked to start without bots, and the people are too few for a game."""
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
"""The refusals that are only shown to the player. After any other, the lobby hangs up."""


class Refused(Message, frozen=True, tag="refused"):
    """From a lobby: a possible answer to any message."""

    why: Refusal
