"""`--find`: one line for each lobby on the LAN."""

import sys

import trio

from client.output import say
from client.text.language import _
from client.text.problems import local_network_advice
from netcards.io import discovery

_SECONDS_TO_LISTEN = 3.0


def run() -> int:
    if not discovery.is_enabled():
        print(_("NETCARDS_DISCOVERY is off, so no lobby can be found."), file=sys.stderr)
        return 0
    lobbies = trio.run(nearby_lobbies)
    for nearby in lobbies:
        say("  ".join(_columns(nearby)))
    if not lobbies:
        print(_("No lobby was found on this network."), *local_network_advice(), file=sys.stderr)
    return 0


async def nearby_lobbies() -> tuple[discovery.Nearby, ...]:
    """The lobbies that answer within a few seconds."""
    # `browse` reports the whole list again at each change, so only its last report matters.
    reports: list[tuple[discovery.Nearby, ...]] = [()]
    with trio.move_on_after(_SECONDS_TO_LISTEN):
        await discovery.browse(reports.append)
    return reports[-1]


def _columns(nearby: discovery.Nearby) -> list[str]:
    columns = [str(nearby.address), nearby.host]
    if nearby.has_password:
        columns.append(_("needs a password"))
    if nearby.waiting:
        columns.append(_("waiting: {names}").format(names=", ".join(nearby.waiting)))
    return columns
