"""The list of a group's actions. One that is added here appears in every menu and every mode."""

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
"""Those that the screen shows between rounds without a menu."""

UPKEEP: Kinds = (seasons.ShowGames, seasons.AddEarlierGames, seasons.NewSeason, seasons.LeaveGroup)

MENU: Kinds = (
    talking.Chat,
    talking.MuteSomeone,
    evening.ChangeName,
    evening.MyLobby,
    *UPKEEP,
    evening.Go,
)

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
