"""Gets a line-by-line mode to its table."""

import argparse
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from client import assist, embedded, options
from client.modes import autoplay, plain, script
from client.modes.keyboard import read_line
from client.modes.narrator import Narrator, say
from client.user import User
from client.venue import Venue, approach, first_wish, keep_record, sit
from client.words.language import _
from client.words.problems import Problem
from netcards.io.address import Address


async def run(user: User) -> None:
    flags, level = user.options, user.profile.bot_level
    async with _venue(user) as venue:
        wish, bot = first_wish(user, venue.solo), level if flags.autoplay else None
        async with sit(user, venue, wish, not flags.new_game, bot) as session:
            keep = partial(keep_record, user, session)
            slowness = assist.slowness(user.profile) if sys.stdout.isatty() else 0
            narrator = Narrator(session, venue, slowness, keep)
            if flags.json:
                await script.run(session, keep)
            elif flags.autoplay:
                await autoplay.run(session, narrator, level)
            else:
                await plain.run(session, narrator, user.profile)


@asynccontextmanager
async def _venue(user: User) -> AsyncIterator[Venue]:
    flags = user.options
    address, host, is_person = flags.address, flags.host, not (flags.json or flags.autoplay)
    if is_person and not address and not host:
        address, host = await _ask_where()
    if address:
        yield await approach(user, address, flags.password)
        return
    resume = not flags.new_game
    lobby = embedded.hosting(user, host) if host else embedded.solo(user, is_person, resume)
    async with lobby as venue:
        yield venue


async def _ask_where() -> tuple[Address | None, Address | None]:
    """The address to join and the address to host on; neither, to play against bots."""
    answer = ""
    while answer not in ("1", "2", "3"):
        answer = await _ask(_("Type 1 to play against bots, 2 to host for friends, or 3 to join."))
    while answer == "3":
        try:
            return options.read_address(
                await _ask(_("Type the address that their lobby shows."))
            ), None
        except argparse.ArgumentTypeError as error:
            say(str(error))
    return None, options.EVERYWHERE if answer == "2" else None


async def _ask(question: str) -> str:
    say(question)
    if (answer := await read_line()) is None:
        raise Problem(_("The input has ended. With no keyboard, try --autoplay or --json."))
    return answer
