"""The game's menus: everything that is not playing a card."""

from collections.abc import Hashable
from enum import Enum, auto

import trio

from client.connect.lobby import LobbyAccess
from client.controller import Controller
from client.screens.playing import notices
from client.screens.playing.notices import Dialog
from client.text import narration
from client.text.language import N_, _
from client.ui import keys, widgets
from client.ui.display import Display, Quit
from client.ui.menu import Item, Menu
from netcards.player.commands import Agree, Sit
from netcards.player.snapshot import Snapshot, Status


class Next(Enum):
    """Where the player goes from the game screen."""

    ROOM = auto()
    ELSEWHERE = auto()
    HOST_HERE = auto()
    FOLLOW = auto()


class Page(Enum):
    FAIRNESS = auto()
    PREFERENCES = auto()
    MY_LOBBY = auto()
    MUTE = auto()


def menu_items(snapshot: Snapshot, lobby: LobbyAccess) -> list[Item[Hashable]]:
    if (table := snapshot.table) is None:
        return []
    is_free = table.result or not table.in_control or lobby.solo
    is_unseated = snapshot.status in (Status.REPLACED, Status.LEFT)
    offers: list[tuple[object, str, Hashable]] = [
        (notices.can_move(snapshot), _("Move the game to another lobby"), Dialog.MOVE),
        (is_unseated and not table.result, _("I'm back"), Sit()),
        (notices.can_ask_for_a_seat(snapshot), _("Ask for a seat"), Sit()),
        (snapshot.question and table.charter.options.hints, _("Hint"), keys.HINT),
        (snapshot.can_claim, _("Claim the rest"), keys.CLAIM),
        (table.result, _("Rematch"), keys.REMATCH),
        (table.result and table.seat is not None, _("Coach"), keys.REVIEW),
        (not table.result, _("Last trick"), keys.LAST_TRICK),
        (True, _("Scores"), keys.SCORES),
        (table.sheets, _("Replay the finished hands"), keys.REPLAY),
        (True, _("Chat"), keys.CHAT),
        (not lobby.solo, _("Mute someone…"), Page.MUTE),
        (True, _("Help"), keys.HELP),
        (True, _("Fairness"), Page.FAIRNESS),
        (True, _("Preferences"), Page.PREFERENCES),
        (lobby.hosting, _("My lobby…"), Page.MY_LOBBY),
        (snapshot.offers, _("Propose a vote"), Dialog.VOTE),
        (is_free, _("Main menu") if lobby.solo else _("Other tables"), Next.ELSEWHERE),
        (True, _("Leave"), keys.QUIT),
    ]
    shown: dict[Hashable, str] = {key: key.shown for key in (*keys.IN_A_GAME, keys.HELP)}
    return [
        Item(label, action, detail=shown.get(action, ""))
        for is_offered, label, action in offers
        if is_offered
    ]


async def vote(display: Display, snapshot: Snapshot) -> Agree | None:
    """The list is fixed as it opens, so that the row which is chosen is the row that was read."""
    if (table := snapshot.table) is None or not snapshot.offers:
        return None
    items = [
        Item(
            narration.capitalised(narration.proposal(ballot, table)),
            Agree(ballot.proposal),
            narration.question(ballot, snapshot, trio.current_time())
            + f" {narration.still_to_agree(ballot)}",
        )
        for ballot in snapshot.offers
    ]
    intro = _("All the remaining players must agree. The scores so far are kept.")
    return await Menu(N_("Vote"), lambda: items, intro).pick(display)


async def move(display: Display) -> Next | None:
    host = _("Your machine becomes the lobby, and shows the address that the others need.")
    items: list[Item[Next | bool]] = [
        Item(_("Keep waiting"), False, _("The game goes on by itself if the lobby comes back.")),
        Item(_("Host this game here"), Next.HOST_HERE, host),
        Item(_("Follow it to another lobby"), Next.FOLLOW, _("A friend is already hosting it.")),
    ]
    intro = _("Agree among you on one host. Each player's machine has the whole game.")
    answer = await Menu(N_("The lobby does not answer"), lambda: items, intro).pick(display)
    return answer if isinstance(answer, Next) else None


async def leave(display: Display, lobby: LobbyAccess, controller: Controller) -> Next | None:
    """Asks first, if anyone else would be affected. A second Ctrl-C quits at once."""
    table = controller.snapshot.table
    is_playing = table is not None and table.in_control and not table.result
    if not is_playing and not lobby.hosting:
        raise Quit
    keep = _("The table waits for you. The same command brings you back.")
    if lobby.hosting:
        keep = _("Your lobby stops for everyone. Host again to resume its games.")
    elif lobby.solo:
        keep = _("You can resume this game from the main menu.")
    items = [Item(_("Stay"), "stay")]
    if is_playing and not lobby.solo:
        hint = _("It plays on with your cards, which the host can then see. You can come back.")
        items.append(Item(_("Leave, and give my seat to a bot"), "bot", hint))
    items.append(Item(_("Quit, and keep my seat") if is_playing else _("Quit"), "quit", keep))
    answer = await Menu(N_("Leave the game?"), lambda: items).pick(display)
    if answer == "bot" and await _hand_over(display, controller):
        if lobby.hosting:
            return Next.ELSEWHERE
        raise Quit
    if answer == "quit":
        raise Quit
    return None


async def _hand_over(display: Display, controller: Controller) -> bool:
    """Whether to go, which the player may choose even if no bot could be seated."""
    async with widgets.busy(display, _("Handing over your seat…")):
        if await controller.leave():
            return True
    items = [
        Item(_("Stay"), False, _("A bot will take your seat as soon as the lobby can be reached.")),
        Item(_("Go anyway"), True, _("The others will have to wait for you, or vote for a bot.")),
    ]
    intro = _("The lobby could not be told, so no bot has your seat.")
    return bool(await Menu(N_("Leave the game?"), lambda: items, intro).pick(display))
