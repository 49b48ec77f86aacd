"""Takes a line-by-line mode to a lobby, and through its evening there."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import trio

from client.connect import carrying_on, embedded
from client.connect.lobby import LobbyAccess, Resume, first_request, first_resume
from client.evening import Sitting
from client.group_evening.arrival import GroupArrival, Wanted
from client.group_evening.front import GroupFront
from client.modes import joining
from client.storage.endings import StoredGame
from client.user import User
from netcards.io.address import Address


@dataclass(frozen=True)
class Journey:
    """With no address, no place to host and no group, it is a game against bots."""

    address: Address | None = None
    host: Address | None = None
    table: str | None = None
    """The one that an invitation names."""
    resume: Resume | StoredGame = Resume.NO
    carry_on: Path | None = None
    group: Wanted | None = None

    @classmethod
    def of_flags(cls, user: User) -> "Journey":
        flags = user.options
        resume = Resume.NO if flags.carry_on else first_resume(user)
        return cls(
            flags.address, flags.host, resume=resume, carry_on=flags.carry_on, group=flags.group
        )


async def travel(user: User, front: GroupFront, journey: Journey) -> bool:
    """Returns whether the player has chosen to quit altogether."""
    is_solo = not (journey.address or journey.host)
    if is_solo and journey.group:
        return await GroupArrival(user, front).wherever_it_meets(journey.group)
    # Before the lobby opens, so that a bad record costs no game against bots.
    if journey.carry_on:
        table = journey.table or user.options.table
        request = await trio.to_thread.run_sync(
            partial(carrying_on.request, user, journey.carry_on, solo=is_solo, table=table)
        )
    else:
        request = first_request(user, solo=is_solo, invited_to=journey.table)
    async with lobby_of(user, journey) as lobby:
        return await GroupArrival(user, front).at_lobby(lobby, Sitting(request, journey.resume))


@asynccontextmanager
async def lobby_of(user: User, journey: Journey) -> AsyncIterator[LobbyAccess]:
    moving = journey.resume not in (Resume.NO, Resume.HERE)
    if journey.address:
        yield await joining.reach_lobby(user, journey.address, moving=moving)
    elif journey.host:
        async with embedded.hosting(user, journey.host, moving=moving) as lobby:
            yield lobby
    else:
        is_person = not (user.options.json or user.options.autoplay)
        resume = journey.resume is not Resume.NO
        async with embedded.solo(user, keep=is_person, resume=resume) as lobby:
            yield lobby
