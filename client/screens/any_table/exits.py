"""Leaving a table. The player is asked first if that would cost anyone something."""

from client.actions import leaving, questions
from client.actions.kinds import Exit
from client.actions.needs import is_playing
from client.connect.lobby import LobbyAccess
from client.controller import Controller
from client.screens.common import hosting
from client.screens.common.questions import agrees
from client.text.language import N_, _
from client.ui import widgets
from client.ui.display import Display
from client.ui.menu import Item, Menu, confirm
from netcards.player.snapshot import Snapshot, Status


async def confirm_and_leave(
    display: Display, lobby: LobbyAccess, controller: Controller, way_out: Exit
) -> Exit | None:
    """Leave by `way_out`, after any question that it needs.

    Returns the exit that the player took, which may be another one, or None if they stay. Ctrl-C at
    a question raises `Quit`. A screen answers its first Ctrl-C by calling this with `leaving.Quit`,
    so a second one quits at once.
    """
    way_out.check(controller)
    match way_out:
        case leaving.Quit() if is_playing(controller.snapshot):
            return await _quit_the_game(display, lobby, controller)
        case leaving.Quit():
            if not await hosting.confirm_leaving(display, lobby):
                return None
            await _free_a_waiting_seat(display, controller)
        case leaving.Leave():
            return await _ask_and_hand_over(display, controller)
        case leaving.Drop() if not await agrees(display, questions.drop_game()):
            return None
        case leaving.CarryOn() if not await _confirm_carrying_on(display, controller):
            return None
        case leaving.OtherTables() if not await _may_close_the_room(display, controller.snapshot):
            return None
        case _:
            news = await _leave_with_notice(display, controller, way_out)
            if news:
                await widgets.read(display, _("Hearts"), [news])
    return way_out


async def _confirm_carrying_on(display: Display, controller: Controller) -> bool:
    """Ask first, because carrying on cannot be undone, and its key also means yes to a vote."""
    if not is_playing(controller.snapshot):
        return True
    intro = _("You leave this game, and open a new table that starts from its scores.")
    yes = _(leaving.CarryOn.label)
    return await confirm(display, N_("Leave the game?"), intro, yes=yes, no=_("Keep waiting"))


async def _quit_the_game(
    display: Display, lobby: LobbyAccess, controller: Controller
) -> Exit | None:
    afterwards = _("The table waits for you. The same command brings you back.")
    if lobby.hosting:
        afterwards = questions.stop_hosting().warning
    elif lobby.solo:
        afterwards = _("You can resume this game from the main menu.")
    items = [Item(_("Stay"), "stay")]
    if leaving.Leave.is_available(controller):
        items.append(Item(_(leaving.Leave.label), "leave", _(leaving.Leave.help)))
    items.append(Item(_("Quit, and keep my seat"), "quit", afterwards))
    answer = await Menu(N_("Leave the game?"), lambda: items).pick(display)
    if answer == "leave":
        return await _hand_over(display, controller)
    return leaving.Quit() if answer == "quit" else None


async def _ask_and_hand_over(display: Display, controller: Controller) -> Exit | None:
    is_sure = await confirm(
        display,
        N_("Leave the game?"),
        _(leaving.Leave.help),
        yes=_(leaving.Leave.label),
        no=_("Stay"),
    )
    return await _hand_over(display, controller) if is_sure else None


async def _hand_over(display: Display, controller: Controller) -> Exit | None:
    """Give the seat to a bot and leave. If the lobby does not answer, ask whether to go anyway."""
    news = await _leave_with_notice(display, controller, leaving.Leave())
    # The status stays `LEAVING` until the lobby has confirmed.
    if controller.snapshot.status is not Status.LEAVING:
        display.parting_words = news
        return leaving.Leave()
    items = [
        Item(
            _("Stay"), "stay", _("A bot will take your seat as soon as the lobby can be reached.")
        ),
        Item(_("Go anyway"), "go", _("The others will have to wait for you, or vote for a bot.")),
    ]
    answer = await Menu(N_("Leave the game?"), lambda: items, news).pick(display)
    return leaving.Leave() if answer == "go" else None


async def _free_a_waiting_seat(display: Display, controller: Controller) -> None:
    """Give up the seat, if this is a waiting room and the lobby can be reached.

    The last person in a private room keeps theirs, so that its code goes on working.
    """
    snapshot = controller.snapshot
    if snapshot.table is None and snapshot.online and not _is_last_in_a_private_room(snapshot):
        await _leave_with_notice(display, controller, leaving.Leave())


async def _may_close_the_room(display: Display, snapshot: Snapshot) -> bool:
    if not _is_last_in_a_private_room(snapshot):
        return True
    intro = _("A private room closes, and its code stops working, when its last player leaves.")
    return await confirm(display, N_("Leave the room?"), intro, yes=_("Leave"), no=_("Stay"))


def _is_last_in_a_private_room(snapshot: Snapshot) -> bool:
    if snapshot.table is not None or snapshot.room is None or not snapshot.room.private:
        return False
    return [player for player in snapshot.room.players if player and not player.hosted] == [
        snapshot.me
    ]


async def _leave_with_notice(display: Display, controller: Controller, way_out: Exit) -> str:
    """Do the exit behind a "please wait" panel. Returns its sentence for the player, or ""."""
    async with widgets.busy(display, _("Leaving the table…")):
        return await way_out.do(controller)
