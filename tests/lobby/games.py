"""Helpers that start games at a lobby, and upload, look up and fetch their logs.

`w` is a simulated lobby and network, as made by `tests.support.memory.world`.
"""

from contextlib import asynccontextmanager

from netcards.io.connect import receive_reply
from netcards.protocol import log, messages
from tests.support.memory import game, until, with_bots

NAMES = ("Ann", "Bob", "Cy", "Dev")
KNOCK = messages.SeatRequest("den", knock=True)


async def begin(w, bots=0):
    """A game in which Ann is asked for a card, and everyone else plays by themselves."""
    ann = await w.seated("Ann", with_bots(bots, passing="none", target=500))
    others = [await w.seated(name, plays=True) for name in NAMES[1 : 4 - bots]]
    await until(ann.question)
    return [ann, *others]


def come_back(w, clients, **role):
    """Start each of these clients again from its journal, playing by itself."""
    return [
        w.sit(client.player.role.name, journal=client.journal, plays=True, **role)
        for client in clients
    ]


def commitments(client):
    """The seats' commitments to the current deal. Equal commitments mean the same cards."""
    commits = game(client).deal.commits
    return tuple(commits[seat].commitment for seat in sorted(commits))


async def upload(link, lines):
    """Send the lines as the lobby asks for them, and return its first other reply."""
    while isinstance(reply := await receive_reply(link), messages.Upload):
        link.send(messages.Lines(tuple(lines[reply.start : reply.start + 4])))
    return reply


def holding(lines):
    """The fields of a `Join` message that tell the lobby that the client holds these lines."""
    chain = log.Log(lines[0])
    for line in lines[1:]:
        chain.append(line)
    return {"have": len(lines), "log": messages.HeldLog(chain.game_id, chain.head(len(lines)))}


async def stalled_by_bob(w, request=None, *, attended=True):
    """Ann and Cy play by themselves, beside a bot. Bob has been asked to pass."""
    request = request or with_bots(1, target=500)
    ann = await w.seated("Ann", request, plays=True, attended=attended)
    bob = await w.seated("Bob", attended=attended)
    cy = await w.seated("Cy", plays=True, attended=attended)
    await until(
        lambda: all(game(client) and game(client).deal.due == {1} for client in (ann, bob, cy))
    )
    await until(bob.question)
    await until(lambda: game(ann).deal.passes.keys() == {0, 2, 3})
    return ann, bob, cy


def holders(client):
    return [holder.name for holder in game(client).roster.holders]


@asynccontextmanager
async def asking(w, request):
    """A new connection on which this request has been sent."""
    async with w.network.connector("Dan").connect() as connection:
        connection.link.send(request)
        yield connection.link


async def whereabouts(w, game_id):
    async with asking(w, messages.Enquire(game_id)) as link:
        return await receive_reply(link)


async def deliver(w, lines):
    """Offer a log to the lobby without joining its table, and return the lobby's last reply."""
    async with asking(w, messages.OfferLog(holding(lines)["log"], len(lines))) as link:
        return await upload(link, lines)


async def fetch(w, game_id):
    async with asking(w, messages.Fetch(game_id)) as link:
        length = (await receive_reply(link)).length
        return [(await receive_reply(link)).text for _ in range(length)]
