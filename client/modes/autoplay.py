"""`--autoplay`: a bot plays this seat, and the narrator tells the story."""

import trio

from client.modes.narrator import Narrator
from netcards.bots import make_bot
from netcards.io import unattended
from netcards.io.session import Session
from netcards.io.tasks import background
from netcards.protocol.charter import Level


async def run(session: Session, narrator: Narrator, level: Level) -> None:
    bot = await trio.to_thread.run_sync(make_bot, level)

    async def play() -> None:
        while True:
            await narrator.told.until(lambda: narrator.is_up_to_date and session.question())
            if view := session.question():
                cards = await trio.to_thread.run_sync(unattended.choose, bot, view)
                await unattended.answer(session, view, cards)

    async with background() as nursery:
        nursery.start_soon(unattended.vote, session)
        nursery.start_soon(play)
        await narrator.run()
