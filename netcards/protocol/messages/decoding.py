"""Which messages each end may send, and how a received line becomes a message.

Each message is described in the module that defines it. A group's messages are not here, but in
`netcards.groups.messages`.
"""

import msgspec

from netcards import codec
from netcards.protocol.charter import check_rules
from netcards.protocol.messages.chat import Chat, Nudge, Nudged, Say
from netcards.protocol.messages.joining import Browse, Join, Joined, Tables
from netcards.protocol.messages.login import ClientProof, ForGroup, LobbyProof, Login, Welcome
from netcards.protocol.messages.logs import (
    Enquire,
    Fetch,
    Line,
    Lines,
    OfferLog,
    Upload,
    Whereabouts,
)
from netcards.protocol.messages.refusals import Refused
from netcards.protocol.messages.room import Hinted, Room, Sit, Stand
from netcards.protocol.messages.votes import Declined, Vote, Votes
from netcards.protocol.messages.waiting_room import (
    Arrangement,
    ChoosePartner,
    Hold,
    Rename,
    RulesChanged,
)

ToLobby = (
    Login
    | ClientProof
    | Browse  # Asks for the list of tables.
    | ForGroup  # Switches the connection to a group's messages.
    | Join
    | Enquire  # Asks what became of a game.
    | Fetch  # Asks for a game's log.
    | OfferLog
    | Lines  # One part of a log that is being uploaded.
    | Line
    | Vote
    | Stand  # Stands up from a seat.
    | Sit  # Asks for a seat.
    | Say
    | Nudge
    | Hinted  # Reports that the player took a hint.
    | Rename
    | Hold  # Keeps the game from starting, or stops doing so.
    | ChoosePartner
    | Arrangement  # Any of the opener's changes to a waiting room.
)
ToClient = (
    LobbyProof
    | Welcome
    | Refused
    | Tables
    | Whereabouts  # What the lobby knows of a game.
    | RulesChanged
    | Upload  # Asks for the next part of the client's log.
    | Joined
    | Room  # Who is at the table, and its settings.
    | Chat
    | Nudged
    | Declined  # Someone voted against a motion.
    | Votes  # The open motions.
    | Line
)
_TO_LOBBY: "msgspec.json.Decoder[ToLobby]" = msgspec.json.Decoder(ToLobby)
_TO_CLIENT: "msgspec.json.Decoder[ToClient]" = msgspec.json.Decoder(ToClient)


def read_request(frame: bytes) -> ToLobby:
    """Decode a line from a client. Raises `Malformed` if it is no such message."""
    return codec.decode(_TO_LOBBY, frame)


def read_reply(frame: bytes) -> ToClient:
    """Decode a line from a lobby. Raises `Malformed` if it is no such message, or its subclass
    `UnknownRules` for a `Room` with a rule that this program lacks."""
    reply = codec.decode(_TO_CLIENT, frame)
    if isinstance(reply, Room):
        check_rules(frame)
    return reply
