"""The list of a table's actions. One that is added here appears in every menu and every mode."""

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
"""Those that the waiting room shows without a menu."""

ACTIONS: tuple[type[TableAction], ...] = (
    # The first row of a menu is harmless, because Escape and then Enter is an easy slip.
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
"""In the order of menus and of help."""

_IN_A_SUBMENU = (leaving.HostHere, leaving.Follow)


def buttons(controller: Controller) -> list[Choice]:
    return menu(BUTTONS, controller)


def main_choices(controller: Controller) -> list[Choice]:
    """The table's menu: in the waiting room, in a game, or after it."""
    return menu((kind for kind in ACTIONS if kind not in _IN_A_SUBMENU), controller)
