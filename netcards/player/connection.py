"""A player's side of one connection to a lobby: how far it has got, and what is to be sent."""

from collections.abc import Sequence

from netcards import codec
from netcards.player.commands import CommandFailure, Request, Unavailable
from netcards.player.errors import LobbyFault, LobbyOffence
from netcards.protocol import messages
from netcards.protocol.log import Log

_UPLOAD_BATCH = 30_000
_IN_EVERY_VERSION = (messages.Say, messages.SetBot, messages.Hinted, messages.Hold)


class Connection:
    def __init__(self, version: int, join: messages.Join) -> None:
        self.version = version
        self.outbox: list[messages.ToLobby] = [join]
        self.joined: messages.Joined | None = None
        self.is_current = False
        """Whether the player has read as many lines as the lobby had when it joined."""
        self.tallies: tuple[messages.Tally, ...] = ()
        self._sent: set[messages.ToLobby] = set()

    def send_once(self, message: messages.ToLobby) -> bool:
        """Whatever still matters is thus sent again on the next connection. True if it is new."""
        is_new = message not in self._sent
        if is_new:
            self._sent.add(message)
            self.outbox.append(message)
        return is_new

    def forget(self, kind: type[messages.Message]) -> None:
        """Let messages of this kind be sent again."""
        self._sent = {message for message in self._sent if not isinstance(message, kind)}

    def join(self, joined: messages.Joined, log: Log | None) -> None:
        # A lobby that could roll the log back could collect a seed and then let play go on.
        if log and joined.length < len(log):
            raise LobbyFault(LobbyOffence.SHRUNK)
        if log and joined.head != log.head(len(log)):
            raise LobbyFault(LobbyOffence.FORKED)
        self.joined = joined

    def upload(self, lines: Sequence[str]) -> None:
        """As many of these lines as fit one message."""
        batch, size = [], 0
        for line in lines:
            if (size := size + len(codec.encode(line)) + 1) > _UPLOAD_BATCH:
                break
            batch.append(line)
        if not batch:
            raise LobbyFault(LobbyOffence.NONSENSE)
        self.outbox.append(messages.Lines(tuple(batch)))

    def ask(self, request: Request, room: messages.Room | None) -> None:
        if self.version > 1 or isinstance(request, _IN_EVERY_VERSION):
            self.outbox.append(request)
        elif isinstance(request, messages.Start) and room:
            empty = (seat for seat, player in enumerate(room.players) if player is None)
            self.outbox += [messages.SetBot(seat, request.level) for seat in empty]
        else:
            raise Unavailable(CommandFailure.OLD_VERSION)
