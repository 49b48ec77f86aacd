"""One client's connection, from the moment that it joins a table until it leaves.

This applies the rate limits, deals with chat, and passes every other request on to the table.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NoReturn

import trio
from msgspec.structs import replace

from lobby.limits import Refuse, TokenBucket
from lobby.net.requests import next_request
from lobby.net.speakers import Speaker
from lobby.phases.members import Member
from lobby.tables.stored_log import Reader
from lobby.tables.table import Table
from netcards.protocol import messages
from netcards.protocol.messages import Refusal

_TABLE_CHANGES = (
    messages.Stand
    | messages.Sit
    | messages.Hinted
    | messages.Hold
    | messages.Rename
    | messages.ChoosePartner
    | messages.Arrangement
)
"""The requests that count against the limit on changes to a table."""


@dataclass
class TableConnection:
    table: Table
    member: Member
    reader: Reader
    """The client's link, and how much of the game's log it has."""
    speaker: Speaker
    """The client's limits on chat, votes and changes, which outlast this connection."""
    bucket: TokenBucket | None
    """The limit on messages of every kind. A hosted bot has none."""
    has_room_for_bots: Callable[[str], bool]
    """Whether someone at the given address may seat more bots."""

    async def run(self, request: messages.SeatRequest) -> NoReturn:
        """Join the table, which must be ready, and handle requests until the connection ends."""
        table = self.table
        member = self.member
        # Each knock puts a question to everyone, so it counts as chat.
        if request.knock and table.playing and self._seat is None:
            request = replace(request, knock=self._may_speak())
        table.join(member, self.reader, request)
        self._note(f"{'watches' if self._seat is None else 'joins'} from {member.address}")
        try:
            await table.log.catch_up(self.reader)
            while True:
                await self._handle(await next_request(self.reader.link, self.bucket))
        except trio.Cancelled:
            self._tell(Refusal.LOBBY_STOPPED)
            raise
        finally:
            on_purpose = member.has_stood_up or self._seat is None or table.has_ended
            self._note("leaves" if on_purpose else "has dropped")
            table.drop(member)

    @property
    def _seat(self) -> int | None:
        return self.table.seat_of(self.member.key)

    async def _handle(self, request: messages.ToLobby) -> None:
        if self.table.phase:
            await self.table.wait_until_ready()
        if self._is_allowed(request):
            if isinstance(request, messages.Say | messages.Nudge):
                self._talk(request)
            else:
                self.table.handle(self.member, request)

    def _is_allowed(self, request: messages.ToLobby) -> bool:
        """Whether the request is within the limits. If not, the client has been told why.

        Raises `Refuse` if the client is to be disconnected.
        """
        if isinstance(request, messages.Line):
            return True
        if isinstance(request, messages.Say | messages.Nudge):
            return self._may_speak()
        if not isinstance(request, messages.Vote | _TABLE_CHANGES):
            raise Refuse(Refusal.BAD_MESSAGE)
        is_vote = isinstance(request, messages.Vote)
        limit = self.speaker.votes if is_vote else self.speaker.table_changes
        if not limit.spend():
            raise Refuse(Refusal.TOO_FAST)
        # From a watcher, `Sit` is a knock, which also counts as chat.
        if isinstance(request, messages.Sit) and self._seat is None:
            return self._may_speak()
        if isinstance(request, messages.SetBot | messages.Start) and request.level:
            return self._may_add_bots()
        return True

    def _may_speak(self) -> bool:
        """Use up one of the client's chat messages. If it has none left, tell it so."""
        may_speak = self.speaker.chat.spend()
        if not may_speak:
            self._tell(Refusal.CHAT_TOO_FAST)
        return may_speak

    def _may_add_bots(self) -> bool:
        would_add = self.table.waiting is not None and not self.table.seating.is_full
        if would_add and not self.has_room_for_bots(self.member.address):
            self._tell(Refusal.NO_MORE_BOTS)
            return False
        return True

    def _talk(self, request: messages.Say | messages.Nudge) -> None:
        """Send a chat message to the table, or a seated player's nudge to the seat that it
        names."""
        name = self.member.player.name
        speaker = self.speaker.number
        if isinstance(request, messages.Say):
            self.table.chat.say(messages.Chat(name, request.text, self._seat, speaker=speaker))
        elif self._seat is not None:
            for other, reader in self.table.log.readers.items():
                if self.table.seat_of(other.key) == request.seat and not other.is_bot:
                    reader.link.send(messages.Nudged(name, speaker))

    def _tell(self, why: Refusal) -> None:
        self.reader.link.send(messages.Refused(why))

    def _note(self, action: str) -> None:
        if not self.member.is_bot:
            self.table.note(f"{self.member.player.name} {action}")
