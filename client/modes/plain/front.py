"""The fronts for `--plain` and `--autoplay`: the objects that an `Evening` calls at each table."""

from contextlib import suppress

import trio

from client.actions import keeping, leaving, needs
from client.actions.action import Choice
from client.actions.kinds import Exit
from client.connect import invitation as invitations
from client.connect.lobby import LobbyAccess
from client.controller import Controller
from client.evening import Evening, NextSeat
from client.modes import joining, keyboard
from client.modes.plain import table_list, words
from client.modes.plain.narrator import EventsTold, Narrator
from client.modes.plain.typist import Typist
from client.modes.unattended import UnattendedFront
from client.output import say
from client.text.language import _
from client.user import User
from netcards.io.tasks import background
from netcards.player.snapshot import Status


class AutoplayFront(UnattendedFront):
    """Tells one game as a bot plays this player's seat, and then quits."""

    async def play(self, evening: Evening, controller: Controller) -> Exit:
        await Narrator(controller, evening.lobby, EventsTold()).run()
        say(_("The record is in {path}").format(path=await controller.finish()))
        return leaving.Quit()

    async def tell(self, sentence: str) -> None:
        say(sentence)


class PlainFront:
    """At each table, runs a `Narrator` for what is printed and a `Typist` for what is typed."""

    def __init__(self, user: User) -> None:
        self._user = user
        self._events_told = EventsTold()
        self._has_mentioned_help = False

    @property
    def can_ask(self) -> bool:
        return keyboard.is_terminal()

    async def play(self, evening: Evening, controller: Controller) -> Exit:
        await controller.changed.until(
            lambda: controller.snapshot.online or controller.snapshot.failed_connections
        )
        self._greet(evening)
        narrator = Narrator(controller, evening.lobby, self._events_told)
        way_out: Exit = leaving.Quit()

        async def listen(table_scope: trio.CancelScope) -> None:
            nonlocal way_out
            with suppress(words.EndOfInput):
                way_out = await Typist(controller, evening.lobby, narrator).listen()
            table_scope.cancel()

        async with background() as nursery:
            nursery.start_soon(listen, nursery.cancel_scope)
            await narrator.run()
            await self._after_the_game(controller, narrator)
        snapshot = controller.snapshot
        has_seat = snapshot.status in (Status.SEATED, Status.RETURNING, Status.REPLACED)
        if (
            isinstance(way_out, leaving.Quit)
            and snapshot.table
            and has_seat
            and not needs.is_over(snapshot)
        ):
            say(_("Your seat is kept: run the same command to take it back."))
        return way_out

    async def choose_table(self, lobby: LobbyAccess) -> NextSeat | None:
        try:
            return await table_list.choose_table(self._user, lobby)
        except words.EndOfInput:
            return None

    async def follow_moved_game(self, invitation: str) -> LobbyAccess | None:
        with words.explaining_bad_input(), suppress(words.EndOfInput):
            typed = invitation or await words.ask(_("Type the address that their lobby shows."))
            address = invitations.read(typed).address
            if address:
                return await joining.reach_lobby(self._user, address, moving=True)
            say(_("That is a room's code: the lobby's address is needed."))
        return None

    async def tell(self, sentence: str) -> None:
        say(sentence)

    async def offer(self, sentence: str, choices: list[Choice]) -> Choice | None:
        kinds = [type(choice.action) for choice in choices]
        say(sentence)
        for kind, choice in zip(kinds, choices, strict=True):
            say(words.instruction(words.name_of(kind), choice))
        while True:
            try:
                line = await words.ask(_("Type one of those, or quit."))
            except words.EndOfInput:
                return None
            typed = words.find([*kinds, leaving.Quit], line)
            if typed and typed.kind is leaving.Quit:
                return None
            if typed:
                with words.explaining_bad_input():
                    # There is no table now. The ways to move a game do not read their place.
                    return Choice(line, typed.kind.read(typed.rest, None))

    def _greet(self, evening: Evening) -> None:
        if evening.wins:
            tally = ", ".join(f"{name} {wins}" for name, wins in evening.wins.most_common())
            say(_("Wins so far: {tally}.").format(tally=tally))
        if not self._has_mentioned_help:
            self._has_mentioned_help = True
            say(_("Type help for the commands."))

    async def _after_the_game(self, controller: Controller, narrator: Narrator) -> None:
        """Saves the record, and says what can be typed next.

        With a pipe for input, or against bots, it then returns, and the player leaves the table as
        if by `Quit`. Otherwise it goes on telling the chat until it is cancelled.
        """
        record = await controller.finish()
        if not keyboard.is_terminal():
            say(_("The record is in {path}").format(path=record))
        elif controller.is_solo:
            say(_("To go over this game, run the same command and type replay or coach."))
        elif controller.group:
            say(_("Type again to go back to the group, or replay, coach, standings or quit."))
            await narrator.run()
        else:
            say(_("Type again for a rematch, or replay, coach, standings or quit."))
            if keeping.can_keep(controller):
                say(_("Keep this group? Type keep and a name for it."))
            async with background() as nursery:
                nursery.start_soon(_say_when_group_is_kept, controller)
                await narrator.run()


async def _say_when_group_is_kept(controller: Controller) -> None:
    """Once another player makes a group of this game's people, says that `again` leads to it."""
    await controller.changed.until(lambda: controller.group)
    say(_("Type again to go to the group."))
