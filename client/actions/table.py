"""The list of a table's actions.

An action that is added to `ACTIONS` appears in the menus if it has a label, in `--plain` if it has
words, and in `--json` if it has a `json_name`.
"""

from client.actions import keeping, last_hand, leaving, pages, playing, room, seats, talking
from client.actions.action import Choice, menu
from client.actions.kinds import TableAction
from client.controller import Controller

BUTTONS: tuple[type[TableAction], ...] = (
    room.Hold,
    room.Release,
    room.Start,
    room.StartWithBots,
    room.AddBot,
    seats.Sit,
    leaving.SecondTable,
    keeping.ChooseGroup,
    room.ChoosePartner,
    room.ChangeRules,
    room.ArrangeSeats,
    room.ChangeName,
)
"""The actions that the waiting room shows as buttons. Its menu has them too."""

ACTIONS: tuple[type[TableAction], ...] = (
    # Keep a harmless action first. Escape opens the menu and Enter chooses its first row, and
    # those two keys are easily pressed by mistake.
    pages.Help,
    leaving.MoveGame,
    *BUTTONS,
    room.PartnerWith,
    room.MoveToSeat,
    room.Remove,
    playing.MyCards,
    playing.ThisTrick,
    playing.Hint,
    playing.Why,
    playing.Claim,
    leaving.Rematch,
    keeping.NameGroup,
    playing.Coach,
    playing.LastTrick,
    playing.AllTricks,
    playing.Scores,
    playing.Replay,
    pages.Standings,
    pages.PastGames,
    pages.Who,
    pages.TableRules,
    talking.Say,
    talking.Chat,
    talking.Nudge,
    talking.MuteSomeone,
    pages.Fairness,
    pages.Preferences,
    pages.MyLobby,
    last_hand.LastHand,
    last_hand.EndNow,
    seats.Vote,
    seats.Replace,
    seats.Admit,
    leaving.HostHere,
    leaving.Follow,
    pages.Tables,
    leaving.OtherTables,
    leaving.MainMenu,
    leaving.CarryOn,
    leaving.Drop,
    leaving.Leave,
    leaving.Quit,
)
"""The actions that can be chosen by name, in the order in which menus and help list them.

Those that only another action, a notice or a front builds, such as `Play` or `SetBot`, are absent.
"""

_IN_A_SUBMENU = (leaving.HostHere, leaving.Follow)


def buttons(controller: Controller) -> list[Choice]:
    return menu(BUTTONS, controller)


def main_choices(controller: Controller) -> list[Choice]:
    """The table's menu: in the waiting room, in a game, or after it."""
    return menu((kind for kind in ACTIONS if kind not in _IN_A_SUBMENU), controller)
