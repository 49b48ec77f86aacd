"""The main menu's actions. This module loads no engine, so that the menu appears at once."""

from dataclasses import dataclass

from client.actions.action import Action, Choice, Need, menu
from client.text.language import N_, NP_, _
from client.user import User

MenuAction = Action[User]


class UnfinishedGames(MenuAction):
    label = N_("Resume my game with friends…")
    words = NP_("command", "unfinished")
    help = N_("At the same lobby, at a new one, or on this machine.")
    needs = (
        Need[User](lambda user: user.has_game_with_friends, N_("You have no unfinished game.")),
    )


class ResumeSolo(MenuAction):
    label = N_("Resume my game against bots")
    words = NP_("command", "resume")
    help = N_("Where you left it.")
    needs = (Need[User](lambda user: user.has_solo_game, N_("You have no unfinished game.")),)


class PlayBots(MenuAction):
    label = N_("Play against bots")
    words = NP_("command", "play")
    help = N_("You and two to five bots, on this machine.")


class Host(MenuAction):
    label = N_("Host for friends")
    words = NP_("command", "host")
    help = N_("Open a lobby on your network, and play in it.")


@dataclass(frozen=True)
class Join(MenuAction):
    invitation: str = ""
    """An address or a pasted command. Without one, the player is asked."""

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
    help = N_("Replay any game, and ask the coach.")


class Standings(MenuAction):
    label = N_("Standings")
    words = NP_("command", "standings")
    help = N_("You against your friends, and your error rate over time.")


class Preferences(MenuAction):
    label = N_("Preferences")
    words = NP_("command", "preferences")
    help = N_("Name, language, pace and colours.")


class Quit(MenuAction):
    label = N_("Quit")
    words = NP_("command", "quit")
    help = N_("Closes netcards.")


_TO_A_GAME = (UnfinishedGames, ResumeSolo, PlayBots, Host, Join)
_THE_REST = (Learn, PastGames, Standings, Preferences, Quit)
ACTIONS: tuple[type[MenuAction], ...] = (*_TO_A_GAME, *_THE_REST)


def choices(user: User) -> list[Choice]:
    recent = [
        Choice(
            _("Join {address}").format(address=address),
            Join(str(address)),
            _("A lobby that you visited lately."),
        )
        for address in user.recent_lobbies
    ]
    return [*menu(_TO_A_GAME, user), *recent, *menu(_THE_REST, user)]
