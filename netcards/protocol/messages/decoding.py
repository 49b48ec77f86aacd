"""Which messages each end may send, and how a received line becomes a message."""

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
    | Browse
    | ForGroup
    | Join
    | Enquire
    | Fetch
    | OfferLog
    | Lines
    | Line
    | Vote
    | Stand
    | Sit
    | Say
    | Nudge
    | Hinted
    | Rename
    | Hold
    | ChoosePartner
    | Arrangement
)
ToClient = (
    LobbyProof
    | Welcome
    | Refused
    | Tables
    | Whereabouts
    | RulesChanged
    | Upload
    | Joined
    | Room
    | Chat
    | Nudged
    | Declined
    | Votes
    | Line
)
_TO_LOBBY: "msgspec.json.Decoder[ToLobby]" = msgspec.json.Decoder(ToLobby)
_TO_CLIENT: "msgspec.json.Decoder[ToClient]" = msgspec.json.Decoder(ToClient)


def read_request(frame: bytes) -> ToLobby:
    """Decode a line from a client. Raises `Malformed` if it is no such message."""
    return codec.decode(_TO_LOBBY, frame)


def read_reply(frame: bytes) -> ToClient:
    """Decode a line from a lobby. Raises `Malformed` if it is no such message."""
    reply = codec.decode(_TO_CLIENT, frame)
    if isinstance(reply, Room):
        check_rules(frame)
    return reply
