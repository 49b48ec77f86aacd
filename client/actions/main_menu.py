"""The main menu's actions, and the rows that the screen shows for them.

Most of them lead to a page or to a game, which each front opens in its own way.

The game engine is slow to import, and the menu should appear at once. So the modules that need the
engine are imported inside the functions that use them.
"""

import time
from dataclasses import dataclass
from typing import TYPE_CHECKING

import trio

from client.actions import questions
from client.actions.action import Action, Choice, Need, menu
from client.text.language import N_, NP_, _
from client.user import User
from netcards import text

if TYPE_CHECKING:
    from client.storage.endings import StoredGame
    from client.storage.groups import GroupEntry
    from netcards.groups.keys import GroupKey

MenuAction = Action[User]
_HAS_UNFINISHED_GAME = Need[User](lambda user: user.unfinished, N_("You have no unfinished game."))


@dataclass(frozen=True)
class _ActionOnAGroup(MenuAction):
    key: "GroupKey | None" = None
    """Which group. It is None in `--plain`, which reads the typed name itself."""

    argument = N_("NAME")


class MeetGroup(_ActionOnAGroup):
    words = NP_("command", "group")
    help = N_("Joins whoever is hosting your group, or hosts it. A new name makes a new group.")


class GroupSeason(_ActionOnAGroup):
    words = NP_("command", "season")
    help = N_("The group's standings, with head-to-head. No lobby is needed.")
    needs = (Need[User](lambda user: user.groups, N_("You are in no group yet.")),)


class UnfinishedGames(MenuAction):
    label = N_("Unfinished games…")
    words = NP_("command", "unfinished")
    help = N_("Go back to one, carry on from its scores, or drop it.")
    needs = (_HAS_UNFINISHED_GAME,)


class ResumeSolo(MenuAction):
    words = NP_("command", "resume")
    help = N_("Goes back to your game against bots.")
    needs = (
        Need[User](
            lambda user: user.has_solo_game, N_("You have no unfinished game against bots.")
        ),
    )


class PlayBots(MenuAction):
    label = N_("Play against bots")
    words = NP_("command", "play")
    help = N_("You and two to five bots, on this machine.")


class Host(MenuAction):
    """Opens a lobby for friends. It is not the `Host` that a running lobby's commands act on."""

    label = N_("Host for friends")
    words = NP_("command", "host")
    help = N_("Open a lobby on your network, and play in it.")

    @staticmethod
    def unfinished_hosted_game(user: User) -> "StoredGame | None":
        """A recent unfinished game that this player was hosting, which is offered before a new one.

        If a new game were opened instead, the others would rejoin the old one and wait there.
        """
        from client.connect import going_back

        game = recent_unfinished_game(user)
        if game and going_back.where(user, game) == "host":
            return game
        return None


@dataclass(frozen=True)
class Join(MenuAction):
    invitation: str = ""
    """An address, or a pasted `hearts-client` command. If it is empty, the player is asked."""

    label = N_("Join friends…")
    words = NP_("command", "join, tables")
    argument = N_("ADDRESS")
    help = N_("Find their lobby, or paste their invitation.")

    @classmethod
    def read(cls, typed: str, place: User) -> "Join":
        return cls(typed)


class Learn(MenuAction):
    label = N_("How to play")
    words = NP_("command", "learn, rules")
    help = N_("One guided hand, for a first-time player.")


class PastGames(MenuAction):
    label = N_("Past games")
    words = NP_("command", "history")
    argument = N_("NUMBER")
    help = N_("Replay any game, and ask the coach.")


class Standings(MenuAction):
    label = N_("Standings")
    words = NP_("command", "standings")
    help = N_("You against your friends, and how often the coach finds a mistake.")


class Preferences(MenuAction):
    label = N_("Preferences")
    words = NP_("command", "preferences")
    argument = N_("SETTING VALUE")
    help = N_("Name, language, pace and colours.")


class Help(MenuAction):
    words = NP_("command", "help")
    help = N_("The commands that you can use now.")


class Replay(MenuAction):
    words = NP_("command", "replay")
    argument = N_("HAND TRICK")
    help = N_("Goes through the finished hands, with everyone's cards.")


class Coach(MenuAction):
    words = NP_("command", "coach")
    help = N_("Your luck and your mistakes in your last game, or in the one that you chose.")


class Why(MenuAction):
    words = NP_("command", "why")
    argument = N_("CARD")
    help = N_("In a replay, what the coach thinks of your move, or of that card.")


class GoBack(MenuAction):
    words = NP_("command", "continue")
    argument = N_("NUMBER")
    help = N_("Goes back to that game. If it has moved, add the word host, or the new address.")
    needs = (_HAS_UNFINISHED_GAME,)


class CarryOn(MenuAction):
    words = NP_("command", "carry on")
    argument = N_("NUMBER")
    help = N_("Starts a new game from that game's scores.")


@dataclass(frozen=True)
class Drop(MenuAction):
    game: "StoredGame"

    words = NP_("command", "drop")
    argument = N_("NUMBER")
    help = N_("Gives up your seat for good. The game stays among your past games.")
    needs = (_HAS_UNFINISHED_GAME,)

    async def perform(self, user: User, agrees: questions.Agrees) -> str:
        """Returns a sentence for the player, or "" if they chose to keep the game."""
        from client.storage import endings

        if not await agrees(questions.drop_game()):
            return ""
        await trio.to_thread.run_sync(endings.drop, self.game)
        await user.look_for_unfinished()
        return _("The game is dropped. It stays among your past games.")


class Quit(MenuAction):
    label = N_("Quit")
    words = NP_("command", "quit")
    help = N_("Closes netcards.")


_WAYS_TO_A_GAME = (MeetGroup, ResumeSolo, PlayBots, Host, Join)
_OTHER_ACTIONS = (
    GroupSeason,
    UnfinishedGames,
    GoBack,
    CarryOn,
    Drop,
    Learn,
    PastGames,
    Replay,
    Coach,
    Why,
    Standings,
    Preferences,
    Help,
    Quit,
)
ACTIONS: tuple[type[MenuAction], ...] = (*_WAYS_TO_A_GAME, *_OTHER_ACTIONS)


def recent_unfinished_game(user: User) -> "StoredGame | None":
    """The latest unfinished game that was played in the last 48 hours, and is not set aside."""
    if not user.unfinished:
        return None
    from client.storage.endings import State

    return next((game for game in user.unfinished if game.state is State.LIVE), None)


def _go_back_rows(user: User) -> list[Choice]:
    """A row that goes back to `recent_unfinished_game`, or no row."""
    game = recent_unfinished_game(user)
    # A group's game gets no row, because the group's own row leads back to its table.
    if game is None or any(entry.is_playing(game.summary.game) for entry in user.groups):
        return []
    from client.text import endings

    label = _("Back to my game against bots") if game.is_solo else _("Back to my game with friends")
    return [Choice(label, GoBack(), endings.label(game.summary))]


def _group_name(user: User, entry: "GroupEntry") -> str:
    """The group's name.

    If another group's name looks like it, the last meeting's date is added, and its time too if the
    dates are the same.
    """
    name = entry.key.name
    namesakes = [other for other in user.groups if text.look_alike(other.key.name, name)]
    if len(namesakes) < 2:
        return name
    from client.text import season

    when = season.day(entry.last_met)
    if sum(season.day(other.last_met) == when for other in namesakes) > 1:
        when += time.strftime(" %H:%M", time.localtime(entry.last_met))
    return f"{name} ({when})"


def _meeting_row(user: User, key: "GroupKey", name: str) -> Choice:
    # None until the search for a host has ended, and empty if the search found nobody.
    host_description = user.group_lobbies.get(key)
    if host_description:
        return Choice(_("{group}: join").format(group=name), MeetGroup(key), host_description)
    if host_description is None:
        return Choice(name, MeetGroup(key), _("Looking for whoever is hosting…"))
    nobody = _("Nobody is hosting yet. If you do, the others are shown your lobby.")
    return Choice(_("{group}: host").format(group=name), MeetGroup(key), nobody)


def _season_row(key: "GroupKey", name: str) -> Choice:
    label = _("{group}: the season").format(group=name)
    return Choice(label, GroupSeason(key), _(GroupSeason.help))


def choices(user: User) -> list[Choice]:
    """The rows of the screen's main menu, in order."""
    recent = [
        Choice(
            _("Join {address}").format(address=address),
            Join(str(address)),
            _("A lobby that you visited lately."),
        )
        for address in user.recent_lobbies
    ]
    names = {entry.key: _group_name(user, entry) for entry in user.groups}
    return [
        *_go_back_rows(user),
        *(_meeting_row(user, key, name) for key, name in names.items()),
        *(_season_row(key, name) for key, name in names.items()),
        *menu(_WAYS_TO_A_GAME, user),
        *recent,
        *menu(_OTHER_ACTIONS, user),
    ]
