"""A group in `--plain` and `--autoplay`: the wait between rounds, and the season with no lobby."""

from typing import NoReturn

import trio

from client.actions import main_menu
from client.actions.action import Choice
from client.actions.groups import evening, lists, seasons
from client.actions.groups.kinds import (
    GroupAction,
    GroupCommand,
    GroupExit,
    GroupPage,
    GroupSubmenu,
)
from client.evening import Front
from client.group_evening.front import Finish
from client.groups.kept import KeptGroup
from client.groups.place import GroupPlace
from client.modes import keyboard
from client.modes.groups import news
from client.modes.groups.front import LineGroupFront
from client.modes.plain import my_lobby, words
from client.modes.plain.front import AutoplayFront, PlainFront
from client.modes.plain.speech import aloud
from client.output import say
from client.text import fields, group_evening
from client.text.language import _
from client.user import User
from netcards.groups.keys import GroupKey
from netcards.io.tasks import background

_SECONDS_FOR_A_DRAW = 5


class PlainGroupFront(LineGroupFront):
    def __init__(self, user: User) -> None:
        super().__init__(user)
        self._table_front = PlainFront(user)
        self._has_greeted = False

    @property
    def stays(self) -> bool:
        """A person at a terminal stays for further rounds. A pipe does so only with `--stay`."""
        return keyboard.is_terminal() or super().stays

    def tables(self, place: GroupPlace | None = None, finish: Finish | None = None) -> Front:
        return self._table_front

    async def between_rounds(self, place: GroupPlace) -> GroupExit:
        _introduce(place, is_first=not self._has_greeted)
        self._has_greeted = True
        async with background() as nursery:
            nursery.start_soon(_narrate, place)
            try:
                return await _obey_until_exit(place)
            except words.EndOfInput:
                return evening.Quit()
        raise AssertionError("the block above ends only by returning")

    async def is_me(self, question: str) -> bool:
        while True:
            answer = await words.ask(question + " " + _("Type yes or no."))
            if fields.is_yes(answer) or fields.is_no(answer):
                return fields.is_yes(answer)

    async def other_name(self, why: str) -> str | None:
        while True:
            with words.explaining_bad_input():
                return fields.read_name(await words.ask(why))


class AutoplayGroupFront(LineGroupFront):
    def tables(self, place: GroupPlace | None = None, finish: Finish | None = None) -> Front:
        return AutoplayFront()

    async def between_rounds(self, place: GroupPlace) -> GroupExit:
        say(*place.user.take_notices(), *evening.Who().sentences(place))
        await _narrate(place)


async def read_season(user: User, key: GroupKey) -> GroupExit:
    """Prints a group's season, and takes commands about it until the player goes back or quits."""
    place = GroupPlace(user, await KeptGroup.load(user.folder, key))
    say(*seasons.ShowSeason().sentences(place))
    say(_("Type member and a name for head-to-head, help for more, or menu to go back."))
    return await _obey_until_exit(place)


def _introduce(place: GroupPlace, *, is_first: bool) -> None:
    sentences = place.user.take_notices()
    if is_first:
        usual = group_evening.usual_rules(place.kept.group.usual)
        sentences.append(_("You are with the group {group}.").format(group=place.kept.key.name))
        sentences.append(_("Rules: {rules}.").format(rules=usual))
    sentences += evening.Who().sentences(place) if is_first else evening.Who.situation(place)
    if evening.StartRound.is_available(place):
        sentences.append(_("Type start to begin a round."))
    sentences.append(_("Type help for the commands."))
    say(*map(aloud, sentences))


async def _narrate(place: GroupPlace) -> NoReturn:
    evening_news = news.EveningNews(place)
    async with background() as nursery:
        nursery.start_soon(news.follow_chat, place, lambda chat: say(group_evening.heard(chat)))
        while True:
            for sentence in evening_news.news():
                say(aloud(sentence))
            await place.kept.changed.wait()
    raise AssertionError("the loop above never ends")


async def _obey_until_exit(place: GroupPlace) -> GroupExit:
    while True:
        line = await words.ask()
        with words.explaining_bad_input():
            way_out = await _obey(line, place) if line else None
            if way_out:
                return way_out


async def _obey(line: str, place: GroupPlace) -> GroupExit | None:
    typed = words.find([*lists.ACTIONS, main_menu.Help], line)
    if typed is None:
        raise words.unknown(line)
    if typed.kind is main_menu.Help:
        say(*words.help_lines(lists.ACTIONS, place))
        return None
    typed.kind.check(place)
    action: GroupAction | None = typed.kind.read(typed.rest, place)
    if isinstance(action, GroupSubmenu):
        action = await _choose(await action.choices(place))
    if isinstance(action, evening.MyLobby) and place.lobby:
        await my_lobby.present(place.lobby, typed.rest)
    elif isinstance(action, GroupPage):
        say(*action.sentences(place))
    elif isinstance(action, GroupCommand):
        return await _do(action, place)
    return None


async def _choose(choices: list[Choice]) -> GroupAction | None:
    for number, choice in enumerate(choices, start=1):
        say(aloud(f"{number}. {choice.label}."))
    typed = await words.ask(_("Type one of those numbers, or just press Enter for none."))
    return choices[words.read_number(typed, len(choices)) - 1].action if typed else None


async def _do(command: GroupCommand, place: GroupPlace) -> GroupExit | None:
    question = command.question(place)
    if question and not await words.confirm(question):
        say(_("Nothing has changed."))
        return None
    sentence = await command.do(place)
    if sentence:
        say(sentence)
    if isinstance(command, evening.StartRound):
        await _wait_for_the_draw(place)
    return command if isinstance(command, GroupExit) else None


async def _wait_for_the_draw(place: GroupPlace) -> None:
    """If the input is a pipe, stop reading it while the round's tables are drawn.

    The pipe's next line is already there, and is meant for the table. This wait is cancelled when
    the player is given a seat, and otherwise ends after `_SECONDS_FOR_A_DRAW`.
    """
    if not keyboard.is_terminal():
        await trio.sleep(_SECONDS_FOR_A_DRAW)
