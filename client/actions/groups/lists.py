"""The lists of a group's actions, from which the screen, `--plain` and `--json` offer them."""

from client.actions.groups import evening, seasons, talking
from client.actions.groups.kinds import GroupAction

Kinds = tuple[type[GroupAction], ...]

BUTTONS: Kinds = (
    evening.JoinOtherLobby,
    evening.HostHere,
    evening.BackToTable,
    evening.StartRound,
    evening.WatchATable,
    evening.SitOut,
    evening.JoinIn,
    seasons.ShowSeason,
    evening.ChangeRules,
)
"""The actions that the screen shows as buttons between rounds."""

UPKEEP: Kinds = (seasons.ShowGames, seasons.AddEarlierGames, seasons.NewSeason, seasons.LeaveGroup)
"""The actions that manage the season and the membership. The season's page offers them too."""

MENU: Kinds = (
    talking.Chat,
    talking.MuteSomeone,
    evening.ChangeName,
    evening.MyLobby,
    *UPKEEP,
    evening.GoHome,
)
"""The actions in the screen's menu between rounds."""

ACTIONS: Kinds = (
    *BUTTONS,
    evening.Watch,
    evening.Who,
    evening.Tally,
    talking.Say,
    evening.Rename,
    seasons.ShowMember,
    seasons.Strike,
    seasons.AddGames,
    *MENU,
    evening.Quit,
)
"""Every action that can be typed in `--plain` or sent in `--json`."""
