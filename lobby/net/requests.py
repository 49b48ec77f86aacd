"""Reading what a client asks for, no faster than its limit."""

from lobby.limits import Refuse, TokenBucket
from netcards.io.link import Link
from netcards.protocol import messages
from netcards.protocol.messages import Refusal


async def next_request(link: Link, bucket: TokenBucket | None) -> messages.ToLobby:
    """A heartbeat counts against the limit too, and is then skipped."""
    while True:
        frame = await link.receive()
        if bucket and not bucket.spend():
            raise Refuse(Refusal.TOO_FAST)
        if frame:
            return messages.read_request(frame)
