"""Gets a line-by-line mode to its table."""

import argparse
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from client import assist, embedded, invitation
from client.invitation import Invitation
from client.modes import autoplay, plain, script
from client.modes.keyboard import read_line
from client.modes.narrator import Narrator, say
from client.user import User
from client.venue import Venue, approach, first_wish, keep_record, sit
from client.words.language import _
from client.words.problems import Problem
from netcards.io.address import EVERYWHERE, Address


async def run(user: User) -> None:
    flags, level = user.options, user.profile.bot_level
    invited, host = Invitation(flags.address) if flags.address else None, flags.host
    if _is_person(user) and not invited and not host:
        invited, host = await _ask_where()
    async with _venue(user, invited, host) as venue:
        wish = first_wish(user, venue.solo, invited.table if invited else None)
        bot = level if flags.autoplay else None
        async with sit(user, venue, wish, not flags.new_game, bot) as session:
            keep = partial(keep_record, user, session)
            slowness = assist.slowness(user.profile) if sys.stdout.isatty() else 0
            narrator = Narrator(session, venue, slowness, keep)
            if flags.json:
                await script.run(session, keep, can_resume=not venue.solo)
            elif flags.autoplay:
                await autoplay.run(session, narrator, level)
            else:
                await plain.run(session, narrator, user.profile)


def _is_person(user: User) -> bool:
    return not (user.options.json or user.options.autoplay)


@asynccontextmanager
async def _venue(
    user: User, invited: Invitation | None, host: Address | None
) -> AsyncIterator[Venue]:
    if invited:
        yield await approach(user, invited.address, user.options.password)
        return
    resume = not user.options.new_game
    lobby = embedded.hosting(user, host) if host else embedded.solo(user, _is_person(user), resume)
    async with lobby as venue:
        yield venue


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
