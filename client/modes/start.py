"""Gets a line-by-line mode to its table."""

import argparse
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from client import assist
from client.connect import embedded, invitation
from client.connect.invitation import Invitation
from client.connect.lobby import LobbyAccess, first_request, keep_record, reach, sit
from client.modes import autoplay, json_mode, plain
from client.modes.keyboard import read_line
from client.modes.narrator import Narrator, say
from client.text.language import _
from client.text.problems import Problem
from client.user import User
from netcards.io.address import EVERYWHERE, Address


async def run(user: User) -> None:
    flags, level = user.options, user.profile.bot_level
    invited, host = Invitation(flags.address) if flags.address else None, flags.host
    if _is_person(user) and not invited and not host:
        invited, host = await _ask_where()
    async with _lobby(user, invited, host) as lobby:
        wish = first_request(user, lobby.solo, invited.table if invited else None)
        bot = level if flags.autoplay else None
        async with sit(user, lobby, wish, not flags.new_game, bot) as session:
            keep = partial(keep_record, user, session)
            slowness = assist.slowness(user.profile) if sys.stdout.isatty() else 0
            narrator = Narrator(session, lobby, slowness, keep)
            if flags.json:
                await json_mode.run(session, keep, can_resume=not lobby.solo)
            elif flags.autoplay:
                await autoplay.run(session, narrator, level)
            else:
                await plain.run(session, narrator, user.profile)


def _is_person(user: User) -> bool:
    return not (user.options.json or user.options.autoplay)


@asynccontextmanager
async def _lobby(
    user: User, invited: Invitation | None, host: Address | None
) -> AsyncIterator[LobbyAccess]:
    if invited:
        yield await reach(user, invited.address, user.options.password)
        return
    resume = not user.options.new_game
    own = embedded.hosting(user, host) if host else embedded.solo(user, _is_person(user), resume)
    async with own as lobby:
        yield lobby


async def _ask_where() -> tuple[Invitation | None, Address | None]:
    """The lobby to join and the address to host on; neither, to play against bots."""
    answer = ""
    while answer not in ("1", "2", "3"):
        answer = await _ask(_("Type 1 to play against bots, 2 to host for friends, or 3 to join."))
    while answer == "3":
        typed = await _ask(_("Type the address that their lobby shows."))
        try:
            return invitation.read(typed), None
        except argparse.ArgumentTypeError as error:
            say(str(error))
    return None, EVERYWHERE if answer == "2" else None


async def _ask(question: str) -> str:
    say(question)
    if (answer := await read_line()) is None:
        raise Problem(_("The input has ended. With no keyboard, try --autoplay or --json."))
    return answer
