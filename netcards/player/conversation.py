"""A player's side of one connection to a lobby: how far it has got, and what is to be sent."""

from collections.abc import Sequence

from netcards import codec
from netcards.player.errors import LobbyFault, LobbyOffence
from netcards.protocol import messages
from netcards.protocol.log import Log

_UPLOAD_BATCH_BYTES = 30_000


class Conversation:
    """The state of one connection. `PlayerMachine` makes a new one each time it connects."""

    def __init__(self, join: messages.Join) -> None:
        self.outbox: list[messages.ToLobby] = [join]
        self.joined: messages.Joined | None = None
        """The lobby's answer to `join`. None until it has come."""
        self.is_caught_up = False
        """Whether the player has read all the lines that the lobby had when the player joined."""
        self.tallies: tuple[messages.Tally, ...] = ()
        """The motions that the lobby says are open, with only the signatures that verify."""
        self._sent: set[messages.ToLobby] = set()

    def send_once(self, message: messages.ToLobby) -> bool:
        """Queue a message unless it was already sent on this connection. True if it was queued."""
        is_new = message not in self._sent
        if is_new:
            self._sent.add(message)
            self.outbox.append(message)
        return is_new

    def forget(self, kind: type[messages.Message]) -> None:
        """Let `send_once` send messages of this kind again."""
        self._sent = {message for message in self._sent if not isinstance(message, kind)}

    def join(self, joined: messages.Joined, log: Log | None) -> None:
        """Accept the lobby's answer to `Join`, or raise `LobbyFault`.

        `log` is the player's own copy of the log.
        """
        # Refuse a log that is shorter than ours, or different. Otherwise a lobby could collect a
        # revealed seed, roll the log back, and let play go on.
        if log and joined.length < len(log):
            raise LobbyFault(LobbyOffence.SHRUNK)
        if log and joined.head != log.head(len(log)):
            raise LobbyFault(LobbyOffence.FORKED)
        self.joined = joined

    def catch_up(self, log: Log | None) -> bool:
        """Set `is_caught_up` if `log` now has every line that the lobby announced.

        Returns True only from the call that sets it.
        """
        joined = self.joined
        if self.is_caught_up or joined is None or (len(log) if log else 0) < joined.length:
            return False
        # Check the hash that the lobby announced. Otherwise it could overstate its length, and so
        # have new lines treated as old ones.
        if log and joined.length and joined.last != log.head(joined.length):
            raise LobbyFault(LobbyOffence.FORKED)
        self.is_caught_up = True
        return True

    def upload(self, lines: Sequence[str]) -> None:
        """Queue one message with as many of the first of these lines as fit.

        Raises `LobbyFault` if that is none, as when the lobby asks for lines past the end of the
        log.
        """
        batch = []
        size = 0
        for line in lines:
            size += len(codec.encode(line)) + 1
            if size > _UPLOAD_BATCH_BYTES:
                break
            batch.append(line)
        if not batch:
            raise LobbyFault(LobbyOffence.NONSENSE)
        self.outbox.append(messages.Lines(tuple(batch)))
