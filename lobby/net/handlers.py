"""What a connection can do once it is in: browse the tables, or attend one."""

from typing import NoReturn

import trio

from lobby.limits import Limits, Refuse, TokenBucket
from lobby.tables.registry import Registry
from lobby.tables.table import Member, Table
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
    link: Link, table: Table, join: messages.Join, address: str, limits: Limits
) -> NoReturn:
    seat = table.seating.seat_of(join.player.key)
    if seat is None and table.spectators >= limits.spectators:
        raise Refuse(Refusal.TOO_MANY_WATCHING)
    # The plan has the name that the table knows a player by, which may be numbered.
    known = table.seating.players + table.seating.stand_ins
    player = next((p for p in known if p and p.key == join.player.key), join.player)
    member = Member(link, player, seat, join.have)
    table.add(member)
    if not player.hosted:
        table.note("%s %s from %s", player.name, "watches" if seat is None else "joins", address)
    try:
        await table.catch_up(member)
        await _follow(table, member, limits)
    finally:
        table.remove(member)
        if not player.hosted:
            on_purpose = member.leaving or member.seat is None or table.finished
            table.note("%s %s", player.name, "leaves" if on_purpose else "has dropped")


async def _follow(table: Table, member: Member, limits: Limits) -> NoReturn:
    bucket = None if member.player.hosted else TokenBucket(limits.messages)
    chat = TokenBucket(limits.chat)
    while True:
        match await next_request(member.link, bucket):
            case messages.Line(line):
                table.offer(member, line)
            case messages.Say(said):
                if chat.spend():
                    table.say(member, said)
                else:
                    member.link.send(messages.Refused(Refusal.CHAT_TOO_FAST))
            case messages.SetBot() as request:
                table.set_bot(member, request)
            case messages.Stand():
                table.stand(member)
            case messages.Finished(totals):
                table.report(member, totals)
            case _:
                raise Refuse(Refusal.BAD_MESSAGE)
