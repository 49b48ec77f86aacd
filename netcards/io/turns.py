"""The loop in which a program chooses a seat's passes and cards.

Bots use it. So does a client: with `--autoplay`, to play a forced card, or to move when its
player's time runs out.
"""

from collections.abc import Awaitable, Callable
from typing import NoReturn, Protocol

from netcards.bots import Bot
from netcards.cards import Cards
from netcards.hearts import View
from netcards.io.tasks import Notifier, background
from netcards.player.commands import Choose, Command
from netcards.player.snapshot import Snapshot

Chooser = Callable[[View], Awaitable[Cards]]


class Playable(Protocol):
    """A seat that can be watched and given commands, such as a `Session`."""

    changed: Notifier

    @property
    def snapshot(self) -> Snapshot: ...

    def send(self, command: Command) -> None: ...


def choose(bot: Bot, view: View) -> Cards:
    """The cards that the bot passes, or the one card that it plays, whichever is due."""
    return bot.choose_pass(view) if view.board is None else (bot.choose_play(view),)


async def take_turns(seat: Playable, chooser: Chooser) -> NoReturn:
    """Each time that the seat must pass or play, send the cards that `chooser` returns.

    `chooser` is cancelled if the seat's question is answered in another way, or withdrawn.
    """

    async def answer(view: View) -> None:
        cards = await chooser(view)
        if seat.snapshot.question == view:
            seat.send(Choose(cards))

    async def until_answered(view: View) -> None:
        async with background() as nursery:
            nursery.start_soon(answer, view)
            await seat.changed.until(lambda: seat.snapshot.question != view)

    while True:
        view = seat.snapshot.question
        if view:
            await until_answered(view)
        else:
            await seat.changed.wait()
