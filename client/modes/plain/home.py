"""The start of `--plain`: the player's name, and the main menu."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

import trio

from client import options
from client.actions import main_menu
from client.actions.action import CannotDo
from client.actions.groups.evening import Quit as QuitFromGroup
from client.connect.lobby import Resume
from client.groups import finding
from client.groups.kept import require_group_entry
from client.modes import keyboard
from client.modes.journey import Journey, travel
from client.modes.plain import destinations, past_games, preferences, tutorial, words
from client.modes.plain.group import PlainGroupFront, read_season
from client.modes.plain.looking_back import LookingBack
from client.output import say
from client.storage.endings import StoredGame
from client.text import fields, problems
from client.text.language import _
from client.user import User
from netcards import text
from netcards.io.address import EVERYWHERE

Presenter = Callable[[str], Awaitable[Journey | None]]
"""Carries out one action of the main menu, given the text that was typed after its command.

It returns where to play, or None to stay in the menu.
"""


class _Quit(Exception):
    pass


async def run(user: User) -> None:
    front = PlainGroupFront(user)
    menu = MainMenu(user)
    try:
        if not user.profile.name and keyboard.is_terminal():
            await _ask_name(user)
        if user.options.has_destination:
            await travel(user, front, Journey.from_flags(user))
            return
        while await _play_from_menu(user, front, await menu.choose()):
            pass
    except _Quit:
        return
    except words.EndOfInput:
        if not menu.has_been_used:
            sentence = _("The input has ended. With no keyboard, try --autoplay or --json.")
            raise problems.Problem(sentence) from None


async def _play_from_menu(user: User, front: PlainGroupFront, journey: Journey) -> bool:
    """Plays where the player chose. Returns whether to show the main menu again afterwards."""
    try:
        return not await travel(user, front, journey)
    except problems.EXPECTED as error:
        if not keyboard.is_terminal():
            raise
        say(problems.describe(error))
        return True


async def _ask_name(user: User) -> None:
    question = _("Type your name, or press Enter to be {name}.").format(name=user.name)
    while True:
        typed = await words.ask(question)
        with words.explaining_bad_input():
            user.remember(name=fields.read_name(typed or user.name))
            return


class MainMenu:
    def __init__(self, user: User) -> None:
        self.has_been_used = False
        """Whether anything has been chosen. If not, the end of the input is an error."""
        self._user = user
        self._command_line = user.options
        """The flags that the client started with. Flags typed for one game do not outlast it."""
        self._looking_back = LookingBack(user)
        self.presenters: dict[words.Kind, Presenter] = {
            main_menu.Help: self._help,
            main_menu.MeetGroup: self._meet_group,
            main_menu.GroupSeason: self._season,
            main_menu.UnfinishedGames: self._list_unfinished,
            main_menu.ResumeSolo: self._resume_solo,
            main_menu.GoBack: self._go_back,
            main_menu.CarryOn: self._carry_on,
            main_menu.Drop: self._drop,
            main_menu.PlayBots: self._play_bots,
            main_menu.Host: self._host,
            main_menu.Join: self._join,
            main_menu.Learn: self._learn,
            main_menu.PastGames: self._looking_back.history,
            main_menu.Replay: self._looking_back.replay,
            main_menu.Coach: self._coach,
            main_menu.Why: self._looking_back.why,
            main_menu.Standings: self._standings,
            main_menu.Preferences: self._preferences,
            main_menu.Quit: self._quit,
        }

    async def choose(self) -> Journey:
        """Carries out commands until one of them chooses somewhere to play."""
        user = self._user
        user.options = self._command_line
        await user.look_for_unfinished()
        await user.look_for_groups()
        for notice in user.take_notices():
            say(notice)
        if user.groups:
            await self._offer_group()
        if user.unfinished:
            say(_("You have an unfinished game: type unfinished to hear about it."))
        self._say_question()
        while True:
            line = await words.ask()
            with words.explaining_bad_input():
                journey = await self._obey(line)
                if journey:
                    return journey

    async def _obey(self, line: str) -> Journey | None:
        typed = words.find(main_menu.ACTIONS, line)
        numbered = {"1": self._resume_or_play_bots, "2": self._host, "3": self._join}
        if typed is None and line not in numbered:
            self._say_question()
            return None
        self.has_been_used = True
        if typed is None:
            return await numbered[line]("")
        typed.kind.check(self._user)
        return await self.presenters[typed.kind](typed.rest)

    async def _resume_or_play_bots(self, _typed: str) -> Journey:
        """Unlike `play`, this goes back to a recent unfinished game against bots, if any."""
        return Journey.from_flags(self._user)

    def _say_question(self) -> None:
        question = _("Type 1 to play against bots, 2 to host for friends, or 3 to join.")
        say(question + " " + _("For past games, standings and preferences, type help."))

    async def _help(self, _typed: str) -> None:
        say(*words.help_lines(main_menu.ACTIONS, self._user))
        say(_("After play or host you can add rules, as in: play --players 5 --hands 4."))

    async def _offer_group(self) -> None:
        latest = self._user.groups[0]
        found = await finding.find(latest.key, latest.lobby)
        yours = _("Your group is {group}.").format(group=latest.key.name)
        if found:
            say(f"{yours} {found} " + _("Type group to join it, or season for its standings."))
        else:
            say(f"{yours} " + _("Type group to host it, or season for its standings."))

    async def _meet_group(self, typed: str) -> Journey:
        if typed:
            return Journey(group=fields.text_reader(text.TABLE_NAME_LENGTH)(typed))
        # With no name, the latest group is meant. This check refuses a player who has none.
        main_menu.GroupSeason.check(self._user)
        return Journey(group=self._user.groups[0].key)

    async def _season(self, typed: str) -> None:
        entry = self._user.groups[0]
        if typed:
            entry = await trio.to_thread.run_sync(require_group_entry, self._user.folder, typed)
        if isinstance(await read_season(self._user, entry.key), QuitFromGroup):
            raise _Quit
        await self._user.look_for_groups()
        self._say_question()

    async def _play_bots(self, typed: str) -> Journey:
        self._user.options = options.with_table_flags(self._command_line, typed.split())
        return replace(Journey.from_flags(self._user), resume=Resume.NO)

    async def _host(self, typed: str) -> Journey:
        self._user.options = options.with_table_flags(self._command_line, typed.split())
        journey = replace(Journey.from_flags(self._user), host=EVERYWHERE)
        game = main_menu.Host.unfinished_hosted_game(self._user)
        if game is None or not keyboard.is_terminal():
            return journey
        goes_back = await words.confirm(_("You were hosting an unfinished game. Go back to it?"))
        return replace(journey, resume=game if goes_back else Resume.NO)

    async def _join(self, typed: str) -> Journey | None:
        found = await destinations.choose_lobby(self._user, typed)
        if found is None:
            self._say_question()
            return None
        return replace(Journey.from_flags(self._user), address=found.address, table=found.table)

    async def _resume_solo(self, _typed: str) -> Journey:
        return Journey(resume=next(game for game in self._user.unfinished if game.is_solo))

    async def _list_unfinished(self, _typed: str) -> None:
        games = await past_games.stored_games(self._user)
        for number, game in enumerate(games, start=1):
            if game.can_resume:
                say(past_games.describe(number, game))
        say(*map(words.usage, (main_menu.GoBack, main_menu.CarryOn, main_menu.Drop)))

    async def _go_back(self, typed: str) -> Journey | None:
        number, _space, destination = typed.partition(" ")
        game = await self._game(number, lambda game: game.can_resume)
        journey = await destinations.journey_back_to(self._user, game, destination)
        return journey and replace(journey, resume=game)

    async def _carry_on(self, typed: str) -> Journey | None:
        number, _space, destination = typed.partition(" ")
        game = await self._game(number, lambda game: game.can_carry_on)
        journey = await destinations.ask_where(destination, with_bots=True)
        return journey and replace(journey, carry_on=game.record)

    async def _drop(self, typed: str) -> None:
        game = await self._game(typed, lambda game: game.can_resume)
        sentence = await main_menu.Drop(game).perform(self._user, words.agrees)
        say(sentence or _("Nothing has changed."))

    async def _game(self, typed: str, is_suitable: Callable[[StoredGame], bool]) -> StoredGame:
        """The game whose number in the history was typed. With no number, the latest suitable
        one."""
        games = await past_games.stored_games(self._user)
        if not any(map(is_suitable, games)):
            raise CannotDo(_("You have no unfinished game."))
        if not typed:
            return next(filter(is_suitable, games))
        game = games[words.read_number(typed, len(games)) - 1]
        if not is_suitable(game):
            raise CannotDo(_("That cannot be done with that game."))
        return game

    async def _learn(self, _typed: str) -> None:
        await tutorial.run(self._user.name)
        self._say_question()

    async def _coach(self, _typed: str) -> None:
        await self._looking_back.coach()

    async def _standings(self, _typed: str) -> None:
        await past_games.say_standings(self._user)

    async def _preferences(self, typed: str) -> None:
        preferences.present(self._user, typed)

    async def _quit(self, _typed: str) -> None:
        raise _Quit
