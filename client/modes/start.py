"""Gets a line-by-line mode to its table, and on to another lobby if the game moves."""

import argparse
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from client import assist
from client.connect import embedded, invitation
from client.connect.lobby import LobbyAccess, Resume, first_request, first_resume, sit
from client.modes import joining, json_mode, plain
from client.modes.keyboard import read_line
from client.modes.narrator import Narrator
from client.output import say
from client.text import fields
from client.text.language import _
from client.text.problems import Problem
from client.user import User
from netcards.io.address import EVERYWHERE, Address
from netcards.protocol.messages import SeatRequest


async def run(user: User) -> None:
    flags, table = user.options, None
    address, host, resume = flags.address, flags.host, first_resume(user)
    if _is_person(user) and not user.profile.name and _has_keyboard():
        await _ask_name(user)
    if _is_person(user) and not address and not host:
        address, host, table = await _ask_where()
    while True:
        async with _lobby(user, address, host) as lobby:
            after = await _play(
                user, lobby, first_request(user, solo=lobby.solo, invited_to=table), resume
            )
            while isinstance(after, SeatRequest):
                after = await _play(user, lobby, after, Resume.NO)
        if after is None:
            return
        address, host = (None, after.address) if after.host else (after.address, None)
        resume = Resume.MOVE


async def _play(
    user: User, lobby: LobbyAccess, request: SeatRequest, resume: Resume
) -> plain.Move | SeatRequest | None:
    flags = user.options
    bot = user.profile.bot_level if flags.autoplay else None
    async with sit(
        user, lobby, request, resume, attended=_is_person(user), autoplay=bot
    ) as controller:
        slowness = assist.slowness(user.profile) if sys.stdout.isatty() else 0
        narrator = Narrator(controller, lobby, flags, slowness)
        if flags.json:
            await json_mode.run(controller, can_resume=not lobby.solo)
        elif flags.autoplay:
            await narrator.run()
        else:
            return await plain.run(controller, narrator, user, _has_keyboard() and not lobby.solo)
    return None


def _has_keyboard() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def _is_person(user: User) -> bool:
    return not (user.options.json or user.options.autoplay)


@asynccontextmanager
async def _lobby(
    user: User, address: Address | None, host: Address | None
) -> AsyncIterator[LobbyAccess]:
    if address:
        yield await joining.reach_lobby(user, address)
        return
    resume = not user.options.new_game
    own = embedded.hosting(user, host) if host else embedded.solo(user, _is_person(user), resume)
    async with own as lobby:
        yield lobby


async def _ask_where() -> tuple[Address | None, Address | None, str | None]:
    """The lobby to join, the address to host on, and the table; none, to play against bots."""
    answer, table = "", None
    while answer not in ("1", "2", "3"):
        answer = await _ask(_("Type 1 to play against bots, 2 to host for friends, or 3 to join."))
    while answer == "3":
        try:
            address, named = invitation.read(
                await _ask(_("Type the address that their lobby shows."))
            )
        except argparse.ArgumentTypeError as error:
            say(str(error))
            continue
        # A room's code alone is kept, and the address is asked for again.
        table = named or table
        if address:
            return address, None, table
    return None, EVERYWHERE if answer == "2" else None, None


async def _ask_name(user: User) -> None:
    while True:
        question = _("Type your name, or press Enter to be {name}.").format(name=user.name)
        try:
            user.remember(name=fields.read_name(await _ask(question) or user.name))
            return
        except argparse.ArgumentTypeError as error:
            say(str(error))


async def _ask(question: str) -> str:
    say(question)
    if (answer := await read_line()) is None:
        raise Problem(_("The input has ended. With no keyboard, try --autoplay or --json."))
    return answer
