"""Reading a client's next request, and refusing a client that sends messages too fast."""

from lobby.limits import Refuse, TokenBucket
from netcards.io.link import Link
from netcards.protocol import messages
from netcards.protocol.messages import Refusal


async def next_request(link: Link, bucket: TokenBucket | None) -> messages.ToLobby:
    """The client's next request. `bucket` is its limit on messages, or None if it has no limit.

    Heartbeats, which are empty frames, are skipped. They still count against the limit.
    """
    while True:
        frame = await link.receive()
        if bucket and not bucket.spend():
            raise Refuse(Refusal.TOO_FAST)
        if frame:
            return messages.read_request(frame)
