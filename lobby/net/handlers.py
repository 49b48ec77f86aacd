"""What a connection can do once it is in: browse the tables, or attend one."""

from typing import NoReturn

import trio

from lobby.limits import Limits, Refuse, TokenBucket
from lobby.tables.members import Member
from lobby.tables.registry import Registry
from lobby.tables.table import Table
from netcards.io.link import Link
from netcards.io.tasks import background
from netcards.protocol import messages
from netcards.protocol.messages import Refusal

_REFRESH_LIST = 0.5


async def next_request(link: Link, bucket: TokenBucket | None) -> messages.ToLobby:
    while True:
        frame = await link.receive()
        if bucket and not bucket.spend():
            raise Refuse(Refusal.TOO_FAST)
        if frame:
            return messages.read_request(frame)


async def browse(link: Link, tables: Registry, limits: Limits) -> NoReturn:
    async def show() -> NoReturn:
        shown = None
        while True:
            if (listing := tables.listing()) != shown:
                link.send_frame(shown := listing)
            await trio.sleep(_REFRESH_LIST)

    async with background() as nursery:
        nursery.start_soon(show)
        await next_request(link, TokenBucket(limits.messages))
    raise Refuse(Refusal.BAD_MESSAGE)


async def attend(
    table: Table, member: Member, request: messages.SeatRequest, limits: Limits
) -> NoReturn:
    table.add(member, request)
    if not member.is_bot:
        deed = "watches" if table.seat_of(member.key) is None else "joins"
        table.note("%s %s from %s", member.player.name, deed, member.address)
    try:
        await table.stored.catch_up(member)
        await _follow(table, member, limits)
    finally:
        on_purpose = member.has_stood or table.seat_of(member.key) is None or table.is_over
        table.remove(member)
        if not member.is_bot:
            table.note("%s %s", member.player.name, "leaves" if on_purpose else "has dropped")


async def _follow(table: Table, member: Member, limits: Limits) -> NoReturn:
    bucket = None if member.is_bot else TokenBucket(limits.messages)
    chat, votes, changes = map(TokenBucket, (limits.chat, limits.votes, limits.arrangements))
    while True:
        match request := await next_request(member.link, bucket):
            case messages.Line(line):
                table.offer(member, line)
            case messages.Say() | messages.Nudge():
                if chat.spend():
                    _talk(table, member, request)
                else:
                    member.tell(Refusal.CHAT_TOO_FAST)
            case messages.Vote() if votes.spend():
                table.vote(member, request)
            case messages.Login() | messages.Browse() | messages.Join() | messages.Lines():
                raise Refuse(Refusal.BAD_MESSAGE)
            case _ if not isinstance(request, messages.Vote) and changes.spend():
                # Each knock puts a question to everyone, so it counts as chat too.
                is_knock = isinstance(request, messages.Sit) and table.seat_of(member.key) is None
                if is_knock and not chat.spend():
                    member.tell(Refusal.CHAT_TOO_FAST)
                else:
                    _change(table, member, request)
            case _:
                raise Refuse(Refusal.TOO_FAST)


def _talk(table: Table, member: Member, request: messages.Say | messages.Nudge) -> None:
    name, seat = member.player.name, table.seat_of(member.key)
    if isinstance(request, messages.Say):
        table.chat.say(name, request.text, seat)
    elif seat is not None:
        for other in table.members:
            if table.seat_of(other.key) == request.seat and not other.is_bot:
                other.link.send(messages.Nudged(name))


def _change(table: Table, member: Member, request: messages.ToLobby) -> None:
    """What suits only a waiting room is dropped in a game, which may have only just begun."""
    waiting, seat = table.waiting, table.seat_of(member.key)
    match request:
        case messages.Stand():
            table.stand(member)
        case messages.Sit():
            table.sit(member)
        case messages.Hinted() if seat is not None and not waiting:
            table.hints[seat] += 1
        case messages.Hold(on):
            member.holds_countdown = on
        case messages.Rename(name) if waiting:
            waiting.rename(member, name)
        case messages.SetBot(level=str()) | messages.Start() if (
            waiting and not table.seating.is_full and not table.has_room_for_bots(member.address)
        ):
            member.tell(Refusal.NO_MORE_BOTS)
        case _ if waiting and isinstance(request, messages.Arrangement):
            waiting.arrange(member, request)
    table.review()
