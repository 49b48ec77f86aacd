"""Runs a line-by-line mode: joins or opens the lobby that was chosen, and plays there."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import trio

from client.connect import carrying_on, embedded
from client.connect.lobby import LobbyAccess, Resume, request_from_flags, resume_from_flags
from client.evening import NextSeat
from client.group_evening.arrival import GroupArrival, Wanted
from client.group_evening.front import GroupFront
from client.modes import joining
from client.storage.endings import StoredGame
from client.user import User
from netcards.io.address import Address


@dataclass(frozen=True)
class Journey:
    """Where the player has chosen to play, by flags or from the main menu.

    With no `address`, no `host` and no `group`, it is a game against bots.
    """

    address: Address | None = None
    """The lobby to join."""
    host: Address | None = None
    """The address at which to open a lobby for friends."""
    table: str | None = None
    """The table that a pasted invitation names."""
    resume: Resume | StoredGame = Resume.NO
    """Whether to go back to an unfinished game, or which stored game to go back to."""
    carry_on: Path | None = None
    """The record of the unfinished game whose scores the new game starts from."""
    group: Wanted | None = None
    """The group to meet: one that the player has, or a name or a code to look for."""

    @classmethod
    def from_flags(cls, user: User) -> "Journey":
        flags = user.options
        resume = Resume.NO if flags.carry_on else resume_from_flags(user)
        return cls(
            flags.address, flags.host, resume=resume, carry_on=flags.carry_on, group=flags.group
        )


async def travel(user: User, front: GroupFront, journey: Journey) -> bool:
    """Plays until the player leaves. Returns True to close the client, False for the main menu."""
    is_solo = not (journey.address or journey.host)
    if is_solo and journey.group:
        return await GroupArrival(user, front).wherever_it_meets(journey.group)
    # Read the record before the lobby opens. Opening a lobby for a new game against bots drops the
    # unfinished one, and that must not happen if the record turns out to be bad.
    if journey.carry_on:
        table = journey.table or user.options.table
        request = await trio.to_thread.run_sync(
            partial(carrying_on.request, user, journey.carry_on, solo=is_solo, table=table)
        )
    else:
        request = request_from_flags(user, solo=is_solo, invited_to=journey.table)
    async with _open_lobby(user, journey) as lobby:
        return await GroupArrival(user, front).at_lobby(lobby, NextSeat(request, journey.resume))


@asynccontextmanager
async def _open_lobby(user: User, journey: Journey) -> AsyncIterator[LobbyAccess]:
    # Any other `resume` is a game that may have been played at another lobby, and so moves here.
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
